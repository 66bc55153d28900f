"""Dates, weekdays and clock times as values."""

import re
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Literal, TypeAlias

from reasoner.english.lexicon.lists import sections

MONTHS = sections("function-words")["months"][:12]
WEEKDAYS = sections("amounts")["weekdays"]
MINUTES_IN_A_DAY = 1440
_LEAP_YEAR = 2000  # for a date with no year

# Where a time is counted from. All but the calendar come round again. The "dial" has hours such as "5:30", which are
# as likely to be in the afternoon.
Cycle: TypeAlias = Literal["calendar", "year", "month", "week", "day", "dial"]


def time_tags(text: str) -> dict[str, object]:
    """The tags of the words of a time, each with whether this word fits."""
    return {
        "WEEKDAY": text in WEEKDAYS,
        "DAY": re.fullmatch(r"\d\d?(?:st|nd|rd|th)?", text),
        "NTH": re.fullmatch(r"\d\d?(?:st|nd|rd|th)", text),
        "YEAR": re.fullmatch(r"1\d\d\d|20\d\d", text),
        "ISODATE": re.fullmatch(r"\d{4}-\d\d-\d\d", text),
        "CLOCK": re.fullmatch(r"\d+:[\d:]+(?:[ap]m)?|\d+(?:\.\d\d)?[ap]m", text),
        "DOTTED": re.fullmatch(r"\d\d?\.\d\d", text),
    }


@dataclass(frozen=True)
class Time:
    """A date or time, with only the parts that were given. Raises `ValueError` if there is no such time."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None  # Monday is 0
    minute: Fraction | None = None  # of the day
    unmarked: bool = False  # the hour has no "am" or "pm", and could have either

    def __post_init__(self) -> None:
        date(self.year or _LEAP_YEAR, 1 if self.month is None else self.month, 1 if self.day is None else self.day)

    @property
    def cycle(self) -> Cycle:
        cycles: tuple[Cycle, ...] = "calendar", "year", "month", "week"
        given = self.year, self.month, self.day, self.weekday
        return next((cycle for cycle, part in zip(cycles, given, strict=True) if part is not None), self._clock)

    @property
    def _clock(self) -> Cycle:
        return "dial" if self.unmarked and self.minute is not None and self.minute < 7 * 60 else "day"

    def parts(self) -> list["Time"]:
        """Its date, its weekday and its clock time, apart."""
        apart = replace(self, weekday=None, minute=None, unmarked=False), Time(weekday=self.weekday)
        return [part for part in (*apart, Time(minute=self.minute, unmarked=self.unmarked)) if part != Time()]

    def span(self, cycle: Cycle, first_weekday: int = 0) -> tuple[Fraction, Fraction] | None:
        """Its start and end, in days from the start of the cycle; None if it has no definite place in that cycle."""
        days = self._days(cycle, first_weekday)
        if days is None or self.minute is None:
            return days and (Fraction(days[0]), Fraction(days[1]))
        moment = days[0] + self.minute / MINUTES_IN_A_DAY
        return (moment, moment) if self._clock == "day" or cycle == "dial" else None

    def _days(self, cycle: Cycle, first_weekday: int) -> tuple[int, int] | None:
        if (cycle == "calendar" and self.year) or (cycle == "year" and self.month):
            year = self.year if cycle == "calendar" and self.year else _LEAP_YEAR
            start = date(year, self.month or 1, self.day or 1).toordinal()
            years, month = divmod(self.month or 12, 12)
            return start, start + 1 if self.day else date(year + years, month + 1, 1).toordinal()
        if cycle == "month" and self.day:
            return self.day, self.day + 1
        if cycle == "week":
            is_dated = self.year and self.month and self.day
            weekday = date(self.year or 1, self.month or 1, self.day or 1).weekday() if is_dated else self.weekday
            return None if weekday is None else ((weekday - first_weekday) % 7, (weekday - first_weekday) % 7 + 1)
        return (0, 1) if self.minute is not None and cycle == self._clock else None

    @property
    def preposition(self) -> str:
        return "at" if self.minute is not None else "in" if self.day is None and self.weekday is None else "on"

    def __str__(self) -> str:
        month = self.month and MONTHS[self.month - 1].title()
        weekday = self.weekday is not None and WEEKDAYS[self.weekday].title()
        day = self.day if self.month else self.day and f"the {_ordinal(self.day)}"
        dated = " ".join(str(part) for part in (weekday, day, month, self.year) if part)
        if self.minute is None:
            return dated
        hour, seconds = divmod(int(self.minute * 60), 3600)
        clock = f"{hour % 12 or 12}:{seconds // 60:02}" + f":{seconds % 60:02}" * bool(seconds % 60)
        return clock + ("" if self.unmarked else " am" if hour < 12 else " pm") + f" on {dated}" * bool(dated)


def _ordinal(day: int) -> str:
    return f"{day}{'th' if 10 < day < 20 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"


def month_of(word: str) -> int:
    return [month[:3] for month in MONTHS].index(word[:3]) + 1


def clock_time(digits: str, half: str = "") -> Time:
    """`half` is "am", "pm" or nothing. Raises `ValueError` if there is no such time."""
    hour, minute, second = map(int, [*digits.split(":"), "0", "0"][:3])
    if minute > 59 or second > 59 or not (1 <= hour <= 12 if half else hour <= 23):
        raise ValueError(digits)
    unmarked = not half and hour <= 12 and digits[0] != "0"
    hour = hour % 12 + 12 * (half == "pm") if half else hour
    return Time(minute=60 * hour + minute + Fraction(second, 60), unmarked=unmarked)
