"""Questions that ask who or which. Each is read as a question about a made-up name, or as one that asks how many."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from reasoner.english.reader import Question
from reasoner.errors import Misreading, Unreadable
from reasoner.logic.formulas import TRUE, Every, Formula, Name, Share, Some
from reasoner.logic.structure import map_terms, symbols

_SOMEONE = "Zqxwz"
SOMEONE = Name(_SOMEONE.lower())
_HELPER = r"(?:does|do|did|may|must|can|will|should|is|are|was|were|has|have)"
_ASKING = re.compile(r"(who|whom|which)\s+(.*?)[\s?.]*", re.IGNORECASE | re.DOTALL)
# "Who does Ann manage?" The subject after the helper is a name or a description.
_OF_OBJECT = re.compile(rf"(.*?)\s*\b((?i:does|did|do)\s+(?!not\b)\S+\s.+|(?i:{_HELPER})\s+[A-Z]\S*\s.*\b[a-z]+)")
_PLURAL = re.compile(r"(?:are|were|have|do)\b", re.IGNORECASE)
_HOW_MANY = re.compile(r"how\s+many\s+(.*?)[\s?.]*", re.IGNORECASE | re.DOTALL)
_ADVICE = 'Ask as in "Who may enter the vault?", "Which engineers are mentors?" or "Who does Ann manage?"'


class Listing(NamedTuple):
    """Which of those `among` a class have the property `held`. `asked` has its presuppositions and its words."""

    text: str
    asked: Question
    among: Formula
    held: Formula


def read(text: str, question: Callable[[str], Question]) -> Question | Listing:
    if counted := _HOW_MANY.fullmatch(text):
        return _how_many(text, counted[1], question)
    if (found := _ASKING.fullmatch(text)) is None or not text.endswith("?"):
        return question(text)
    for attempt in _which(found[2], question) if found[1].lower() == "which" else _who(found[2], question):
        with suppress(Unreadable):
            if listing := attempt():
                return listing._replace(text=text)
    raise Unreadable([Misreading(text, None, found.start(2), "cannot read what this question asks", _ADVICE)])


def _who(predicate: str, question: Callable[[str], Question]) -> Iterator[Callable[[], Listing | None]]:
    if (inverted := _OF_OBJECT.fullmatch(predicate)) and not inverted[1]:
        yield lambda: _of_someone(f"{predicate} {_SOMEONE}?", question)
    if not _PLURAL.match(predicate):
        yield lambda: _of_someone(f"{_SOMEONE} {predicate}.", question)
    yield lambda: _of_class(f"How many things {predicate}?", question)


def _which(rest: str, question: Callable[[str], Question]) -> Iterator[Callable[[], Listing | None]]:
    yield lambda: _of_objects(rest, question)
    yield lambda: _of_class(f"How many {rest}?", question)
    yield lambda: _of_class(f"Every {rest}.", question)


def _of_someone(text: str, question: Callable[[str], Question]) -> Listing | None:
    asked = question(text)
    if SOMEONE not in symbols(asked.premise.formula):
        return None
    taken = tuple(part for part in asked.premise.presuppositions if SOMEONE not in symbols(part.formula))
    asked = asked._replace(premise=replace(asked.premise, presuppositions=taken))
    return Listing(text, asked, TRUE, map_terms(asked.premise.formula, {SOMEONE: 0}))


def _of_class(text: str, question: Callable[[str], Question]) -> Listing | None:
    asked = question(text)
    if not isinstance(formula := asked.premise.formula, Share | Every):
        return None
    taken = tuple(part for part in asked.premise.presuppositions if part.formula != Some(formula.subject))
    about_someone = replace(asked.premise, formula=map_terms(formula.body, {0: SOMEONE}), presuppositions=taken)
    return Listing(text, asked._replace(premise=about_someone), formula.subject, formula.body)


def _of_objects(rest: str, question: Callable[[str], Question]) -> Listing | None:
    """For "employees does Ann manage"."""
    if not (found := _OF_OBJECT.fullmatch(rest)) or not found[1]:
        return None
    with suppress(Unreadable):
        if listing := _of_someone(f"{found[2]} {_SOMEONE}?", question):
            noun = None
            with suppress(Unreadable):
                noun = _of_class(f"How many {found[1]} sing?", question)
            noun = noun or _of_class(f"Every {found[1]} sings.", question)
            return noun and listing._replace(among=noun.among)
    return None


def _how_many(text: str, rest: str, question: Callable[[str], Question]) -> Question:
    """The grammar has those that ask about a subject. The others are put together here."""
    if there := re.fullmatch(r"(.*)\s+are\s+there", rest, re.IGNORECASE):
        listing = _of_class(f"How many {there[1]} are {there[1].split()[-1]}?", question)
        listing = listing and listing._replace(held=TRUE)
    else:
        listing = _of_objects(rest, question)
    if listing is None:
        return question(text)
    share = Share(listing.among, listing.held, Fraction(0))
    return listing.asked._replace(premise=replace(listing.asked.premise, text=text, formula=share), how_many=True)
