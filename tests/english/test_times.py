from fractions import Fraction

import pytest

from reasoner import Theory
from reasoner.english.lexicon.times import Time, clock_time


def outcome(premises, question):
    """The verdict; or if it needs assumptions, the conditional one and their sources."""
    answer = Theory(premises, method="exact").ask(question)
    if answer.conditional is None:
        return answer.verdict.value
    return f"{answer.conditional.value} by {', '.join(sorted({one.source for one in answer.assumptions}))}"


def cases(text):
    return pytest.mark.parametrize(
        ("premises", "question", "expected"), [line.split(" | ") for line in text.split("\n")[1:-1]]
    )


@cases("""
Odile resigned on 9 April 2021. | Odile resigned on April 9th, 2021. | entailed
Odile resigned on 2021-04-09. | Odile resigned on Friday. | entailed
Odile resigned on 9 April 2021. | In 2021, Odile resigned. | entailed
Odile resigned on 9 April 2021. | Odile resigned by 9 April 2021. | entailed
Odile resigned on 9 April 2021. | Odile resigned before 9 April 2021. | contradicted by one event
Odile resigned in 2021. | Odile resigned before June 2021. | open
Odile resigned in 2021. | Odile resigned between 2019 and 2021. | entailed
Odile did not resign before 2021. | Odile resigned in 2015. | contradicted
Odile visited Ghent in 2001. | Odile visited Ghent in 2004. | contradicted by one event
Odile visited Ghent in 2001. | Odile visited Lille in 2004. | open
Odile was born in 1970. | Odile was born after 1980. | contradicted
Every lease signed before 1 May 2020 is void. Ashby is a lease signed in 2018. | Ashby is void. | entailed
Odile was ill after 2020. | Odile was ill after 2010. | entailed by time frame
Odile was a juror in 1999. Odile was a poet. | Odile was a poet in 1999. | open
Exports fell by 1500. | Exports fell by 1600. | open
Odile must pay by 3 May 2024. | Odile must pay by June 2024. | entailed
Odile may not leave before 3 May 2024. | Odile may leave on 1 May 2024. | contradicted
Odile may leave after 3 May 2024. | Odile may leave after 1 May 2024. | open
""")
def test_dates(premises, question, expected):
    assert outcome(premises, question) == expected


@cases("""
The ferry left at 4:15 pm. | The ferry left at 16:15. | entailed
The ferry left at 4:15. | The ferry left before 2 pm. | open
The ferry left at 11 am. | The ferry left before noon. | entailed by time frame
The ferry left on Tuesday. | The ferry left before Friday. | entailed by time frame
The ferry left on Tuesday. | The ferry left before Sunday. | open
The ferry left in March. | The ferry left after May. | contradicted by one event
The ferry left on Tuesday at 9 am. | The ferry left on Tuesday. | entailed
Odile must apply by 5 pm on Friday. | Odile must apply on Friday. | open
Odile teaches on Monday. | Odile teaches on Thursday. | open
Odile teaches on Monday and Thursday. Monday is a weekday. | Odile teaches on a weekday. | entailed
The memo was written by April. April is a clerk. | April wrote the memo. | entailed
""")
def test_times_that_come_round_again(premises, question, expected):
    assert outcome(premises, question) == expected


@cases("""
The ferry will leave in 2 hours. | The ferry will leave within 150 minutes. | entailed
Odile quit after 5 months. | Odile quit after 2 months. | entailed by time frame
Odile lived in Ghent from 1990 to 1996. | Odile lived in Ghent in 1993. | entailed
Odile lived in Ghent from 1990 to 1996. | Odile lived in Ghent in 1999. | open
Odile slept from 10 pm to 6 am. | Odile slept for 8 hours. | entailed by time frame
Odile was the chair from March to July 2020. | Odile was the chair for 4 months. | entailed by time frame
The fair began on Tuesday and ended on Friday. | The fair lasted for a week. | contradicted by one event
The fair lasted from 20 February to 2 March. | The fair lasted for 10 days. | open
Odile did not arrive until Friday. | Odile did not arrive. | open
""")
def test_durations(premises, question, expected):
    assert outcome(premises, question) == expected


@cases("""
Odile landed before Tarquin. Wystan landed after Tarquin. | Wystan landed after Odile. | entailed
Odile landed before Tarquin did. | Tarquin landed before Odile. | contradicted
Odile left after Tarquin arrived. | Tarquin arrived before Odile left. | entailed
After Tarquin arrived, he signed the lease. | Tarquin arrived before he signed the lease. | entailed
Odile left before Tarquin arrived. | Tarquin arrived. | entailed by reading
Odile left before she signed the lease. | Odile signed the lease. | open
Odile left before the vote. Tarquin left after the vote. | Odile left before Tarquin. | entailed
Odile left before the vote. | The vote left. | open
Odile knelt before the bishop. | The bishop knelt. | open
Odile paid Tarquin before Wystan. | Wystan paid Tarquin. | entailed by other reading
The quiz is before the raffle. The dance is after the raffle. | The quiz is before the dance. | entailed
Odile was born in 1970. Tarquin was born on 2 May 1971. | Tarquin was born after Odile. | entailed
Odile landed in 1970. Tarquin landed in 1971. | Tarquin landed after Odile. | entailed by one event
""")
def test_order(premises, question, expected):
    assert outcome(premises, question) == expected


def test_an_order_cannot_go_round_but_can_differ_by_day():
    assert not Theory("Odile landed before Tarquin. Tarquin landed before Odile.").check().consistent
    assert Theory("Odile landed before Tarquin on Monday. Tarquin landed before Odile on Tuesday.").check().consistent


def test_times_are_written_back():
    theory = Theory("Odile resigned by Apr 9, 2021. Odile left after Tarquin arrived.")
    assert [one.meaning for one in theory.readings] == [
        "Odile resigned no later than 9 April 2021.",
        "Odile left, and Tarquin arrived, and Odile left later than Tarquin arrived.",
    ]


def test_noon_and_midnight_on_the_twelve_hour_clock():
    assert [clock_time("12", half).minute for half in ("am", "pm")] == [0, Fraction(720)]


@pytest.mark.parametrize(
    "make", [lambda: Time(2021, 2, 29), lambda: clock_time("13", "pm"), lambda: clock_time("9:60")]
)
def test_no_such_time(make):
    with pytest.raises(ValueError):
        make()
