"""`check` on documents that it cannot read in full: its text, JSON, SARIF and exit statuses."""

import json
import re
import shlex
from pathlib import Path

import pytest

from reasoner.answers import check as checks
from reasoner.answers.clashes import Clash
from reasoner.cli import main
from reasoner.errors import Undecided

CLASH = "Tellers may open the vault.\nContractors may not open the vault.\n"
CONFLICT = "Jo sings.\nNo one sings.\n"
UNREAD = "Every every.\n"
UNANALYSED = "Ann pretended to finish the report.\nAnn finished the report.\n"


def test_a_clash_is_shown_with_its_labels_grounds_and_case(check, policy, monkeypatch):
    def one_clash(cases, _):
        return [Clash(tuple(cases.premises[:3]), (), ("Someone is a trainee.", "Jo sings."), (cases.premises[2],))]

    monkeypatch.setattr(checks, "clashes", one_clash)
    status, out, err = check({"a.md": policy})
    assert (status, err) == (2, "")
    assert out.splitlines() == [
        "no conflict in what was read and analysed",
        "a.md:3: warning: clash 1: REQ-1: Tellers may open the vault.",
        "a.md:5: warning: clash 1: REQ-2: Contractors may not open the vault.",
        "a.md:7: note: through: REQ-3: Every trainee is a contractor.",
        "a.md: note: it arises when: Someone is a trainee. Jo sings.",
        "a.md:9: error: not read: REQ-4: Every every guard sings.",
        'a.md:9: note: "every" is there twice. This would be read: "Every guard sings."',
        "1 clash; 3 of 4 sentences read; 1 not read, listed above",
    ]


def test_other_rules_with_the_same_cause_are_listed_under_one_clash(check):
    out = check({"a.md": f"{CLASH}Managers may open the vault."})[1]
    assert "a.md:3: note: likewise: Managers may open the vault." in out
    assert out.endswith("\n1 clash; 3 of 3 sentences read\n")


@pytest.mark.parametrize(
    ("text", "consistent", "status", "if_strict"),
    [
        ("Jo sings.", True, 0, 0),
        (CLASH, True, 0, 1),
        (CLASH + UNREAD, None, 2, 1),
        (UNREAD, None, 2, 2),
        (CONFLICT + UNREAD, False, 1, 1),
        (UNANALYSED, None, 3, 3),
        (UNANALYSED + UNREAD, None, 2, 2),
    ],
)
def test_statuses_are_the_same_in_each_form(check, text, consistent, status, if_strict):
    for form in ([], ["--json"], ["--format", "sarif"], ["--html", "a.html"], ["--unread", "error"]):
        assert check({"a.md": text}, *form)[0] == status
    assert check({"a.md": text}, "--strict")[0] == if_strict
    assert json.loads(check({"a.md": text}, "--json")[1])["consistent"] is consistent
    assert ("consistent" in check({"a.md": text})[1]) == (consistent is not None)


def test_json_says_what_is_not_read_beside_a_conflict(check):
    report = json.loads(check({"a.md": f"{CONFLICT}R-9: {UNREAD}"}, "--json")[1])
    (unread,) = report["unread"]
    assert (unread["line"], unread["label"], unread["text"]) == (3, "R-9", "Every every.")
    assert "there twice" in unread["reason"]
    assert (report["coverage"], len(report["conflict"])) == ({"read": 2, "total": 3}, 2)


def test_a_phrase_that_is_not_analysed_has_a_place(check):
    assert re.search(r'^a\.md:1: warning: ".*finish the report" is not analysed', check({"a.md": UNANALYSED})[1], re.M)


def test_a_search_that_is_cut_short_is_no_pass(check, monkeypatch):
    two = f"{CLASH}Guests may use the pool.\nChildren may not use the pool."
    assert check({"a.md": two}, "--limit", "1")[1].endswith("\nat least 1 clash; 4 of 4 sentences read\n")

    def out_of_time(*_):
        raise Undecided

    monkeypatch.setattr(checks, "clashes", out_of_time)
    status, out, _ = check({"a.md": two}, "--strict")
    assert status == 3
    assert "time ran out in the search for clashes" in out


def test_only_a_heading_that_might_be_a_rule_gets_a_note(check):
    out = check({"a.md": "# Rules\n\n## Guests must not smoke\n\nGeneral matters\n\nJo sings."})[1]
    assert re.findall(r"line (\d) is taken as a heading", out) == ["3", "5"]


def sarif_run(check, texts, *arguments):
    log = json.loads(check(texts, "--format", "sarif", *arguments)[1])
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        links = re.findall(r"(?<!\\)\]\((\d+)\)", result["message"]["text"])
        assert links == [str(related["id"]) for related in result["relatedLocations"]]
    return run


def places(result):
    found = (location["physicalLocation"] for location in (*result["locations"], *result["relatedLocations"]))
    return [(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in found]


def test_sarif_has_one_run_with_related_locations(check, policy):
    Path("base.txt").write_text("\nNo one sings.")
    run = sarif_run(check, {"my policy.md": policy, "b.txt": "include base.txt\nJo sings."})
    found = {result["ruleId"]: (result["level"], places(result)) for result in run["results"]}
    assert found["clash"][0] == "warning"
    assert found["clash"][1][:2] == [("my%20policy.md", 3), ("my%20policy.md", 5)]
    assert found["not-read"] == ("error", [("my%20policy.md", 9)])
    assert found["conflict"] == ("error", [("base.txt", 2), ("b.txt", 2)])
    assert run["invocations"][0]["executionSuccessful"]


def test_sarif_tells_of_a_file_that_could_not_be_checked(check, tmp_path):
    run = sarif_run(check, {str(tmp_path / "a.md"): CONFLICT})
    assert places(run["results"][0])[0] == ("a.md", 1)
    (invocation,) = sarif_run(check, {}, "missing.md")["invocations"]
    (notification,) = invocation["toolExecutionNotifications"]
    assert (invocation["executionSuccessful"], notification["level"]) == (False, "error")
    assert "no file missing.md" in notification["message"]["text"]


def test_text_makes_no_link_or_placeholder_in_sarif(check):
    (result,) = sarif_run(check, {"a.md": r"Every every \[x\](1) {0}."})["results"]
    assert r"Every every \[x\](1) {{0}}." in result["message"]["text"]


def test_json_and_sarif_exclude_each_other(check):
    status, out, err = check({"a.md": CLASH}, "--json", "--format", "sarif")
    assert (status, out) == (2, "")
    assert "choose one" in err


def test_the_manuals_policy_goes_from_failing_to_clean_in_its_ci_example(check, capsys):
    """The other tests of the manual compare what is printed; this one the statuses that it gives."""
    manual = (Path(__file__).parents[2] / "docs" / "policies.md").read_text(encoding="utf-8")
    first, last = re.findall(r"^\$ cat workshop\.md\n(.*?)^(?:\$ |```)", manual, re.MULTILINE | re.DOTALL)
    command, output = re.search(r"run: reasoner (check .*) > (\S+)", manual).groups()
    assert f"sarif_file: {output}" in manual
    assert check({"workshop.md": first})[0] == 2
    for text, status in ((first, 1), (last, 0)):
        Path("workshop.md").write_text(text, encoding="utf-8")
        assert main(shlex.split(command)) == status
        assert bool(json.loads(capsys.readouterr().out)["runs"][0]["results"]) == bool(status)
    assert "junior member" in Path("report.html").read_text(encoding="utf-8")
