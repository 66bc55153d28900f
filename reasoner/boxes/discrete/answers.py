"""Answers over propositions: exact where the chances settle the question, and otherwise from the factored model."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import hypot

from reasoner.boxes.chance import Chance, exactly, no_chance
from reasoner.boxes.closed import width_moment
from reasoner.boxes.discrete.bounds import Incoherent, bounds
from reasoner.boxes.discrete.factored import WIDEST, WORST_FIT, figure
from reasoner.boxes.discrete.grounding import Grounded
from reasoner.boxes.discrete.network import posterior
from reasoner.boxes.discrete.propositions import is_general
from reasoner.boxes.orders import chance_of_order, comparison
from reasoner.boxes.relevance import NEAR_ONLY
from reasoner.errors import OutOfTime
from reasoner.logic.formulas import Formula, Standard
from reasoner.logic.structure import leaves
from reasoner.session import Session
from reasoner.settings import Settings

_NETWORK = (
    "the chances fill out a Bayesian network: given its stated conditions, "
    "each event is taken to be independent of all that does not depend on it"
)
_INCOHERENT = "the stated chances cannot all hold, given the rules and the facts"
_MARGIN = 1e-12


def from_network(grounded: Grounded, session: Session) -> Chance | None:
    found = posterior(grounded, session)
    return found and exactly(found.probability, *[_NETWORK] * (found.events > 1))


def _proved(grounded: Grounded, session: Session) -> tuple[Fraction, Fraction] | None:
    """Shares that do not fit these individuals are left out: only the stated chances must hold."""
    if grounded.stated or any(share.low == share.high for share in grounded.shares):
        try:
            with suppress(OutOfTime), session.hurried(2):
                return bounds(grounded, session)
        except Incoherent:
            if not grounded.shares:
                raise
            return _proved(replace(grounded, shares={}), session)
    return None


def from_factors(
    grounded: Grounded, reason: str, by_boxes: Callable[[Formula], Chance], settings: Settings, session: Session
) -> Chance:
    """`by_boxes` gives the chance of a sentence about classes alone, and `reason` says why this model is used."""
    try:
        proved = _proved(grounded, session)
    except Incoherent:
        return no_chance(_INCOHERENT)
    if proved and 0 < proved[0] == proved[1] < 1:
        return exactly(proved[0])
    volume, asked, errors = float(width_moment(settings.prior)) ** settings.dimensions, {*leaves(grounded.question)}, []
    order = [edge for fact in grounded.facts.items() if (edge := comparison(*fact))]

    @cache
    def prior(proposition: Formula) -> float:
        if proposition in grounded.facts:
            return volume
        if edge := comparison(proposition):
            fallback = volume if Standard in map(type, edge) else 0.5
            return float(chance_of_order(order, proposition, settings, session) or fallback)
        if is_general(proposition) and (sampled := by_boxes(proposition)).value is not None:
            errors.append(sampled.error * (proposition in asked))
            return min(max(sampled.value, _MARGIN), 1 - _MARGIN)
        return volume

    found = figure(grounded, prior, session)
    if found is None:
        return replace(no_chance(f"the chances tie more than {WIDEST} events into one table"), bounds=proved)
    if found.misfit > WORST_FIT:
        return replace(no_chance("no distribution was found that gives all the stated chances"), bounds=proved)
    low, high = map(float, proved or (0, 1))
    value = min(max(found.probability, low, _MARGIN), high, 1 - _MARGIN)
    notes = [f"{reason}, so the figure is the factored model's, in which the boxes overlap independently"]
    notes += [NEAR_ONLY] * (not found.is_whole)
    error = hypot(*errors, found.misfit * min(value, 1 - value) * (found.misfit > 1e-4))
    return Chance(value, error, "factored", notes=tuple(notes), bounds=proved)
