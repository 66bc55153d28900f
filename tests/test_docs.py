from pathlib import Path

import pytest

from reasoner.english.quantifiers import QUANTIFIERS, RELATION_WORDS, percent
from reasoner.files import shipped

DOCS = Path(__file__).parent.parent / "docs"


@pytest.mark.parametrize("row", QUANTIFIERS, ids=lambda row: row.words[0])
def test_the_quantifier_table_is_the_readers(row):
    threshold = f" `{row.threshold}`" if row.threshold else ""
    line = f"| {', '.join(row.words)} | {RELATION_WORDS[row.relation]} {percent(row.share)} |{threshold} |"
    assert line in (DOCS / "language.md").read_text(encoding="utf-8")


def test_the_shipped_theories_are_listed():
    assert ", ".join(f"`{name}`" for name in shipped()) in (DOCS / "reference.md").read_text(encoding="utf-8")
