"""Explanations and consequences of a theory in logic."""

import pytest

from reasoner import BadInput, Theory

POETS = ["∀x (poet(x) → sings(x))", "∀x (sings(x) → ¬robot(x))", "poet(ann)", "robot(r2)", "A → B"]


def logic(premises, **settings):
    return Theory(premises, language="logic", **settings)


@pytest.mark.parametrize(
    ("hypothesis", "steps"),
    [("sings(ann)", ["poet(ann)", "sings(ann)"]), ("poet(r2)", ["robot(r2)", "¬sings(r2)", "¬poet(r2)"])],
)
def test_steps_are_formulas(hypothesis, steps):
    assert [step.text for step in logic(POETS).ask(hypothesis).explain().steps] == steps


def test_a_sentence_letter_is_said_once():
    members = logic(["P(a)", "B"], method="exact").ask("A ∧ Q(a)").explain().counterexample
    facts = [fact for member in members for fact in member.facts]
    assert sorted(fact for fact in facts if fact.startswith("satisfies")) == ["satisfies B", "satisfies ¬A"]


def test_consequences_about_a_symbol():
    theory = logic(POETS, method="exact")
    assert [found.text for found in theory.consequences("r2").proved] == ["¬sings(r2)", "¬poet(r2)"]
    for about in ("poet", "poet(x)"):
        assert [found.text for found in theory.consequences(about).proved] == ["∀x (poet(x) → ¬robot(x))"]
    with pytest.raises(BadInput, match="no constant, predicate or property 'cook'"):
        theory.consequences("cook")


def test_what_no_sentence_could_say_is_still_answered():
    assert logic(["P(a)", "∀x Q(x)"]).ask("count(x: count(y: P(y)) = 2) = 2").verdict == "open"
    assert logic(["R(b, a) → Q(a)"]).ask("∃x (g(x) < f(b))").verdict == "open"
    assert logic(["P(a)"]).ask("⊥").explain().proof == ()
