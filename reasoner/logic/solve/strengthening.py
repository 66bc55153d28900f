"""Stronger sentences that are easier to decide. A population for those is one for the sentences themselves."""

from reasoner.logic.formulas import And, Every, Formula, Not, Of, Or, Share, Some, both, conjoin, disjoin, negate
from reasoner.logic.structure import free_variables


def without_inner_shares(formula: Formula, sign: bool = True) -> Formula:
    """A share that depends on an individual becomes "all" where it is affirmed, and "none" where it is denied."""
    match formula:
        case Not(body):
            return negate(without_inner_shares(body, not sign))
        case And(parts) | Or(parts):
            return (conjoin if type(formula) is And else disjoin)(without_inner_shares(part, sign) for part in parts)
        case Of(name, body):
            return Of(name, without_inner_shares(body, sign))
        case Some(body):
            return Some(without_inner_shares(body, sign))
        case Every(subject, body):
            return Every(without_inner_shares(subject, not sign), without_inner_shares(body, sign))
        case Share(subject, body, above) if free_variables(formula) and 0 <= above < 1:
            return both(Some(subject), Every(subject, body)) if sign else Some(both(subject, body))
    return formula
