"""What is put to a decider: formulas with the premises that they come from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from threading import Lock
from typing import Any, NamedTuple

from reasoner.errors import Undecided
from reasoner.logic.formulas import TRUE, And, Formula, Of
from reasoner.logic.solve.ground.decider import Decider
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.structure import hoist
from reasoner.session import Session


class Claim(NamedTuple):
    formula: Formula
    sources: tuple[int, ...] = ()  # the stated claims that it follows from
    base: FactBase | None = None  # set on the one claim that stands for a whole fact base


def is_fact(formula: Formula) -> bool:
    return type(formula) is Of or (type(formula) is And and bool(formula.parts) and all(map(is_fact, formula.parts)))


class FactBase:
    """Many facts and their rules, with a decider that is kept between questions.

    In a list of claims, the one `claim` stands for all the facts, so that a question's cost does not grow with them.
    """

    def __init__(self, rules: Sequence[Claim], facts: Sequence[Claim]) -> None:
        self.rules, self.facts = rules, facts
        self.claims = [*facts, *rules]
        self._known = set(rules)
        self._decider: Decider | None = None
        self._lock = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return FactBase, (self.rules, self.facts)

    @property
    def claim(self) -> Claim:
        return Claim(TRUE, (), self)

    @cached_property
    def descriptions(self) -> set[Formula]:
        """The facts that questions take for granted too, such as that the vault is a vault."""
        return {fact for fact, _, _ in self.facts if type(fact) is Of and not fact.name.proper}

    def beyond(self, claims: Sequence[Claim]) -> list[Claim]:
        """Those of the claims that the base does not hold already."""
        return [claim for claim in claims if claim.base is None and claim not in self._known]

    @contextmanager
    def decider(self, session: Session) -> Iterator[Decider]:
        """Lends the decider to one thread at a time. After an unexpected error it may be corrupt, and is rebuilt."""
        while not self._lock.acquire(timeout=0.05):
            session.check()
        try:
            self._decider = self._decider or Decider([claim.formula for claim in self.claims], session)
            yield self._decider
        except BaseException as error:
            self._decider = self._decider if isinstance(error, Unsupported | Undecided) else None
            raise
        finally:
            self._lock.release()

    def refute(self, claims: Sequence[Claim], supposed: Sequence[Formula], session: Session) -> set[int] | None:
        """The sources of claims, these or its own, that rule out what is supposed. May raise `Unsupported`."""
        further, size = self.beyond(claims), len(self.claims)
        with self.decider(session) as decider:
            core = decider.core
            if core is None and (further or supposed):
                core = decider.refute([claim.formula for claim in further], supposed, session)
        if core is None:
            return None
        used = (self.claims[at] if at < size else further[at - size] for at in core if at < size + len(further))
        return {source for claim in used for source in claim.sources}


def base_of(claims: Sequence[Claim]) -> FactBase | None:
    return next((claim.base for claim in claims if claim.base), None)


def spelled_out(claims: Sequence[Claim]) -> list[Claim]:
    """The claims, with a fact base replaced by its separate facts and rules."""
    base = base_of(claims)
    return [*hoisted(base.claims), *base.beyond(claims)] if base else list(claims)


def hoisted(claims: Iterable[Claim]) -> list[Claim]:
    return [Claim(hoist(claim.formula), claim.sources) for claim in claims]
