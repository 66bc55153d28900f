"""Stated chances, head counts and rule sets: figures that a reader would work out by hand."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from reasoner import BadInput, Theory, Unreadable

SMOKES = "There is a 30% chance that Jo smokes."
TWO = "The probability that Jo sings is 0.3. The probability that Bo hums is 0.4."
RAIN = (
    "It rains with probability 0.2. If it rains, the grass is wet with probability 0.9. "
    "If it does not rain, the grass is wet with probability 0.1."
)
SICK = "0.001% of people are sick. 99% of sick people cough. 1% of people who are not sick cough."
EXACT = f"""
3/10 | {SMOKES} If Jo smokes, Bo coughs. | Jo smokes.
7/10 | {SMOKES} | Jo does not smoke.
3/10 | {SMOKES} 60% of poets smoke. Jo is a poet. | Jo smokes.
3/10 | {SMOKES} Every poet who smokes coughs. Jo is a poet. | Jo smokes.
2/5 | There is a 40% chance that Jo is a poet. Everyone who owns a dog is happy. | Jo is a poet.
2/5 | There is a 40% chance that every poet smokes. Jo is a poet. | Every poet smokes.
1/5 | There is a 1 in 5 chance that Jo wins. | What are the chances that Jo wins?
1/4 | Jo has a one in four chance of winning. | How likely is it that Jo wins?
1/4 | The chance of Jo winning is 25%. | What is the chance of Jo winning?
3/25 | {TWO} | Jo sings and Bo hums.
1/10 | There is a one-in-ten chance that Jo wins. | Jo wins.
1/2 | There is a 50-50 chance that Jo wins. | Jo wins.
15/29 | {TWO} | What is the probability that Jo sings, given that Jo sings or Bo hums?
13/50 | {RAIN} | The grass is wet.
9/13 | {RAIN} | What is the probability that it rains, given that the grass is wet?
9/13 | {RAIN} The grass is wet. | It rains.
11/11122 | {SICK} Jo coughs. | Jo is sick.
2/5 | The probability that Jo sings and Bo hums is 0.2. The probability that Jo sings is 0.5. Jo sings. | Bo hums.
9/10 | Nine of the ten glaziers whistle. Zeb is a glazier. | Zeb whistles.
2/3 | Three of the four poets sing. Jo is a poet. Bo is a poet. Bo sings. | Jo sings.
1/4 | There are exactly 20 students. Exactly 5 students are poets. Jo is a student. | Jo is a poet.
1/2 | At least 50% of poets smoke. At least 50% of poets sing. No poet who smokes sings. Jo is a poet. | Jo smokes.
1/4 | Al is taller than Bo. Bo is taller than Cy. | Zed is taller than Al.
"""


@pytest.mark.parametrize(("expected", "premises", "question"), [row.split(" | ") for row in EXACT.strip().splitlines()])
def test_exact_answers(expected, premises, question):
    answer = Theory(premises).ask(question)
    assert (answer.verdict, answer.method, str(answer.exact)) == ("open", "exact", expected)


@pytest.mark.parametrize(("percent", "verdict"), [(100, "entailed"), (0, "contradicted")])
def test_a_certainty_is_a_proof(percent, verdict):
    assert Theory(f"There is a {percent}% chance that Jo smokes.").verdict("Jo smokes.") == verdict


def test_a_pinned_share_is_not_sampled():
    share = Theory("At least 50% of poets smoke. At least 50% of poets sing. No poet who smokes sings.").share(
        "poets", "smoke"
    )
    assert (share.low, share.mean, share.high, share.error) == (Fraction(1, 2), 0.5, Fraction(1, 2), 0)


def test_a_share_in_a_network_is_the_networks():
    theory = Theory(
        "30% of poets are pilots. 80% of poets who are pilots are farmers. "
        "10% of poets who are not pilots are farmers. "
        "70% of poets who are farmers are nurses. 20% of poets who are not farmers are nurses."
    )
    share = theory.share("poets who are nurses", "are pilots")
    assert share.low < share.mean == pytest.approx(0.3 * 0.6 / (0.3 * 0.6 + 0.7 * 0.25)) and share.error == 0


def test_a_choice_that_is_supposed_is_an_observation():
    theory = Theory(f"{SMOKES} If Jo smokes, Bo hums.")
    humming = theory.ask("Bo hums.").probability
    answer = theory.ask("What is the probability that Jo smokes, given that Bo hums or Jo smokes?")
    assert answer.probability == pytest.approx(0.3 / humming)


@pytest.mark.parametrize("seed", range(8))
def test_a_network_agrees_with_enumeration(seed):
    draw, names = random.Random(seed), ["Al", "Bo", "Cy", "Di", "Ed", "Flo"]
    parents = {name: draw.sample(names[:at], min(at, 2)) for at, name in enumerate(names)}
    tables = {
        name: {values: draw.randint(1, 99) for values in product((True, False), repeat=len(parents[name]))}
        for name in names
    }

    def clause(name, value=True):
        return f"{name} is {'' if value else 'not '}a poet"

    premises = []
    for name, table in tables.items():
        for values, percent in table.items():
            condition = f"If {' and '.join(map(clause, parents[name], values))}, then " if values else ""
            premises.append(f"{condition}{clause(name)} with probability {percent}%.")
    asked, *observed = draw.sample(names, 3)
    totals = {True: 0, False: 0}
    for values in product((True, False), repeat=len(names)):
        world = dict(zip(names, values, strict=True))
        percents = {name: tables[name][tuple(world[parent] for parent in parents[name])] for name in names}
        if world[observed[0]] and not world[observed[1]]:
            totals[world[asked]] += prod(percents[name] if world[name] else 100 - percents[name] for name in names)
    answer = Theory([*premises, clause(observed[0]), clause(observed[1], False)]).ask(clause(asked))
    assert str(answer.exact) == str(Fraction(totals[True], sum(totals.values())))
    assert any("independent" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("premises", "question", "low", "high"),
    [
        (f"{SMOKES} If Jo smokes, Bo coughs.", "Bo coughs.", "3/10", "1"),
        (f"{SMOKES} Every poet who smokes coughs. Jo is a poet.", "Jo coughs.", "3/10", "1"),
        ("There is a 40% chance that Jo owns a dog. Everyone who owns a dog is happy.", "Jo is happy.", "2/5", "1"),
        ("There is a 40% chance that Jo owns a dog.", "Jo owns a brown dog.", "0", "2/5"),
        ("There is a 30% chance that Jo owns at least three dogs.", "Jo owns a dog.", "3/10", "1"),
        ("There is a 40% chance that every poet smokes. Jo is a poet.", "Jo smokes.", "2/5", "1"),
        ("There is at least a 70% chance that Jo smokes.", "Jo smokes.", "7/10", "1"),
        ("It rains with probability 0.3. If it rains, Jo sings with probability 0.8.", "Jo sings.", "6/25", "47/50"),
    ],
)
def test_chances_with_a_gap_give_bounds_and_a_figure_between(premises, question, low, high):
    answer = Theory(premises).ask(question)
    assert answer.to_json()["bounds"] == [low, high]
    assert f"the chances prove from {low} to {high}" in str(answer)
    assert answer.method == "factored" and answer.bounds[0] < answer.probability < answer.bounds[1]


def test_an_observed_effect_raises_the_chance_of_its_cause():
    assert 0.5 < Theory(f"{SMOKES} If Jo smokes, Bo coughs. Bo coughs.").ask("Jo smokes.").probability < 1


def test_chances_that_cannot_all_hold_give_no_figure():
    answer = Theory(f"{SMOKES} There is a 20% chance that Jo coughs. If Jo smokes, Jo coughs.").ask("Jo smokes.")
    assert (answer.verdict, answer.probability) == ("open", None)
    assert "cannot all hold" in str(answer)


def test_a_chance_with_no_figure_states_none():
    assert (
        Theory("There is a good chance that Jo wins.").ask("Jo wins.").probability
        == Theory().ask("Jo wins.").probability
    )


def test_refusals():
    with pytest.raises(Unreadable, match="between 0 and 1"):
        Theory("Jo smokes with probability 1.3.")
    with pytest.raises(Unreadable, match='which cases "otherwise"'):
        Theory("If Jo sings, Bo hums with probability 0.9. Otherwise, Bo hums with probability 0.1.")
    with pytest.raises(BadInput, match="rule out the question's condition"):
        Theory("Bo does not cough.").ask("What is the probability that Jo sings, given that Bo coughs?")


@pytest.mark.parametrize(
    ("premises", "questions"),
    [
        ("The coin lands heads or tails.", ["The coin lands heads.", "The coin lands tails."]),
        ("Exactly one of Ann, Bo and Cy sings.", ["Ann sings.", "Bo sings.", "Cy sings."]),
        ("Ann is a baker. Bo is a baker. There are no other bakers. Some baker sings.", ["Ann sings.", "Bo sings."]),
    ],
)
def test_alternatives_are_equal_and_cover_all_cases(premises, questions):
    figures = [answer.probability for answer in Theory(premises).ask_many(questions)]
    assert max(figures) - min(figures) < 0.03
    assert sum(figures) > 0.97


def test_a_far_measure_is_unlikely_and_an_unknown_one_has_no_figure():
    question = "Jo is over 500 years old."
    assert Theory("Jo is an adult who is over 18.").ask(question).probability < 0.01
    assert "no premise gives a figure" in str(Theory("Jo is an adult.").ask(question))


@pytest.mark.parametrize("prior", ["beta", "uniform"])
@pytest.mark.parametrize("question", ["Bo is tall.", "Bo is short.", "Di is taller than Al."])
def test_counted_orders_agree_with_sampling(question, prior):
    premises = "Al is taller than Bo. Bo is taller than Cy. Di is taller than Cy."
    exact, sampled = (Theory(premises, method=method, prior=prior).ask(question) for method in ("exact", "sample"))
    assert exact.probability == pytest.approx(sampled.probability, abs=4 * sampled.error)


def test_a_long_chain_of_comparisons():
    theory = Theory([f"Q{at} is taller than Q{at + 1}." for at in range(30)])
    first, middle, last = (theory.ask(f"Q{at} is tall.").exact for at in (0, 15, 30))
    assert first > theory.ask("Zed is tall.").exact > middle > last


RULES = [f"Every k{at} who admires a k{at + 1} is a k{at + 2}." for at in range(8)]


def test_a_rule_set_with_relations_has_a_figure_that_unrelated_facts_do_not_move():
    facts = ["Jo is a k0.", "Jo admires Bo."]
    answer = Theory([*RULES, *facts]).ask("Jo is a k2.")
    assert answer.method == "factored" and answer.probability > Theory(RULES).ask("Jo is a k2.").probability
    others = [f"Q{at} is a k{at % 8}." for at in range(20)]
    assert Theory([*RULES, *facts, *others]).ask("Jo is a k2.").probability == pytest.approx(answer.probability)


def test_many_exclusive_siblings_share_their_parent():
    premises = [f"Every k{at} is a thing0." for at in range(60)]
    premises += [f"No k{at} is a k{other}." for at in range(60) for other in range(at)]
    first, second = Theory([*premises, "Bo is a thing0."]).ask_many(["Bo is a k1.", "Bo is a k59."])
    assert first.probability == pytest.approx(second.probability)
    assert 0.8 / 60 < first.probability < 1 / 60


def test_boxes_that_do_not_mix_give_way_to_the_factored_model():
    premises = "95% of republicans are not pacifists. 90% of monks are pacifists. Most monks are republicans."
    answer = Theory(f"{premises} Nix is a monk and a republican.").ask("Nix is a pacifist.")
    assert (answer.method, answer.bounds) == ("factored", (Fraction(4, 5), 1))
    assert 0.8 < answer.probability < 1


@pytest.mark.parametrize("seed", range(3))
def test_a_small_theory_stays_with_the_boxes(seed):
    answer = Theory.from_file("birds", seed=seed).ask("Pingo does not fly.")
    assert answer.method == "sample" and answer.probability == pytest.approx(0.983, abs=0.01)


def test_a_figure_that_no_premise_bears_on_is_called_the_prior():
    assert "the figure is the prior" in str(Theory("Every poet sings.").ask("Jo is a pilot."))


def test_an_unknown_name_is_assumed_to_be_in_the_most_general_class():
    assumed = Theory.from_file("birds").ask("Tweety flies.").assumptions
    assert [assumption.text for assumption in assumed if assumption.source == "membership"] == ["Tweety is a bird."]


def test_a_name_is_not_taken_for_the_class_that_is_spelled_like_it():
    tom, bo = (Theory(f"Every tom is a cat. {name} is a pet.").ask(f"{name} is a cat.") for name in ("Tom", "Bo"))
    assert tom.probability == bo.probability
