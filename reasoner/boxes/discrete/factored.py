"""The factored model: independent propositions, given the rules, fitted to the chances, and then given the facts."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from reasoner.boxes.discrete.direction import background
from reasoner.boxes.discrete.factors import Factor, TooWide, eliminate, marginal, truth_table
from reasoner.boxes.discrete.grounding import Grounded
from reasoner.boxes.discrete.propositions import given, propagated, reached_from
from reasoner.boxes.discrete.weights import Feature, auxiliary, features
from reasoner.logic.formulas import FALSE, And, Formula, Not, Or, both, implies, negate
from reasoner.logic.premises import StatedChance
from reasoner.logic.structure import leaves
from reasoner.session import Session

WIDEST = 20  # variables in one table
WORST_FIT = 0.02  # relative to the chance
_LONGEST_FORMULA = 8  # propositions; a longer one is taken in parts
_WIDEST_WHILE_FITTING = 10
_LEAST_ROUNDS = 40
_MOST_STEPS = 4000
_FITTED = 1e-7


class Figure(NamedTuple):
    probability: float
    misfit: float  # how far the worst chance is from what was stated
    is_whole: bool  # no rule was left out


def figure(grounded: Grounded, prior: Callable[[Formula], float], session: Session) -> Figure | None:
    """Where the tables would be too wide, the farthest rules are left out. None if a stated chance would have to be."""
    values = propagated(grounded.facts, list(grounded.rules))
    weighed = features(grounded, prior)
    chances = _bearing(grounded, weighed, values)
    known = background(grounded) if chances else values  # the chances hold before the other facts are observed
    observed = {fact: value for fact, value in values.items() if fact not in known}
    live = {
        chance._replace(event=given(chance.event, known), given=condition): chance
        for chance in chances
        if (condition := given(chance.given, known)) != FALSE
    }
    chances, shares = list(live), {chance for chance in live if live[chance] not in grounded.stated}
    weighed = [feature._replace(formula=given(feature.formula, known)) for feature in weighed]
    question, supposed = given(grounded.question, known), given(grounded.supposed, known)
    groups = [*(feature.formula for feature in weighed), *(both(chance.event, chance.given) for chance in chances)]
    distance = reached_from(And((question, supposed)), map(leaves, groups))
    farthest = [max((distance.get(leaf, -1) for leaf in leaves(formula)), default=-1) for formula in groups]
    needed = max(farthest[len(weighed) :], default=0) if grounded.stated else 0
    for radius in range(max(farthest, default=0), max(needed, 0) - 1, -1):
        kept = [0 <= steps <= radius for steps in farthest]
        near = [feature for feature, is_kept in zip(weighed, kept, strict=False) if is_kept]
        fitted = [chance for chance, is_kept in zip(chances, kept[len(weighed) :], strict=True) if is_kept]
        try:
            probability, misfits = _Tables(near, session).solve(fitted, observed, question, supposed)
            # What the text says of an individual wins over the share of its class.
            while unmet := [chance for at, chance in enumerate(fitted) if misfits[at] > WORST_FIT and chance in shares]:
                fitted = [chance for chance in fitted if chance not in unmet]
                probability, misfits = _Tables(near, session).solve(fitted, observed, question, supposed)
        except TooWide:
            continue
        return Figure(probability, max(misfits, default=0.0), grounded.is_whole and radius == max(farthest, default=0))
    return None


def _bearing(grounded: Grounded, weighed: Sequence[Feature], values: Mapping[Formula, bool]) -> list[StatedChance]:
    """Every stated chance and exact share, and the other shares that the facts leave linked to the question."""
    vague = {
        share: [*leaves(given(share.event, values)), *leaves(condition)]
        for share in grounded.shares
        if share.low < share.high and (condition := given(share.given, values)) != FALSE
    }
    groups = [*vague.values(), *(leaves(given(feature.formula, values)) for feature in weighed if vague)]
    exact = [*grounded.stated, *(share for share in grounded.shares if share.low == share.high)]
    groups += [leaves(given(both(chance.event, chance.given), values)) for chance in exact]
    linked = reached_from(grounded.topic, groups)
    kept = [*exact, *(share for share, group in vague.items() if any(leaf in linked for leaf in group))]
    # A share among their events bears on how they are fitted, even if the facts settle all of it.
    events = {leaf for chance in kept for leaf in leaves(both(chance.event, chance.given))}
    among = (share for share in grounded.shares if events.issuperset(leaves(both(share.event, share.given))))
    return list(dict.fromkeys([*kept, *among]))


class _Tables:
    def __init__(self, weighed: Sequence[Feature], session: Session) -> None:
        self._session = session
        self._number: dict[Formula, int] = defaultdict(count().__next__)
        self._factors: list[Factor] = []
        for feature in weighed:
            self._add(feature)

    def solve(
        self, chances: Sequence[StatedChance], observed: Mapping[Formula, bool], question: Formula, supposed: Formula
    ) -> tuple[float, list[float]]:
        """The probability, and the misfit of each chance."""
        question, supposed = self._short(question), self._short(supposed)
        chances = [
            chance._replace(event=self._short(chance.event), given=self._short(chance.given)) for chance in chances
        ]
        asked = self._variables(question, supposed)
        self._factors.append(Factor(asked, np.ones([2] * len(asked))))
        tilts, misfits = self._fitted(chances) if chances else ([], [])
        values = {self._number[leaf]: value for leaf, value in observed.items() if leaf in self._number}
        factors = [_observed(factor, values, asked) for factor in (*self._factors, *tilts)]
        joint = marginal(factors, asked, WIDEST, self._session)
        part, whole = (joint.total(case, self._number) for case in (both(question, supposed), supposed))
        return (float(part / whole), misfits) if whole else (0.5, [1.0] * max(len(misfits), 1))

    def _variables(self, *formulas: Formula) -> tuple[int, ...]:
        return tuple(sorted({self._number[leaf] for formula in formulas for leaf in leaves(formula)}))

    def _add(self, feature: Feature) -> None:
        formula = self._short(feature.formula)
        variables = self._variables(formula)
        self._factors.append(Factor(variables, np.where(truth_table(formula, variables, self._number), *feature[1:])))

    def _short(self, formula: Formula) -> Formula:
        """With new propositions defined as its halves, if it is long (Tseitin 1968)."""
        if len(set(leaves(formula))) <= _LONGEST_FORMULA:
            return formula
        if isinstance(formula, Not):
            return negate(self._short(formula.body))
        assert isinstance(formula, And | Or)
        middle, halves = len(formula.parts) // 2, []
        for parts in (formula.parts[:middle], formula.parts[middle:]):
            half = self._short(parts[0] if len(parts) == 1 else type(formula)(parts))
            halves.append(auxiliary("half", len(self._factors)))
            variables = self._variables(half, halves[-1])
            defined = both(implies(half, halves[-1]), implies(halves[-1], half))
            self._factors.append(Factor(variables, truth_table(defined, variables, self._number).astype(float)))
        return type(formula)(tuple(halves))

    def _fitted(self, chances: Sequence[StatedChance]) -> tuple[list[Factor], list[float]]:
        """Iterative proportional fitting, in which a step leaves the chance of its own condition as it was."""
        spans = [self._variables(chance.event, chance.given) for chance in chances]
        tilts = {variables: np.ones([2] * len(variables)) for variables in spans}
        kept = {variable for variables in spans for variable in variables}
        # The rest is summed out once, and not at each step.
        rest = eliminate(self._factors, kept, _WIDEST_WHILE_FITTING, self._session)
        if len({variable for factor in rest for variable in factor.variables}) <= _WIDEST_WHILE_FITTING:
            rest = [marginal(rest, kept, WIDEST, self._session)]
        cases = [
            [
                truth_table(both(chance.given, side), variables, self._number)
                for side in (chance.event, negate(chance.event))
            ]
            for chance, variables in zip(chances, spans, strict=True)
        ]
        pushed: set[int] = set()
        misfits = [0.0] * len(chances)
        rounds = max(_LEAST_ROUNDS, _MOST_STEPS // (len(chances) * len(rest)))
        for turn in range(rounds):
            is_centred = True
            for at, (chance, variables, (holds, fails)) in enumerate(zip(chances, spans, cases, strict=True)):
                self._session.check()
                joint = marginal([*rest, *map(Factor._make, tilts.items())], variables, WIDEST, self._session).table
                yes, no = float((joint * holds).sum()), float((joint * fails).sum())
                if not yes + no:
                    continue
                now, low, high = yes / (yes + no), float(chance.low), float(chance.high)
                wanted = min(max(now, low), high)
                misfits[at] = abs(wanted - now) / max(min(wanted, 1 - wanted), 1e-12)
                # "Most" is taken at the middle of its range, unless the other chances will not have it.
                pushed.update([at] * (wanted != now))
                wanted = (low + high) / 2 if at in pushed and 2 * turn < rounds else wanted
                is_centred &= abs(wanted - now) < _FITTED
                if yes and no:
                    tilt = tilts[variables] * np.where(
                        holds, wanted / now, np.where(fails, (1 - wanted) * (yes + no) / no, 1)
                    )
                    tilts[variables] = np.maximum(tilt / tilt.max(), 1e-100)
            if max(misfits) < _FITTED and is_centred:
                break
        return [Factor(*tilt) for tilt in tilts.items()], misfits


def _observed(factor: Factor, values: Mapping[int, bool], asked: Sequence[int]) -> Factor:
    """The part of a factor that agrees with the values. An asked variable keeps its axis."""
    table = factor.table
    for variable in (variable for variable in factor.variables if variable in values and variable in asked):
        table = table * Factor((variable,), np.array([not values[variable], values[variable]])).over(factor.variables)
    dropped = {variable for variable in factor.variables if variable in values and variable not in asked}
    index = tuple(int(values[variable]) if variable in dropped else slice(None) for variable in factor.variables)
    return Factor(tuple(variable for variable in factor.variables if variable not in dropped), np.asarray(table[index]))
