"""The bounds that chances prove, with no independence assumed: each is a share of the possible cases (Nilsson 1986)."""

from collections.abc import Mapping
from fractions import Fraction

from reasoner.boxes.discrete.direction import background
from reasoner.boxes.discrete.grounding import Grounded
from reasoner.logic.analysis.questions import share_bounds
from reasoner.logic.formulas import TRUE, Atom, Every, Formula, Predicate, Some, both, conjoin, negate, share
from reasoner.logic.solve.decide import Claim, rules_out
from reasoner.logic.structure import substitute
from reasoner.session import Session

MOST_PROPOSITIONS = 24


class Incoherent(Exception):
    """No distribution gives all the chances."""


def bounds(grounded: Grounded, session: Session) -> tuple[Fraction, Fraction] | None:
    """None past `MOST_PROPOSITIONS`."""
    if len(grounded.propositions) > MOST_PROPOSITIONS:
        return None
    cases: dict[Formula, Formula] = {
        proposition: Atom(Predicate(str(at), "hidden")) for at, proposition in enumerate(grounded.propositions)
    }

    def where(facts: Mapping[Formula, bool]) -> Formula:
        return conjoin(case if facts[event] else negate(case) for event, case in cases.items() if event in facts)

    observed = both(where(grounded.facts), substitute(grounded.supposed, cases))
    sentences: list[Formula] = [Some(observed), Every(TRUE, where(background(grounded)))]
    sentences += (Every(TRUE, substitute(rule, cases)) for rule in grounded.rules)
    for event, condition, low, high in grounded.chances:
        among, body = substitute(condition, cases), substitute(event, cases)
        sentences += [share(among, body, ">=", low), share(among, body, "<=", high)]
    claims = [Claim(sentence) for sentence in sentences]
    if rules_out(claims, [], session):
        raise Incoherent
    return share_bounds(observed, substitute(grounded.question, cases), claims, session)
