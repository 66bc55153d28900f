import io
import json
import sys
import zipfile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from reasoner import BadInput, Theory
from reasoner.cli import main
from reasoner.cli.places import landmark
from reasoner.documents import word
from reasoner.errors import MissingExtra
from reasoner.session import Session

W = nsdecls("w")
CLAUSES = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)")]


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, settings=""):
    return f"<w:p {W}><w:pPr>{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def item(level, text, style="Normal", list_id=90):
    numbered = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph(text, f'<w:pStyle w:val="{style}"/>{numbered}')


def written(*blocks, levels=CLAUSES):
    """A document in which list 90 has these levels, and list 91 starts them again."""
    document = docx.Document()
    scheme = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate(levels)
    )
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{scheme}</w:abstractNum>'))
    for list_id, override in ((90, ""), (91, again)):
        numbering.append(parse_xml(f'<w:num {W} w:numId="{list_id}"><w:abstractNumId w:val="90"/>{override}</w:num>'))
    for block in blocks:
        document.element.body.sectPr.addprevious(parse_xml(block))
    return document


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rules.docx"


@pytest.fixture
def read(path):
    def read(document):
        document.save(path)
        return Theory.from_file(path, unread="skip")

    return read


def texts(theory):
    assert theory.unread == ()
    return [premise.text for premise in theory.premises]


def test_headings_and_nested_bullets(read, path):
    document = docx.Document()
    document.add_heading("Kitchen rules", 0)
    document.add_heading("Cooks sing", 1)
    document.add_paragraph("Guests sing.", "List Number")
    document.add_paragraph("Cooks must:", "List Number")
    document.add_paragraph("wash; and", "List Bullet 2")
    document.add_paragraph("sweep the floor.", "List Bullet 2")
    theory = read(document)
    assert [line.text for line in theory.headings] == ["Kitchen rules", "Cooks sing"]
    assert texts(theory) == ["Guests sing.", "Cooks must wash.", "Cooks must sweep the floor."]
    assert "- 2\\.\tCooks must:\n\n  - wash; and" in word.as_markdown(path, 1 << 30, Session(60))


def test_an_exception_finds_the_clause_by_the_number_that_word_shows(read):
    theory = read(
        written(
            item(0, "Scope", "Heading1"),
            item(1, "Guests must sing."),
            item(0, "Duties", "Heading1"),
            item(1, "Cooks must wash.", "Heading2"),
            item(1, "Waiters must:"),
            item(2, "smile; and"),
            item(2, "bow."),
            item(1, "Clause 2.1 does not apply to interns."),
        )
    )
    assert [line.text for line in theory.headings] == ["1. Scope", "2. Duties"]
    assert texts(theory) == [
        "Guests must sing.",
        "Cooks must wash. This does not apply to interns.",
        "Waiters must smile.",
        "Waiters must bow.",
    ]


def clauses(theory):
    document = theory.check().document
    return " ".join(landmark("rules.docx", document, None, premise.line) for premise in theory.premises)


def test_numbers_count_on_and_start_again(read):
    items = [item(level, "Jo sings.") for level in (0, 1, 2, 3, 3, 3, 3, 2, 1, 2, 0)]
    theory = read(written(*items, *[item(0, "Jo hums.", list_id=91)] * 2))
    assert clauses(theory) == "1 1.1 1.1(a) 1.1(a)(i) 1.1(a)(ii) 1.1(a)(iii) 1.1(a)(iv) 1.1(b) 1.2 1.2(a) 2 1 2"


@pytest.mark.parametrize(
    ("level", "label"),
    [(("decimalZero", "REQ-%1"), "REQ-01"), (("upperLetter", "%1."), ""), (("upperRoman", "Article %1"), "")],
)
def test_a_number_is_no_part_of_its_sentence(read, level, label):
    (premise,) = read(written(item(0, "Jo sings."), levels=[level])).premises
    assert (premise.label, premise.text) == (label, "Jo sings.")


def test_a_table_with_a_title_and_merged_cells(read):
    document = docx.Document()
    table = document.add_table(4, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Limits"
    table.cell(2, 1).merge(table.cell(3, 1)).text = "2 kg"
    for (row, column), text in {(1, 0): "Tool", (1, 1): "Maximum weight", (2, 0): "Hammer", (3, 0): "Drill"}.items():
        table.cell(row, column).text = text
    assert texts(read(document)) == [f"The weight of {tool} must be at most 2 kg." for tool in ("hammer", "drill")]


def test_tracked_changes_are_accepted_and_struck_text_is_set_aside(read):
    changed = f"{run('Cooks must ')}<w:del><w:r><w:delText>not </w:delText></w:r></w:del><w:ins>{run('wash.')}</w:ins>"
    theory = read(
        written(
            paragraph(changed),
            paragraph(f"<w:moveFrom>{run('Al hums.')}</w:moveFrom>"),
            paragraph(run("No cook washes.", "<w:strike/>") + run(" Jo sings.", '<w:strike w:val="0"/>')),
            f"<w:sdt {W}><w:sdtContent>{paragraph('Bo sings.')}</w:sdtContent></w:sdt>",
        )
    )
    assert texts(theory) == ["Cooks must wash.", "Jo sings.", "Bo sings."]
    assert [passage.text for passage in theory.ignored] == ["No cook washes."]


def test_footnotes_and_text_boxes_are_read(read):
    reference = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('Al hums.')}</w:txbxContent></w:pict></w:r>"
    document = written(paragraph(run("Cooks") + reference + run(" must wash. Jo sings.") + box))
    note = paragraph("This does not apply to interns.")
    notes = f'<w:footnotes {W}><w:footnote w:id="2">{note}</w:footnote></w:footnotes>'
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert texts(read(document)) == ["Cooks must wash. This does not apply to interns.", "Jo sings.", "Al hums."]


