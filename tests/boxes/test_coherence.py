"""The laws of probability, on random theories with relations, head counts and stated chances."""

import random
from fractions import Fraction
from itertools import permutations
from math import hypot

import pytest

from reasoner import Theory

NOUNS, NAMES, VERBS = ["poet", "farmer", "pilot", "nurse"], ["John", "Mary", "Sam"], ["admires", "visits"]
RULES = [
    "Every {a} is a {b}.",
    "No {a} is a {b}.",
    "Every {a} is a {b} or a {c}.",
    "Every {a} who is a {b} is a {c}.",
    "Everyone who {verb} a {a} is a {b}.",
    "Every {a} {verb} a {b}.",
    "Every {a} {verb} {x}.",
    "No {a} {verb} a {b}.",
    "If {x} is a {a}, then {y} is a {b}.",
    "If {x} {verb} {y}, then {y} is a {a}.",
]
OBSERVATIONS = [
    "{x} is a {a}.",
    "{x} is not a {a}.",
    "{x} {verb} {y}.",
    "{x} {verb} a {a}.",
    "{x} is a {a} or {y} is a {b}.",
    "Most {a}s are {b}s.",
    "Three of the ten {a}s are {b}s.",
    "At least two {a}s are {b}s.",
    "Exactly one of John, Mary and Sam is a {a}.",
]
EVENTS = ["{x} is a {a}", "{x} is a {a}", "{x} {verb} {y}", "{x} {verb} a {a}"]
CHANCES = [
    "There is a {percent}% chance that {event}.",
    "The probability that {event} is {percent}%.",
    "With probability {percent}%, {event}.",
]
# Each entails the next.
LADDERS = [
    ["{x} is a {a} and a {b}", "{x} is a {a}", "{x} is a {a} or a {b}"],
    ["{x} {verb} {y} and {y} is a {a}", "{x} {verb} a {a}", "{x} {verb} a {a} or a {b}"],
    ["{x} is a {a} and {y} is a {b}", "{y} is a {b}", "{y} is a {b} or {x} {verb} {y}"],
]


def filled(form, draw, **given):
    words = dict(zip("abcxy", draw.sample(NOUNS, 3) + draw.sample(NAMES, 2), strict=True), verb=draw.choice(VERBS))
    return [part.format(**words, **given) for part in form] if isinstance(form, list) else form.format(**words, **given)


def problem(seed, forms, chances):
    """Consistent premises, and the events that they leave open and give a chance to."""
    draw = random.Random(seed)
    while True:
        premises = [filled(draw.choice(forms), draw) for _ in range(draw.randint(2, 7))]
        theory, events = Theory(premises), [filled(draw.choice(EVENTS), draw) for _ in range(chances)]
        if theory.check().consistent and all(theory.verdict(event) == "open" for event in events):
            stated = {event: draw.randint(5, 95) for event in events}
            premises += [draw.choice(CHANCES).format(event=event, percent=stated[event]) for event in stated]
            return draw, premises, stated


def slack(*answers):
    return 5 * hypot(*(answer.error for answer in answers)) + 1e-6


def theory_of(premises, **settings):
    return Theory(premises, assumptions="ignore", precision=0.01, **settings)


@pytest.mark.parametrize("seed", range(14))
def test_a_sentence_and_its_negation_sum_to_one(seed):
    draw, premises, _ = problem(seed, RULES + OBSERVATIONS, seed % 3)
    event = filled(draw.choice(EVENTS), draw)
    answer, denial = Theory(premises).ask(event), Theory(premises, seed=1).ask(f"It is not the case that {event}")
    assert answer.verdict != "open" or 0 < answer.probability < 1
    assert answer.probability + denial.probability == pytest.approx(1, abs=slack(answer, denial))


@pytest.mark.parametrize("seed", range(104, 110))
def test_an_entailed_sentence_is_no_less_probable(seed):
    draw, premises, stated = problem(seed, RULES + OBSERVATIONS, seed % 3)
    sentences = [*filled(draw.choice(LADDERS), draw), *stated, *filled([f"{{x}} is a {noun}" for noun in NOUNS], draw)]
    answers = {sentence: theory_of(premises).ask(sentence) for sentence in sentences}
    entailments = 0
    for stronger, weaker in permutations(answers, 2):
        if answers[stronger].verdict != "contradicted" and Theory([*premises, stronger]).verdict(weaker) == "entailed":
            entailments += 1
            margin = slack(answers[stronger], answers[weaker])
            assert answers[stronger].probability <= answers[weaker].probability + margin, (stronger, weaker)
    assert entailments or answers[sentences[1]].verdict == "contradicted"


@pytest.mark.parametrize("seed", range(200, 220))
def test_a_stated_chance_comes_back_whatever_rules_mention_it(seed):
    _, premises, stated = problem(seed, RULES, 1)
    ((event, percent),) = stated.items()
    answer = Theory(premises).ask(event)
    assert answer.probability == pytest.approx(percent / 100, abs=1e-6)
    assert answer.exact in (None, Fraction(percent, 100))
