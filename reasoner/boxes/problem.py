"""A box model as the sampler takes it: conditions in the order to impose them, weights, and a value to average."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reasoner.boxes.circuit import Circuit, Value
from reasoner.boxes.conditions import AllOf, AnyOf, Before, Condition, Curved, opposite, truth
from reasoner.boxes.layout import Layout, with_bands
from reasoner.logic.formulas import TRUE, Degree, Formula, Name, Of, Share, both, conjoin, negate
from reasoner.logic.structure import leaves, units, walk


class Requirement(NamedTuple):
    condition: Condition
    about: tuple[Formula, ...]  # the units to split if it finds no room


@dataclass(frozen=True)
class Problem:
    """`sides` are what it takes for each question to hold, and to fail."""

    circuit: Circuit
    requirements: list[Requirement]
    weights: list[Value]
    values: tuple[Value, ...]
    sides: tuple[tuple[Condition, Condition], ...]
    placed: set[Name]  # the individuals that have a point; any other is uniform where all that is `known` of it holds
    known: dict[Name, list[Formula]]


def pose(layout: Layout, questions: Sequence[Formula], *, as_share: bool = False) -> Problem:
    """With `as_share`, a question is a `Share`, and its ratio is averaged in place of its truth."""
    space, circuit, model = layout.space, layout.circuit, layout.model
    found: dict[Condition, tuple[Formula, ...]] = {}

    def require(condition: Condition, about: Iterable[Formula]) -> None:
        circuit.session.check()
        about = tuple(about)
        for part in condition.parts if isinstance(condition, AllOf) else (condition,):
            found.setdefault(part, about)

    for condition, parents in layout.frames:
        require(condition, parents)
    for clause in sorted(layout.clauses, key=lambda clause: bool(clause.then)):
        forbidden = layout.region(negate(clause.held))
        require(opposite(space.inhabited(forbidden), circuit), leaves(clause.held))
        if len(forbidden) == 1:
            space.keep_empty(*forbidden)

    known: dict[Name, list[Formula]] = defaultdict(list)
    for sentence in with_bands(list(model.conditions)):
        if isinstance(sentence, Of):
            known[sentence.name].append(sentence.body)
        else:
            require(layout.condition(sentence), units(sentence))

    # An individual is only a volume, and is integrated out, unless something else depends on where it is.
    sentences = [*model.conditions, *questions, *(clause.held for clause in (*layout.clauses, *layout.covers))]
    placed = {
        leaf.name
        for sentence in sentences
        if not isinstance(sentence, Of)
        for leaf in leaves(sentence)
        if isinstance(leaf, Of)
    }
    compared = [node.term for sentence in sentences for node in walk(sentence) if isinstance(node, Degree)]
    placed.update(term for term in compared if isinstance(term, Name))
    weights: list[Value] = []
    if layout.covers:
        require(space.inhabited(layout.region(TRUE)), leaves(layout.allowed))
    for name in sorted(known.keys() | placed):
        held = conjoin(known[name])
        # A measure is given, not explained: it says nothing of how common that measure is.
        given = layout.region(layout.measured(held))
        if name in placed:
            require(layout.member(name, both(held, layout.allowed)), leaves(held))
            weights += _in_steps(circuit.divide(circuit.one, space.volume(given)), circuit)
        else:
            require(space.inhabited(layout.region(held)), leaves(held))
            weights += _in_steps(space.ratio(layout.region(held), given), circuit)

    def ask(question: Formula) -> tuple[Value, tuple[Condition, Condition]]:
        if isinstance(question, Of) and question.name not in placed:
            among, asked = conjoin(known[question.name]), question.body
        elif as_share and isinstance(question, Share):
            among, asked = question.subject, question.body
        else:
            holds = layout.condition(question)
            return truth(holds, circuit), (holds, opposite(holds, circuit))
        yes, no = (layout.region(both(among, side)) for side in (asked, negate(asked)))
        return space.ratio(yes, layout.region(among)), (space.inhabited(yes), space.inhabited(no))

    asked = [ask(question) for question in questions]
    values, sides = tuple(value for value, _ in asked), tuple(side for _, side in asked)
    return Problem(circuit, _in_order(found), weights, values, sides, placed, known)


def _in_steps(weight: Value, circuit: Circuit) -> list[Value]:
    """Equal factors of a weight. One that hangs on many boxes varies too much to take at once."""
    variables, factors = circuit.depends[weight].bit_count(), 1
    while variables > 6 * factors and factors < 16:
        weight, factors = circuit.root(weight), 2 * factors
    return [weight] * factors if variables else []


def _in_order(found: dict[Condition, tuple[Formula, ...]]) -> list[Requirement]:
    """The polytope first, then the alternatives that cut it into pieces, then the curved surfaces."""

    def rank(condition: Condition) -> int:
        if isinstance(condition, Before | Curved):
            return 0 if isinstance(condition, Before) else 2
        return max([int(isinstance(condition, AnyOf)), *map(rank, condition.parts)])

    return [Requirement(*item) for item in sorted(found.items(), key=lambda item: rank(item[0]))]
