import json
import pickle

import pytest

from reasoner import Theory
from reasoner.answers import explain
from reasoner.english.writing.derivations import can_be_said
from reasoner.logic.formulas import TRUE, Atom, Degree, Exceeds, Name, Of, Predicate, Standard, graded


def steps_of(premises, question, **settings):
    (answer,) = Theory(premises.replace(". ", ".\n"), method="exact", **settings).respond([question])
    return answer.explain().steps


def shown(premises, question, **settings):
    return [str(step) for step in steps_of(premises, question, **settings)]


def test_facts_are_steps_and_rules_are_cited():
    steps = steps_of("Every violinist is a musician. No musician is a robot. Ines is a violinist.", "Ines is a robot.")
    assert [(step.text, step.uses, [premise.line for premise in step.premises]) for step in steps] == [
        ("Ines is a violinist.", (), [3]),
        ("Ines is a musician.", (1,), [1]),
        ("Ines is not a robot.", (2,), [2]),
    ]


def test_a_syllogism_needs_no_individual():
    premises = (
        "Every violinist is a musician. Every musician is an artist. No artist is a robot. Some poets are violinists."
    )
    assert shown(premises, "No violinist is a robot.") == [
        "1. Every violinist is an artist.  (from line 1 and line 2)",
        "2. No violinist is a robot.  (from 1 and line 3)",
    ]
    assert shown(premises, "Some poets are musicians.")[-1] == "2. Some poets are musicians.  (from 1 and line 1)"


def test_cases():
    assert shown("Jo is a poet or a farmer. Every poet sings. Every farmer sings.", "Jo sings.")[1:] == [
        "2. | Suppose Jo is a poet.  (first case)",
        "3. | Jo sings.  (from 2 and line 2)",
        "4. | Suppose Jo is a farmer.  (second case)",
        "5. | Jo sings.  (from 4 and line 3)",
        "6. Jo sings.  (in both cases of 1 (2–3 and 4–5))",
    ]


@pytest.mark.parametrize(
    ("premises", "question", "wanted"),
    [
        (
            "If Jo is a poet, Jo sings. If Jo sings, Jo is not a poet.",
            "Jo is a poet.",
            "Jo is not a poet.  (since 1 leads to a contradiction (4))",
        ),
        ("Every poet sings. Everyone who sings hums.", "If Jo is a poet, Jo hums.", "| Suppose Jo is a poet."),
        ("70% of poets sing. 60% of poets hum.", "How many poets sing and hum?", "70% + 60% − 100% = 30%"),
        ("Two thirds of poets sing. Two thirds of poets hum.", "How many poets sing and hum?", "At least 1/3 of poets"),
        ("Most poets sing. Most poets hum.", "Some poets sing and hum.", "more than 50% + 50% = 100%"),
        ("At least 70% of poets sing. At most 20% of poets hum.", "Few poets sing and hum.", "At most 20% of poets"),
        ("At most 20% of poets sing. At most 30% of poets hum.", "Most poets sing or hum.", "20% + 30% = 50%"),
        (
            "At least 80% of poets are farmers. At least half of the poets who are farmers sing.",
            "At least 40% of poets sing.",
            "80% × 50% = 40%",
        ),
        ("Al is 30 years old. Bo is 5 years older than Al.", "Bo is 35 years old.", "30 years + 5 years = 35 years"),
        ("Al is 30 years old. Bo is 5 years younger than Al.", "Bo is 25 years old.", "30 years − 5 years = 25 years"),
        ("Al is 30 years old. Bo is twice as old as Al.", "Bo is over 50 years old.", "30 years × 2 = 60 years"),
        ("Al is 191 cm tall. Bo is 6 feet tall.", "Al is taller than Bo.", "1.91 metres > 1.8288 metres"),
        ("Jo is red. All red things are big. All big things are round.", "Jo is round.", "Jo is big."),
        ("Jo is the chairman. The chairman is a poet. Every poet sings.", "Jo sings.", "The chairman sings."),
        (
            "At least three poets sing. Every poet is a writer.",
            "At least two writers sing.",
            "At least 3 writers",
        ),
        ("Most poets are Swedish.", "Some poets are Swedish.", "More than 50% of poets are Swedish."),
        ("Jo does not sing.", "Jo sings and hums.", '"Jo sings and hums" is false.'),
        ("Jo is a poet.", "Every cat is a cat.", "by logic alone"),
    ],
)
def test_kinds_of_step(premises, question, wanted):
    assert wanted in "\n".join(shown(premises, question))


def test_an_assumption_is_a_step_that_says_so():
    steps = shown("Rex is a bulldog. Every dog barks.", "Rex barks.", assumptions="accept")
    assert any(step.endswith("Every bulldog is a dog.  (assumed (WordNet))") for step in steps)


