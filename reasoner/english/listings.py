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
_NEEDS = re.compile(
    r"what\s+(?:(?:does|do|would)\s+(.+?)\s+(?:still\s+)?need(?:\s+to\s+do)?|must\s+(.+?)\s+do"
    r"|is\s+(?:needed|missing)\s+for\s+(.+?))\s+(?:in\s+order\s+)?to\s+(.+?)[\s?.]*",
    re.IGNORECASE,
)
_UNSUPPORTED = re.compile(
    rf"(?!what\s+\w+\s+the\s+(?:probabilit|chance|odds|likelihood)|how\s+(?:likely|probable))"
    rf"(?:why\b|whose\b|(?:what|when|where|how(?:\s+\w+)?)\s+{_HELPER}\b)",
    re.IGNORECASE,
)
_KINDS = 'Ask whether something is so, "How many ...?", "Who ...?", "Which ...?" or "What does Ann need to ...?"'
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
    if needs := _NEEDS.fullmatch(text):
        subject, goal = filter(None, needs.groups())
        return _needs(text, subject, goal, question)
    if _UNSUPPORTED.match(text) and text.endswith("?"):
        raise Unreadable([Misreading(text, None, 0, "this kind of question is not supported", _KINDS)])
    if (found := _ASKING.fullmatch(text)) is None or not text.endswith("?"):
        return question(text)
    for attempt in _which(found[2], question) if found[1].lower() == "which" else _who(found[2], question):
        with suppress(Unreadable):
            if listing := attempt():
                return listing._replace(text=text)
    raise Unreadable([Misreading(text, None, found.start(2), "cannot read what this question asks", _ADVICE)])


def asks_what_is_needed(text: str) -> bool:
    return _NEEDS.fullmatch(text) is not None


def _needs(text: str, subject: str, goal: str, question: Callable[[str], Question]) -> Question:
    """It is whether the subject does it, or may, whichever the premises speak of."""
    plain = f"Is {subject} {goal[3:]}?" if goal.startswith("be ") else f"Does {subject} {goal}?"
    found = [question(plain)]
    with suppress(Unreadable):
        permitted = question(f"May {subject} {goal}?")
        found += [permitted] * (len(permitted.vocabulary.predicates) <= len(permitted.reading.vocabulary.predicates))
    asked = found[-1]
    return asked._replace(premise=replace(asked.premise, text=text))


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
