"""Every minimal conflict among premises, and a smallest set of them to drop.

Sets that meet all the known conflicts are tried from the smallest up. What is left after dropping one is either
consistent, so that the set is a repair, or holds a new conflict. When no set is left to try, all have been found.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from reasoner.errors import Undecided
from reasoner.logic.analysis.consistency import LONG_CONFLICT, Conflict, check, needed_among
from reasoner.logic.analysis.taxonomy import Taxonomy
from reasoner.logic.formulas import And
from reasoner.logic.links import independent_groups
from reasoner.logic.premises import Premise
from reasoner.logic.solve import smt
from reasoner.session import Session

MOST_REPAIRS = 300  # tried in one topic; their number is the product of the sizes of separate conflicts
_MOST_ROTATIONS = 30
_MOST_WORK = 60_000  # premises times repairs


@dataclass
class Diagnosis:
    conflicts: list[Conflict] = field(default_factory=list)
    repair: list[Premise] | None = None  # None if time ran out
    complete: bool = True  # there is no other conflict


def diagnose(premises: Sequence[Premise], first: Conflict, limit: int, session: Session) -> Diagnosis:
    """`first` is a conflict that is already known."""
    if _is_the_only_one(first, premises, session):
        return Diagnosis([first], [first.premises[-1]])
    order = {id(premise): position for position, premise in enumerate(premises)}
    core = [premises[position] for position in Taxonomy(premises).core]
    formulas = [And((premise.formula, *(taken.formula for taken in premise.presuppositions))) for premise in core]
    groups = independent_groups(formulas)
    searches = [_Search([core[position] for position in group], first, session) for group in groups]
    found = Diagnosis()
    try:
        found.repair = sorted(
            (premise for search in searches for premise in search.smallest()), key=lambda p: order[id(p)]
        )
        for search in searches:
            room = limit - sum(len(other.conflicts) for other in searches if other is not search)
            found.complete &= search.exhaust(room)
    except Undecided:
        found.complete = False
    others = [conflict for search in searches for conflict in search.conflicts if conflict is not first]
    others.sort(key=lambda conflict: [order[id(premise)] for premise in conflict.premises])
    found.conflicts = [first, *others][:limit]
    found.complete &= len(others) < limit
    return found


def _is_the_only_one(conflict: Conflict, premises: Sequence[Premise], session: Session) -> bool:
    """Whether dropping any one premise of the conflict is seen to be a repair, so that no other conflict exists."""
    members = {id(premise) for premise in conflict.premises}
    untried = [at for at, premise in enumerate(premises) if id(premise) in members]
    if len(untried) == len(premises):
        return True
    with suppress(Undecided):
        for _ in range(_MOST_ROTATIONS * (len(untried) > LONG_CONFLICT)):
            if not (needed := needed_among(premises, untried, session)[1]):
                break
            if not (untried := [at for at in untried if at not in needed]):
                return True
    return False


class _Search:
    def __init__(self, premises: list[Premise], first: Conflict, session: Session) -> None:
        self._premises, self._session = premises, session
        self._place = {id(premise): position for position, premise in enumerate(premises)}
        self.conflicts: list[Conflict] = []
        self._involved: set[int] = set()
        self._repairs: list[set[int]] = []
        self._size = 0
        if first.premises and id(first.premises[0]) in self._place:
            self._add(first)

    def smallest(self) -> list[Premise]:
        while not self._repairs and self._try_next():
            pass
        return [self._premises[position] for position in self._repairs[0]] if self._repairs else []

    def exhaust(self, limit: int) -> bool:
        """Whether every conflict was found within the limits."""
        most_repairs = min(MOST_REPAIRS, max(10, _MOST_WORK // max(1, len(self._premises))))
        while len(self.conflicts) <= limit and len(self._repairs) <= most_repairs:
            if not self._try_next():
                return True
        return False

    def _try_next(self) -> bool:
        dropped = self._next_set()
        if dropped is None:
            return False
        rest = [premise for position, premise in enumerate(self._premises) if position not in dropped]
        if isinstance(outcome := check(rest, self._session), Conflict):
            self._add(outcome)
        else:
            self._repairs.append(dropped)
            if dropped:
                self._solver.add(f"(< {_dropped(dropped)} {len(dropped)})")
        return True

    def _add(self, conflict: Conflict) -> None:
        self.conflicts.append(conflict)
        positions = sorted(self._place[id(premise)] for premise in conflict.premises)
        for position in (position for position in positions if position not in self._involved):
            self._solver.add(f"(<= 0 {self._solver.declare(f'd{position}', 'Int')} 1)")
        self._involved.update(positions)
        self._solver.add(f"(>= {_dropped(positions)} 1)")

    @cached_property
    def _solver(self) -> smt.Solver:
        return smt.Solver(self._session)

    def _next_set(self) -> set[int] | None:
        """A smallest set that meets each conflict and holds no known repair."""
        if not self.conflicts:
            return None if self._repairs else set()
        while True:
            switch = f"s{self._size}_{len(self.conflicts)}"
            self._solver.add(f"(<= {_dropped(self._involved)} {self._size})", switch)
            if self._solver.check([switch]):
                return {int(name[1:]) for name in self._solver.model("d")}
            if not self._solver.check():
                return None
            self._size += 1


def _dropped(positions: Iterable[int]) -> str:
    return smt.total(f"d{position}" for position in sorted(positions))