def test_many_grounds_are_put_together_first():
    facts = "Jo is a poet. Jo is a baker. Jo is a pilot. Jo is a farmer. Jo is a nurse."
    steps = steps_of(f"{facts} Every poet who is a baker and a pilot and a farmer and a nurse sings.", "Jo sings.")
    assert max(len(step.uses) + len(step.premises) for step in steps) == 3
    assert steps[-1].text == "Jo sings."


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("steamroller", "Some animal eats an animal that eats a grain."),
        ("dreadbury", "Agatha killed herself."),
        ("knights", "Bram is a knight."),
    ],
)
def test_the_shipped_puzzles(name, question):
    why = Theory.from_file(name).ask(question).explain()
    assert 15 < len(why.steps) < 40
    assert why.steps[-1].text == question
    assert {premise for step in why.steps for premise in step.premises} == set(why.proof)
    for step in why.steps:
        assert len(step.uses) + len(step.premises) <= 3
        assert all(used < step.number for used in step.uses)
        assert "Individual" not in step.text


def test_each_reading_is_a_case_only_where_it_matters():
    premises = "Al met Bo. He is a poet. Every poet sings. Everyone who sings hums."
    assert Theory(premises).readings[1].alternatives
    steps = shown(premises, "He hums.")
    assert [step.partition("  ")[0][3:] for step in steps if "Suppose" in step] == [
        "| Suppose line 2 has reading 1.",
        "| Suppose line 2 has reading 2.",
    ]
    assert not any("Suppose" in step for step in shown("Al met Bo. He is a poet and Jo sings.", "Jo sings."))


def test_facts_from_a_table():
    rows = [{"name": name} for name in ("Ann", "Bo", "Cy", "Di")]
    theory = Theory().with_facts(rows, "{name} is a pilot.", closed=True)
    texts = [step.text for step in theory.ask("There are at least four pilots.").explain().steps]
    assert "Bo is a pilot, and Cy is a pilot, and Di is a pilot." in texts
    assert theory.ask("Zed is a pilot.").explain().steps[0].reason == "stated"


def test_where_none_is_found_the_premises_are_still_listed():
    chain = [f"Every k{at} is a k{at + 1}." for at in range(120)]
    why = Theory(chain).ask("Every k0 is a k120.").explain()
    assert (len(why.proof), why.steps) == (120, ())
    assert "No short derivation was found." in str(why)


def test_an_open_answer_has_none():
    assert steps_of("Jo is a poet.", "Jo sings.") == ()


def test_they_are_found_only_when_read(monkeypatch):
    calls = []
    monkeypatch.setattr(explain, "steps_to_answer", lambda *_: calls.append(1) or ())
    why = Theory("Jo is a poet.").ask("Jo is a poet.").explain()
    assert why.proof and not calls
    assert why.steps == why.steps == () and calls == [1]


def test_they_go_into_json_pickles_and_html_as_text():
    why = Theory('Jo is a poet. Every poet wrote "a < b & c".').ask('Jo wrote "a < b & c".').explain()
    assert json.loads(json.dumps(why.to_json()))["steps"][-1]["uses"] == [1]
    assert pickle.loads(pickle.dumps(why.steps)) == why.steps
    assert "a < b" in str(why.steps[-1]) and "a < b" not in why._repr_html_()


def test_what_english_would_misstate_is_not_said():
    assert can_be_said(Of(Name("jo"), graded("tall", True)))
    assert not can_be_said(Of(Name("jo"), Exceeds(Standard("tall", True, TRUE), Degree("tall"))))
    assert not can_be_said(Of(Name("jo"), Exceeds(Degree("tall"), Degree("wide", Name("al")))))
    assert not can_be_said(Of(Name("jo"), Atom(Predicate("1", "hidden"))))


def test_steps_in_logic_are_formulas():
    theory = Theory(["∀x (P(x) → ∃y R(x, y))", "∀x ∀y (R(x, y) → Q(x))", "∃x (P(x) ∧ S(x))"], language="logic")
    texts = [step.text for step in theory.ask("∃x (Q(x) ∧ S(x))").explain().steps]
    assert texts[1] == "Let X be something such that P(X) ∧ S(X)"
    assert "Q(X)" in texts
    mixed = Theory(["Jo is a poet.", "∀x (poet(x) → Zorg(x, x))", "∀x (Zorg(x, x) → pilot(x))", "No pilot sings."])
    assert [step.text for step in mixed.ask("Jo sings.").explain().steps][1:3] == ["zorg(Jo, Jo)", "Jo is a pilot."]
