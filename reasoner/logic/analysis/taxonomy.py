"""The plain every-premises of a theory, most of which cannot matter to a conflict or to another premise."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from reasoner.logic.formulas import Atom, Every, Formula, Predicate, Some
from reasoner.logic.premises import Premise
from reasoner.logic.solve.inclusion import reachable
from reasoner.logic.structure import symbols


def link_of(premise: Premise) -> tuple[Formula, Formula] | None:
    """The two classes of "every A is a B", if it says no more than that and that there is an A."""
    match premise.formula, premise.presuppositions:
        case Every(Atom(_, (0,)) as child, Atom(_, (0,)) as parent), (taken,):
            if isinstance(taken.formula, Some) and taken.formula.body == child and not taken.soft:
                return child, parent
    return None


class Taxonomy:
    """The links ("every A is a B") among premises, which are known by position.

    A class is *mentioned* if a premise other than a link speaks of it. `core` holds the premises that can be part of
    a conflict. Unlike `inclusion.prune`, it keeps every route between two classes, since each may be its own conflict.
    """

    def __init__(self, premises: Sequence[Premise]) -> None:
        self.links = {position: link for position, premise in enumerate(premises) if (link := link_of(premise))}
        self._leaving: dict[Formula, list[int]] = {}
        self._entering: dict[Formula, list[int]] = {}
        for position, (child, parent) in self.links.items():
            self._leaving.setdefault(child, []).append(position)
            self._entering.setdefault(parent, []).append(position)
        others = [position for position in range(len(premises)) if position not in self.links]
        self.mentioned = {
            Atom(symbol)
            for position in others
            for formula in (
                premises[position].formula,
                *(taken.formula for taken in premises[position].presuppositions),
            )
            for symbol in symbols(formula)
            if isinstance(symbol, Predicate)
        }
        self.core = sorted({*others, *self.above(self.mentioned), *self._below_mentioned()})

    def above(self, classes: Iterable[Formula]) -> set[int]:
        """The links on the way up from the classes."""
        return self._reach(classes, self._leaving, 1)

    def has_other_parent(self, position: int) -> bool:
        return len(self._leaving[self.links[position][0]]) > 1

    def _reach(self, classes: Iterable[Formula], links_at: dict[Formula, list[int]], end: int) -> set[int]:
        """The links met by following `links_at` from the classes, each time to the class at that `end` of a link."""
        reached = reachable(classes, lambda unit: [self.links[position][end] for position in links_at.get(unit, ())])
        return {position for unit in reached for position in links_at.get(unit, ())}

    def _below_mentioned(self) -> set[int]:
        """The links below mentioned classes that matter: those directly into one, and those that make two overlap.

        A longer chain into a single class shows only that it has members, which its last link shows too.
        """
        below = self._reach(self.mentioned, self._entering, 0)
        forks = [child for child in self._below_two() if len(self._leaving.get(child, ())) > 1]
        direct = {position for position in below if self.links[position][1] in self.mentioned}
        return direct | (below & self.above(forks))

    def _below_two(self) -> list[Formula]:
        """The classes at or below two mentioned ones."""
        tops: dict[Formula, set[Formula]] = defaultdict(set)
        stack: list[tuple[Formula, Formula]] = [(top, top) for top in self.mentioned]
        while stack:
            current, top = stack.pop()
            if len(tops[current]) < 2 and top not in tops[current]:
                tops[current].add(top)
                stack += [(self.links[position][0], top) for position in self._entering.get(current, ())]
        return [child for child, found in tops.items() if len(found) == 2]
