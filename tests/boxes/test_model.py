import os
import subprocess
import sys

import numpy as np
import pytest
import sympy

from reasoner import Theory

TEST = "90% of infected patients test positive. 9% of patients who are not infected test positive."
OVERLAPS = "Some poets are farmers. Some farmers are pilots. Some poets are pilots. No poet who is a farmer is a pilot."
HEIGHTS = "Mary is 190 cm tall. Mary is tall. Kate is 162 cm tall. Kate isn't tall."


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("words", "rate"), [("1% of", 0.01), ("1 in 10,000", 0.0001)])
def test_base_rates(words, rate, seed):
    theory = Theory(f"{words} patients are infected. {TEST} Maren is a patient. Maren tests positive.", seed=seed)
    bayes = 0.9 * rate / (0.9 * rate + 0.09 * (1 - rate))
    assert theory.ask("Maren is infected.").probability == pytest.approx(bayes, rel=0.02)


@pytest.mark.parametrize(
    ("premises", "question", "low", "high"),
    [
        ("", "John is a musician.", 0.1305, 0.1307),
        ("John is taller than Mary.", "John is tall.", 0.21, 0.255),
        ("John is shorter than Mary.", "John is short.", 0.21, 0.255),
        ("John is as tall as Mary. Mary is as tall as John.", "John is tall.", 0.1, 0.16),
        ("John is taller than most people.", "John is taller than Mary.", 0.73, 0.77),
        ("John is taller than 90% of people.", "John is taller than Mary.", 0.93, 0.97),
        ("John is the tallest pilot. Mary is a pilot.", "John is taller than Sam.", 0.7, 0.99),
        (f"{HEIGHTS} Chris is 183 cm tall.", "Chris is tall.", 0.72, 0.78),
        (f"{HEIGHTS} Chris is 5 feet 6 inches tall.", "Chris is tall.", 0.17, 0.23),
        ("Dumbo is a small elephant.", "Dumbo is small.", 0.14, 0.6),
        ("Red big things are always hot. Hot big things are always red. Jo is big.", "Jo is red.", 0.001, 0.5),
        ("John probably smokes.", "John smokes.", 0.75, 0.97),
        ("John rarely smokes.", "John smokes.", 0.001, 0.1),
        ("There is a 2% chance that John smokes.", "John smokes.", 0.0195, 0.0205),
        (
            "Every pet is a cat or a dog. No cat is a dog. Cats and dogs are pets. Bo is a pet.",
            "Bo is a cat.",
            0.48,
            0.52,
        ),
        (
            "Every mare is a horse and is female. Every female horse is a mare. Bo is a horse.",
            "Bo is a mare.",
            0.14,
            0.5,
        ),
        ("At least 60% of poets sing. At least 40% of poets do not sing. Jo is a poet.", "Jo sings.", 0.595, 0.605),
        (
            "At least 60% of poets sing. At least 40% of poets hum. No one who sings hums. Jo is a poet.",
            "Jo sings.",
            0.595,
            0.605,
        ),
        ("Everyone who owns a donkey sings. Every donkey is an animal. Jo owns an animal.", "Jo sings.", 0.14, 0.9),
    ],
)
def test_probabilities(premises, question, low, high):
    answer = Theory(premises).ask(question)
    assert answer.verdict == "open"
    assert low < answer.probability < high


@pytest.mark.parametrize(
    ("premises", "question", "low", "high"),
    [
        (f"{OVERLAPS} John is a poet.", "John is a pilot.", 0.05, 0.5),
        (
            "Most poets are pilots. Most farmers are pilots. Few poets who are farmers are pilots. Jo is a poet.",
            "Jo is a pilot.",
            0.5,
            0.9,
        ),
        (OVERLAPS.rpartition(" No")[0], "Some poets who are farmers are pilots.", 0.3, 0.999),
    ],
)
def test_rigid_boxes_are_split(premises, question, low, high):
    answer = Theory(premises).ask(question)
    assert low < answer.probability < high
    assert any("union of 2" in note for note in answer.notes)


@pytest.mark.parametrize("dimensions", [1, 3])
@pytest.mark.parametrize("length", [1, 4, 20])
def test_a_chain_that_is_not_nested(length, dimensions):
    premises = [*(f"Every k{at + 1} is a k{at}." for at in range(length)), "Bo is a k0."]
    answer = Theory(premises, prior="uniform", nested=False, dimensions=dimensions).ask("Bo is a k1.")
    assert answer.exact == sympy.Rational(2 * length - 1, 2 * length + 1) ** dimensions
    assert (answer.method, answer.error) == ("exact", 0.0)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_chain_is_sampled_without_bias(seed):
    premises = [*(f"Every k{at + 1} is a k{at}." for at in range(20)), "Bo is a k0."]
    answer = Theory(premises, prior="uniform", nested=False, method="sample", seed=seed).ask("Bo is a k1.")
    assert answer.probability == pytest.approx((39 / 41) ** 2, abs=5 * answer.error)


def test_a_deep_nested_chain_is_exact():
    premises = [*(f"Every k{at + 1} is a k{at}." for at in range(150)), "Bo is a k148."]
    assert Theory(premises, prior="uniform").ask("Bo is a k150.").exact == sympy.Rational(1, 81)


def test_no_closed_form_is_said_plainly():
    answer = Theory.from_file("musicians", method="exact").ask("John reads music.")
    assert (answer.verdict, answer.probability, answer.exact) == ("open", None, None)
    assert any("no closed form" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("question", "reason"), [("There are unicorns.", "exists"), ("Ten poets sing.", "head counts")]
)
def test_no_probability_comes_with_its_reason(question, reason):
    answer = Theory().ask(question)
    assert (answer.verdict, answer.probability) == ("open", None)
    assert reason in answer.notes[-1]


def test_a_rare_event_is_not_shown_as_impossible():
    answer = Theory().ask("Everyone smokes.")
    assert 0 < answer.probability < 0.005
    assert answer.error > 0


def test_precision_that_was_not_reached_is_reported():
    answer = Theory.from_file("musicians", precision=1e-7, timeout=2).ask("John reads music.")
    assert answer.error > 1e-7
    assert any("short of the precision" in note for note in answer.notes)


def test_chains_that_have_not_mixed_are_noticed():
    from reasoner.boxes.estimate import _judge_chains, _Scoreboard

    noise = np.random.default_rng(0).normal(size=(200, 64))
    for draws, mixed in (
        (noise, True),
        (noise + np.arange(64) % 2, False),
        (noise + np.linspace(0, 1, 200)[:, None], False),
    ):
        assert _judge_chains(0, draws, draws[None], 1, _Scoreboard(1, 0.005)).mixed is mixed


def test_a_seed_fixes_the_answer_across_processes():
    code = f"import reasoner; print(reasoner.Theory({OVERLAPS!r}).ask('Most poets are pilots.').probability)"
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


def test_global_random_state_is_left_alone():
    before = np.random.get_state()[1].copy()
    Theory.from_file("musicians").ask("John reads music.")
    assert (np.random.get_state()[1] == before).all()
