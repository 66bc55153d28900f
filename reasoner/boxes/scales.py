"""Which properties are a matter of degree alone, and so are one box, scaled, or its complement."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from reasoner.logic.formulas import (
    TRUE,
    And,
    Atom,
    Count,
    Degree,
    Every,
    Exceeds,
    Formula,
    Not,
    Or,
    Same,
    Share,
    Some,
    Standard,
    Sum,
    cached_on_node,
    conjoin,
    graded,
    negate,
    share,
)
from reasoner.logic.structure import conjuncts, free_variables, leaves, properties, units, walk

_SUPERLATIVE_SHARE = Fraction(99, 100)


class Grading(NamedTuple):
    scale: str
    rising: bool  # a higher degree helps

    def reversed(self) -> "Grading":
        return Grading(self.scale, not self.rising)


@cached_on_node
def grading(held: Formula) -> Grading | None:
    """How a property depends on its individual, if only through one degree and only one way."""
    return None if isinstance(held, Atom) else _grading(held, 0)


def _grading(held: Formula, variable: int) -> Grading | None:
    match held:
        case Exceeds(Count() | Sum(), _) | Exceeds(_, Count() | Sum()):
            return None
        case Exceeds(Degree(scale, term), other) if term == variable and variable not in free_variables(other):
            return Grading(scale, True)
        case Exceeds(other, Degree(scale, term)) if term == variable and variable not in free_variables(other):
            return Grading(scale, False)
        case Not(body):
            return None if (inner := _grading(body, variable)) is None else inner.reversed()
        case And(parts) | Or(parts):
            found = {_grading(part, variable) for part in parts if variable in free_variables(part)}
            return found.pop() if len(found) == 1 else None
        case Some(body) if variable == 0:
            return _grading(body, 1)
        case Every(subject, body) | Share(subject, body, _) if variable == 0 and 1 not in free_variables(subject):
            return _grading(body, 1)
    return None


def soften_superlative(unit: Formula) -> Formula:
    """In a continuum nobody is the tallest, so the boxes ask for the top hundredth of the class."""
    if isinstance(unit, Every):
        rivals = conjoin(part for part in conjuncts(unit.subject) if not isinstance(negate(part), Same))
        if rivals != unit.subject and grading(Every(rivals, unit.body)):
            return share(rivals, unit.body, ">=", _SUPERLATIVE_SHARE)
    return unit


def standard_of(unit: Formula) -> Standard | None:
    sides = (unit.left, unit.right) if isinstance(unit, Exceeds) else ()
    return next((side for side in sides if isinstance(side, Standard)), None)


def with_inner_units(found: Iterable[Formula]) -> Iterator[Formula]:
    """The units, and those of the classes that their comparisons are made with."""
    for unit in found:
        if free_variables(unit) == {0}:
            yield unit
            if grading(unit):
                standard = standard_of(unit)
                inner = [standard.among] if standard else properties(unit)
                yield from with_inner_units(leaf for held in inner for leaf in leaves(held))


def _figures(found: Iterable[Formula]) -> tuple[Fraction, ...]:
    return tuple(sorted({node for unit in found for node in walk(unit) if isinstance(node, Fraction)}))


@dataclass(frozen=True)
class Scales:
    """The scales on which the text compares or measures. On others, a gradable word is a box like any."""

    rising: Mapping[str, bool]  # whether the box is that of the high word (tall) or the low one (short)
    measures: Mapping[str, tuple[Fraction, ...]]
    extents: Mapping[str, tuple[Fraction, ...]]  # the premises' own measures, since a question must not move the scale

    @staticmethod
    def of(sentences: Sequence[Formula], asked: Sequence[Formula] = ()) -> "Scales":
        uses = defaultdict(list)
        stated = dict.fromkeys(with_inner_units(unit for sentence in sentences for unit in units(sentence)))
        for unit in dict.fromkeys([*asked, *stated]):
            if graded_by := grading(unit):
                uses[graded_by.scale].append(unit)
        rising, measures, extents = {}, {}, {}
        for scale, used in uses.items():
            standards = [standard for unit in used if (standard := standard_of(unit))]
            if len(standards) < len(used) or len({standard.among for standard in standards}) > 1:
                plain = [standard for standard in standards if standard.among == TRUE] or standards
                rising[scale] = not plain or any(standard.high for standard in plain)
                measures[scale] = _figures(used)
                extents[scale] = _figures(unit for unit in used if unit in stated) or measures[scale]
        return Scales(rising, measures, extents)

    def anchor(self, scale: str) -> Formula:
        """The unit whose box is drawn; the scale's other units are copies of it, scaled."""
        return graded(scale, self.rising[scale])

    def is_scaled(self, unit: Formula) -> bool:
        found = grading(unit) if self.rising else None
        return found is not None and found.scale in self.rising and unit != self.anchor(found.scale)

    def is_complement(self, unit: Formula) -> bool:
        found = grading(unit) if self.rising else None
        return found is not None and self.rising.get(found.scale, found.rising) != found.rising
