"""Takes a rule apart into what it demands, and the conditions under which it does.

Each variable becomes a name that stands for any one case, so that the conditions are sentences.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from reasoner.logic.formulas import (
    TRUE,
    And,
    Atom,
    Count,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Predicate,
    Same,
    Some,
    negate,
)
from reasoner.logic.structure import conjuncts, map_terms, symbols

_MOST_DEMANDS = 60  # of one rule


class Demand(NamedTuple):
    """A rule requires `atom` (or its negation, if not `affirmed`) wherever the `conditions` hold.

    The `variables` are universal. The `witnesses` are existential, and have the properties in `described`.
    """

    atom: Atom
    affirmed: bool
    conditions: tuple[Formula, ...] = ()
    described: tuple[Formula, ...] = ()
    variables: tuple[Name, ...] = ()
    witnesses: tuple[Name, ...] = ()
    more_than: Fraction | None = None  # if the rule counts, the number to be exceeded


def demands(rule: Formula, tag: str, is_demanded: Callable[[Predicate], bool]) -> list[Demand]:
    """`tag` begins the names of its variables, and keeps them apart from those of other rules."""

    def has_demand(formula: Formula) -> bool:
        return any(isinstance(symbol, Predicate) and is_demanded(symbol) for symbol in symbols(formula))

    def named(so_far: Demand) -> Name:
        return Name(f"{tag}.{len(so_far.variables) + len(so_far.witnesses)}", proper=False)

    def visit(formula: Formula, so_far: Demand) -> Iterator[Demand]:
        affirmed = so_far.affirmed
        match formula:
            case _ if not has_demand(formula):
                return
            case Atom():
                yield so_far._replace(atom=formula)
            case Not(body):
                yield from visit(body, so_far._replace(affirmed=not affirmed))
            case Of(name, body):
                yield from visit(map_terms(body, {0: name}), so_far)
            case And(parts) | Or(parts) if isinstance(formula, And) == affirmed:
                plain = tuple(part if affirmed else negate(part) for part in parts if not has_demand(part))
                for part in parts:
                    yield from visit(part, so_far._replace(described=(*so_far.described, *plain)))
            case And(parts) | Or(parts):
                last = [part for part in parts if has_demand(part)][-1]
                unmet = (negate(part) if affirmed else part for part in parts if part is not last)
                conditions = tuple(piece for part in unmet for piece in _pieces(part))
                if affirmed or not any(map(has_demand, conditions)):  # "not both" forbids neither
                    yield from visit(last, so_far._replace(conditions=(*so_far.conditions, *conditions)))
            case Every(subject, body):
                yield from quantified(Or((negate(subject), body)), so_far, is_every=affirmed)
            case Some(body):
                yield from quantified(body, so_far, is_every=not affirmed)
            case Exceeds(Count(body), Fraction() as limit):
                yield from quantified(body, so_far._replace(more_than=limit), is_every=not affirmed)

    def quantified(body: Formula, so_far: Demand, *, is_every: bool) -> Iterator[Demand]:
        name = named(so_far)
        if is_every:
            return visit(map_terms(body, {0: name}), so_far._replace(variables=(*so_far.variables, name)))
        return visit(map_terms(body, {0: name}), so_far._replace(witnesses=(*so_far.witnesses, name)))

    found = visit(rule, Demand(Atom(Predicate("")), True))
    return [demand for demand, _ in zip(found, range(_MOST_DEMANDS), strict=False)]


def _pieces(condition: Formula) -> tuple[Formula, ...]:
    parts = conjuncts(map_terms(condition.body, {0: condition.name}) if isinstance(condition, Of) else condition)
    return tuple(part for part in parts if part != TRUE and not (isinstance(part, Same) and part.left == part.right))


def renamed(demand: Demand, names: dict[Name, Name]) -> Demand:
    atom = map_terms(demand.atom, names)
    assert isinstance(atom, Atom)
    return demand._replace(
        atom=atom,
        conditions=tuple(map_terms(formula, names) for formula in demand.conditions),
        described=tuple(map_terms(formula, names) for formula in demand.described),
        variables=tuple(names.get(name, name) for name in demand.variables),
        witnesses=tuple(names.get(name, name) for name in demand.witnesses),
    )


def closed(formula: Formula, names: Sequence[Name]) -> Formula:
    """The formula with each of the names existentially quantified."""
    for name in names:
        formula = Some(map_terms(formula, {name: 0})) if name in symbols(formula) else formula
    return formula


def about(name: Name, formulas: tuple[Formula, ...]) -> list[Formula]:
    return [formula for formula in formulas if name in symbols(formula)]
