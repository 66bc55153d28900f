from fractions import Fraction
from pathlib import Path

import pytest

from reasoner import Theory, Unreadable
from reasoner.english.lexicon.measures import UNITS, days_in, unit_of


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
The silo is -4 °C. | The silo is below 25 degrees Fahrenheit. | entailed
The silo is -4 °C. | The silo is 4 °C. | contradicted
The kiln is 212°F. | The kiln is 100 °C. | entailed
The overdraft is -$40. | The overdraft is less than $0. | entailed
The barge costs 12 500 euros. | The barge costs €12,500. | entailed
The barge costs $2.5 million. | The barge costs more than $900k. | entailed
The barge costs two thousand three hundred and forty five dollars. | The barge costs $2,345. | entailed
The tour takes an hour and a half. | The tour takes 1 hour and 30 minutes. | entailed
The tour takes half an hour. | The tour takes an hour. | contradicted
The lag is 250 ms. The lag is a delay. | The lag is under 1 s. | entailed
The tyre pressure is 2.4 bar. | The tyre pressure exceeds 200 kPa. | entailed
The tram travels at 50 km/h. | The tram travels at more than 13 m/s. | entailed
The kettle draws 2 kW. | The kettle draws more than 1500 W. | entailed
The attachment is 12 Mb. | The attachment is less than 2 MB. | entailed
The attachment is 12 MB. | The attachment is less than 2 MB. | contradicted
The attachment is 12 mb. | The attachment is less than 2 MB. | open
The plot is 2 hectares. | The plot is 20,000 square metres. | entailed
Wren owns 4K screens. | Wren owns 3000 screens. | open
Wren scored 81. | Wren scored at least 75. | entailed
Wren is a 15-year-old pupil. | Wren is under 16. | entailed
""")
def test_figures_and_units(premises, question, expected):
    assert outcome(premises, question) == expected


@cases("""
The tally is 40. | The tally is 40 years old. | open
Odile is 40. | Odile is 40 years old. | entailed
The beam is 4 metres. | The beam is 4 metres tall. | entailed by scale
The beam is 4 metres. The beam is 9 cm wide. | The beam is 4 metres tall. | open
Odile's height is 170 cm. | Odile is 1.7 m tall. | entailed
The urn has a weight of 3 kg. | The urn weighs less than 4 kg. | entailed
The cargo is 9 kg. The allowance is 7 kg. | The cargo exceeds the allowance. | entailed by scale
""")
def test_no_scale_is_guessed(premises, question, expected):
    assert outcome(premises, question) == expected


@cases("""
The urn weighs 3 kg. | The urn weighs 4 kg. | contradicted
Odile swam 2 km. Odile swam 3 km. | Odile swam more than 2500 metres. | entailed
Odile swam 2 km. | Odile swam more than 3 km. | contradicted by one event
Odile swam 2 km. | Odile swam. | entailed
Odile lost 2 kg. | Odile lost. | entailed by adjunct
Odile has $20. | Odile has more than $5. | entailed
Odile spent $8 on stamps. | Odile spent less than $10. | entailed by adjunct
Odile spent less than $9 on stamps. | Odile spent less than $9. | entailed by adjunct
Odile spent $8. Tarquin spent $6. | Odile spent more than Tarquin. | entailed by one event
Odile bought 3 litres of cider. | Odile bought cider. | entailed
Odile painted a mural for two hours. | Odile painted a mural. | entailed by adjunct
Odile works 7 hours a day. | Odile works more than 6 hours per day. | entailed
Odile works 7 hours a day. | Odile works more than 6 hours a week. | open
Odile has lived here for 3 years. | Odile has lived here for less than 20 months. | contradicted
The locker has been inactive for 100 days. | The locker has been inactive for more than 60 days. | entailed
The hut is within 2 km of the lake. | The hut is within 5 km of the lake. | entailed
""")
def test_an_attribute_has_one_value_and_an_event_its_own(premises, question, expected):
    assert outcome(premises, question) == expected


@cases("""
The winch can lift 90 kg. | The winch can lift 30 kg. | entailed
The winch can lift 90 kg. | The winch can lift 100 kg. | open
Odile may borrow up to $300. | Odile may borrow $120. | entailed
Odile may borrow up to $300. | Odile may borrow up to $400. | open
Odile may borrow up to $300. | Odile may borrow $350. | contradicted by upper limit
Odile may borrow at most $300. | Odile may borrow $350. | contradicted
Odile may not borrow more than $300. | Odile may borrow $350. | contradicted
Odile may not borrow more than $300. | Odile may borrow $250. | open
Odile may invite up to 4 friends. | Odile may invite 2 friends. | entailed
Odile may invite up to 4 friends. | Odile may invite 5 friends. | contradicted by reading
Odile may cancel within 20 days. | Odile may cancel within 10 days. | entailed
Odile may cancel within 20 days. | Odile may cancel within 30 days. | open
Odile must reply within 20 days. | Odile must reply within 30 days. | entailed
Odile must reply within 20 days. | Odile must reply within 10 days. | open
The hose may be 5 m long. | The hose may be 6 m long. | open
The hose must be at least 5 m long. | The hose may be 4 m long. | contradicted
The hose must be at least 5 m long. | The hose must be at least 6 m long. | open
The trunk must not exceed 20 kg. | The trunk must weigh at most 20 kg. | entailed
""")
def test_bounds_under_modals(premises, question, expected):
    assert outcome(premises, question) == expected


@cases("""
Odile is 4 cm shorter than Tarquin. Tarquin is 1.8 m tall. | Odile is 176 cm tall. | entailed
Odile is at most 4 cm taller than Tarquin. | Tarquin is shorter than Odile. | entailed
The attic is 9 °F warmer than the cellar. The cellar is 10 °C warm. | The attic is 15 °C warm. | entailed
Odile is three times as old as Tarquin. Odile is 27. | Tarquin is 9. | entailed
Odile is half as tall as Tarquin. | Odile is taller than Tarquin. | contradicted
The sofa is 25% more expensive than the bed. The bed costs $400. | The sofa costs $500. | entailed
Odile earns $200 less than Tarquin. Tarquin earns $900. | Odile earns $700. | entailed
The urn and the vase together weigh 5 kg. The urn weighs 3 kg. | The vase weighs 2000 g. | entailed
The urn and the vase weigh 5 kg in total. | The urn weighs 5 kg. | open
Odile owns twice as many goats as Tarquin. Tarquin owns 3 goats. | Odile owns at least 6 goats. | entailed
Odile owns 2 more goats than Tarquin. Tarquin owns exactly 3 goats. | Odile owns 6 goats. | contradicted
""")
def test_sums_differences_and_multiples(premises, question, expected):
    assert outcome(premises, question) == expected


def test_the_mean_length_of_a_month_proves_nothing():
    assert outcome("Odile waited for 1 month.", "Odile waited for more than 27 days.") == "entailed"
    assert outcome("Odile waited for 1 month.", "Odile waited for more than 30 days.") == "entailed by time frame"
    with pytest.raises(Unreadable, match="months and years differ"):
        Theory("The loan lasts 1 month.").ask("The loan lasts more than 30 days.")


@pytest.mark.parametrize(("months", "days"), [(1, (28, 31)), (2, (59, 62)), (12, (365, 366)), (48, (1460, 1461))])
def test_days_in_months(months, days):
    fewest, most = days_in(months * UNITS["month"].size)
    assert fewest <= days[0] <= fewest + 1 and most - 1 <= days[1] <= most


def test_case_tells_units_apart_only_where_it_must():
    assert unit_of("KG") == unit_of("kilograms") and unit_of("G") is None
    assert unit_of("MW").size / unit_of("mW").size == Fraction(10**9)


def test_check_warns_only_where_a_bound_is_passed():
    assert not Theory("Odile swam 2 km. Odile swam 3 km.").check().clashes
    report = Theory("Odile spent at most $5. Odile spent $8.").check()
    assert report.consistent and [one.source for one in report.clashes[0].assumptions] == ["one event"]


def test_two_requirements_on_one_attribute_conflict():
    assert not Theory("The hose must be at least 5 m long. The hose must be at most 4 m long.").check().consistent


@pytest.mark.parametrize(
    ("sentence", "meaning"),
    [
        ("Odile is 4 cm taller than Tarquin.", "Odile is exactly 0.04 metres taller than Tarquin."),
        ("Odile weighs 60 kg.", "Odile weighs exactly 60 kilograms."),
        ("Odile must reply within 2 weeks.", "Odile must reply in at most 14 days."),
        ("The urn and the vase weigh 5 kg in total.", "The urn weighs exactly 5 kilograms together with the vase."),
    ],
)
def test_meanings_are_written_back(sentence, meaning):
    assert Theory(sentence).readings[0].meaning == meaning


@pytest.mark.parametrize(
    ("premises", "question"),
    [
        ("Odile is 4 cm taller than Tarquin. Tarquin is tall.", "Odile is 180 cm tall."),
        ("Odile owns 2 more goats than Tarquin.", "Tarquin owns a goat."),
        ("Odile swam 2 km.", "Tarquin swam more than 1 km."),
    ],
)
def test_an_open_question_can_be_explained_and_exported(premises, question):
    theory = Theory(premises)
    answer = theory.ask(question)
    assert answer.verdict == "open" and str(answer.explain())
    assert "(check-sat)" in theory.export(question)


_MANUAL = (Path(__file__).parents[2] / "docs/amounts.md").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("row", [line for line in _MANUAL if ". | " in line])
def test_the_tables_of_the_manual(row):
    premises, question, shown = row.strip("| ").split(" | ")
    verdict, _, sources = outcome(premises, question).partition(" by ")
    assert shown.startswith(f"open; {verdict}") if sources else shown == verdict
