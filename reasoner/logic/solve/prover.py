"""First-order proofs, with sound axioms for the sizes of sets."""

from collections.abc import Sequence
from itertools import permutations

from reasoner.logic.formulas import TRUE, Count, Formula, Name, both, negate
from reasoner.logic.solve import smt
from reasoner.logic.solve.regions import Core, Regions
from reasoner.logic.solve.translation import Bound, Translation
from reasoner.logic.structure import conjuncts, counts_individuals, free_variables, symbols, universal
from reasoner.session import Session

_MOST_REGIONS = 200


class Prover(Translation):
    """`complete` says whether Z3's "satisfiable" means that a real population exists."""

    def __init__(self, sentences: Sequence[Formula], session: Session) -> None:
        super().__init__(sentences, session)
        self._counted: dict[Formula, list[int]] = {}
        self.state(sentences)
        self.keep_apart([self.term(name) for name in self.names if name.proper])
        for scale in self.scales:
            # A finite population has a tallest and a shortest member.
            least, degree, most = (
                self.apply(scale, "Real", [individual])
                for individual in (self.apply((scale, "least"), "U"), "x0", self.apply((scale, "most"), "U"))
            )
            self.solver.add(f"(forall ((x0 U)) (<= {least} {degree} {most}))")
        whole_numbers = any(map(counts_individuals, sentences))
        closed = [body for body, outer in self._counted.items() if not outer]
        added_up = not closed or self._add_up(closed, sentences)
        for body in list(self._counted):
            self._tie_to_members(body, whole_numbers)
        for body, outer in list(self._counted.items()):
            if outer:
                self._order_between_owners(body)
        for smaller, larger in permutations(self._counted, 2):
            if not (added_up and smaller in closed and larger in closed):
                self._order(smaller, larger)
        self.complete = not self._counted or (added_up and len(closed) == len(self._counted) and not whole_numbers)

    def attempt(self, effort: int) -> Core | bool:
        """A refutation; otherwise whether the sentences are known to be satisfiable."""
        outcome = self.solver.attempt(self.switches, effort)
        if outcome is False:
            return Core(frozenset(int(switch[1:]) for switch in self.solver.core()))
        return bool(outcome) and self.complete

    def some(self, body: Formula, bound: Bound) -> str:
        variable = f"x{len(bound)}"
        return f"(exists (({variable} U)) {self.formula(body, (variable, *bound))})"

    def count(self, body: Formula, bound: Bound) -> str:
        outer = self._counted.setdefault(body, sorted(free_variables(Count(body))))
        return self.apply(Count(body), "Int", [bound[index] for index in outer])

    def _for_all(self, *bodies: Formula) -> tuple[Bound, str]:
        """Variables for the individuals that the bodies depend on, and a template that quantifies over them."""
        outer = sorted({index for body in bodies for index in self._counted[body]})
        bound = tuple(f"o{index}" for index in range(outer[-1] + 1 if outer else 0))
        return bound, f"(forall ({' '.join(f'(o{index} U)' for index in outer)}) {{}})" if outer else "{}"

    def _tie_to_members(self, body: Formula, whole_numbers: bool) -> None:
        bound, template = self._for_all(body)
        size = self.count(body, bound)
        self.solver.add(template.format(f"(and (>= {size} 0) (= (> {size} 0) {self.some(body, bound)}))"))
        if whole_numbers:
            # Members get different numbers below the size, so there are no more of them than it says.
            outer = [bound[index] for index in self._counted[body]]
            rank = self.apply((body, "rank"), "Int", [*outer, "a"])
            other_rank = self.apply((body, "rank"), "Int", [*outer, "b"])
            member, other = self.formula(body, ("a", *bound)), self.formula(body, ("b", *bound))
            self.solver.add(template.format(f"(forall ((a U)) (=> {member} (and (<= 0 {rank}) (< {rank} {size}))))"))
            distinct = f"(=> (and {member} {other} (= {rank} {other_rank})) (= a b))"
            self.solver.add(template.format(f"(forall ((a U) (b U)) {distinct})"))

    def _order(self, smaller: Formula, larger: Formula) -> None:
        """A subset is no larger."""
        self.session.check()
        if all(isinstance(symbol, Name) for symbol in set(symbols(smaller)) & set(symbols(larger))):
            return
        bound, template = self._for_all(smaller, larger)
        beyond = self.some(both(smaller, negate(larger)), bound)
        self.solver.add(template.format(f"(or {beyond} (<= {self.count(smaller, bound)} {self.count(larger, bound)}))"))

    def _order_between_owners(self, body: Formula) -> None:
        """The subset axiom for a count that depends on an individual, such as how many books each has read."""
        mine, template = self._for_all(body)
        theirs = tuple(f"t{variable}" for variable in mine)
        beyond = f"(exists ((a U)) (and {self.formula(body, ('a', *mine))} (not {self.formula(body, ('a', *theirs))})))"
        ordered = f"(or {beyond} (<= {self.count(body, mine)} {self.count(body, theirs)}))"
        others = " ".join(f"({theirs[index]} U)" for index in self._counted[body])
        self.solver.add(template.format(f"(forall ({others}) {ordered})"))

    def _add_up(self, bodies: list[Formula], sentences: Sequence[Formula]) -> bool:
        """Make each size the sum of its Venn regions, unless there are too many."""
        stated = [(universal(part), owner) for owner, sentence in enumerate(sentences) for part in conjuncts(sentence)]
        regions = Regions([(held, owner) for held, owner in stated if held is not None], self.session)
        cells: list[tuple[Formula, ...]] = [()]
        relied_on: set[int] = set()
        for body in bodies:
            halves, cells = [(*cell, side) for cell in cells for side in (body, negate(body))], []
            for half in halves:
                found = regions.find([(side, -1) for side in half])
                if isinstance(found, Core):
                    relied_on |= found.owners - {-1}
                else:
                    cells.append(half)
            if len(cells) > _MOST_REGIONS:
                return False
        masses = {cell: self.apply((cell, "mass"), "Int") for cell in cells}
        for cell, mass in masses.items():
            self.solver.add(f"(and (>= {mass} 0) (= (> {mass} 0) {self.some(both(TRUE, *cell), ())}))")
        # The sums leave out regions that premises rule out, so a proof that uses them uses those premises.
        premises = smt.all_of(f"c{owner}" for owner in sorted(relied_on))
        for position, body in enumerate(bodies):
            parts = smt.total(mass for cell, mass in masses.items() if cell[position] == body)
            self.solver.add(f"(=> {premises} (= {self.count(body, ())} {parts}))")
        return True
