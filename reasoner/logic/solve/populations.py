"""Looks for a finite population that makes sentences true."""

from collections.abc import Sequence

from reasoner.logic.formulas import Formula
from reasoner.logic.solve import smt
from reasoner.logic.solve.translation import Bound, Translation
from reasoner.session import Session


class FiniteModelSearch(Translation):
    """The named individuals, and a few unnamed ones that each stand for any number of exact copies.

    Copies keep the search small where the text speaks of 400 respondents or of 1 in 10,000.
    """

    def __init__(self, sentences: Sequence[Formula], unnamed: int, session: Session) -> None:
        super().__init__(sentences, session)
        self.copies = {self.term(name): "1" for name in self.names if name.proper}
        for index in range(unnamed):
            self.copies[self.apply(("unnamed", index), "U")] = self.apply(("copies", index), "Int")
            self.solver.add(f"(>= {self.apply(('copies', index), 'Int')} 0)")
        self.keep_apart(list(self.copies))
        self.solver.add(f"(> {smt.total(self.copies.values())} 0)")
        for name in self.names:
            if not name.proper:
                choices = (
                    f"(and (= {self.term(name)} {member}) (= {copies} 1))" for member, copies in self.copies.items()
                )
                self.solver.add(smt.any_of(choices))
        self.state(sentences)
        self.assert_all()

    def same(self, left: str, right: str) -> str:
        if left == right and left in self.copies:
            # A copy equals itself but not the other copies, so this member may have only one.
            self.solver.add(f"(<= {self.copies[left]} 1)")
        return super().same(left, right)

    def some(self, body: Formula, bound: Bound) -> str:
        self.session.check()
        members = self.copies.items()
        return smt.any_of(f"(and (> {copies} 0) {self.formula(body, (member, *bound))})" for member, copies in members)

    def count(self, body: Formula, bound: Bound) -> str:
        self.session.check()
        return smt.total(
            f"(ite {self.formula(body, (member, *bound))} {copies} 0)" for member, copies in self.copies.items()
        )
