"""Sets two norms side by side as said of one case, and checks that case against the premises that lay nothing down."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from reasoner.english.assumptions import words
from reasoner.english.norms.norms import Norm, is_normative, norms
from reasoner.english.reader import ReadText
from reasoner.logic.analysis.consistency import Accepted, shrink
from reasoner.logic.formulas import TRUE, And, Every, Formula, Predicate, Share, conjoin, negate
from reasoner.logic.solve.claims import Claim
from reasoner.logic.solve.decide import base_for, bearing_on, refute
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.structure import counts_individuals, hoist, symbols, walk
from reasoner.session import Session

_LINKS_BETWEEN_CLASSES = ("WordNet", "compound", "synonym")


class Cases:
    def __init__(self, accepted: Accepted, reading: ReadText, session: Session, *, assuming: bool) -> None:
        self.premises, self.reading, self.session, self.assuming = accepted.premises, reading, session, assuming
        self._knowledge = accepted.knowledge
        self.norms = norms(accepted.premises, reading, reading.vocabulary)

    @cached_property
    def _claims(self) -> list[Claim]:
        """Without a fact base, which would bring back the very rules that are set aside."""
        return [claim for claim in self._knowledge.focus(whole_graph=True) if claim.base is None]

    @cached_property
    def _facts(self) -> list[Claim]:
        """Shares and counts say nothing of one case, and would slow every check."""
        plain = (claim._replace(formula=_without_norms(claim.formula)) for claim in self._claims)
        found = [claim for claim in plain if claim.formula != TRUE and _is_of_each(claim.formula)]
        linked = words.links(self.reading.vocabulary, self.reading.usage, ()) if self.assuming else ()
        added = [
            Claim(hoist(link.formula), (-1 - at,))
            for at, link in enumerate(linked)
            if link.source in _LINKS_BETWEEN_CLASSES and not _lays_down(link.formula)
        ]
        while added and (core := self._refute(found, added, [])) is not None:  # the text wins
            added = [claim for claim in added if claim.sources[0] != min(core)] if min(core) < 0 else []
        return found + added

    def _refute(self, base: Sequence[Claim], further: Sequence[Claim], supposed: Sequence[Formula]) -> set[int] | None:
        with suppress(Unsupported):  # one decider for the base stays warm from case to case
            return base_for(base, self.session).refute(further, supposed, self.session)
        topic = And((*supposed, *(claim.formula for claim in further)))
        return refute([*bearing_on(topic, base, self.session), *further], supposed, self.session)

    def _base(self, at_issue: Sequence[Norm]) -> list[Claim]:
        """A plain rule, such as "Members pay no fee", is a fact unless it is at issue."""
        plain = {norm.position for norm in at_issue if norm.is_plain}
        return [claim for claim in self._facts if plain.isdisjoint(claim.sources)] if plain else self._facts

    def is_possible(self, case: Sequence[Formula], at_issue: Sequence[Norm]) -> bool:
        return not case or self._refute(self._base(at_issue), (), case) is None

    def grounds(self, given: Sequence[Formula], wanted: Sequence[Formula], at_issue: Sequence[Norm]) -> set[int] | None:
        """The positions of the premises by which the one follows from the other; None if it does not."""
        missing = [part for part in wanted if part not in given]
        return self._minimal(self._base(at_issue), [], [*given, negate(conjoin(missing))]) if missing else set()

    def conflict(self, case: Sequence[Formula], at_issue: Sequence[Norm]) -> set[int] | None:
        """The premises by which the two cannot both be met in the case, by their meanings alone."""
        positions = {norm.position for norm in at_issue}
        verbs = {norm.demand.atom.predicate.word for norm in at_issue}
        own = [
            claim
            for claim in self._claims
            if not positions.isdisjoint(claim.sources)
            or (all(self.premises[at].background for at in claim.sources) and _has_a_verb_of(claim.formula, verbs))
        ]
        found = self._minimal(self._base(at_issue), own, case) if len(verbs) == 1 else None
        return found if found is not None and positions <= found and min(found) >= 0 else None

    def _minimal(self, base: list[Claim], further: list[Claim], supposed: Sequence[Formula]) -> set[int] | None:
        def failing_part(sources: list[int]) -> list[int] | None:
            kept = {*sources}
            found = refute([claim for claim in claims if kept.issuperset(claim.sources)], supposed, self.session)
            return None if found is None else [source for source in sources if source in found]

        if (core := self._refute(base, further, supposed)) is None:
            return None
        claims = [claim for claim in (*base, *further) if core.issuperset(claim.sources)]
        return set(shrink(sorted(core), failing_part))


def _lays_down(formula: Formula) -> bool:
    return any(isinstance(symbol, Predicate) and is_normative(symbol) for symbol in symbols(formula))


def _without_norms(formula: Formula) -> Formula:
    """What it says besides: of "Guests are no members and must pay", that they are no members."""
    match formula:
        case _ if not _lays_down(formula):
            return formula
        case And(parts):
            return conjoin(map(_without_norms, parts))
        case Every(subject, body) if not _lays_down(subject) and (plain := _without_norms(body)) != TRUE:
            return Every(subject, plain)
    return TRUE


def _is_of_each(formula: Formula) -> bool:
    return not (counts_individuals(formula) or any(isinstance(node, Share) for node in walk(formula)))


def _has_a_verb_of(formula: Formula, verbs: set[str]) -> bool:
    return any(isinstance(symbol, Predicate) and symbol.word in verbs for symbol in symbols(formula))
