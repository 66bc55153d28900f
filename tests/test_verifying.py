import io
import json

import pytest

from reasoner import BadInput, Unreadable, verify, verify_file
from reasoner.cli import main

RULES = "Every poet sings. Jo is a poet."


def verdicts(text, **settings):
    return [conclusion.verdict for conclusion in verify(text, method="exact", **settings).conclusions]


@pytest.mark.parametrize(
    "form",
    [
        "Therefore Jo {}.",
        "Therefore, Jo {}.",
        "So Jo {}.",
        "And so she {}.",
        "Hence Jo {}.",
        "It follows that Jo {}.",
        "We can therefore conclude that Jo {}.",
        "\n∴ Jo {}",
        "\nConclusion: Jo {}.",
        "\n\nTherefore:\n\nJo {}.",
        "\nC: Jo {}.",
        "\nC1: Jo {}.",
        "It must be the case that Jo {}.",
        "Since Al is a baker, it follows that Jo {}.",
        "Jo therefore {}.",
        "Jo, therefore, {}.",
        "Al is a baker, so Jo {}.",
        "Al is a baker; hence Jo {}.",
        "Jo is a baker and therefore {}.",
    ],
)
def test_the_marks_of_a_conclusion(form):
    assert verdicts(f"{RULES} {form.format('sings')}") == ["entailed"]
    assert verdicts(f"{RULES} {form.format('hums')}") == ["open"]


@pytest.mark.parametrize(
    "text", [RULES, "Sophie sings.", "Jo sings so that Al dances.", "So long as Jo sings, Al hums."]
)
def test_an_argument_needs_a_conclusion(text):
    with pytest.raises(BadInput, match="has no conclusion"):
        verify(text)


def test_only_what_stands_before_it_counts():
    assert verdicts("Jo is a poet. So Jo sings. Every poet sings. So Jo sings.") == ["open", "entailed"]


def test_a_failed_step_has_a_counterexample_a_probability_and_what_would_save_it():
    (step,) = verify(["Rex is a bulldog.", "Every dog barks.", "So Rex barks."]).failed
    assert (step.line, step.text, step.follows) == (3, "Rex barks.", False)
    assert "does not bark" in step.counterexample[0].facts
    assert 0.5 < step.probability < 1
    assert [assumption.text for assumption in step.assumptions] == ["Every bulldog is a dog."]
    assert verify("Rex is a bulldog. Every dog barks. So Rex barks.", assumptions="accept").valid


def test_a_contradicted_step_has_the_proof_of_its_opposite():
    (step,) = verify(f"{RULES} So Jo does not sing.").failed
    assert (step.verdict, step.probability, step.steps[-1].text) == ("contradicted", 0, "Jo sings.")
    assert "sings" in step.counterexample[0].facts


def test_a_failed_step_proves_nothing_later_and_is_named():
    lines = ["Jo sings.", "Every poet hums.", "So Al dances.", "So Jo is a poet.", "So Jo hums.", "So Jo sings."]
    found = verify(lines, method="exact")
    assert [step.follows for step in found.conclusions] == [False, False, False, True]
    assert [[other.line for other in step.rests_on] for step in found.conclusions] == [[], [], [4], []]
    assert "it would follow from line 4, which is not proved" in str(found)


def test_a_step_that_follows_is_cited_by_later_ones():
    found = verify(["Every poet sings.", "Jo is a poet.", "So Jo sings.", "So someone sings."])
    assert [premise.line for premise in found.conclusions[1].premises] == [3]


def test_what_a_step_presupposes_does_not_become_a_premise():
    rule = "If something is a unicorn then it flies. So every unicorn flies."
    assert verdicts(f"{rule} So there is a unicorn.") == ["entailed", "open"]
    assert verdicts("There are no unicorns. So no unicorn flies. Jo sings. So Jo sings.") == ["entailed"] * 2


def test_nothing_follows_from_a_conflict():
    (step,) = verify(f"{RULES} Jo does not sing. So Al hums.").failed
    assert (step.verdict, len(step.premises)) == ("inconsistent", 3)


def test_what_cannot_be_read_is_no_fault_of_the_argument():
    assert verify(f"{RULES} So the of and.").valid is None
    with pytest.raises(Unreadable):
        verify("Jo is a poet. Poet the of and. So Jo sings.")
    assert verdicts("Jo is a poet. Poet the of and. So Jo sings. So Jo is a poet.", unread="skip") == [
        "undecided",
        "entailed",
    ]


def test_a_file_keeps_its_lines_directives_and_includes(tmp_path):
    (tmp_path / "rules.txt").write_text("Birds fly.\n")
    (tmp_path / "a.txt").write_text("include rules.txt\nthreshold generic = 1\n\nTweety is a bird.\nSo Tweety flies.\n")
    (step,) = verify_file(tmp_path / "a.txt").conclusions
    assert (step.line, step.follows) == (5, True)
    assert {premise.place for premise in step.premises} == {"line 4", "line 1 of rules.txt"}


@pytest.mark.parametrize(
    ("rest", "status"),
    [("So Jo sings.", 0), ("So Jo hums.", 1), ("So the of and. So Jo hums.", 1), ("So the of and.", 2), ("", 2)],
)
def test_exit_status(rest, status, tmp_path):
    (path := tmp_path / "argument.txt").write_text(f"{RULES} {rest}")
    assert main(["verify", str(path), "--method", "exact"]) == status


def test_json_from_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(f"{RULES} So Jo sings.".encode()))))
    assert main(["verify", "-", "--json", "--explain"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["valid"] and found["conclusions"][0]["steps"][-1]["text"] == "Jo sings."


def test_an_argument_in_logic():
    argument = "∀x (p(x) → q(x))\np(a)\n∴ q(a)\ntherefore ∀x q(x)"
    assert verdicts(argument, language="logic") == ["entailed", "open"]
