"""Consequences spelled out for a reasoner that cannot look inside units, or follow a chain of cases."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, islice, product

from reasoner.errors import Undecided
from reasoner.logic.formulas import Every, Formula, Name, Not, Of, Share, Some, disjoin, negate, share
from reasoner.logic.solve.claims import FactBase
from reasoner.logic.solve.decide import Claim, rules_out
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.solve.prover import Prover
from reasoner.logic.solve.regions import Core
from reasoner.logic.structure import conjuncts, disjuncts, hoist, is_plain, leaves, symbols, units, walk
from reasoner.session import Session, kept_in_session

_MOST_CANDIDATES = 400
_MOST_IMPLICATIONS = 48
_EFFORT = 30_000


class ShortProofs:
    """Refutations that are quick to find. One that needs a share, or a long search, is missed."""

    def __init__(self, sentences: Sequence[Formula], session: Session) -> None:
        self._sentences = [
            sentence for sentence in sentences if not any(isinstance(node, Share) for node in walk(sentence))
        ]
        self._base = FactBase([Claim(hoist(sentence)) for sentence in self._sentences], ())
        self._session = session
        self._tried: dict[Formula, bool] = {}

    def rule_out(self, case: Formula) -> bool:
        if case not in self._tried:
            try:
                self._tried[case] = self._base.refute((), [case], self._session) is not None
            except Unsupported:
                outcome = Prover([*self._sentences, case], self._session).attempt(_EFFORT)
                self._tried[case] = isinstance(outcome, Core)
        return self._tried[case]


@kept_in_session
def short_proofs(session: Session, sentences: tuple[Formula, ...]) -> ShortProofs:
    """The questions of one call mostly have the same premises."""
    return ShortProofs(sentences, session)


def between(
    tied: Sequence[Formula], sentences: Sequence[Formula], asked: Sequence[Formula], session: Session
) -> list[Formula]:
    """Inclusions, exclusions and members of units with inner structure, as far as a short proof finds them."""
    inside = {symbol for unit in tied for symbol in symbols(unit)}
    context = tuple(
        sentence for sentence in sentences if not (isinstance(sentence, Some) and inside.isdisjoint(symbols(sentence)))
    )
    # Of any other individual, the inclusions say all that there is to say.
    speaking = [sentence for sentence in (*sentences, *tied) if not inside.isdisjoint(symbols(sentence))]
    names = dict.fromkeys(symbol for sentence in speaking for symbol in symbols(sentence) if isinstance(symbol, Name))
    mentioned = dict.fromkeys([*asked, *(unit for sentence in sentences for unit in units(sentence))])
    others = [unit for unit in mentioned if unit not in tied]

    def candidates() -> Iterator[Formula]:
        for first, second in combinations([*tied, *others], 2):
            if first in tied and any(
                not isinstance(symbol, Name) for symbol in set(symbols(first)) & set(symbols(second))
            ):
                yield from (Every(first, second), Every(second, first), Every(first, negate(second)))
        for name in names:
            for unit in tied:
                yield from (Of(name, unit), Of(name, negate(unit)))

    fresh = list(islice((candidate for candidate in candidates() if candidate not in context), _MOST_CANDIDATES))
    proofs = short_proofs(session, context)
    return [lemma for lemma in fresh if proofs.rule_out(negate(lemma))]


def implications(
    question: Formula, events: Sequence[Formula], sentences: Sequence[Formula], session: Session
) -> list[Formula]:
    """How statements with inner structure bear on a question by the rules alone: who owns three dogs owns a dog."""
    rules = [Claim(sentence) for sentence in sentences if isinstance(sentence, Every | Some)]
    candidates = (
        disjoin(sides)
        for asked, event in product(leaves(question), dict.fromkeys(chain(*map(leaves, events))))
        if asked != event and not all(isinstance(side, Of) and is_plain(side) for side in (asked, event))
        if any(symbol in symbols(event) for symbol in symbols(asked) if not isinstance(symbol, Name))
        for sides in product((negate(event), event), (asked, negate(asked)))
    )
    found = []
    with suppress(Undecided), session.hurried(4):
        for candidate in islice(candidates, _MOST_IMPLICATIONS):
            found += [candidate] * rules_out(rules, [negate(candidate)], session)
    return found


def forced(sentences: Sequence[Formula], session: Session) -> list[Formula]:
    """What the sentences force without saying so: the side of an "or", an empty class, a share at its limit."""
    claims = [Claim(sentence) for sentence in sentences]
    candidates: list[Formula] = []
    for part in (part for sentence in sentences for part in conjuncts(sentence)):
        if len(disjuncts(part)) > 1:
            candidates += [side for leaf in leaves(part) for side in (leaf, negate(leaf))]
        elif isinstance(part, Not) and isinstance(bound := part.body, Share):
            candidates.append(share(bound.subject, bound.body, ">=", bound.above))
    candidates += [negate(Some(unit)) for sentence in sentences for unit in units(sentence)]
    return [statement for statement in dict.fromkeys(candidates) if rules_out(claims, [negate(statement)], session)]
