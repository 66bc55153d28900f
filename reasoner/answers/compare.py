"""What changes in meaning between two versions of a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from reasoner.answers.display import Section, Shown, counted
from reasoner.english.norms.alignment import aligned, may_overlap
from reasoner.english.norms.lemmas import CASE
from reasoner.english.norms.matching import oppositions
from reasoner.english.norms.norms import norms
from reasoner.english.reader import ReadText
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.scenarios import scenario
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.questions import setting_of
from reasoner.logic.analysis.support import ruling_out
from reasoner.logic.demands import Demand, demands, renamed
from reasoner.logic.formulas import And, Formula, Name, Predicate, conjoin, negate
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import Claim, bearing_on, rules_out
from reasoner.logic.structure import symbols
from reasoner.session import Session


@dataclass(frozen=True)
class Reversal:
    """In the `scenario`, the premises `before` gave one outcome, and those `after` give its opposite.

    Unless it `is_proved`, that rests on their speaking of one act in different words.
    """

    scenario: tuple[str, ...]
    before: tuple[Premise, ...]
    after: tuple[Premise, ...]
    is_proved: bool = True

    def section(self) -> Section:
        when = f"when: {' '.join(self.scenario)}" if self.scenario else "in every case"
        items = [*(f"old {premise}" for premise in self.before), *(f"new {premise}" for premise in self.after)]
        return Section(f"reversed {when}", items + ["if: They speak of the same act."] * (not self.is_proved), "bad")

    def to_json(self) -> dict[str, Any]:
        sides = {"before": _listed(self.before), "after": _listed(self.after)}
        return {"scenario": self.scenario, **sides, "is_proved": self.is_proved}


@dataclass(frozen=True)
class Comparison(Shown):
    """`gained` are the new premises that the old did not imply, and `lost` the old ones that the new do not."""

    gained: list[Premise]
    lost: list[Premise]
    reversed: list[Reversal]
    notes: tuple[str, ...] = ()

    @property
    def is_changed(self) -> bool:
        return bool(self.gained or self.lost)

    def sections(self) -> list[Section]:
        found = [
            Section("the new version implies, and the old did not:", [*map(str, self.gained)], "good"),
            Section("the old version implied, and the new does not:", [*map(str, self.lost)], "open"),
        ]
        summary = f"{len(self.gained):,} gained, {len(self.lost):,} lost, {counted(len(self.reversed), 'reversal')}"
        return [
            *(section for section in found if section.items),
            *(reversal.section() for reversal in self.reversed),
            *(Section(f"note: {note}") for note in self.notes),
            Section(summary if self.is_changed else f"no change in meaning{' in what was read' * bool(self.notes)}"),
        ]

    def to_json(self) -> dict[str, Any]:
        reversals = [reversal.to_json() for reversal in self.reversed]
        return {"gained": _listed(self.gained), "lost": _listed(self.lost), "reversed": reversals, "notes": self.notes}


def _listed(premises: Sequence[Premise]) -> list[dict[str, object]]:
    return [premise.to_json() for premise in premises]


class Version(NamedTuple):
    """One text, read with the words of both, so that its background covers the other's sentences too."""

    reading: ReadText
    stated: Sequence[Premise]
    accepted: Accepted


def compare(old: Version, new: Version, notes: Sequence[str], session: Session) -> Comparison:
    before, after = _Side(old, session), _Side(new, session)
    gained, lost = before.unproved(new.stated), after.unproved(old.stated)
    found = (*_proved(before, after, gained, lost), *_in_other_words(before, after, gained, lost))
    distinct: list[Reversal] = []
    for reversal in found:
        if not any(
            set(reversal.before) & set(other.before) and set(reversal.after) & set(other.after) for other in distinct
        ):
            distinct.append(reversal)
    return Comparison(gained, lost, distinct, tuple(notes))


