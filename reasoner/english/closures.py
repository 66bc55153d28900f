"""Sentences that close a class or a relation: "There are no other employees.", "Nobody else manages anyone."

Such a sentence is read without its "other" or "else", which gives the property that no others have. Who does have it
is for the solver to say.
"""

import re
from dataclasses import replace

from reasoner.english.syntax.nodes import Refusal
from reasoner.logic.formulas import FALSE, TRUE, Formula, Of, Some, both, conjoin, negate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import conjuncts, map_terms, universal

_CLOSING = re.compile(
    r"""\s*(?:
        (?:there\s+(?:is|are)\s+)?no(?P<other>\s+other)\s
        | (?:there\s+is\s+)?(?:nobody|no[- ]one|nothing)(?P<else>\s+else)\s
        | (?:nobody|no[- ]one|nothing)\s.*\sany(?:one|body|thing)(?P<object>\s+else)\W*$
        | [\w .'-]+\s(?:nobody|no[- ]one|nothing)(?P<own>\s+else)\W*$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# These words mean that "other" contrasts with someone named, or that the sentence does more than close a class.
_MORE = re.compile(r"[,;]|\b(?:than|as|but|except|besides|apart|if|unless|when|and|or|all|every\w*)\b", re.IGNORECASE)
_ANYONE = re.compile(r"\sany(?:one|body|thing)(\s+else)?\W*$", re.IGNORECASE)


def without_other(text: str) -> str | None:
    """The sentence as it is to be read, if it closes something."""
    lowered = text.lower()
    found = _CLOSING.match(text) if "else" in lowered or "other" in lowered else None
    if found is None or _MORE.search(text) or (found["own"] and len(text.split()) > 8):
        return None
    start, end = found.span(found.lastgroup or 0)
    plain = text[:start] + text[end:]
    return _ANYONE.sub(lambda last: last[0].replace(last[1] or "\0", ""), plain)


def closing(premise: Premise) -> Premise:
    """Turns the premise into a closure. It comes in with the formula of the sentence without its "other"."""
    formula = premise.formula
    if isinstance(formula, Of):
        formula = map_terms(formula.body, {0: formula.name})
    if (denied := universal(formula)) is None or premise.readings or negate(denied) == FALSE:
        advice = 'Write it as "There are no other employees." or "Nobody else manages anyone."'
        raise Refusal(0, "it is not clear what this says that no others are", advice, final=True)
    *restrictor, last = conjuncts(negate(denied)) or (TRUE,)
    closes: tuple[Formula, ...] = (both(*restrictor, last),)
    note = f'"{premise.text}" allows only those that the text before it, the rules and the tables prove it of'
    if isinstance(last, Some) and _ANYONE.search(premise.text):
        closes, note = (conjoin(restrictor), last.body), note.replace("only those", "only the pairs")
    return replace(premise, formula=TRUE, closes=closes, assumptions=(*premise.assumptions, note), general=None)
