"""How each sentence was understood, in English and as a formula."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from reasoner.answers.display import Section, Shown, as_html, harmless
from reasoner.english.notation.lines import looks_like_formula
from reasoner.english.notation.reading import formulas_of, unknown_words
from reasoner.english.notation.symbols import FormalVocabulary, signature_of
from reasoner.english.semantics.lowering import PERSON
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing import lookalikes
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import Formula, Some, both, negate
from reasoner.logic.notation.printing import LATEX, TEXT, Style, write
from reasoner.logic.notation.signature import Signature
from reasoner.logic.premises import Premise

STYLES = {"text": TEXT, "latex": LATEX}


@dataclass
class _Symbols:
    """Spelled out only when a formula is first shown, since a large text has many."""

    vocabulary: Vocabulary
    premises: Sequence[Premise]

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self.vocabulary, formulas_of(self.premises))


@dataclass(frozen=True)
class Reading(Shown):
    """How one sentence was understood. `flags` warn of words that may have been meant as one."""

    premise: Premise
    meaning: str
    notes: tuple[str, ...]
    flags: tuple[str, ...]
    alternatives: tuple[str, ...] = ()  # the other live readings
    _symbols: _Symbols = field(repr=False, compare=False, kw_only=True)

    @property
    def logic(self) -> str | None:
        """The best reading as a formula. None for "there are no others", which depends on what the rest proves."""
        return next(iter(self._formulas(TEXT)), None)

    @property
    def latex(self) -> str | None:
        """The same, for math mode."""
        return next(iter(self._formulas(LATEX)), None)

    def _formulas(self, style: Style) -> list[str]:
        stated = () if self.premise.closes else self.premise.readings or (self.premise.formula,)
        return [write(formula, self._symbols.signature, style, self.premise.chances) for formula in stated]

    def _beside(self, style: Style) -> dict[str, list[str]]:
        """The formulas that go with the best reading, by what they are."""

        def written(formulas: Sequence[Formula]) -> list[str]:
            return [write(formula, self._symbols.signature, style) for formula in formulas]

        taken = [taken.formula for taken in self.premise.presuppositions if not taken.background]
        return {
            "alternatives": self._formulas(style)[1:],
            "presuppositions": written(taken),
            "evidence": written(self.premise.evidence),
        }

    def sections(self) -> list[Section]:
        return [self._section([self.meaning, *(f"or: {other}" for other in self.alternatives)], self.notes)]

    def _section(self, meanings: list[str], notes: Sequence[str]) -> Section:
        remarks = [*(f"note: {note}" for note in notes), *(f"check: {flag}" for flag in self.flags)]
        return Section(str(self.premise), [*meanings, *remarks])

    def in_logic(self, notation: str = "text") -> str:
        """As it is printed, with formulas in "text" or "latex" in the place of the English."""
        style, labels = STYLES[notation], ("or", "presupposes", "as evidence, which proves nothing")
        lines = self._formulas(style)[:1] or [f"no formula of its own: {self.meaning}"]
        beside = zip(labels, self._beside(style).values(), strict=True)
        lines += [f"{label}: {formula}" for label, formulas in beside for formula in formulas]
        section = self._section(lines, self.premise.assumptions)
        return harmless("\n  ".join([section.line, *section.items]))

    def _repr_html_(self) -> str:
        """MathJax is kept away from the sentence, so the formulas stand outside its element."""
        shown = (rf"{'or ' * bool(at)}\({escape(latex)}\)" for at, latex in enumerate(self._formulas(LATEX)))
        return as_html(self.sections()) + "".join(f'<div style="margin-left:2em">{line}</div>' for line in shown)

    def to_json(self, notation: str | None = None) -> dict[str, Any]:
        found = {
            **self.premise.to_json(),
            "meaning": self.meaning,
            "alternatives": self.alternatives,
            "notes": self.notes,
            "flags": self.flags,
        }
        if notation is None:
            return found
        formula = self.latex if notation == "latex" else self.logic
        return found | {"logic": {"formula": formula, **self._beside(STYLES[notation])}}


def _closed(premise: Premise, describer: Describer) -> str:
    *outer, formula = premise.closes
    for restrictor in reversed(outer):
        formula = both(restrictor, Some(formula))
    return f"Apart from what is proved of names: {describer.sentence(negate(Some(formula)))}"


def readings(premises: Sequence[Premise], vocabulary: Vocabulary) -> tuple[Reading, ...]:
    is_logic, shared = isinstance(vocabulary, FormalVocabulary), _Symbols(vocabulary, premises)
    flags, describer = {} if is_logic else lookalikes.flags(premises), Describer(vocabulary)

    def reading(premise: Premise) -> Reading:
        warnings = flags.get(premise, [])
        if is_logic or (not premise.columns and looks_like_formula(premise.text)):
            meaning = write(premise.formula, shared.signature, chances=premise.chances)
            if not is_logic:
                warnings += unknown_words([premise.formula], {PERSON, *vocabulary.predicates})
        else:
            meaning = _closed(premise, describer) if premise.closes else describer.meaning(premise)
        taken = (f"presupposes that {taken}" for taken in premise.presuppositions if not taken.background)
        others = tuple(map(describer.sentence, premise.readings[1:]))
        return Reading(premise, meaning, (*premise.assumptions, *taken), tuple(warnings), others, _symbols=shared)

    return tuple(map(reading, premises))
