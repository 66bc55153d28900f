"""Rules that are consistent until some case falls under them all, or until something is taken for granted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reasoner.english import norms
from reasoner.english.assumptions import for_check, words
from reasoner.english.norms import Opposition
from reasoner.english.reader import Reading
from reasoner.english.writing.scenarios import scenario
from reasoner.logic.analysis import conditions
from reasoner.logic.analysis.consistency import Accepted, shrink
from reasoner.logic.analysis.demands import Demand, about, renamed
from reasoner.logic.formulas import TRUE, And, Formula, Name, Predicate, conjoin, negate
from reasoner.logic.premises import Assumption, Premise
from reasoner.logic.solve.decide import Claim, bearing_on, refute, rules_out
from reasoner.logic.structure import hoist, symbols
from reasoner.session import Session

_MARKS_AN_EXCEPTION = ("however", "but ", "notwithstanding", "despite", "as an exception", "by way of exception")
_MOST_ASSUMED = 50


@dataclass(frozen=True)
class Clash:
    """Premises that cannot all be met in the `scenario`, if the assumptions hold.

    The first two are the rules, and any others lead to them. Those in `also` clash with one of the two for the same reason.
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


def clashes(accepted: Accepted, reading: Reading, session: Session, *, assuming: bool) -> Iterator[Clash]:
    """Those that hit a whole group come first."""
    cases = Cases(accepted, reading, session, assuming=assuming)
    found = _once_for_each_cause(cases.clashes(norms.oppositions(cases.norms)))
    yield from found
    reported = [set(clash.premises) - set(clash.through) for clash in found]
    for premises, assumed in conditions.clashes(
        for_check(reading) if assuming else (), accepted, _MOST_ASSUMED, session
    ):
        if not any(rules <= set(premises) for rules in reported):
            yield Clash(tuple(premises), tuple(assumed))


