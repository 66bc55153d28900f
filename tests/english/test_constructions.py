import random
import re
from pathlib import Path

import pytest

from reasoner import Theory, Unreadable

LINES = Path(__file__).with_name("constructions.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("expected", "premises", "hypothesis"), CASES)
def test_verdict(expected, premises, hypothesis):
    assert Theory(premises).verdict(hypothesis) == expected


@pytest.mark.parametrize("premises", sorted({premises for _, premises, _ in CASES}))
def test_each_sentence_entails_itself_and_is_shown_in_english(premises):
    theory = Theory(premises)
    for reading in theory.readings:
        assert theory.verdict(reading.premise.text) == "entailed"
        for meaning in (reading.meaning, *reading.alternatives):
            assert not re.search(r"reading \d|Referent|Predicate|[…_]|\[past\]|\bbes\b", meaning)


UNRELATED = [
    "Every quokka hops.",
    "Most glaciers are melting.",
    "Saturn has a ring.",
    "If a kettle whistles, it is boiling.",
    "Vesuvius erupted violently.",
    "No comet is a pulsar.",
]


@pytest.mark.parametrize("seed", range(3))
def test_an_unrelated_sentence_changes_no_verdict(seed):
    draw = random.Random(seed)
    for expected, premises, hypothesis in CASES:
        before, after = draw.sample(UNRELATED, 2)
        assert Theory(f"{before} {premises} {after}").verdict(hypothesis) == expected, (before, premises, after)


REWORDINGS = [
    ("{a} {verbed} a {noun}.", "A {noun} was {verbed} by {a}."),
    ("Every {role} {verbs} {a}.", "{a} is {verbed} by every {role}."),
    ("{a} handed {b} a {noun}.", "{a} handed a {noun} to {b}."),
    ("{a} has a {noun}.", "There is a {noun} that {a} has."),
    ("{b} is {a}'s {role}.", "{b} is the {role} of {a}."),
    ("A {role} is {verbing} {a}.", "There is a {role} {verbing} {a}."),
    ("{a} is left-handed.", "{a} is left handed."),
    ("Every {role} {verbs} {a}.", "All {role}s {verb} {a}."),
    ("{a} is an American.", "{a} is American."),
]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("one", "other"), REWORDINGS)
def test_rewordings_entail_each_other(one, other, seed):
    draw = random.Random(seed)
    verb = draw.choice(["visit", "kick", "clean", "follow", "inspect", "lift", "greet"])
    words = dict(zip("ab", draw.sample(["Ann", "Bo", "Priya", "Kofi", "Zed", "Ines"], 2), strict=True))
    words |= {"verb": verb, "verbs": f"{verb}s", "verbed": f"{verb}ed", "verbing": f"{verb}ing"}
    words |= {"noun": draw.choice(["lamp", "boat", "parcel"]), "role": draw.choice(["doctor", "tutor", "porter"])}
    for premise, hypothesis in ((one, other), (other, one)):
        assert Theory(premise.format(**words)).verdict(hypothesis.format(**words)) == "entailed", words


def test_read_shows_the_other_live_readings():
    (reading,) = Theory("John met Bill and he smiled.").readings
    assert (reading.meaning, reading.alternatives) == (
        "John met Bill and smiled.",
        ("John met Bill, and Bill smiled.",),
    )
    assert "or: John met Bill, and Bill smiled." in str(reading)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Jo is is -18.", "Jo is -18."),
        ("The the lamp costs US$205.", "The lamp costs US$205."),
        ("Every poet sing.", "Every poet sings."),
    ],
)
def test_a_suggested_rewording_changes_only_the_slip(typed, offered):
    with pytest.raises(Unreadable) as raised:
        Theory([typed])
    assert raised.value.misreadings[0].advice == f'This would be read: "{offered}"'
