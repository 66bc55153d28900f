"""Premises that the others already entail."""

from collections.abc import Sequence
from dataclasses import dataclass

from reasoner.logic.analysis.consistency import statements
from reasoner.logic.analysis.support import in_order_of_argument, ruling_out
from reasoner.logic.analysis.taxonomy import Taxonomy
from reasoner.logic.formulas import And, negate
from reasoner.logic.premises import Premise
from reasoner.logic.solve.decide import Claim, Knowledge, bearing_on, rules_out
from reasoner.session import Session


@dataclass(frozen=True)
class Redundancy:
    """`because` is a minimal list of other premises that entail `premise`."""

    premise: Premise
    because: tuple[Premise, ...]


def redundant(premises: Sequence[Premise], session: Session) -> list[Redundancy]:
    """Later premises go first, and those found are not used again, so all of them can be dropped together."""
    taxonomy = Taxonomy(premises)
    tied = taxonomy.mentioned | {taxonomy.links[position][1] for position in taxonomy.above(taxonomy.mentioned)}
    found: dict[int, Redundancy] = {}
    for position, premise in reversed(list(enumerate(premises))):
        link = taxonomy.links.get(position)
        if premise.background or premise.evidence:
            continue
        if link and link[0] != link[1] and not taxonomy.has_other_parent(position) and tied.isdisjoint(link):
            continue
        nearby = {*taxonomy.core, *taxonomy.above(link or ())} - {position, *found}
        if because := _proof(premise, [premises[at] for at in sorted(nearby)], session):
            found[position] = because
    return [found[position] for position in sorted(found)]


def _proof(premise: Premise, others: list[Premise], session: Session) -> Redundancy | None:
    granted = [taken.formula for taken in premise.presuppositions]
    topic = And((premise.formula, *granted))
    claims = [*bearing_on(topic, Knowledge(statements(others)).focus([topic]), session), *map(Claim, granted)]
    if not rules_out(claims, [negate(premise.formula)], session):
        return None
    used = in_order_of_argument(ruling_out(negate(premise.formula), claims, others, session), premise.formula)
    return Redundancy(premise, tuple(other for other in used if not other.background))
