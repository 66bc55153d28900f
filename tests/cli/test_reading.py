"""The commands `read` and `export`."""

import json

import pytest

from reasoner.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def on(command, text, *arguments):
        (path := tmp_path / "input").write_text(text, encoding="utf-8")
        return main([command, str(path), *arguments]), *capsys.readouterr()

    return on


def test_read_goes_on_and_counts(run):
    text = "Ann sings.\nBo is is a poet.\nCy sings.\n"
    status, out, _ = run("read", text)
    assert (status, out.splitlines()[-1]) == (2, "2 of 3 sentences read")
    assert (
        'unread: line 2 has a sentence: "Bo is is a poet."\n  "is" is there twice\n    Bo is is a poet.\n          ^'
        in out
    )
    assert "line 3: Cy sings." in out
    status, out, _ = run("read", text, "--json")
    assert (status, json.loads(out)["coverage"]) == (2, {"read": 2, "total": 3})
    assert run("read", "Ann sings.")[:2] == (0, "line 1: Ann sings.\n  Ann sings.\n1 of 1 sentence read\n")


def test_read_in_logic(run):
    text = "Every poet sings."
    assert "  ∀x (poet(x) → sings(x))\n  presupposes: ∃x poet(x)\n" in run("read", text, "--logic")[1]
    assert r"  \forall x\, (\mathrm{poet}(x) \rightarrow " in run("read", text, "--logic", "latex")[1]
    (reading,) = json.loads(run("read", text, "--logic", "--json")[1])["readings"]
    assert (reading["logic"]["formula"], reading["logic"]["presuppositions"]) == (
        "∀x (poet(x) → sings(x))",
        ["∃x poet(x)"],
    )


def test_each_reading_has_its_formula(run):
    out = run("read", "Ann is a poet. Bo is a cook. There are no other cooks. Ann met Sue. She sings.", "--logic")[1]
    assert "no formula of its own" in out
    assert "  sings(Ann)\n  or: sings(Sue)\n" in out


def test_the_language_flag(run):
    assert run("ask", "A -> B\nA", "B", "--language", "logic")[:2] == (0, "B\nentailed\n")


def test_export_formats(run):
    assert (
        "fof(conjecture_2, conjecture, sings(bo))." in run("export", "Ann sings.", "Bo sings.", "--format", "tptp")[1]
    )
    status, out, err = run("export", "Most poets sing.", "--format", "tptp")
    assert (status, out) == (2, "")
    assert "TPTP cannot say a share, as in line 1: Most poets sing." in err
