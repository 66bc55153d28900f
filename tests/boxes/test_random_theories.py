"""What must hold of any theory, with covers and degrees."""

import random
from math import hypot

import pytest

from reasoner import Theory

NOUNS, NAMES = ["poet", "farmer", "pilot", "nurse"], ["John", "Mary", "Sam"]
# Each premise, with another way to say it.
PREMISES = [
    ("Every {a} is a {b}.", "Only {b}s are {a}s. There are {a}s."),
    ("Every {a} is a {b} or a {c}.", "If something is a {a} and is not a {b}, it is a {c}. There are {a}s."),
    ("Everyone is a {a} or a {b}.", "If someone is not a {b} then they are a {a}."),
    ("Every {a} is a {b} and a {c}.", "All {a}s are {c}s. 100 percent of {a}s are {b}s."),
    ("No {a} is a {b}.", "Every {a} is not a {b}."),
    ("Some {a}s are {b}s.", "There is a {b} who is a {a}."),
    ("Some {a}s are not {b}s.", "Not every {a} is a {b}."),
    ("Most {a}s are {b}s.", "More than half of {a}s are {b}s."),
    ("Few {a}s are {b}s.", "At least 80% of {a}s are not {b}s."),
    ("30% of {a}s are {b}s.", "70 percent of {a}s are not {b}s."),
    ("Most {a}s are tall.", "Less than 50% of {a}s are not tall."),
    ("Every {a} is tall.", "No {a} is not tall."),
    ("{x} is taller than {y}.", "{y} is shorter than {x}."),
    ("{x} is as tall as {y}.", "{y} is not taller than {x}."),
    ("{x} is taller than most {a}s.", "{x} is taller than more than half of {a}s."),
    ("{x} is a {a}.", "It is not the case that {x} is not a {a}."),
    ("{x} is not a {a}.", "It is not the case that {x} is a {a}."),
    ("{x} is a {a} or {y} is a {b}.", "If {x} is not a {a}, then {y} is a {b}."),
]
QUESTIONS = ["{x} is a {a}", "{x} is tall", "{x} is taller than {y}", "most {a}s are {b}s", "some {a}s are {b}s"]


def words(draw):
    return dict(zip("abcxy", draw.sample(NOUNS, 3) + draw.sample(NAMES, 2), strict=True))


def problem(seed):
    draw = random.Random(seed)
    while True:
        filled = [(draw.choice(PREMISES), words(draw)) for _ in range(draw.randint(2, 5))]
        plain, reworded = ([forms[which].format(**chosen) for forms, chosen in filled] for which in (0, 1))
        if Theory(plain).check().consistent:
            return draw, plain, reworded, draw.choice(QUESTIONS).format(**words(draw))


def agree(first, second, probability=None):
    other = second.probability if probability is None else probability
    return abs(first.probability - other) <= 5 * hypot(first.error, second.error) + 1e-12


@pytest.mark.parametrize("seed", range(60))
def test_probability_is_coherent(seed):
    draw, premises, reworded, question = problem(seed)
    answer = Theory(premises).ask(question)
    assert answer.probability is not None
    assert answer.verdict != "open" or 0 < answer.probability < 1
    denial = Theory(premises, seed=1).ask(f"It is not the case that {question}")
    assert agree(answer, denial, 1 - denial.probability)
    shuffled = draw.sample(premises, len(premises)) + premises[:2]
    assert agree(answer, Theory(shuffled, seed=2).ask(question))
    assert agree(answer, Theory(reworded, seed=3).ask(question))


@pytest.mark.parametrize("seed", range(100, 120))
def test_a_share_lies_within_its_bounds(seed):
    draw, premises, _, _ = problem(seed)
    subject, other = draw.sample(NOUNS, 2)
    share = Theory([*premises, f"There are {subject}s."]).share(f"{subject}s", f"are {other}s")
    assert float(share.low) <= share.interval[0] <= share.interval[1] <= float(share.high)
    assert float(share.low) <= share.mean <= float(share.high)


@pytest.mark.parametrize("settings", [{}, {"prior": "uniform"}, {"prior": "uniform", "nested": False}])
def test_closed_forms_agree_with_sampling(settings):
    compared = 0
    for seed in range(25):
        draw = random.Random(seed)
        premises = [f"Every k{at} is a k{draw.randrange(at)}." for at in range(1, 5)]
        first, second, asked = draw.sample(range(5), 3)
        premises += [f"Bo is a k{first}.", f"Bo is {draw.choice(['a', 'not a'])} k{second}."][: draw.randint(1, 2)]
        if Theory(premises).check().consistent:
            exact = Theory(premises, method="exact", **settings).ask(f"Bo is a k{asked}.")
            if exact.method == "exact" and exact.probability is not None:
                assert agree(exact, Theory(premises, method="sample", **settings).ask(f"Bo is a k{asked}."))
                compared += 1
    assert compared >= 8
