"""Which units can be taken as classes of their own, without looking inside them.

"Reads music" can hold of any set of individuals while nothing else speaks of reading or of music.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from reasoner.logic.formulas import Atom, Degree, Exceeds, Formula, Name, Predicate, Some, Standard, cached_on_node
from reasoner.logic.structure import Symbol, conjuncts, symbols


class _Frame(NamedTuple):
    """A unit that relates its individual, in `position`, to names or to unnamed members of plain classes."""

    predicate: Predicate
    position: int
    others: frozenset[tuple[int, Predicate | Name]]


@cached_on_node
def _frame(unit: Formula) -> _Frame | None:
    classes: list[list[Predicate]] = []  # for each object, innermost first
    while isinstance(unit, Some):
        parts = conjuncts(unit.body)
        plain = [part.predicate for part in parts if isinstance(part, Atom) and part.terms == (0,)]
        rest = [part for part in parts if not (isinstance(part, Atom) and part.terms == (0,))]
        if len(rest) != 1:
            return None
        classes.insert(0, plain)
        unit = rest[0]
    if not isinstance(unit, Atom):
        return None
    if sorted(term for term in unit.terms if isinstance(term, int)) != list(range(len(classes) + 1)):
        return None
    position = unit.terms.index(len(classes))
    others: list[tuple[int, Predicate | Name]] = []
    for slot, term in enumerate(unit.terms):
        if isinstance(term, Name):
            others.append((slot, term))
        elif slot != position:
            others.extend((slot, predicate) for predicate in classes[term])
    return _Frame(unit.predicate, position, frozenset(others))


def _standard(unit: Formula) -> Standard | None:
    match unit:
        case Exceeds(Degree(_, 0), Standard() as standard) | Exceeds(Standard() as standard, Degree(_, 0)):
            return standard
    return None


def entangled(units: Iterable[Formula]) -> list[Formula]:
    """The units whose inner structure may tie them to another, or to the population as a whole."""
    frames = {unit: _frame(unit) for unit in units}
    classes: set[Symbol] = set()
    tied: set[Symbol] = set()
    by_relation = defaultdict(list)
    standards = defaultdict(list)
    for unit, frame in frames.items():
        if isinstance(unit, Atom) and unit.terms == (0,):
            classes.add(unit.predicate)
        elif frame is not None:
            by_relation[frame.predicate].append(frame)
        elif (standard := _standard(unit)) is not None:
            standards[standard.scale].append(standard)
        else:
            tied.update(symbol for symbol in symbols(unit) if not isinstance(symbol, Name))
    for scale, marks in standards.items():
        # A word and its antonym need no more than the axiom that they exclude each other.
        if any(mark.among != marks[0].among for mark in marks):
            tied.add(scale)
    for relation, uses in by_relation.items():
        if (
            any(use.position != uses[0].position for use in uses)
            or any(other in classes or other in tied for use in uses for _, other in use.others)
            or (any(not isinstance(other, Name) for use in uses for _, other in use.others) and _nested(uses))
            or (len(uses) > 1 and any(len(use.others) < len(relation.slots) - 1 for use in uses))
        ):
            tied.add(relation)

    def is_tied(unit: Formula) -> bool:
        frame, standard = frames[unit], _standard(unit)
        if frame is not None:
            return len(frame.predicate.slots) > 1 and frame.predicate in tied
        return standard is None or standard.scale in tied

    return list(filter(is_tied, frames))


def _nested(uses: list[_Frame]) -> bool:
    """Whether one use of a relation is a special case of another, as "reads old books" is of "reads books"."""
    return any(general.others <= special.others for general, special in permutations(uses, 2))
