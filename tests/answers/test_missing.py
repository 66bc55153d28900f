import pytest

from reasoner import Theory, Unreadable

RULES = (
    "An applicant qualifies if the applicant is a resident and is at least 18 years old. "
    "Anyone who lives in Leeds is a resident. No applicant who is bankrupt qualifies. "
    "Marta is an applicant. Bo is an applicant. Bo is a resident. Cy is an applicant. Cy is bankrupt. "
)


def missing(question, premises=RULES):
    return [(found.verdict, found.facts) for found in Theory(premises, method="exact").ask(question).explain().missing]


def test_the_smallest_sets_each_way():
    assert missing("Marta qualifies.") == [
        ("entailed", ("Marta is a resident.", "Marta is at least 18 years old.")),
        ("entailed", ("Marta lives in Leeds.", "Marta is at least 18 years old.")),
        ("contradicted", ("Marta is bankrupt.",)),
    ]


def test_what_is_known_is_not_asked_for_again():
    assert missing("Bo qualifies.")[0] == ("entailed", ("Bo is at least 18 years old.",))
    assert missing("Cy qualifies.") == missing("Marta sings.") == []


@pytest.mark.parametrize(
    ("premises", "question"),
    [
        (RULES, "Marta qualifies."),
        ("A monk may take a vow only if he is a senior monk. Bo is a monk. ", "Bo may take a vow."),
        ("Guests must pay unless they are monks. Bo is a guest. ", "Bo must pay."),
    ],
)
def test_the_facts_read_back_and_settle_it_and_each_is_needed(premises, question):
    found = missing(question, premises)
    assert found
    for verdict, facts in found:
        assert Theory(premises + " ".join(facts)).verdict(question) == verdict
        for left_out in facts:
            assert Theory(premises + " ".join(set(facts) - {left_out})).verdict(question) == "open"


def test_asking_what_is_needed():
    theory = Theory(RULES + "Residents may vote.", method="exact")
    answer = theory.ask("What does Bo need to qualify?")
    assert str(answer).splitlines()[:3] == [
        "What does Bo need to qualify?",
        "open; any one of these would settle it:",
        "  entailed if: Bo is at least 18 years old.",
    ]
    assert answer.to_json()["missing"][0] == {"facts": ("Bo is at least 18 years old.",), "verdict": "entailed"}
    assert theory.ask("What must Marta do to vote?").missing[0].facts == ("Marta is a resident.",)
    assert "rule it out" in str(theory.ask("What does Cy need to qualify?"))


@pytest.mark.parametrize("question", ["Why does Bo qualify?", "What does Bo need?", "When must Bo pay?", "What is Bo?"])
def test_other_kinds_of_question_are_refused(question):
    with pytest.raises(Unreadable, match="not supported"):
        Theory(RULES).ask(question)
