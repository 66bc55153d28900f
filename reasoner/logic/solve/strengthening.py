"""Stronger sentences that are easier to decide. A population for those is one for the sentences themselves."""

from reasoner.logic.formulas import And, Every, Formula, Not, Of, Or, Share, Some, both, conjoin, disjoin, negate


def without_shares(formula: Formula, sign: bool = True) -> Formula:
    """Each share becomes "all" where it is affirmed, and "none" where it is denied."""
    match formula:
        case Not(body):
            return negate(without_shares(body, not sign))
        case And(parts) | Or(parts):
            return (conjoin if type(formula) is And else disjoin)(without_shares(part, sign) for part in parts)
        case Of(name, body):
            return Of(name, without_shares(body, sign))
        case Some(body):
            return Some(without_shares(body, sign))
        case Every(subject, body):
            return Every(without_shares(subject, not sign), without_shares(body, sign))
        case Share(subject, body, above) if 0 <= above < 1:
            return both(Some(subject), Every(subject, body)) if sign else Some(both(subject, body))
    return formula
