"""The ranges that a rule sets on the amounts and times of its act."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import inf

from reasoner.english.lexicon.measures import TIME
from reasoner.english.semantics.limits import Interval, Limit
from reasoner.logic.formulas import Degree, Exceeds, Formula, Name, Not

Bounds = dict[object, Interval]  # by dimension
COUNT, DURATION = "count", (TIME, "", False)
_NEARLY_DAYS = frozenset({"nights"})


def of_limits(limits: Sequence[Limit], *, is_ending: bool) -> Bounds:
    found: Bounds = {}
    for limit in limits:
        if (interval := limit.interval(limit.cycle)) is None:
            continue
        key = _dimension(limit)
        if limit.role == "until":
            interval = Interval(high=interval.high)
        elif limit.role in ("from", "since"):
            interval = Interval(low=interval.low)
        elif is_ending and limit.amount is not None:  # what is deleted after a month is kept for no longer
            key, interval = DURATION, Interval(high=interval.low if limit.loose else interval.high)
        earlier = found.get(key, interval)
        found[key] = Interval(max(earlier.low, interval.low), min(earlier.high, interval.high))
    return found


def _dimension(limit: Limit) -> object:
    if limit.amount is None:
        return limit.cycle
    dimension = TIME if limit.amount.dimension in _NEARLY_DAYS else limit.amount.dimension
    is_delay = limit.role.startswith("in ") or (" after " in limit.words and not limit.words.startswith("for "))
    return dimension, limit.role.partition(" per ")[2], is_delay and dimension == TIME


def of_measures(description: Sequence[Formula], name: Name, dimensions: Mapping[str, str]) -> Bounds:
    """Of "a fee of $5"."""
    found: dict[object, Interval] = defaultdict(Interval)
    for part in description:
        match part:
            case Exceeds(Degree(scale, term), Fraction() as value) if term == name:
                found[scale] = found[scale].bounded(">", value)
            case Exceeds(Fraction() as value, Degree(scale, term)) if term == name:
                found[scale] = found[scale].bounded("<", value)
            case Not(Exceeds(Degree(scale, term), Fraction() as value)) if term == name:
                found[scale] = found[scale].bounded("<=", value)
            case Not(Exceeds(Fraction() as value, Degree(scale, term))) if term == name:
                found[scale] = found[scale].bounded(">=", value)
    return {_of_scale(str(scale), dimensions): interval for scale, interval in found.items()}


def _of_scale(scale: str, dimensions: Mapping[str, str]) -> object:
    dimension, _, rate = dimensions.get(scale, scale).partition(" per ")
    return scale if scale == "old" else (dimension, rate, False)


def is_a_cap(dimension: object, interval: Interval) -> bool:
    """Whether doing nothing at all would keep to it, as is not so of a deadline."""
    return isinstance(dimension, tuple) and not dimension[2] and interval.low[0] == -inf


def ends(interval: Interval) -> Iterator[Interval]:
    return (Interval(end, end) for end in interval if abs(end[0]) != inf)
