"""Sentences with each unit taken as a class of its own, which is much quicker to reason with than their relations."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from reasoner.boxes.shares import share_limits
from reasoner.logic.analysis import lemmas
from reasoner.logic.formulas import Formula, Name, Of, Some, both, conjoin, negate
from reasoner.logic.independence import entangled
from reasoner.logic.solve.decide import Claim, is_monadic
from reasoner.logic.solve.regions import Core, Regions
from reasoner.logic.structure import as_classes, conjuncts, existential, units, universal
from reasoner.session import Session

MANY_RULES = 20


class Classes:
    """Of the relations it keeps the inclusions and exclusions that short proofs show. So all that it proves is true."""

    def __init__(self, sentences: Sequence[Formula], session: Session) -> None:
        self._sentences, self._session = sentences, session
        self.is_complete = is_monadic(sentences)
        self.is_large = (
            not self.is_complete and sum(not isinstance(sentence, Of | Some) for sentence in sentences) > MANY_RULES
        )

    @cached_property
    def _parts(self) -> list[Formula]:
        tied = entangled(unit for sentence in self._sentences for unit in units(sentence))
        found = lemmas.between(tied, self._sentences, (), self._session) if tied else ()
        return [*(part for sentence in self._sentences for part in conjuncts(sentence)), *found]

    @cached_property
    def _regions(self) -> Regions:
        return Regions([(held, 0) for part in self._parts if (held := universal(part)) is not None], self._session)

    @cached_property
    def _shares(self) -> list[tuple[Formula, Formula]]:
        """Each class with a property whose share of it has a lower limit."""
        return [
            (limits.given, side)
            for limits in share_limits(self._parts)
            for side, least in ((limits.event, limits.low), (negate(limits.event), 1 - limits.high))
            if least
        ]

    @cached_property
    def _witnesses(self) -> list[Formula]:
        """For each individual that must exist, all that is stated of it."""
        found = [held for part in self._parts if (held := existential(part)) is not None]
        found += [both(subject, side) for subject, side in self._shares if subject in found]
        names = dict.fromkeys(part.name for part in self._parts if isinstance(part, Of))
        return list(dict.fromkeys([*found, *map(self.known_of, names)]))

    def known_of(self, name: Name) -> Formula:
        return conjoin(part.body for part in self._parts if isinstance(part, Of) and part.name == name)

    def plain(self, others: Sequence[Formula]) -> tuple[list[Claim], list[Formula]]:
        """The sentences and some others, restated for a decider."""
        restated, stated = as_classes([*self._parts, *others])[0], len(self._parts)
        return [Claim(sentence) for sentence in restated[:stated]], restated[stated:]

    def is_empty(self, held: Formula) -> bool:
        """Whether the universal sentences leave no room for a property."""
        self._session.check()
        return isinstance(self._regions.find([(part, 0) for part in conjuncts(held)]), Core)

    def includes(self, outer: Formula, inner: Formula) -> bool:
        return self.is_empty(both(inner, negate(outer)))

    def has_share_inside(self, subject: Formula, held: Formula) -> bool:
        """Whether a share of some other class or property puts members in the subject that have the property."""
        others = (share for share in self._shares if share != (subject, held))
        return any(self.includes(both(subject, held), both(*share)) for share in others)

    def has_share_above(self, subject: Formula, held: Formula) -> bool:
        """Whether a share of a class that holds the subject leads to the property."""
        return any(
            self.includes(whole, subject) and self.includes(held, both(subject, side)) for whole, side in self._shares
        )

    def witnessed(self, subject: Formula, properties: Sequence[Formula]) -> Iterator[Formula]:
        """The properties that one member of the subject must have. What only two shares together prove is missed."""
        members = [witness for witness in self._witnesses if self.includes(subject, witness)]
        return (held for held in properties if any(self.includes(held, member) for member in members))
