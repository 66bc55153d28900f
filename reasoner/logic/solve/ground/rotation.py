"""Model rotation (Marques-Silva and Lynce 2011): one model shows that many parts of a conflict are needed.

A model of all the parts but one shows that this one is needed. If changing one atom leaves just another part false,
that is needed too, and so on along a chain.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from reasoner.logic.formulas import TRUE, Formula, Of
from reasoner.logic.solve.ground.decider import Decider
from reasoner.logic.solve.ground.relations import DEFINITION, Args, Instance, Literal, Relation, Unsupported, negated
from reasoner.session import Session

_MOST_FALSE = 4  # instances at one time


def needed(parts: Sequence[Sequence[Formula]], left_out: int, session: Session) -> set[int]:
    """Positions of parts, each a list of sentences, without any one of which the rest have a model.

    It starts by leaving out the first sentence of one part, and finds none if that is not enough.
    """
    owners = [at for at, part in enumerate(parts) for _ in part]
    sentences = [sentence for part in parts for sentence in part]
    found: set[int] = set()
    with suppress(Unsupported):
        first = owners.index(left_out)
        # The facts come last, so that no class depends for its member on a name, whose atoms are about to change.
        facts = {at: fact for at, fact in enumerate(sentences) if isinstance(fact, Of)}
        rules = [TRUE if at in facts or at == first else rule for at, rule in enumerate(sentences)]
        decider = Decider(rules, session)
        if decider.core is not None or decider.add(fact for fact in facts.items() if fact[0] != first) is not None:
            return found
        found.add(left_out)
        decider.search.release_facts()
        decider.compiler.state(sentences[first], first)
        decider.search.effort = 40 * len(sentences)
        if not decider.compiler.inequalities:
            for owner in _rotate(decider, owners):
                found.add(owner)
    return found


def _rotate(decider: Decider, owners: list[int]) -> Iterator[int]:
    """Depth first, changing each atom at most once."""
    search = decider.search
    tried: set[tuple[Relation, Args]] = set()

    def false_among(earlier: list[Instance]) -> list[Instance] | None:
        """None if a count is broken."""
        candidates = dict.fromkeys([*earlier, *search.find_broken(), *search.find_broken()])
        counts = [constraint.broken(args) for constraint, args in search.take_choices()]
        return None if any(counts) else [instance for instance in candidates if search.is_false(instance)]

    def moves(false: list[Instance]) -> Iterator[Literal]:
        return iter([literal for literal in false[0][0].literals(false[0][1]) if type(literal[0]) is Relation])

    first = false_among([])
    stack: list[tuple[list[Instance], Iterator[Literal], Literal | None]] = (
        [(first, moves(first), None)] if first else []
    )
    while stack:
        search.spend()
        false, waiting, entered_by = stack[-1]
        if (literal := next(waiting, None)) is None:
            stack.pop()
            if entered_by is not None:
                search.set_value(*negated(entered_by))
                false_among([])
        elif literal[:2] not in tried and literal[0] is not decider.people.domain:
            tried.add(literal[:2])
            search.set_value(*literal)
            now = false_among(false) or []
            blamed = {DEFINITION if origin.source == DEFINITION else owners[origin.source] for origin, _ in now}
            goes_on = len(blamed) == 1 and len(now) <= _MOST_FALSE
            stack.append((now, moves(now) if goes_on else iter(()), literal))
            if goes_on and blamed != {DEFINITION}:
                yield from blamed
