"""Tells a formula from a sentence by its shape, so that a text in English never loads the parser."""

# ruff: noqa: RUF001

import re

from reasoner.english.reader import Line
from reasoner.logic.notation.parsing import MOST_CHARACTERS
from reasoner.logic.notation.signature import KEYWORDS

_SIGN = re.compile(r"[(\[∀∃¬∧∨⊕≠]|!=")
_OPENING = r"[\s(\[¬~!]*+"
_QUANTIFIED = re.compile(rf"{_OPENING}(?:[∀∃]|\\forall|\\exists|(?:forall|exists) [a-z]\d*\b|all [xyz]\d*\s*[.:(])")
_LOGICAL = re.compile(r"[\w}]\([\w\\]|\bchance\[|[¬∧∨⊕≠]|\w !=")
_BINDING = re.compile(r"(?:[∀∃]!?|\b(?:forall|exists|all) )\s*\w+")
_WORDS_IN_A_ROW = re.compile(r"\b(\w++)\)?\s+(?=(\w+))")
_LABEL = re.compile(r"\(\s*(?:e?s|ies|[^\W\d_]|[\d.]+|[ivx]+|[A-Z]+)\s*\)")  # "Visitor(s)", "Annex(B)", "4(ii)"
_CONNECTIVE = re.compile(r"[¬∧∨→↔⊕]|->")


class FormulaLine(Line):
    """A line that is to be read as a formula."""

    __slots__ = ()


def has_signs(text: str) -> bool:
    """A quick test that nearly every sentence fails."""
    return _SIGN.search(text) is not None


def looks_like_formula(text: str) -> bool:
    """It begins with a quantifier, or it has a predicate or a connective and no two words in a row."""
    if not has_signs(text := text[:MOST_CHARACTERS]):
        return False
    if _QUANTIFIED.match(text):
        return True
    if not _LOGICAL.search(text if _CONNECTIVE.search(text) else _LABEL.sub("", text)):
        return False
    return not any(KEYWORDS.isdisjoint(pair) for pair in _WORDS_IN_A_ROW.findall(_BINDING.sub("", text)))
