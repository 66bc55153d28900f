import gzip
import os
import threading
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner import BadInput, Theory, Undecided, Unreadable, session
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
    "bullets": "\n".join(f"{mark} {sentence}" for mark, sentence in zip("-*•\uf0b7", SENTENCES, strict=True)),
    "clauses": "\n".join(
        f"{mark} {sentence}" for mark, sentence in zip(["1.", "1.1", "(a)", "iv."], SENTENCES, strict=True)
    ),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["# Fee: €20\nZoë sings.\n", "€", "Jo earns €50.", "é", "“a” – b… £3 ½ °C", "í\n" * 9])
def test_short_and_odd_texts_keep_their_characters(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert files.read_text(tmp_path / "a") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff"), min_size=1))
def test_valid_utf8_is_always_utf8(tmp_path, text):
    (tmp_path / "a").write_bytes(f" {text}".encode())
    assert files.read_text(tmp_path / "a") == f" {text}"


def test_a_long_line_is_not_judged_by_half_a_character(tmp_path):
    text = "€" * (1 << 20)
    (tmp_path / "a").write_bytes(text.encode())
    assert files.read_text(tmp_path / "a") == text


def test_empty_lines_are_counted_without_being_visited(tmp_path, monkeypatch):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"## Rules" + b"\n" * (8 << 20) + b"Jo sings."))
    ticks = count()
    monkeypatch.setattr(session, "monotonic", lambda: next(ticks))
    assert Theory.from_file(tmp_path / "a.gz", timeout=100).premises[0].line == (8 << 20) + 1


@pytest.mark.parametrize("line", ["Every every.\n", "of of\n", "- *Jo* sings.\n", " \n", "Jo sings. "])
def test_reading_keeps_the_timeout(monkeypatch, line):
    ticks = count()
    monkeypatch.setattr(session, "monotonic", lambda: next(ticks))
    with pytest.raises(Undecided, match="could not be read within the timeout of 50 s"):
        Theory(line * 1000, timeout=50)
    assert next(ticks) < 60


def test_the_reader_is_stopped_too(monkeypatch):
    ticks = count()
    monkeypatch.setattr(session, "monotonic", lambda: next(ticks))
    with pytest.raises(Undecided, match="could not be read"):
        Theory(["Every every."] * 1000, timeout=1500)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_an_included_pipe_is_read_if_it_ends_in_time(tmp_path):
    (tmp_path / "a.txt").write_text("include written\nBo hums.")
    (tmp_path / "b.txt").write_text("include silent\nBo hums.")
    for name in ("written", "silent"):
        os.mkfifo(tmp_path / name)
    threading.Thread(target=(tmp_path / "written").write_text, args=["Jo sings."], daemon=True).start()
    assert len(Theory.from_file(tmp_path / "a.txt").premises) == 2
    with pytest.raises(Undecided, match="silent is a pipe"):
        Theory.from_file(tmp_path / "b.txt", timeout=0.1)
    (tmp_path / "silent").write_text("")


def test_writing_keeps_a_link_and_the_permissions(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "a").chmod(0o640)
    (tmp_path / "link").symlink_to("a")
    files.write_whole(tmp_path / "link", b"new")
    assert ((tmp_path / "a").read_text(), (tmp_path / "a").stat().st_mode & 0o777) == ("new", 0o640)
    assert sorted(os.listdir(tmp_path)) == ["a", "link"]
