"""The settings of a theory. Each is a keyword of `Theory` and a flag of the command."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any, Literal

from reasoner.errors import BadInput

MOST_DIMENSIONS = 16
UNREAD = ("error", "skip")
ASSUMPTIONS = "show", "accept", "ignore"
LANGUAGES = "english", "logic"

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "paper": {"thresholds": {"most": 0.9, "many": 0.75}, "nested": False},
}


class _ReadOnly(Mapping[str, Any]):
    """Python's own read-only view cannot be pickled."""

    def __init__(self, entries: dict[str, Any]) -> None:
        self._entries = entries

    def __getitem__(self, key: str) -> Any:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __or__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**self, **other}

    def __repr__(self) -> str:
        return repr(self._entries)


@dataclass(frozen=True)
class Settings:
    precision: float = 0.005
    seed: int = 0
    method: Literal["auto", "exact", "sample"] = "auto"
    dimensions: int = 2
    prior: Literal["beta", "uniform"] = "beta"
    nested: bool = True
    thresholds: Mapping[str, Fraction] = field(default_factory=dict)
    lexicon: Mapping[str, str] = field(default_factory=dict)
    timeout: float = 60.0
    assumptions: Literal["show", "accept", "ignore"] = "show"
    unread: Literal["error", "skip"] = "error"
    language: Literal["english", "logic"] = "english"

    @staticmethod
    def of(*layers: Mapping[str, Any], known_thresholds: Mapping[str, Fraction]) -> "Settings":
        """Later layers win. A layer's `preset` stands for its settings, under the layer's own."""
        merged: dict[str, Any] = {"thresholds": dict(known_thresholds), "lexicon": {}}
        for layer in layers:
            preset = layer.get("preset")
            _require(preset in (None, *PRESETS), "preset", preset, f"one of: {', '.join(PRESETS)}")
            for name, value in (*PRESETS.get(preset or "", {}).items(), *layer.items()):
                if name in ("thresholds", "lexicon"):
                    _require(value is None or isinstance(value, Mapping), name, value, "a mapping from words")
                    merged[name] |= value or {}
                elif name != "preset":
                    merged[name] = value
        for name in merged:
            _require(name in NAMES, "a setting", name, f"one of: {', '.join(NAMES)}")
        for word, share in merged["thresholds"].items():
            _require(word in known_thresholds, "a threshold", word, f"one of: {', '.join(known_thresholds)}")
            merged["thresholds"][word] = _share(word, share)
        merged.update({name: _ReadOnly(merged[name]) for name in ("thresholds", "lexicon")})
        settings = Settings(**merged)
        # A formula says all that it means, so there is nothing for a reader to grant.
        return replace(settings, assumptions="ignore") if settings.language == "logic" else settings

    def __post_init__(self) -> None:
        _require(
            _is(self.precision, int, float) and 0 < self.precision < 1, "precision", self.precision, "between 0 and 1"
        )
        timeout_of(vars(self))
        _require(_is(self.seed, int) and self.seed >= 0, "seed", self.seed, "a whole number, 0 or more")
        in_range = _is(self.dimensions, int) and 1 <= self.dimensions <= MOST_DIMENSIONS
        _require(in_range, "dimensions", self.dimensions, f"a whole number from 1 to {MOST_DIMENSIONS}")
        _require(self.method in ("auto", "exact", "sample"), "method", self.method, "auto, exact or sample")
        _require(self.assumptions in ASSUMPTIONS, "assumptions", self.assumptions, "show, accept or ignore")
        _require(self.unread in UNREAD, "unread", self.unread, "error or skip")
        require_language(self.language)
        _require(self.prior in ("beta", "uniform"), "prior", self.prior, "beta or uniform")
        _require(isinstance(self.nested, bool), "nested", self.nested, "True or False")
        for entry in self.lexicon.items():
            _require(all(isinstance(part, str) for part in entry), "a lexicon entry", entry, "a word and its class")


NAMES = (*(one.name for one in fields(Settings)), "preset")


def timeout_of(settings: Mapping[str, Any]) -> float:
    """It is needed before a file's own settings are known."""
    timeout = settings.get("timeout", Settings.timeout)
    _require(_is(timeout, int, float) and timeout > 0, "timeout", timeout, "a positive number of seconds")
    return float(timeout)


def require_language(language: object) -> None:
    _require(language in LANGUAGES, "language", language, "english or logic")


def require_count(name: str, value: int) -> None:
    _require(_is(value, int) and value > 0, name, value, "a whole number, 1 or more")


def _is(value: object, *kinds: type) -> bool:
    return isinstance(value, kinds) and not isinstance(value, bool)


def _require(holds: bool, name: str, value: object, wanted: str) -> None:
    if not holds:
        raise BadInput(f"{name} must be {wanted}, not {value!r}")


def _share(word: str, value: object) -> Fraction:
    try:
        # Through its text, so that 0.9 is nine tenths; the float first, so that "1e999999999" is refused quickly.
        share = Fraction(str(value)) if "/" in str(value) else Fraction(str(float(str(value))))
    except (ValueError, ZeroDivisionError):
        share = Fraction(-1)
    _require(0 <= share <= 1, f"the threshold {word}", value, "a number from 0 to 1")
    return share