class Cases:
    """Checks the case that would fall under two norms against the premises that lay nothing down."""

    def __init__(self, accepted: Accepted, reading: Reading, session: Session, *, assuming: bool) -> None:
        self._accepted, self._reading, self._session, self._assuming = accepted, reading, session, assuming
        self.norms = norms.norms(accepted.premises, reading.vocabulary)

    @cached_property
    def _claims(self) -> list[Claim]:
        return self._accepted.knowledge.focus(whole_graph=True)

    @cached_property
    def _facts(self) -> list[Claim]:
        """A plain rule, such as "Members pay no fee", is a fact unless it is one of the two at issue."""
        found = [claim for claim in self._claims if not _lays_down(claim.formula)]
        linked = words.links(self._reading.vocabulary, self._reading.usage, ()) if self._assuming else ()
        of_classes = [
            link
            for link in linked
            if link.source in ("WordNet", "compound", "synonym") and not _lays_down(link.formula)
        ]
        return [
            *found,
            *(Claim(hoist(link.formula)) for link in of_classes if not self._rules_out(found, [link.formula])),
        ]

    def _rules_out(self, claims: Sequence[Claim], supposed: Sequence[Formula]) -> bool:
        return rules_out(bearing_on(And(tuple(supposed)), claims, self._session), supposed, self._session)

    def clashes(self, opposed: Iterator[Opposition]) -> list[tuple[Clash, Opposition]]:
        found: dict[frozenset[int], tuple[bool, Clash, Opposition]] = {}
        for opposition in opposed:
            self._session.check()
            key = frozenset((opposition.wide.position, opposition.narrow.position))
            if key not in found and not self._is_marked(*sorted(key)) and (tested := self._tested(opposition)):
                found[key] = *tested, opposition
        return [(clash, opposition) for _, clash, opposition in sorted(found.values(), key=lambda entry: not entry[0])]

    def _is_marked(self, earlier: int, later: int) -> bool:
        first, second = self._accepted.premises[earlier], self._accepted.premises[later]
        is_near = later == earlier + 1 or first.line == second.line
        text = second.text.casefold()
        return text.startswith(_MARKS_AN_EXCEPTION) and (is_near or not text.startswith(("however", "but ")))

    def _tested(self, opposition: Opposition) -> tuple[bool, Clash] | None:
        """With whether all who fall under one of the two fall under the other."""
        positions = {opposition.wide.position, opposition.narrow.position}
        if (aligned := self._aligned(opposition)) is None:
            return None
        wide, narrow = aligned
        facts = [claim for claim in self._facts if positions.isdisjoint(claim.sources) or not _is_rule(claim)]
        case = list(dict.fromkeys((*narrow.conditions, *wide.conditions)))
        given = [*narrow.conditions, *narrow.described]
        if self._rules_out(facts, [*case, *narrow.described]):
            return None
        through: set[int] = set()
        for slot in opposition.open_slots:
            name = _term(wide, slot)
            wanted = about(name, (*wide.conditions, *wide.described))
            if (sources := self._needed(facts, [*given, negate(conjoin(wanted))]) if wanted else None) is None:
                return None
            through |= sources
        inclusions = (
            self._needed(facts, [*first.conditions, *first.described, negate(conjoin(second.conditions))])
            for first, second in ((narrow, wide), (wide, narrow))
        )
        inclusion = next((sources for sources in inclusions if sources is not None), None)
        is_whole = inclusion is not None
        if not is_whole and not self._may_overlap(opposition):
            return None
        proof = self._needed(self._claims, case)
        assumed: tuple[Assumption, ...] = ()
        if proof is None or not positions <= proof:
            if not self._assuming:
                return None
            assumed, proof = (self._same_act(opposition),), through | (inclusion or set())
        premises = self._accepted.premises
        others = tuple(premises[at] for at in sorted(proof - positions) if not premises[at].background)
        rules = tuple(premises[at] for at in sorted(positions))
        sentences = scenario(case, (*narrow.variables, *wide.variables), self._reading.vocabulary)
        return is_whole, Clash((*rules, *others), assumed, sentences, others)

    def _may_overlap(self, opposition: Opposition) -> bool:
        """One person can be many things, but a dog is no cat. Allowances for different groups are just different."""
        wide, narrow, _ = opposition
        if wide.force == narrow.force == "permission" or (wide.is_plain and narrow.is_plain):
            return False
        vocabulary = self._reading.vocabulary
        for slot in wide.terms.keys() & narrow.terms.keys():
            nouns = [norms.head_noun(norm, norm.terms[slot], vocabulary) for norm in (wide, narrow)]
            heads = {noun.rpartition(" ")[2] for noun in nouns}
            if (
                all(nouns)
                and len(heads) > 1
                and any(map(vocabulary.lexicon.is_thing, nouns))
                and slot not in opposition.open_slots
            ):
                return False
        return True

    def _aligned(self, opposition: Opposition) -> tuple[Demand, Demand] | None:
        """The two demands, said of one case: by slot, and else by noun. None if they are of different individuals."""
        wide, narrow, _ = opposition
        vocabulary, names = self._reading.vocabulary, {}
        own = {*wide.demand.variables, *wide.demand.witnesses}
        theirs = {*narrow.demand.variables, *narrow.demand.witnesses}
        for slot in wide.terms.keys() & narrow.terms.keys():
            first, second = wide.terms[slot], narrow.terms[slot]
            if first in own:
                names[first] = second
            elif second in theirs:
                names[second] = first
            elif first != second and slot == "subject":
                shorter, longer = sorted((norms.stems([first.text]), norms.stems([second.text])), key=len)
                if not (shorter and shorter <= longer):
                    return None
        nouns = {norms.head_noun(narrow, name, vocabulary): name for name in narrow.demand.variables}
        for name in (name for name in wide.demand.variables if name not in names):
            if other := nouns.get(norms.head_noun(wide, name, vocabulary)):
                names[name] = names.get(other, other)
        return renamed(wide.demand, names), renamed(narrow.demand, names)

    def _needed(self, claims: Sequence[Claim], supposed: Sequence[Formula]) -> set[int] | None:
        """The positions of a minimal set of premises that rules out what is supposed."""
        claims = bearing_on(And(tuple(supposed)), claims, self._session)

        def failing_part(sources: list[int]) -> list[int] | None:
            kept = {*sources}
            found = refute([claim for claim in claims if kept.issuperset(claim.sources)], supposed, self._session)
            return None if found is None else [source for source in sources if source in found]

        found = refute(claims, supposed, self._session)
        return None if found is None else set(shrink(sorted(found), failing_part))

    def _same_act(self, opposition: Opposition) -> Assumption:
        first, second = sorted(
            (self._accepted.premises[norm.position] for norm in opposition[:2]), key=lambda premise: premise.line or 0
        )
        return Assumption(f"The rules on {first.place} and {second.place} speak of the same act.", "same act", TRUE)


def _term(demand: Demand, slot: str) -> Name:
    term = demand.atom.terms[demand.atom.predicate.slots.index(slot)]
    assert isinstance(term, Name)
    return term


def _lays_down(formula: Formula) -> bool:
    return any(isinstance(symbol, Predicate) and norms.is_normative(symbol) for symbol in symbols(formula))


def _is_rule(claim: Claim) -> bool:
    return len(symbols(claim.formula)) > 2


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
