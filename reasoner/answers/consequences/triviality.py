"""Tells the statements that are not worth listing: those that follow from one sentence, or from the words alone."""

from collections import defaultdict
from collections.abc import Sequence

from reasoner.logic.formulas import Formula, negate
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import Claim, bearing_on, rules_out
from reasoner.logic.structure import Symbol, symbols
from reasoner.session import Session


class AlreadySaid:
    def __init__(self, premises: Sequence[Premise], session: Session) -> None:
        self._session = session
        self._background = [Claim(premise.formula) for premise in premises if premise.background]
        self._mentioning: dict[Symbol, list[tuple[Formula, ...]]] = defaultdict(list)

    def add(self, sentence: Formula, *presupposed: Formula) -> None:
        for symbol in symbols(sentence):
            self._mentioning[symbol].append((sentence, *presupposed))

    def covers(self, statement: Formula, *granted: Formula) -> bool:
        mentioned = set(symbols(statement))
        said = dict.fromkeys(entry for symbol in symbols(statement) for entry in self._mentioning[symbol])
        near = [entry for entry in said if len(mentioned.intersection(symbols(entry[0]))) >= min(2, len(mentioned))]
        background = bearing_on(statement, self._background, self._session)
        return any(
            rules_out([*map(Claim, (*entry, *granted)), *background], [negate(statement)], self._session)
            for entry in [*near, ()]
        )
