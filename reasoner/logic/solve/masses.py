"""Decides shares: can the Venn regions be given masses that meet them all?

This is column generation. By Farkas' lemma the known regions fail just when some weighting of the demands
makes each of them a loss. A region that gains under that weighting joins them; if there is none, the weighting
is the proof that no population exists.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from reasoner.logic.bits import members
from reasoner.logic.formulas import And, Formula, Not, Or, Share, both, cached_on_node, negate
from reasoner.logic.solve import smt
from reasoner.logic.solve.regions import Core, Owned, Region, Regions
from reasoner.session import Session, kept_in_session

_MOST_CACHED = 64


@dataclass(frozen=True)
class MassConstraint:
    """Summed over the population, the gains are positive (`strict`) or at least zero."""

    gains: tuple[tuple[int, Formula], ...]
    strict: bool
    owners: tuple[int, ...]

    @staticmethod
    def of_share(share: Share, holds: bool, owner: int) -> "MassConstraint":
        return MassConstraint(_gains_of(share)[holds], holds, (owner,))

    @staticmethod
    def of_individual(wanted: Sequence[Owned]) -> "MassConstraint":
        return MassConstraint(((1, And(tuple(held for held, _ in wanted))),), True, tuple(owner for _, owner in wanted))


@cached_on_node
def _gains_of(share: Share) -> dict[bool, tuple[tuple[int, Formula], ...]]:
    """For the share to hold, and for it to fail."""
    part, whole = share.above.as_integer_ratio()
    inside, outside = both(share.subject, share.body), both(share.subject, negate(share.body))
    return {True: ((whole - part, inside), (-part, outside)), False: ((part - whole, inside), (part, outside))}


@dataclass(frozen=True)
class _Certificate:
    """A Farkas certificate that the demands cannot be met: its core, and the demands with a positive weight."""

    core: Core
    weighted: list[MassConstraint]


@dataclass
class _Cache:
    """What earlier checks under the same universals found, since many questions repeat them."""

    solved: dict[tuple[MassConstraint, ...], _Certificate | None] = field(default_factory=dict)
    generated: deque[Region] = field(default_factory=lambda: deque(maxlen=_MOST_CACHED))  # the latest, to start from


@kept_in_session
def _cache(_: Session, regions: Regions) -> _Cache:
    return _Cache()


def refute(
    shares: Sequence[MassConstraint],
    individuals: Sequence[tuple[Sequence[Owned], Region]],
    regions: Regions,
    session: Session,
) -> Core | None:
    """`individuals` must exist: each comes with its properties, and one region that has them."""
    # If the shares can all be met strictly, a large enough population meets them whatever individuals it must hold.
    strict = tuple(MassConstraint(demand.gains, True, demand.owners) for demand in shares)
    infeasible = _solve(strict, (), regions, session)
    if infeasible is None:
        return None
    if any(demand in shares for demand in infeasible.weighted):  # one was strict as stated, so the proof stands
        return infeasible.core
    occupied = [region for _, region in individuals]
    harmful = {region for region, gains in _gains(shares, occupied, regions) if min(gains.values(), default=0) < 0}
    wanted = [MassConstraint.of_individual(properties) for properties, region in individuals if region in harmful]
    unmet = _solve((*shares, *wanted), occupied, regions, session)
    return unmet.core if unmet else None


def _solve(
    demands: tuple[MassConstraint, ...], occupied: Sequence[Region], regions: Regions, session: Session
) -> _Certificate | None:
    cache = _cache(session, regions)
    solved = cache.solved
    if demands not in solved:
        seeds = (regions.find([(held, -1)]) for demand in demands if len(demand.gains) > 1 for _, held in demand.gains)
        known = list(
            dict.fromkeys([*occupied, *(seed for seed in seeds if not isinstance(seed, Core)), *cache.generated])
        )
        rest = tuple(_presolve(demands, _gains(demands, known, regions)))
        if rest not in solved:
            solved[rest] = _generate_columns(rest, known, cache.generated, regions, session)
        solved[demands] = solved[rest]
    return solved[demands]


def _generate_columns(
    demands: Sequence[MassConstraint], known: list[Region], generated: deque[Region], regions: Regions, session: Session
) -> _Certificate | None:
    """Adds regions until the demands can be met (None), or no region gains under the current weighting."""
    if not any(demand.strict for demand in demands):
        return None

    weighting = smt.Solver(session)
    weights = [weighting.declare(f"y{row}", "Real") for row in range(len(demands))]
    for weight in weights:
        weighting.add(f"(>= {weight} 0)")
    weighting.add(f"(>= {smt.total(w for w, demand in zip(weights, demands, strict=True) if demand.strict)} 1)")
    while True:
        for column in dict.fromkeys(tuple(gains.items()) for _, gains in _gains(demands, known, regions) if gains):
            weighting.add(f"(<= {smt.total(f'(* {smt.number(gain)} y{row})' for row, gain in column)} 0)")
        if not weighting.check():
            return None
        used = {int(name[1:]): weight for name, weight in weighting.model("y").items()}
        gain = smt.total(
            f"(ite {regions.text(held)} {smt.number(weight * amount)} 0)"
            for row, weight in used.items()
            for amount, held in demands[row].gains
        )
        found = regions.search([(f"(> {gain} 0)", None)])
        if isinstance(found, Core):
            weighted = [demands[row] for row in used]
            return _Certificate(Core(found.owners.union(*(demand.owners for demand in weighted))), weighted)
        known = [found]
        generated.append(found)


def _gains(
    demands: Sequence[MassConstraint], known: list[Region], regions: Regions
) -> list[tuple[Region, dict[int, int]]]:
    """What one member of each region adds to each demand."""
    everywhere = (1 << len(known)) - 1
    holds_in: dict[int, int] = defaultdict(int)
    for position, region in enumerate(known):
        for variable in region:
            holds_in[variable] |= 1 << position

    def where(held: Formula) -> int:
        match held:
            case Not(body):
                return everywhere ^ where(body)
            case And(parts):
                bits = everywhere
                for part in parts:
                    bits &= where(part)
                return bits
            case Or(parts):
                return everywhere ^ where(And(tuple(map(negate, parts))))
        return holds_in[regions.variable(held)]

    columns: list[tuple[Region, dict[int, int]]] = [(region, {}) for region in known]
    for row, demand in enumerate(demands):
        for amount, held in demand.gains:
            for position in members(where(held)):
                columns[position][1][row] = amount
    return columns


def _presolve(demands: Sequence[MassConstraint], columns: list[tuple[Region, dict[int, int]]]) -> list[MassConstraint]:
    """Drop each demand that is met by adding enough members to a region that harms no remaining demand."""
    harmed_by = defaultdict(list)
    harms = [0] * len(columns)
    for position, (_, gains) in enumerate(columns):
        for row, gain in gains.items():
            if gain < 0:
                harms[position] += 1
                harmed_by[row].append(position)
    harmless = [position for position, harm in enumerate(harms) if not harm]
    settled: set[int] = set()
    for position in harmless:
        for row in columns[position][1].keys() - settled:
            settled.add(row)
            for other in harmed_by[row]:
                harms[other] -= 1
                if not harms[other]:
                    harmless.append(other)
    return [demand for row, demand in enumerate(demands) if row not in settled]
