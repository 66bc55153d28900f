"""Tells a formula from a sentence by its shape, so that a text in English never loads the parser."""

# ruff: noqa: RUF001

import re

from reasoner.english.reader import Line
from reasoner.logic.notation.parsing import MOST_CHARACTERS
from reasoner.logic.notation.signature import KEYWORDS

_SIGN = re.compile(r"[(\[∀∃¬∧∨⊕≠]|!=")
_OPENING = r"[\s(\[¬~!]*+"
_QUANTIFIED = re.compile(rf"{_OPENING}(?:[∀∃]|\\forall|\\exists|(?:forall|exists) [a-z]\d*\b|all [xyz]\d*\s*[.:(])")
_ATOM = re.compile(r"[\w}]\([\w\\]|\bchance\[")
_CONNECTIVE = re.compile(r"[¬∧∨⊕≠]|\w !=")
_BINDING = re.compile(r"(?:[∀∃]!?|\b(?:forall|exists|all) )\s*\w+")
_WORDS_IN_A_ROW = re.compile(r"\b(\w++)\)?\s+(?=(\w+))")
_LABEL = re.compile(r"(?<=\w\w)\((?:e?s|ies|[\d.]+|[A-Z]+)\)|\b\d{1,4}(?:\(\w+\))+")
_OPERATOR = re.compile(r"[→↔<>=≤≥~|]")


class FormulaLine(Line):
    """A line that is to be read as a formula."""

    __slots__ = ()


def has_signs(text: str) -> bool:
    """A quick test that nearly every sentence fails."""
    return _SIGN.search(text) is not None


def looks_like_formula(text: str) -> bool:
    """It begins with a quantifier, or has an atom and a connective, or has either and no two words in a row."""
    if not has_signs(text := text[:MOST_CHARACTERS]):
        return False
    signs = bool(_ATOM.search(text)) + bool(_CONNECTIVE.search(text))
    if signs == 2 or _QUANTIFIED.match(text):
        return True
    return bool(signs) and not any(map(KEYWORDS.isdisjoint, _WORDS_IN_A_ROW.findall(_BINDING.sub("", text))))


def could_be_heading(text: str) -> bool:
    """Whether its only brackets are as in "Visitor(s)", "Annex(B)" or "Rule 4(ii)"."""
    rest, labels = _LABEL.subn("", text[:MOST_CHARACTERS])
    return bool(labels) and not (looks_like_formula(rest) or _OPERATOR.search(rest))


def is_formula_line(line: Line) -> bool:
    """One that shares its line with a sentence, or follows a "therefore", is known only by its shape."""
    return isinstance(line, FormulaLine) or (looks_like_formula(line.text) and not could_be_heading(line.text))
