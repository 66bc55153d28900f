"""The amounts and times of an event, and when one of them lies within another.

They are adjuncts of the verb, so "ran 5 km" and "ran 8 km" are two predicates, which do not conflict.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from reasoner.english.lexicon.measures import TIME, UNITS, Amount, days_in, is_calendar, written
from reasoner.english.lexicon.quantifiers import RELATION_WORDS
from reasoner.english.lexicon.times import Cycle, Time
from reasoner.logic.formulas import Relation

LENGTH = f"for {TIME}"  # the role of a duration
_FIRST_WEEKDAYS = (0, 6)  # a week begins on Monday or on Sunday, and a step must hold either way
_FEBRUARY = 2
_CYCLE_DAYS = {"week": Fraction(7), "day": Fraction(1), "year": UNITS["year"].size}


class Interval(NamedTuple):
    """Each end has a side: 1 is just above its value, and -1 just below."""

    low: tuple[Fraction | float, int] = (-inf, 0)
    high: tuple[Fraction | float, int] = (inf, 0)

    def bounded(self, relation: Relation, value: Fraction) -> "Interval":
        low = max(self.low, (value, int(relation == ">"))) if relation[0] != "<" else self.low
        high = min(self.high, (value, -int(relation == "<"))) if relation[0] != ">" else self.high
        return Interval(low, high)

    def within(self, other: "Interval") -> bool:
        return other.low <= self.low <= self.high <= other.high

    def meets(self, other: "Interval") -> bool:
        return max(self.low, other.low) <= min(self.high, other.high)


@dataclass(frozen=True)
class Limit:
    """`words` are the adjunct in the predicate's manner. Only limits with one `role` are compared."""

    words: str
    role: str
    amount: Amount | None = None
    times: tuple[tuple[Relation, Time], ...] = ()
    each: bool = False  # a permission holds of every value in the range, and not just of one
    loose: bool = False  # "after a week" may mean just then, or any time later
    single: bool = False  # of an attribute, which has one value

    @property
    def cycle(self) -> Cycle | None:
        return self.times[0][1].cycle if self.times else None

    @property
    def is_object(self) -> bool:
        """Whether it is an amount with no word around it, as in "spent $5"."""
        return self.amount is not None and self.role == self.amount.dimension

    @property
    def is_capped(self) -> bool:
        """Whether it is an upper bound on something that adds up, as a delay does not."""
        return self.amount is not None and self.amount.bounds[-1][0][0] == "<" and not self.role.startswith("in ")

    @property
    def is_range(self) -> bool:
        return any(relation != "=" for relation, _ in (self.amount.bounds if self.amount else self.times))

    @property
    def is_exact(self) -> bool:
        """Whether no other value lies within it."""
        time = self.times[0][1] if self.times else None
        return not self.is_range and (time is None or time.minute is not None or bool(time.year and time.day))

    def interval(self, cycle: Cycle | None, first_weekday: int = 0, slack: int = 0) -> Interval | None:
        """`slack` takes months at their mean length (0), or so as to widen (1) or narrow (-1) the interval."""
        found = Interval()
        for relation, value in self.amount.bounds if self.amount else ():
            if not (slack and self.amount and is_calendar(self.amount.unit) and value > 0):
                found = found.bounded(relation, value)
                continue
            least, most = days_in(value)[::slack]
            found = found if relation[0] == "<" else found.bounded(">" if relation == ">" else ">=", least)
            found = found if relation[0] == ">" else found.bounded("<" if relation == "<" else "<=", most)
        for relation, time in self.times:
            # A day is in its month and on its weekday, but a time before it need not be.
            span = time.span(cycle, first_weekday) if cycle and (relation == "=" or time.cycle == cycle) else None
            if span is None:
                return None
            start, end = span
            if start == end:
                found = found.bounded(relation, start)
                continue
            found = found if relation[0] == "<" else found.bounded(">=", end if relation == ">" else start)
            found = found if relation[0] == ">" else found.bounded("<", start if relation == "<" else end)
        return found


def bounds_in_words(amount: Amount) -> str:
    calendar = is_calendar(amount.unit)
    return " and ".join(
        f"{RELATION_WORDS[relation] * (relation != '=')} {written(value, amount.dimension, calendar=calendar)}".strip()
        for relation, value in amount.bounds
    )


