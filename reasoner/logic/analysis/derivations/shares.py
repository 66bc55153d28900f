"""The arithmetic of shares and head counts: a bound carries over to a wider class, and two overlap or multiply."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from reasoner.logic.analysis.derivations.inferences import (
    MOST_USES,
    Arithmetic,
    Deduction,
    Fact,
    Inference,
    Rule,
    grounds,
)
from reasoner.logic.analysis.derivations.sentences import key
from reasoner.logic.formulas import (
    Count,
    Every,
    Exceeds,
    Formula,
    Not,
    Share,
    Some,
    both,
    conjoin,
    disjoin,
    negate,
    share,
)
from reasoner.logic.structure import conjuncts

_MOST_BOUNDS = 40
_ALL = Fraction(1)


class Bound(NamedTuple):
    """At least the fraction `least` of the subject has the body; more than that if `strict`."""

    subject: Formula
    body: Formula
    least: Fraction
    strict: bool

    @staticmethod
    def of(literal: Formula) -> "Bound | None":
        match literal:
            case Share(subject, body, above):
                return Bound(subject, body, above, True)
            case Not(Share(subject, body, above)):
                return Bound(subject, negate(body), 1 - above, False)
        return None

    @property
    def formula(self) -> Formula:
        return share(self.subject, self.body, ">" if self.strict else ">=", self.least)

    @property
    def is_upper(self) -> bool:
        """Whether it is worded as "at most" or "less than"."""
        return isinstance(self.body, Not)

    @property
    def figure(self) -> Fraction:
        return 1 - self.least if self.is_upper else self.least


class Known(NamedTuple):
    bound: Bound
    fact: Fact
    stated: frozenset[int]  # the positions of the stated bounds behind it


class Shares:
    """`prove` shows an inclusion, or that something exists, without shares."""

    def __init__(self, facts: Sequence[Fact], deduction: Deduction, prove: Callable[[Formula], Inference | None]):
        self._facts, self._deduction, self._prove = facts, deduction, prove
        self._proofs: dict[Formula, Inference | None] = {}

    def _proof(self, sentence: Formula) -> list[Fact] | None:
        if sentence not in self._proofs:
            self._proofs[sentence] = self._prove(sentence)
        if (found := self._proofs[sentence]) is None:
            return None
        is_logical = not found.suppositions and all(step.rule is not Rule.GIVEN for step in found.ancestry())
        return [] if is_logical else [found.fact]

    def _inclusion(self, narrow: Formula, wide: Formula) -> list[Fact] | None:
        missing = _beyond(wide, narrow)
        return self._proof(Every(narrow, missing)) if conjuncts(missing) else []

    def _infer(self, sentence: Formula, fact: Fact, inclusions: list[Fact]) -> Fact:
        """An inclusion that only applies one sentence is not spelled out."""
        shorter = [
            step.parents[0].fact if step.rule is Rule.INFERRED and len(step.parents) == 1 else step.fact
            for step in grounds(inclusions)
        ]
        return self._deduction.conclude(sentence, [fact, *shorter]).fact

    def _carried_over(self, known: Known, subject: Formula, body: Formula) -> Known | None:
        """The same bound on another share, whose members include its own and whose exceptions are among its own."""
        old, new = known.bound, known.bound._replace(subject=subject, body=body)
        if key(old.formula) == key(new.formula):
            return known
        members = self._inclusion(both(old.subject, old.body), both(subject, body))
        if members is None or (others := self._inclusion(both(subject, negate(body)), old.subject)) is None:
            return None
        return Known(new, self._infer(new.formula, known.fact, [*members, *others]), known.stated)

    @cached_property
    def _stated(self) -> list[Known]:
        bounds = ((Bound.of(fact.formula), fact) for fact in self._facts)
        return [Known(bound, fact, frozenset([at])) for at, (bound, fact) in enumerate(bounds) if bound]

    @cached_property
    def _all(self) -> list[Known]:
        found = list(self._stated)
        for first in found:
            for second in self._stated if len(found) < _MOST_BOUNDS else ():
                if first.stated.isdisjoint(second.stated) and first.fact.inference is not second.fact.inference:
                    found += filter(None, [self._overlap(first, second), self._product(first, second)])
        return found

    def _overlap(self, first: Known, second: Known) -> Known | None:
        if key(first.bound.subject) != key(second.bound.subject) or max(first.stated) > min(second.stated):
            return None
        left, right = sorted((first.bound, second.bound), key=lambda bound: bound.is_upper)
        least, strict = left.least + right.least - 1, left.strict or right.strict
        if least < 0 or not (least or strict):
            return None
        bound = Bound(left.subject, both(left.body, right.body), least, strict)
        tokens: tuple[Fraction | str, ...] = left.figure, "+", right.figure, "−", _ALL
        if left.is_upper:
            bound = bound._replace(body=negate(disjoin((negate(left.body), negate(right.body)))))
            tokens = left.figure, "+", right.figure
        elif right.is_upper:
            tokens = left.figure, "−", right.figure
        if least:
            tokens = *tokens, "=", bound.figure
        else:
            tokens = "together they are more than", left.least, "+", right.least, "=", _ALL
        made = self._deduction.infer(bound.formula, [first.fact, second.fact], Arithmetic(tokens))
        return Known(bound, made.fact, first.stated | second.stated)

    def _product(self, first: Known, second: Known) -> Known | None:
        whole, part = first.bound.subject, second.bound
        if key(whole) == key(part.subject) or not first.bound.least:
            return None
        if (within := self._inclusion(both(part.subject, part.body), whole)) is None:
            return None
        if (outer := self._carried_over(first, whole, _beyond(part.subject, whole))) is None:
            return None
        body = _beyond(both(part.subject, part.body), whole)
        bound = Bound(whole, body, outer.bound.least * part.least, outer.bound.strict or part.strict)
        tokens = outer.bound.least, "×", part.least, "=", bound.least
        made = self._deduction.infer(bound.formula, [outer.fact, second.fact, *within], Arithmetic(tokens))
        return Known(bound, made.fact, first.stated | second.stated)

    def shown(self, literal: Formula) -> list[Fact] | None:
        """Facts from which a bound on a share or on a count follows in one step."""
        if (wanted := Bound.of(literal)) is None:
            return self._count_shown(literal)
        if (everyone := self._inclusion(wanted.subject, wanted.body)) is not None:
            return self._with_members(everyone, wanted.subject, wanted.strict)
        for known in self._candidates():
            lacks_strictness = wanted.strict and not known.bound.strict
            if known.bound.least < wanted.least or (known.bound.least == wanted.least and lacks_strictness):
                continue
            carried = self._carried_over(known, wanted.subject, wanted.body)
            if carried and (facts := self._with_members([carried.fact], wanted.subject, lacks_strictness)):
                return facts
        return None

    def _candidates(self) -> Iterator[Known]:
        yield from self._stated
        yield from self._all[len(self._stated) :]

    def _with_members(self, facts: list[Fact], subject: Formula, needed: bool) -> list[Fact] | None:
        """ "At least" holds of an empty class too, and "more than" does not."""
        members = self._proof(Some(subject)) if needed else []
        return None if members is None else [*facts, *members]

    def _count_shown(self, literal: Formula) -> list[Fact] | None:
        for fact in self._facts:
            match fact.formula, literal:
                case Exceeds(Count(narrow), Fraction() as known), Exceeds(Count(wide), Fraction() as wanted):
                    carried: Formula | None = Exceeds(Count(wide), known) if known >= wanted else None
                case Not(Exceeds(Count(wide), Fraction() as known)), Not(Exceeds(Count(narrow), Fraction() as wanted)):
                    carried = Not(Exceeds(Count(narrow), known)) if known <= wanted else None
                case _:
                    continue
            if carried and (inclusion := self._inclusion(narrow, wide)) is not None:
                return [self._infer(carried, fact, inclusion)]
        return None

    def members(self, *, combined: bool) -> Iterator[Inference]:
        """That each class exists which a bound keeps from being empty; with those of several bounds if `combined`."""
        for bound, fact, _ in self._all if combined else self._stated:
            facts = self._with_members([fact], bound.subject, not bound.strict)
            if facts and len(grounds(facts)) <= MOST_USES:
                yield self._deduction.conclude(Some(both(bound.subject, bound.body)), facts)
        for fact in self._facts:
            match fact.formula:
                case Exceeds(Count(body), _):
                    yield self._deduction.infer(Some(body), [fact])


def _beyond(held: Formula, given: Formula) -> Formula:
    """The parts of a property that another does not have."""
    if not (shared := {*map(key, conjuncts(given))} & {*map(key, conjuncts(held))}):
        return held
    return conjoin(part for part in conjuncts(held) if key(part) not in shared)
