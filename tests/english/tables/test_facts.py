"""A table must state what the same sentences would, and a cell must stay a value."""

import pickle
from datetime import date

import pandas as pd
import pytest

from reasoner import BadInput, Theory, Unreadable


def verdicts(theory, *questions):
    return [theory.verdict(question).value for question in questions]


@pytest.mark.parametrize(
    ("template", "row", "sentence"),
    [
        ("{a} is a {b}.", ("Ann Lee", "Senior Engineer"), "Ann Lee is a senior engineer."),
        ("{a} is {b}.", ("Ann", "married"), "Ann is married."),
        ("{a} owns a {b}.", ("Ann", "laptop"), "Ann owns a laptop."),
        ("{a} reports to {b}.", ("Ann", "Dr. O'Neil"), "Ann reports to Dr. O'Neil."),
        ("{a} earns ${b}.", ("Ann", "$1,250.50"), "Ann earns $1250.5."),
        ("{a} weighs {b} pounds.", ("Ann", 130), "Ann weighs 130 pounds."),
        ("{a} is {b} years old.", ("Ann", 41.0), "Ann is 41 years old."),
        ("{a} owns exactly {b} cars.", ("Ann", 1), "Ann owns exactly one car."),
        ("{a} spent ${b}.", ("Ann", 30), "Ann spent $30."),
        ("{a} was hired on {b}.", ("Ann", date(2021, 4, 9)), "Ann was hired on 9 April 2021."),
        ("{a} joined in {b}.", ("Ann", 2019), "Ann joined in 2019."),
        ("Order {a} is {b}.", (17, "urgent"), "Order 17 is urgent."),
        ("Every {a} is a {b}.", ("welder", "worker"), "Every welder is a worker."),
    ],
)
def test_a_row_is_its_sentence(template, row, sentence):
    filled = Theory().with_facts([dict(zip("ab", row, strict=True))], template)
    assert [premise.formula for premise in filled.premises] == [Theory([sentence]).premises[0].formula]
    assert filled.verdict(sentence) == "entailed"


@pytest.mark.parametrize(
    "cell",
    ["manager or a spy", "not a clerk", "clerk. Everyone is a spy", "{a}", '") (assert false', "clerk and a spy"],
)
def test_a_cell_is_never_a_sentence(cell):
    rows = [{"a": "Ann", "b": cell}, {"a": cell, "b": "cook"}]
    theory = Theory(["Bo is a clerk."]).with_facts(rows, "{a} is a {b}.")
    assert verdicts(theory, "Ann is a spy.", "Ann is a clerk.", "Bo is a spy.") == ["open"] * 3
    assert theory.who("is a cook").yes == [cell]


def test_empty_cells_state_nothing_and_the_first_theory_stays():
    frame = pd.DataFrame({"Name": ["Ann", "Bo", None], "pay": [5, None, 7], "job": [" ", "cook", "cook"]})
    rules = Theory("Every cook is a worker.")
    theory = pickle.loads(pickle.dumps(rules.with_facts(frame, "{name} earns ${pay}. {name} is a {job}.")))
    assert [str(fact) for fact in theory.premises[1:]] == [
        "row 1, columns name, pay: Ann earns $5.",
        "row 2, columns name, job: Bo is a cook.",
    ]
    assert len(rules.premises) == 1


@pytest.mark.parametrize(
    ("cells", "slot", "asked"),
    [
        (["1.250,5", "7"], "earns ${b}", "earns $1250.5"),
        (["1,250", "2.5"], "earns ${b}", "earns $1250"),
        (["1.250", "7"], "earns ${b:1.234,5}", "earns $1250"),
        (["(30)", "1 000"], "earns ${b}", "earns less than $0"),
        (["4/9/2021", "25/9/2021"], "left on {b}", "left in September 2021"),
        (["4/9/2021", "4/25/2021"], "left on {b}", "left on 9 April 2021"),
        (["4/9/2021"], "left on {b:mdy}", "left before May 2021"),
        (["Apr 9th, 2021", "2021-04-10 00:00:00"], "left on {b}", "left on Friday"),
    ],
)
def test_notations(cells, slot, asked):
    rows = [{"a": name, "b": cell} for name, cell in zip(("Ann", "Bo"), cells, strict=False)]
    assert Theory().with_facts(rows, f"{{a}} {slot}.").verdict(f"Ann {asked}.") == "entailed"


@pytest.mark.parametrize(
    ("cells", "template", "message"),
    [
        (["5", "lots"], "{a} earns ${b}.", 'row 2, column b: "lots" is not a number'),
        (["5", "€6"], "{a} earns ${b}.", 'row 2, column b: "€6" has a "€"'),
        (["5", "1.5"], "{a} owns {b} cars.", 'row 2, column b: "1.5" is not a count'),
        (["2021-02-28", "2021-02-30", "2021-03-01"], "{a} left on {b}.", 'row 2, column b: "2021-02-30" is not a date'),
        (["4/9/2021"], "{a} left on {b}.", "row 1, column b: .* two ways; end its slot with :dmy or :mdy"),
        (["5"], "{a} earns ${pay}.", 'no column "pay"'),
        (["5"], "{a} sings. She earns ${b}.", "must name who"),
        (["5"], "{a} earns ${b.", "brace"),
        ([["x"]], "{a} is a {b}.", "row 1, column b: a cell must be one value"),
    ],
)
def test_faults_are_named(cells, template, message):
    with pytest.raises(BadInput, match=message):
        Theory().with_facts([{"a": f"P{at}", "b": cell} for at, cell in enumerate(cells)], template)


def test_an_unreadable_template_is_shown_as_it_was_written():
    with pytest.raises(Unreadable, match=r"\{name\} is is a"):
        Theory().with_facts([{"name": "Ann"}], "{name} is is a cook.")


def test_dates_meet_rules_and_questions():
    days = {"Ann": "2019-12-31", "Bo": "2020-01-01", "Cy": "2015-06-01", "Di": "2020-07-01"}
    rules = Theory("Everyone who was hired before 2020 is a veteran. Everyone who was born before 2020 is a pupil.")
    theory = rules.with_facts([{"a": a, "b": b} for a, b in days.items()], "{a} was hired on {b}. {a} was born on {b}.")
    assert theory.who("is a veteran").yes == theory.who("is a pupil").yes == ["Ann", "Cy"]
    assert theory.who("was hired after March 2020").yes == ["Di"]
    assert theory.who("was born before 2020").no == ["Bo", "Di"]
    assert verdicts(theory, "Someone was hired in 2015.", "Someone was hired in 2016.") == ["entailed", "open"]


def test_a_short_name_may_be_one_in_the_table():
    rows = [{"a": "Tovi Okoro"}, {"a": "Tovi"}]
    theory = Theory("Okoro is a cook. There are at most two cooks.").with_facts(rows, "{a} is a cook.")
    assert theory.check().consistent
    assert (
        not Theory("Ito is a cook. There are at most two cooks.").with_facts(rows, "{a} is a cook.").check().consistent
    )
    closed = Theory().with_facts(rows[:1], "{a} is a cook.", closed=True)
    assert verdicts(closed, "Okoro is a cook.", "Ito is a cook.") == ["open", "contradicted"]


def test_things_in_a_table_are_not_taken_for_persons():
    rows = [{"a": "Vega", "b": "laptop"}, {"a": "Ann", "b": "clerk"}]
    assert Theory("Everyone sleeps.").with_facts(rows, "{a} is a {b}.").who("sleeps").yes == ["Ann"]
