"""Rules that are consistent until some case falls under them all, or until something is taken for granted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reasoner.answers.cases import Cases
from reasoner.documents.exceptions import CITATION
from reasoner.english.assumptions import for_check
from reasoner.english.norms import alignment
from reasoner.english.norms.matching import Opposition, oppositions
from reasoner.english.writing.scenarios import scenario
from reasoner.logic.analysis import conditions
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.demands import about
from reasoner.logic.formulas import TRUE, Atom, Name, Predicate
from reasoner.logic.premises import Assumption, Premise

_OVERRIDING = re.compile(r"notwithstanding|despite|as an exception|by way of exception")
_CONTRASTING = re.compile(r"however|but |otherwise|exceptionally|instead|the (?:only |one |sole )?exception")
_OTHER = re.compile(r"other |.*\b(?:all|any|every|no) other |(?:every|any)(?:one|body|thing) else")
_FARTHEST_OTHER = 5  # sentences between "all other members" and those that it leaves out
_MOST_ASSUMED = 50


@dataclass(frozen=True)
class Clash:
    """Premises that cannot all be met in the `scenario`, if the assumptions hold.

    The first two are the rules, and any others lead to them. Those in `also` clash with one of the two for the same
    reason.
    """

    premises: tuple[Premise, ...]
    assumptions: tuple[Assumption, ...]
    scenario: tuple[str, ...] = ()
    through: tuple[Premise, ...] = ()
    also: tuple[Premise, ...] = ()

    def lines(self) -> list[str]:
        return [
            *(f"through {premise}" if premise in self.through else str(premise) for premise in self.premises),
            *(f"likewise {premise}" for premise in self.also),
            *[f"it arises when: {' '.join(self.scenario)}"] * bool(self.scenario),
            *(f"if: {assumption}" for assumption in self.assumptions),
        ]

    def to_json(self) -> dict[str, Any]:
        listed = {
            name: [part.to_json() for part in getattr(self, name)]
            for name in ("premises", "assumptions", "through", "also")
        }
        return listed | {"scenario": self.scenario}


def clashes(cases: Cases, accepted: Accepted) -> Iterator[Clash]:
    """Those that hit a whole group come first."""
    found = _once_for_each_cause(between_norms(cases, oppositions(cases.norms)))
    yield from found
    reported = [set(clash.premises) - set(clash.through) for clash in found]
    for offered in for_check(cases.reading) if cases.assuming else ():
        assuming = list(conditions.clashes(offered, accepted, _MOST_ASSUMED, cases.session))
        fresh = [pair for pair in assuming if not any(rules <= set(pair[0]) for rules in reported)]
        reported += [set(premises) for premises, _ in fresh if premises]
        yield from (Clash(tuple(premises), tuple(assumed)) for premises, assumed in fresh)


def between_norms(cases: Cases, opposed: Iterable[Opposition]) -> list[tuple[Clash, Opposition]]:
    found: dict[frozenset[int], tuple[bool, Clash, Opposition]] = {}
    for opposition in opposed:
        cases.session.check()
        key = frozenset((opposition.wide.position, opposition.narrow.position))
        if (key in found and found[key][0]) or _is_marked(cases.premises, *sorted(key)):
            continue
        if (tested := _tested(cases, opposition)) and (tested[0] or key not in found):
            found[key] = *tested, opposition
    return [(clash, opposition) for _, clash, opposition in sorted(found.values(), key=lambda entry: not entry[0])]


def _is_marked(premises: Sequence[Premise], earlier: int, later: int) -> bool:
    """Whether the text itself makes one of the two an exception to the other, or they are one rule."""
    first, second = premises[earlier], premises[later]
    is_near = later == earlier + 1 or first.line == second.line
    text = second.text.casefold()
    if first.formula == second.formula or _gives_way(first, second) or _gives_way(second, first):
        return True
    return bool(_OVERRIDING.match(text) and not CITATION.search(text)) or (
        (is_near and bool(_CONTRASTING.match(text))) or (later - earlier < _FARTHEST_OTHER and bool(_OTHER.match(text)))
    )


def _gives_way(citing: Premise, cited: Premise) -> bool:
    return any(found[1].rstrip(".").casefold() == cited.label.casefold() for found in CITATION.finditer(citing.text))


def _tested(cases: Cases, opposition: Opposition) -> tuple[bool, Clash] | None:
    """With whether all who fall under one of the two fall under the other."""
    pair = opposition.wide, opposition.narrow
    if (aligned := alignment.aligned(*pair, cases.reading.vocabulary)) is None:
        return None
    wide, narrow = aligned
    renamed = dict(zip(opposition.wide.demand.atom.terms, wide.atom.terms, strict=True))
    slots = {slot: renamed[name] for slot, name in opposition.wide.terms.items()}
    through: set[int] = set()
    for name in (slots[slot] for slot in opposition.open_slots):
        wanted = about(name, (*wide.conditions, *wide.described)) if isinstance(name, Name) else []
        if not wanted or (sources := cases.grounds([*narrow.conditions, *narrow.described], wanted, pair)) is None:
            return None
        through |= sources
    case = list(dict.fromkeys((*narrow.conditions, *wide.conditions)))
    if not cases.is_possible([*case, *narrow.described], pair):
        return None
    # The words have shown that the two mean the same objects, so what is left is who falls under which.
    objects = {name for slot, name in slots.items() if slot != "subject" and "subject" in slots}
    inclusion, shown = None, case
    for first, second in ((narrow, wide), (wide, narrow)):
        wanted = [part for part in second.conditions if not (isinstance(part, Atom) and objects.issuperset(part.terms))]
        if (inclusion := cases.grounds([*first.conditions, *first.described], wanted, pair)) is not None:
            shown = list(first.conditions) or case
            break
    if inclusion is None and not alignment.may_overlap(*opposition, cases.reading.vocabulary):
        return None
    positions = {norm.position for norm in pair}
    rules = tuple(cases.premises[at] for at in sorted(positions))
    assumed: tuple[Assumption, ...] = ()
    if (proof := cases.conflict(case, pair)) is None:
        if not cases.assuming or pair[0].leaves_out(pair[1]) or pair[1].leaves_out(pair[0]):
            return None
        assumed, proof = (Assumption("The two rules speak of the same act.", "same act", TRUE),), through
    others = tuple(
        cases.premises[at]
        for at in sorted({*proof, *(inclusion or ())} - positions)
        if at >= 0 and not cases.premises[at].background
    )
    sentences = scenario(shown, (*narrow.variables, *wide.variables, *narrow.witnesses), cases.reading.vocabulary)
    return inclusion is not None, Clash((*rules, *others), assumed, sentences, others)


def _once_for_each_cause(found: list[tuple[Clash, Opposition]]) -> list[Clash]:
    """Where one rule clashes with several that demand the very same, those are one clash."""
    kept: list[Clash] = []
    first_with: dict[tuple[int, Predicate, bool], int] = {}
    for clash, (wide, narrow, _) in found:
        keys = [
            (cause.position, other.demand.atom.predicate, other.demand.affirmed)
            for cause, other in ((wide, narrow), (narrow, wide))
        ]
        if (at := next((first_with[key] for key in keys if key in first_with), None)) is None:
            first_with |= dict.fromkeys(keys, len(kept))
            kept.append(clash)
        else:
            further = (premise for premise in clash.premises[:2] if premise not in (*kept[at].premises, *kept[at].also))
            kept[at] = replace(kept[at], also=(*kept[at].also, *further))
    return kept
