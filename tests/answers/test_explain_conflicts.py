import json

import pytest

from reasoner import BadInput, Theory
from reasoner.cli import main

VAULT = "Contractors may not open the vault.\nEvery keyholder may open the vault.\n"


def test_a_conflict_of_shares_shows_its_sum():
    lines = ["72% of poets commute.", "65% of poets exercise.", "At most 30% of poets commute and exercise."]
    steps = Theory(lines).check().explain().steps
    assert any(step.reason.endswith("72% + 65% − 100% = 37%") for step in steps)
    assert steps[-1].text == "That is a contradiction."


def test_a_clash_begins_with_its_case():
    first, *_, last = Theory(VAULT).check().explain().steps
    assert first.text.startswith("Suppose X is") and "contractor" in first.text and "keyholder" in first.text
    assert last.text == "That is a contradiction."


def test_a_clash_names_its_assumption():
    report = Theory(["Rex is a bulldog.", "Every dog barks.", "Rex does not bark."]).check()
    steps = report.explain(report.clashes[0]).steps
    assert ("Every bulldog is a dog.", "assumed (WordNet)") in [(step.text, step.reason) for step in steps]


def test_two_rules_on_one_act():
    rules = ["Seniors are exempt from the examination.", "Applicants must sit the examination."]
    steps = Theory(rules).check().explain().steps
    assert "assumed (same act)" in [step.reason for step in steps]
    assert {premise.line for step in steps for premise in step.premises} == {1, 2}


def test_only_the_reports_own_findings_are_explained():
    with pytest.raises(BadInput, match="no conflict or clash"):
        Theory("Jo sings.").check().explain()
    for finding in (Theory("Jo sings.").premises, [], 1):
        with pytest.raises(BadInput, match="one of this report's"):
            Theory(VAULT).check().explain(finding)


def test_the_command(tmp_path, capsys):
    (path := tmp_path / "rules.txt").write_text(VAULT)
    main(["check", str(path)])
    assert "in steps" not in capsys.readouterr().out
    main(["check", str(path), "--explain"])
    assert "note: clash 1 in steps:\n  1. Suppose X" in capsys.readouterr().out
    main(["check", str(path), "--explain", "--json"])
    assert len(json.loads(capsys.readouterr().out)["explanations"]["clash 1"]["steps"]) == 4
    assert main(["check", str(path), "--explain", "--format", "sarif"]) == 2
