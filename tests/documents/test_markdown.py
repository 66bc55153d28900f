import pytest

from reasoner import BadInput, Theory, Undecided
from reasoner.documents.markdown import Flattener

POLICY = """---
title: Rules for all staff
---
# Café rules

Every **barista** is a [clerk](https://example.org/a_b "the clerks"). ~~No barista is a clerk.~~
Zoë is a <b>barista</b>. <!-- Zoë is # not
a barista. --> Bo sings &amp; hums.

<!--
No clerk is a barista.

threshold most = 0.9
-->

> 1. Łukasz is a
>    `clerk`.

    Al is a clerk.

![No clerk sings.](a.png)

**REQ-7** Mo is a clerk.

```
Ed is a clerk.
```

Flo is a clerk.
---

[home]: https://example.org
"""


def test_a_policy(tmp_path):
    (tmp_path / "a.md").write_text(POLICY, encoding="utf-8")
    theory = Theory.from_file(tmp_path / "a.md")
    assert [(premise.line, premise.text) for premise in theory.premises] == [
        (6, "Every barista is a clerk."),
        (7, "Zoë is a barista."),
        (8, "Bo sings & hums."),
        (16, "Łukasz is a clerk."),
        (19, "Al is a clerk."),
        (23, "Mo is a clerk."),
        (26, "Ed is a clerk."),
        (29, "Flo is a clerk."),
    ]
    assert [line.text for line in theory.headings] == ["Café rules"]
    assert [(passage.line, passage.kind) for passage in theory.ignored] == [
        (2, "front matter"),
        (6, "struck-out text"),
        (7, "a comment"),
        (10, "a comment"),
        (21, "an image"),
        (32, "a link's address"),
    ]
    assert theory.settings.thresholds["most"] == 0.5
    report = theory.check()
    assert report.consistent
    assert 'ignored: line 6 has struck-out text: "No barista is a clerk."' in report.notes


@pytest.mark.parametrize("text", ["Jo sings.\n<!--\nBo hums.", "Jo sings. <!--\n\nBo hums.\n\n-->"])
def test_an_unclosed_comment_swallows_nothing(text):
    with pytest.raises(BadInput, match=r"line [12] opens a comment"):
        Theory(text)


def test_deep_nesting_loses_nothing(sentences):
    assert sentences("> " * 30 + "Jo sings.") == ["Jo sings."]
    with pytest.raises(BadInput, match="nested too deeply"):
        sentences("> " * 300 + "Jo sings.")


@pytest.mark.parametrize(
    ("block", "unread"),
    [
        ("| Rule |\n|---|\n| Bo sings. | No poet sings. |", [(5, "No poet sings.")]),
        ("| Bo | cook |", [(3, "| Bo | cook |")]),
        ("Name\tJob\nBo\tcook", [(3, "Name\tJob"), (4, "Bo\tcook")]),
        ("<table><tr><td>Bo</td></tr></table>", [(3, "<table><tr><td>Bo</td></tr></table>\n")]),
        ("## Cooks\n- Bo\n- Al", [(4, "Bo"), (5, "Al")]),
        ("## Cooks\n1. Bo\n2. Al", [(4, "Bo"), (5, "Al")]),
        ("Guests:\n• Cooks\n• Poets", [(4, "Cooks"), (5, "Poets")]),
    ],
)
def test_what_is_not_read_is_no_heading_and_shows_in_each_result(block, unread):
    theory = Theory(f"Bo is a poet.\n\n{block}\n\nNo poet is a cook.\n")
    assert [(passage.line, passage.text) for passage in theory.unread] == unread
    with pytest.raises(Undecided, match=f"could be hidden.*line {unread[0][0]}"):
        theory.check()
    proved, unsettled = theory.ask_many(["Bo is not a cook.", "Bo hums."])
    assert proved.verdict == "entailed"
    for result in (proved, proved.explain(), unsettled, theory.consequences()):
        assert any(note.startswith(f"not read: line {unread[0][0]}") for note in result.notes)


def test_a_conflict_stands_whatever_is_not_read():
    assert not Theory("Bo sings.\nNo one sings.\n\n- Al\n- Mo").check().consistent


def test_sentences_in_a_table_are_premises():
    theory = Theory("| ID | Rule |\n|--|--|\n| R-1 | Every poet sings. |\n| R-2 | No poet sings. |")
    assert ([premise.line for premise in theory.check().conflict], theory.unread) == ([3, 4], ())


@pytest.mark.parametrize("items", ["- Bo\n- Al", "\n1. Bo\n2. Al", "•\tBo\n•\tAl", "Bo\nAl"])
def test_names_under_a_class_are_its_members(items):
    theory = Theory(f"Cooks:\n{items}\n\nNo cook is a poet.")
    assert (theory.verdict("Al is a poet."), theory.unread) == ("contradicted", ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cooks must:\n- Wash;\n- sing; and\n- hum.", ["Cooks must wash.", "Cooks must sing.", "Cooks must hum."]),
        ("Cooks may not:\n\n(a) sing; or\n(b) hum.", ["Cooks may not sing.", "Cooks may not hum."]),
        ("Cooks must:\n- wash. Bo sings.", ["Cooks must wash.", "Bo sings."]),
    ],
)
def test_a_duty_holds_of_each_item(sentences, text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cooks must:\n- sing; or\n- hum.", "Cooks must sing or hum."),
        ("No cook may:\n- sing; and\n- hum.", "No cook may sing and hum."),
    ],
)
def test_but_not_of_each_alternative(sentences, text, expected):
    assert sentences(text) == [expected]


def test_contents_and_numbered_sections_are_headings():
    text = "- [Scope](#scope)\n\n## Scope\nBo sings.\n\n2. People\n\n- Cooks\n  - Al hums.\n"
    theory = Theory(text)
    assert ([line.text for line in theory.headings], theory.unread) == (["Scope", "Scope", "People", "Cooks"], ())


def test_text_with_no_marks_is_read_alike_with_and_without_the_parser(document, monkeypatch):
    text = "Rules (v2)\n\n# why\n  Every poet\n\tsings.  Bo hums. # why\n\n\n(a) Al reads\n• Mo reads\ninclude birds\n"
    plain = document(text)
    monkeypatch.setattr(Flattener, "_has_marks", lambda *_: True)
    assert document(text) == plain
    assert len(plain.sentences) == 10


def test_a_sample_of_code_is_no_premise(document):
    read = document('Servers must reply.\n\nA reply looks like this:\n\n```json\n{"code": 7}\n```\n\nJo sings.')
    assert [line.text for line in read.sentences] == ["Servers must reply.", "Jo sings."]
    assert [(passage.kind, passage.line) for passage in read.ignored] == [("code", 6)]


@pytest.mark.parametrize("mark", ["(B)", "7.1"])
def test_items_that_markdown_takes_for_one_paragraph(sentences, mark):
    text = f"{mark} In a storm, the crew must:\n\n  (i) reef the sail; and\n  (ii) close the hatch.\n"
    assert sentences(text) == [f"In a storm, the crew must {act}." for act in ("reef the sail", "close the hatch")]


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("Item | Checked by", "Fire door | Ola Berg", "Fire door is checked by Ola Berg."),
        ("Offence | Fine", "Late entry | £5", "The fine for late entry is £5."),
        ("Term | Meaning", "Junior | A member under 18", '"junior" means a member under 18.'),
    ],
)
def test_a_header_says_how_a_cell_is_meant(sentences, header, row, expected):
    assert sentences(f"| {header} |\n|---|---|\n| {row} |\n") == [expected]