class _Side:
    def __init__(self, version: Version, session: Session) -> None:
        self.reading, self.stated, self._accepted = version
        self._session = session

    def unproved(self, premises: Sequence[Premise]) -> list[Premise]:
        known = {premise.formula for premise in self.stated}
        return [premise for premise in premises if premise.formula not in known and not self._proves(premise)]

    def _proves(self, premise: Premise) -> bool:
        claims = setting_of(premise, self._accepted, self._session).claims
        return rules_out(claims, [negate(premise.formula)], self._session)

    def _claims(self, supposed: Sequence[Formula]) -> list[Claim]:
        topic = And(tuple(supposed))
        return bearing_on(topic, self._accepted.knowledge.focus([topic]), self._session)

    def allows(self, case: Sequence[Formula]) -> bool:
        return not rules_out(self._claims(case), case, self._session)

    def against(self, case: Sequence[Formula]) -> tuple[Premise, ...]:
        """The premises that rule it out; none if they do not."""
        if self.allows(case):
            return ()
        found = ruling_out(conjoin(case), self._claims(case), self._accepted.premises, self._session)
        return tuple(premise for premise in found if not premise.background)

    @cached_property
    def conclusions(self) -> dict[Predicate, list[Demand]]:
        found: dict[Predicate, list[Demand]] = {}
        for premise in self.stated:
            for demand in () if premise.columns else _demands(premise, "other"):
                found.setdefault(demand.atom.predicate, []).append(demand)
        return found


def _demands(premise: Premise, tag: str) -> list[Demand]:
    formula = premise.readings[0] if premise.readings else premise.formula
    used = [symbol for symbol in symbols(formula) if isinstance(symbol, Predicate) and symbol.kind != "hidden"]
    found = demands(formula, CASE + tag, used[-1:].__contains__)
    return [demand for demand in found if demand.more_than is None]


def _cases(demand: Demand, other: _Side) -> Iterator[list[Formula]]:
    """Its own conditions; and those, with the conditions of each rule that says the opposite."""
    yield list(demand.conditions)
    for rival in other.conclusions.get(demand.atom.predicate, ()):
        if rival.affirmed != demand.affirmed:
            pairs = zip(rival.atom.terms, demand.atom.terms, strict=True)
            names = {own: term for own, term in pairs if own in rival.variables and isinstance(term, Name)}
            yield list(dict.fromkeys((*demand.conditions, *renamed(rival, names).conditions)))


def _proved(before: _Side, after: _Side, gained: Sequence[Premise], lost: Sequence[Premise]) -> Iterator[Reversal]:
    for own, other, changed in ((after, before, gained), (before, after, lost)):
        for demand in (demand for premise in changed for demand in _demands(premise, "own")):
            outcome = [demand.atom if demand.affirmed else negate(demand.atom), *demand.described]
            for case in _cases(demand, other):
                if own.allows(case) and other.allows(case) and (opposed := other.against([*case, *outcome])):
                    grounds = own.against([*case, negate(conjoin(outcome))]) if not demand.witnesses else ()
                    grounds = grounds or tuple(premise for premise in changed if demand in _demands(premise, "own"))
                    sides = (opposed, grounds) if own is after else (grounds, opposed)
                    yield Reversal(_in_words(case, own.reading.vocabulary), *sides)
                    break


def _in_other_words(
    before: _Side, after: _Side, gained: Sequence[Premise], lost: Sequence[Premise]
) -> Iterator[Reversal]:
    premises, vocabulary = [*lost, *gained], after.reading.vocabulary
    for opposition in oppositions(norms(premises, after.reading, vocabulary)):
        wide, narrow, open_slots = opposition
        earlier, later = sorted((wide.position, narrow.position))
        if open_slots or not earlier < len(lost) <= later or not (pair := aligned(wide, narrow, vocabulary)):
            continue
        case = list(dict.fromkeys(part for demand in pair for part in demand.conditions))
        is_one_group = set(pair[0].conditions) == set(pair[1].conditions)
        if (is_one_group or may_overlap(*opposition, vocabulary)) and before.allows(case) and after.allows(case):
            yield Reversal(_in_words(case, vocabulary), (premises[earlier],), (premises[later],), is_proved=False)


def _in_words(case: Sequence[Formula], vocabulary: Vocabulary) -> tuple[str, ...]:
    names = [name for part in case for name in symbols(part) if isinstance(name, Name) and name.text.startswith(CASE)]
    return scenario(case, names, vocabulary)