def test_what_is_typed_is_no_markdown_and_no_directive(read):
    typed = ["Include receipts.", "Jo likes *stars* and [x](y).", "Bo sings. # Al hums.", "Al likes <b>bold</b>."]
    theory = read(written(*(paragraph(run(text.replace("<", "&lt;"))) for text in typed)))
    found = sorted((*theory.premises, *theory.unread), key=lambda sentence: sentence.line)
    assert " ".join(sentence.text for sentence in found) == " ".join(typed)


def test_a_deleted_clause_has_no_number(read):
    gone = item(0, "<w:del><w:r><w:delText>Bo hums.</w:delText></w:r></w:del>")
    gone = gone.replace("</w:pPr>", "<w:rPr><w:del/></w:rPr></w:pPr>")
    assert clauses(read(written(gone, item(0, "Jo sings.")))) == "1"


@pytest.mark.parametrize(
    "sign",
    ['<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', f"<m:oMath {nsdecls('m')}><m:r><m:t>2</m:t></m:r></m:oMath>"],
)
def test_a_sentence_is_not_read_without_its_symbol(read, sign):
    theory = read(written(paragraph(run("Bags must weigh ") + sign + run(" 5 kg."))))
    assert theory.verdict("Bags must weigh 5 kg.") == "open"


def test_a_power_is_not_run_into_its_base(path):
    written(paragraph(run("10") + run("6", '<w:vertAlign w:val="superscript"/>'))).save(path)
    assert word.as_markdown(path, 1 << 30, Session(60)) == "10⁶\n"


def test_a_message_gives_the_clause_and_the_heading(path, capsys):
    written(item(0, "Music", "Heading1"), item(1, "Jo sings."), item(1, "No one sings.")).save(path)
    assert main(["check", str(path)]) == 1
    assert 'conflict 1: No one sings.  (1.2 under "1. Music")' in capsys.readouterr().out
    main(["check", str(path), "--format", "sarif"])
    (result,) = json.loads(capsys.readouterr().out)["runs"][0]["results"]
    assert "region" not in result["locations"][0]["physicalLocation"]
    assert '1.1 under "1. Music"' in result["message"]["text"]


def repacked(change, part="word/document.xml"):
    """The bytes of a document, with `change` made to the XML of one part."""
    whole, changed = io.BytesIO(), io.BytesIO()
    written(paragraph("Jo sings.")).save(whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            if content := change(source.read(name)) if name == part else source.read(name):
                target.writestr(name, content)
    return changed.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"Jo sings.", "no Word document"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "no password"),
        (lambda: repacked(bytes)[:-100], "damaged"),
        (lambda: repacked(lambda xml: b""), "damaged"),
        (lambda: repacked(lambda xml: xml[:-30]), "damaged"),
        (lambda: repacked(lambda xml: b"<other/>"), "damaged"),
        (lambda: repacked(lambda xml: b"<other/>", "[Content_Types].xml"), "damaged"),
        (lambda: repacked(lambda xml: xml.replace(b"Jo sings.", b"")), "holds no sentences"),
        (lambda: repacked(lambda xml: xml.replace(b"<w:body>", b"<w:body><w:altChunk/>")), "embedded"),
    ],
)
def test_a_broken_file_gets_a_clear_error(path, content, cause):
    path.write_bytes(content())
    with pytest.raises(BadInput, match=f"rules.docx.*{cause}"):
        Theory.from_file(path)


def test_the_size_limit_holds_after_unzipping(path):
    path.write_bytes(repacked(lambda xml: xml + b" " * (2 << 20)))
    with pytest.raises(BadInput, match="larger than the limit of 2 MiB"):
        word.as_markdown(path, 2 << 20, Session(60))


def test_without_the_extra(path, monkeypatch):
    written(paragraph("Jo sings.")).save(path)
    monkeypatch.setitem(sys.modules, "docx", None)
    with pytest.raises(MissingExtra, match=r'pip install "\.\[docx\]"'):
        Theory.from_file(path)
