"""What results say of the sentences that were left out."""

import pickle
import re

import pytest

import reasoner
from reasoner import Theory

RULES = ["Every intern is a student.", "Every student reads.", "Ola is an intern.", "Every boat floats."]


def named(result):
    return [int(found[1]) for note in result.notes if (found := re.match(r"not read: line (\d+)", note))]


def test_an_answer_names_what_could_bear_on_it_nearest_first():
    unread = ["Every every boat sinks.", "Every every student pays.", "Every every friend of Ola reads."]
    theory = Theory([*RULES, *unread], unread="skip")
    assert [passage.line for passage in theory.unread] == [5, 6, 7]
    proved, other = theory.ask_many(["Ola reads.", "Every boat floats."])
    assert (proved.verdict, named(proved), named(proved.explain()), named(other)) == ("entailed", [7, 6], [7, 6], [5])
    assert named(theory.who("reads")) == [7, 6]
    assert named(theory.consequences()) == [5, 6, 7]


@pytest.mark.parametrize("unread", ["However, this this spares guests.", "Every every guest may ignore rule 2."])
def test_an_exception_bears_on_its_rule_without_a_shared_word(unread):
    theory = Theory(["Ola is a student.", "Every student reads.", unread, "Every boat floats."], unread="skip")
    assert named(theory.ask("Ola reads.")) == [3]


def test_many_are_counted():
    answer = Theory([*RULES, *["Every every student pays."] * 8], unread="skip").ask("Ola reads.")
    assert named(answer) == [5, 6, 7, 8, 9]
    assert answer.notes[-1].endswith("(and 3 more)")


@pytest.mark.parametrize(
    ("last", "consistent", "tally"),
    [("Bo hums.", None, ""), ("No one sings.", False, "1 conflict; ")],
)
def test_a_report_lists_them_in_text_and_in_jupyter(last, consistent, tally):
    report = Theory(["Jo sings.", "Every every & all.", last], unread="skip").check()
    assert (report.consistent, report.coverage, report.unread[0].line) == (consistent, (2, 3), 2)
    assert str(report).endswith(f"\n{tally}2 of 3 sentences read; 1 not read, listed above")
    assert str(pickle.loads(pickle.dumps(report))) == str(report)
    for shown, text in ((str(report), "every & all"), (report._repr_html_(), "every &amp; all")):
        assert text in shown
        assert "is there twice" in shown
        assert ("consistent" in shown) == (consistent is False)


def test_a_batch_lists_them_whatever_the_verdict():
    problems = [
        {"premises": ["Every every.", "Jo sings.", last], "hypothesis": "Jo sings."}
        for last in ("Bo hums.", "No one sings.")
    ]
    results = list(reasoner.batch(problems, unread="skip"))
    assert [result["verdict"] for result in results] == ["entailed", "inconsistent"]
    assert [[passage["line"] for passage in result["unread"]] for result in results] == [[1], [1]]
