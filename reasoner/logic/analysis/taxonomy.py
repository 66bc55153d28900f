"""The plain every-premises of a theory, most of which cannot matter to a conflict or to another premise."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from reasoner.logic.formulas import Atom, Every, Formula, Predicate, Some
from reasoner.logic.premises import Premise
from reasoner.logic.structure import symbols


def link_of(premise: Premise) -> tuple[Formula, Formula] | None:
    """The two classes of "every A is a B", if it says no more than that and that there is an A."""
    match premise.formula, premise.presuppositions:
        case Every(Atom(_, (0,)) as child, Atom(_, (0,)) as parent), (taken,):
            if isinstance(taken.formula, Some) and taken.formula.body == child and not taken.soft:
                return child, parent
    return None


class Taxonomy:
    """Premises are given by position. A class is *mentioned* if a premise other than a link speaks of it."""

    def __init__(self, premises: Sequence[Premise]) -> None:
        self.links = {position: link for position, one in enumerate(premises) if (link := link_of(one))}
        self._leaving: dict[Formula, list[int]] = {}
        self._entering: dict[Formula, list[int]] = {}
        for position, (child, parent) in self.links.items():
            self._leaving.setdefault(child, []).append(position)
            self._entering.setdefault(parent, []).append(position)
        others = [position for position in range(len(premises)) if position not in self.links]
        self.mentioned = {
            Atom(symbol)
            for position in others
            for formula in (premises[position].formula, *(one.formula for one in premises[position].presuppositions))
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
        found: set[int] = set()
        stack = list(classes)
        while stack:
            fresh = [position for position in links_at.get(stack.pop(), ()) if position not in found]
            found.update(fresh)
            stack += [self.links[position][end] for position in fresh]
        return found

    def _below_mentioned(self) -> set[int]:
        """Less those that show no overlap of mentioned classes: that one has members, a link into it shows too."""
        below = self._reach(self.mentioned, self._entering, 0)
        forks = [one for one in self._below_two() if len(self._leaving.get(one, ())) > 1]
        direct = {position for position in below if self.links[position][1] in self.mentioned}
        return direct | (below & self.above(forks))

    def _below_two(self) -> list[Formula]:
        """The classes at or below two mentioned ones."""
        tops: dict[Formula, set[Formula]] = defaultdict(set)
        stack: list[tuple[Formula, Formula]] = [(one, one) for one in self.mentioned]
        while stack:
            current, top = stack.pop()
            if len(tops[current]) < 2 and top not in tops[current]:
                tops[current].add(top)
                stack += [(self.links[position][0], top) for position in self._entering.get(current, ())]
        return [one for one, found in tops.items() if len(found) == 2]
