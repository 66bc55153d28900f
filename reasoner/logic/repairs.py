"""Every minimal conflict among premises, and a smallest set of them to drop.

Sets that meet all the known conflicts are tried from the smallest up. What is left after dropping one is either
consistent, so that the set is a repair, or holds a new conflict. When no set is left to try, all have been found.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reasoner.deadline import Deadline
from reasoner.errors import Undecided
from reasoner.logic import smt
from reasoner.logic.consistency import Conflict, check
from reasoner.logic.formulas import And
from reasoner.logic.links import connected
from reasoner.logic.premises import Premise
from reasoner.logic.structure import counts_individuals
from reasoner.logic.taxonomy import Taxonomy

MOST_REPAIRS = 300  # tried in one topic; their number is the product of the sizes of separate conflicts


@dataclass
class Diagnosis:
    conflicts: list[Conflict] = field(default_factory=list)
    repair: list[Premise] | None = None  # None if time ran out
    complete: bool = True  # there is no other conflict


def diagnose(premises: Sequence[Premise], first: Conflict, limit: int, deadline: Deadline) -> Diagnosis:
    """`first` is a conflict that is already known."""
    order = {id(premise): position for position, premise in enumerate(premises)}
    core = [premises[position] for position in Taxonomy(premises).core]
    formulas = [And((one.formula, *(taken.formula for taken in one.presuppositions))) for one in core]
    groups = [list(range(len(core)))] if any(map(counts_individuals, formulas)) else connected(formulas)
    searches = [_Search([core[position] for position in group], first, deadline) for group in groups]
    found = Diagnosis()
    try:
        found.repair = sorted((one for search in searches for one in search.smallest()), key=lambda p: order[id(p)])
        for search in searches:
            room = limit - sum(len(other.conflicts) for other in searches if other is not search)
            found.complete &= search.exhaust(room)
    except Undecided:
        found.complete = False
    others = [one for search in searches for one in search.conflicts if one is not first]
    others.sort(key=lambda conflict: [order[id(premise)] for premise in conflict.premises])
    found.conflicts = [first, *others][:limit]
    found.complete &= len(others) < limit
    return found


class _Search:
    def __init__(self, premises: list[Premise], first: Conflict, deadline: Deadline) -> None:
        self._premises, self._deadline = premises, deadline
        self._place = {id(premise): position for position, premise in enumerate(premises)}
        self.conflicts = [first] if first.premises and id(first.premises[0]) in self._place else []
        self._repairs: list[set[int]] = []
        self._size = 0

    def smallest(self) -> list[Premise]:
        while not self._repairs and self._try_next():
            pass
        return [self._premises[position] for position in self._repairs[0]] if self._repairs else []

    def exhaust(self, limit: int) -> bool:
        """Whether every conflict was found within the limits."""
        while len(self.conflicts) <= limit and len(self._repairs) <= MOST_REPAIRS:
            if not self._try_next():
                return True
        return False

    def _try_next(self) -> bool:
        dropped = self._next_set()
        if dropped is None:
            return False
        rest = [premise for position, premise in enumerate(self._premises) if position not in dropped]
        if isinstance(outcome := check(rest, self._deadline), Conflict):
            self.conflicts.append(outcome)
        else:
            self._repairs.append(dropped)
        return True

    def _next_set(self) -> set[int] | None:
        """A smallest set that meets each conflict and holds no known repair."""
        if not self.conflicts:
            return None if self._repairs else set()
        conflicts = [{self._place[id(premise)] for premise in one.premises} for one in self.conflicts]
        solver, involved = smt.Solver(self._deadline), sorted(set().union(*conflicts))
        for position in involved:
            solver.add(f"(<= 0 {solver.declare(f'd{position}', 'Int')} 1)")
        for conflict in conflicts:
            solver.add(f"(>= {smt.total(f'd{position}' for position in sorted(conflict))} 1)")
        for repair in self._repairs:
            solver.add(f"(< {smt.total(f'd{position}' for position in sorted(repair))} {len(repair)})")
        if not solver.check():
            return None
        while True:
            solver.add(f"(<= {smt.total(f'd{position}' for position in involved)} {self._size})", f"s{self._size}")
            if solver.check([f"s{self._size}"]):
                return {int(name[1:]) for name in solver.model("d")}
            self._size += 1