def _intervals(
    first: Limit, second: Limit, cycle: Cycle | None, slack: tuple[int, int]
) -> list[tuple[Interval, Interval]]:
    """Both limits as intervals on one axis, once for each possible first weekday; empty if they share no axis."""
    pairs = []
    for start in _FIRST_WEEKDAYS if cycle == "week" else (0,):
        own, other = first.interval(cycle, start, slack[0]), second.interval(cycle, start, slack[1])
        if own is None or other is None or first.role != second.role:
            return []
        pairs.append((own, other))
    return pairs


def _mixes_units(first: Limit, second: Limit) -> bool:
    return bool(first.amount and second.amount and is_calendar(first.amount.unit) != is_calendar(second.amount.unit))


def frame(cycle: Cycle | None) -> str:
    """The proviso for comparing times in a cycle, such as "within one week"; "" for calendar dates."""
    return "" if cycle in (None, "calendar") else f"within one {'day' if cycle == 'dial' else cycle}"


def entails(strong: Limit, weak: Limit) -> str | None:
    """The proviso under which `strong` implies `weak`: "" if none is needed, and None if it does not imply it."""
    if strong == weak:
        return ""
    if (weak.each and not strong.each) or (weak.times and weak.role):  # "until 5 May" is not "until May"
        return None

    def holds(slack: int) -> bool:
        pairs = _intervals(strong, weak, weak.cycle, (-slack, slack) if weak.each else (slack, -slack))
        if strong.each and not weak.each:
            pairs = _intervals(strong, weak, weak.cycle, (-slack, -slack))
            return bool(pairs) and all(own.meets(other) for own, other in pairs)
        return bool(pairs) and all(other.within(own) if weak.each else own.within(other) for own, other in pairs)

    if not holds(0):
        return None
    if _mixes_units(strong, weak) and not holds(1):
        return "with months of mean length"
    if (
        strong.each
        and strong.times
        and weak.is_range
        and not weak.each
        and entails(replace(strong, each=False), weak) is None
    ):
        return "if every such time is allowed"
    if weak.loose:
        return "as a lower bound"
    if weak.times and strong.times[0][1].unmarked != weak.times[0][1].unmarked:
        return "on the 24-hour clock"
    return frame(weak.cycle) if weak.is_range or strong.is_range else ""


def excludes(first: Limit, second: Limit) -> bool:
    """Whether one event cannot have both."""
    slack = int(_mixes_units(first, second))
    found = (_intervals(first, second, cycle, (slack, slack)) for cycle in {first.cycle, second.cycle})
    return any(pairs and not any(own.meets(other) for own, other in pairs) for pairs in found)


def cover_all(first: Limit, second: Limit) -> bool:
    """Whether every amount is within one of the two."""
    slack = -int(_mixes_units(first, second))
    for low, high in map(sorted, _intervals(first, second, None, (slack, slack))):
        return low.low[0] == -inf and high.high[0] == inf and high.low <= (low.high[0], low.high[1] + 1)
    return False


def ends(limits: Sequence[Limit]) -> tuple[Time, Time] | None:
    """The start and the end of "from ... until ...", if the limits give both."""
    times = {limit.role: limit.times[0][1] for limit in limits if limit.times}
    return (times["from"], times["until"]) if {"from", "until"} <= times.keys() else None


def length(start: Time, end: Time) -> Limit | None:
    """The difference of two times that are given alike. An earlier end is in the next day, week or year."""
    cycle = start.cycle
    given = {(time.cycle, time.month is None, time.day is None, time.minute is None) for time in (start, end)}
    first, last = start.span(cycle), end.span(cycle)
    if len(given) > 1 or first is None or last is None:
        return None
    unit, days = UNITS["day"], last[0] - first[0]
    if cycle in ("calendar", "year") and start.day is None:
        unit = UNITS["month"]
        days = unit.size * (12 * ((end.year or 0) - (start.year or 0)) + (end.month or 0) - (start.month or 0))
    elif cycle == "year" and (days < 0 or (start.month or 0) <= _FEBRUARY < (end.month or 0)):
        return None  # it may be a leap year
    if days < 0 and cycle in _CYCLE_DAYS:
        # "From 11:00 to 9:00" may end that evening or the next morning, but "from 22:00 to 10:00" is clear.
        days += 0 if start.unmarked and end.unmarked else _CYCLE_DAYS[cycle]
    if days <= 0:
        return None
    amount = Amount((("=", days),), unit)
    return Limit(f"for {bounds_in_words(amount)}", LENGTH, amount)
