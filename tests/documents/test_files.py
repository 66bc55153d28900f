import gzip

import pytest

from reasoner import BadInput, Theory, Unreadable
from reasoner.documents import files

SENTENCES = ["Zoë is a café owner.", "No café owner is a poet.", "Dr. J. Voss isn’t a U.S. citizen.", "Zoë is a poet."]
PLAIN = "\n".join(SENTENCES)
LAYOUTS = {
    "one line": " ".join(SENTENCES),
    "wrapped": "Zoë is a café\nowner. No café owner\nis a poet. Dr. J.\nVoss isn’t a U.S.\ncitizen. Zoë is a\npoet.",
    "no stops": "\n".join(sentence[:-1] for sentence in SENTENCES),
    "lower case": "\n".join(sentence[:-1].lower() for sentence in SENTENCES),
    "capitals": PLAIN.upper(),
    "title case": PLAIN.title(),
    "bullets": "\n".join(f"{mark} {one}" for mark, one in zip("-*•\uf0b7", SENTENCES, strict=True)),
    "clauses": "\n".join(f"{mark} {one}" for mark, one in zip(["1.", "1.1", "(a)", "iv."], SENTENCES, strict=True)),
    "markdown": "# Rules\n\n## People\n\n" + PLAIN.replace("poet", "**poet**") + "\n\n---\n",
    "headings": "House Rules (v2)\n\nSection 1: People\n" + PLAIN + "\n\nNotes:\n",
    "comments": PLAIN.replace("\n", "  # why\n"),
    "old mac": PLAIN.replace("\n", "\r"),
}


def meanings(theory):
    return [premise.formula for premise in theory.premises]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(PLAIN.replace("\n", "\r\n").encode(encoding))
    assert [premise.text for premise in Theory.from_file(tmp_path / "a.txt").premises] == SENTENCES


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert meanings(Theory(LAYOUTS[layout])) == meanings(Theory(SENTENCES))


def test_headings_are_listed_and_mistyped_premises_are_not_taken_for_them():
    assert [line.number for line in Theory(LAYOUTS["headings"]).headings] == [1, 3, 9]
    with pytest.raises(Unreadable):
        Theory("Every poet sing\nJohn smokes\n")
    assert len(Theory("Part 7 is broken\nJohn smokes\n").premises) == 2


def test_a_wrapped_number_is_not_a_clause_number():
    assert meanings(Theory("Jo is over\n50. Bo sings.")) == meanings(Theory("Jo is over 50. Bo sings."))


def test_includes_and_thresholds(tmp_path):
    (tmp_path / "base.txt").write_text("include musicians\nthreshold most = 0.7\nNo violinist smokes.")
    (tmp_path / "top.txt").write_text("include base.txt\ninclude musicians\nthreshold most = 1\nJohn smokes.")
    theory = Theory.from_file(tmp_path / "top.txt")
    assert [premise.place for premise in theory.check().conflict] == [
        "line 4 of musicians",
        "line 3 of base.txt",
        "line 4",
    ]
    assert len(theory.premises) == 5
    assert theory.settings.thresholds["most"] == 1
    assert Theory.from_file(tmp_path / "top.txt", thresholds={"most": 0.5}).settings.thresholds["most"] == 0.5


def test_a_cycle_of_includes(tmp_path):
    (tmp_path / "a.txt").write_text("include b.txt")
    (tmp_path / "b.txt").write_text("include a.txt")
    with pytest.raises(BadInput, match=r"a\.txt -> b\.txt -> a\.txt"):
        Theory.from_file(tmp_path / "a.txt")


def test_a_text_cannot_include_a_file(tmp_path):
    (tmp_path / "a.txt").write_text("John smokes.")
    with pytest.raises(BadInput, match="only a theory file"):
        Theory(f"include {tmp_path / 'a.txt'}")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"", "no sentences"),
        (b"# only this", "no sentences"),
        (b"PK\x03\x04rest", "plain text"),
        (b"\0\1\2\x81", "not text"),
        (b"\x1f\x8bcut", "cannot read"),
    ],
)
def test_files_that_are_not_theories(tmp_path, content, advice):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(BadInput, match=advice):
        Theory.from_file(tmp_path / "a")


def test_the_size_limit_holds_after_unzipping(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b" " * (3 << 20)))
    with pytest.raises(BadInput, match="limit of 1 MiB"):
        files.read_text(tmp_path / "a.gz", 1 << 20)


@pytest.mark.parametrize(
    ("name", "question", "low", "high"),
    [
        ("musicians", "John reads music.", 0.72, 0.77),
        ("birds", "Chirp flies.", 0.9, 1),
        ("birds", "Pingo flies.", 0, 0.1),
        ("diagnosis", "Maren is infected.", 0.09, 0.094),
        ("heights", "Dot is tall.", 0.75, 0.82),
    ],
)
def test_shipped_theories(name, question, low, high):
    assert low < Theory.from_file(name).ask(question).probability < high
