"""The syntax of formulas, for lark's LALR parser. What a tree means is in `parsing`."""

# ruff: noqa: RUF001

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

# The rules take more than has a meaning, such as a function inside a predicate, so that the error can say what it is.
# A quantifier with a dot reaches as far right as it can, since lark settles a conflict by shifting.
_GRAMMAR = r"""
start: formula ("." | "?")?

?formula: implication | implication (IFF implication)+ -> equivalence
?implication: alternatives | alternatives _IMPLIES implication
?alternatives: conjunction | conjunction ((OR | XOR) conjunction)+
?conjunction: unary | unary (_AND unary)+
?unary: NOT unary -> negation
      | QUANTIFIER variables unary -> quantified
      | QUANTIFIER variables ("." | ":") formula -> quantified
      | "(" formula ")" -> group
      | "[" formula "]" -> group
      | TRUTH -> truth
      | sum RELATION sum -> comparison
      | sum
variables: VARIABLE ("," VARIABLE)*

?sum: product | product (SIGN product)+
?product: operand | NUMBER _TIMES operand
?operand: WORD | NUMBER
        | WORD "(" operand ("," operand)* ")" -> application
        | WORD "(" WORD ":" formula ("," formula)? ")" -> aggregate
        | WORD "[" formula "," WORD ":" formula "]" -> bracketed
        | WORD "[" formula (_GIVEN formula)? "]" -> bracketed

QUANTIFIER.3: /∀|∃!?|\\forall|\\exists!?|(forall|all|exists!?)(?=\s+\w)/
NOT.3: /[¬~!]|-(?![\s\d>])|\\(neg|lnot)\b|not(?=[\s(\[])/
_AND.3: /∧|&&?|\/\\|\\(land|wedge)\b|and\b/
OR.3: /∨|\|\|?|\\\/|\\(lor|vee)\b|or\b/
XOR.4: /[⊕⊻]|<~>|\\oplus\b|xor\b/
_IMPLIES.4: /[→⇒⟶⊃]|--?>|==?>|\\(rightarrow|Rightarrow|to|implies)\b|implies\b/
IFF.5: /[↔⇔⟷≡]|<--?>|<==?>|\\(leftrightarrow|Leftrightarrow|iff)\b|iff\b/
TRUTH.3: /[⊤⊥]|\\(top|bot)\b|(true|false)(?![\w('’-]|\.\w)/
RELATION.3: /[<>!]=|==?|[<>≤≥≠]|\\(le|ge|ne)q?\b/
SIGN.2: /[+−-]/
_TIMES: /[·*×]|\\cdot\b/
_GIVEN.3: /given\b|\\mid\b/
NUMBER.2: /[−-]?[0-9]+(\.[0-9]+)?(\/[0-9]+|\s?\\?%)?(?!\w|\.\w)/
VARIABLE: /[a-z][0-9]*(?=[A-Z]\w*\()|\w+'*/ | LATEX_WORD
WORD: /\w+([-.'’]\w+)*'*([+-]+(?!\s*[\w\\>+−-]))?/ | LATEX_WORD
LATEX_WORD: /\\math(rm|it)\{([A-Za-z0-9]|\\_|\\text\{[\w.'’+-]+\})+\}/

%ignore /\s+|\\[,; ]/
"""


@cache
def _parser() -> "Lark":
    from lark import Lark  # a theory in English does without it

    return Lark(_GRAMMAR, parser="lalr", maybe_placeholders=False)


class Malformed(Exception):
    """A text that is no formula: where, why, and what to write instead."""

    def __init__(self, offset: int, reason: str, advice: str) -> None:
        super().__init__(offset, reason, advice)
        self.offset, self.reason, self.advice = offset, reason, advice


def syntax_tree(text: str) -> "Tree[Token] | Token":
    from lark import UnexpectedInput

    try:
        return _parser().parse(text).children[0]
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        is_at_end = token is not None and token.type == "$END"
        raise _diagnosis(text, len(text.rstrip()) if is_at_end else error.pos_in_stream or 0) from None


_EXAMPLE = 'Write a formula such as "∀x (Poet(x) → Sings(x))" or "forall x (Poet(x) -> Sings(x))".'
_PARTNERS = {")": "(", "]": "["}


def _diagnosis(text: str, offset: int) -> Malformed:
    before, rest = text[:offset].rstrip(), text[offset:]
    if not text.strip():
        return Malformed(0, "there is no formula here", _EXAMPLE)
    if not rest.strip(" .?") or rest[0] in _PARTNERS:
        opened: list[int] = []
        for at, character in enumerate(text[: offset + 1]):
            if character in _PARTNERS.values():
                opened.append(at)
            elif character in _PARTNERS and (not opened or text[opened.pop()] != _PARTNERS[character]):
                return Malformed(at, "this bracket closes nothing", "Open it, or leave it out.")
        if opened and not rest.strip(" .?"):
            return Malformed(opened[-1], "this bracket is not closed", "Close it, or leave it out.")
    if not rest:
        return Malformed(offset, "the formula ends too soon", _EXAMPLE)
    if rest[0] == "^":
        return Malformed(offset, '"^" is "and" to some and "xor" to others', "Write ∧ or &, or else ⊕ or xor.")
    if before[-1:].isalnum() and rest[0].isalnum():
        advice = f"Join the words of a symbol with _. {_EXAMPLE}"
        return Malformed(offset, "two words stand here with no connective between them", advice)
    shown = rest.split()[0].partition("(")[0][:20] if rest[0].isalnum() else rest[0]
    return Malformed(offset, f'cannot read "{shown}" here', _EXAMPLE)
