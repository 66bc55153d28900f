"""Lead-ins, tables and labels, as rules are laid out."""

import pytest

from reasoner import Theory


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Cooks must:\n- wash:\n  - the oven; and\n  - the sink;\n- sing.",
            ["Cooks must wash the oven.", "Cooks must wash the sink.", "Cooks must sing."],
        ),
        (
            "Cooks shall wear—\n\n(a) a hat; and\n(b) an apron.",
            ["Cooks shall wear a hat.", "Cooks shall wear an apron."],
        ),
        (
            "No cook shall, in the yard:\n- swim; or\n- fish.",
            ["No cook shall swim in the yard.", "No cook shall fish in the yard."],
        ),
        (
            "Cooks must not put any of the following in a pie:\n- nuts\n- eggs",
            ["Cooks must not put nuts in a pie.", "Cooks must not put eggs in a pie."],
        ),
        (
            "A cook qualifies if all of the following apply:\n- the cook sings\n- the cook hums",
            ["A cook qualifies if the cook sings, and the cook hums."],
        ),
        ("| Name | Job |\n|---|---|\n| Bo | cook |", ["The job of Bo is cook."]),
        ("| Record | Rule |\n|---|---|\n| Ledgers | Must be kept for 2 years |", ["Ledgers must be kept for 2 years."]),
        ("| Meal | Maximum |\n|---|---|\n| Lunch | $25 |", ["The lunch must be at most $25."]),
        ("| Role | May sign |\n|---|---|\n| Cooks | No |", ["Cooks may not sign."]),
        ("| Stage | Rule |\n|---|---|\n| Cooking | Pies must be hot |", ["Pies must be hot"]),
        ("**Reg. 2.** Cooks must sing.", ["Cooks must sing."]),
        ("**Be fair.** Cooks must share.", ["Cooks must share."]),
        ("**Bo sings.** Cooks must share.", ["Bo sings.", "Cooks must share."]),
        ("Version 3.2.\n\nWelcome to the abbey!\n\nInclude receipts.", ["Include receipts."]),
    ],
)
def test_each_rule_becomes_a_sentence(text, expected):
    theory = Theory(text)
    assert ([premise.text for premise in theory.premises], theory.unread) == (expected, ())


@pytest.mark.parametrize("label", ["REQ-12: ", "**REQ-12** ", "**REQ-12**\u00a0", "[REQ-12] "])
def test_a_label_is_kept(label):
    (premise,) = Theory(f"{label}The cook must sing.").premises
    assert (premise.label, premise.text) == ("REQ-12", "The cook must sing.")


def test_an_exception_goes_with_the_clause_that_it_cites():
    theory = Theory(
        "1. Cooks must sing.\n2. Cooks must hum.\n3. Rule 1 does not apply to cooks who are monks.\n\n"
        "Bo is a cook. Bo is a monk."
    )
    assert [theory.verdict(f"Bo must {verb}.") for verb in ("sing", "hum")] == ["open", "entailed"]
