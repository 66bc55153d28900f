import pytest

WHOLE = [
    "Beethoven wrote Symphony No. 9 in Vienna.",
    "Symphony No. 9 is long.",
    "Jo lives in St. Louis.",
    "Jo met Dr. No and Ms. May.",
    "Jo knows the U.S. Army is large.",
    "The U.S. Army employs Jo.",
    "Jo joined the U.S. Postal Service in 1990.",
    "J. K. Rowling is a writer.",
    "Jo thinks J. K. Rowling is a writer.",
    "Jo met John F. Kennedy in 1960.",
    "Jo works for Yahoo! Inc.",
    "Yahoo! Inc. is a company.",
    "Yahoo! is a company.",
    "Jo keeps pets, e.g. Rex and Tom.",
    "Jo keeps pets (e.g. cats).",
    "Martin Luther King Jr. was a pastor.",
    "Jo saw Robert Downey Jr. in Paris.",
    "Jo visited Martin Luther King Jr. Park.",
    "Jo watched Spain vs. Italy.",
    "Spain vs. Italy is a match.",
]


@pytest.mark.parametrize("sentence", WHOLE)
def test_an_abbreviation_ends_no_sentence(sentences, sentence):
    assert sentences([sentence]) == sentences(sentence) == sentences(f"- {sentence}") == [sentence]
    assert sentences(f"Bo hums.\n{sentence}\nEvery poet sings.") == ["Bo hums.", sentence, "Every poet sings."]
    assert sentences(f"Bo hums. {sentence} Every poet sings.") == ["Bo hums.", sentence, "Every poet sings."]


@pytest.mark.parametrize(
    "pair",
    [
        ("Jo works in the U.S.", "Bo is a poet."),
        ("Jo lives on Baker St.", "Every poet sings."),
        ("Of of at 8 p.m.", "However, of of."),
        ("Jo sings!", "Bo hums."),
    ],
)
def test_but_it_can_stand_at_the_end_of_one(sentences, pair):
    assert sentences(" ".join(pair)) == list(pair)


def test_a_line_can_wrap_after_a_title(sentences):
    assert sentences("Jo knows Dr.\nVoss.") == ["Jo knows Dr. Voss."]


@pytest.mark.parametrize("before", ["", "## Ages\n", "1. "])
def test_a_wrapped_number_is_no_clause_number_in_markdown_either(sentences, before):
    assert sentences(f"{before}Jo is over\n50. Bo sings.") == ["Jo is over 50.", "Bo sings."]
    assert sentences(f"{before}Jo is over\n50.\nBo sings.") == ["Jo is over 50.", "Bo sings."]
