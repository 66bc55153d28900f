import pytest

from reasoner import Theory
from reasoner.english import frames

FORMS = [
    "Every {a} is a {b}.",
    "No {a} is a {b}.",
    "Some {a}s are not {b}s.",
    "Most {a}s are {b}s.",
    "40% of {a}s are {b}s.",
    "{name} is a {b}.",
    "{name} is not a {b}.",
]
WORDS = [
    ("poet", "singer", "Ann"),
    ("sea-lion", "zorb", "Bo"),
    ("laptop", "device", "Cy"),
    ("thing", "non-poet", "Di"),
    ("cook", "person", "Eve"),
    ("judge", "person", "Flo"),
    ("person", "unit", "Gil"),
    ("person", "mile", "Hal"),
]
SENTENCES = [form.format(a=a, b=b, name=name) for a, b, name in WORDS for form in FORMS]


def meanings(sentences):
    theory = Theory(sentences)
    premises = [(one.formula, one.presuppositions, one.assumptions, one.rounded) for one in theory.premises]
    return premises, [one.formula for one in theory._reading.background], theory._reading.meanings


@pytest.mark.parametrize(
    "last", ["Everyone sings.", "Some cooks are poets. Some pilots are bakers. They dance.", "Cy is Eve."]
)
def test_a_sentence_in_a_frame_means_what_it_would_if_parsed(last, monkeypatch):
    sentences = " ".join([*SENTENCES, last])
    *shared, kinds = meanings(sentences)
    assert sum(isinstance(one, frames.Instance) for one in kinds) >= 2 * len(FORMS)
    monkeypatch.setattr(frames, "is_categorical", lambda _: False)
    assert shared == list(meanings(sentences)[:2])


def test_later_sentences_and_questions_look_back_into_a_frame():
    theory = Theory("Ann is a poet. Bo is a cook. Every cook is a worker. Every poet is a writer. He sings.")
    assert theory.verdict("Bo sings.") == "entailed"
    assert Theory("Ann is a poet. Bo is a cook. So is Cy.").verdict("Cy is a cook.") == "entailed"
