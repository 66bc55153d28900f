"""Says in sentences what a row of a table states, by the headers of its columns."""

import re

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.measures import is_unit
from reasoner.english.reader import parses

_LIMIT = re.compile(
    r"(?P<side>(?:max|min)(?:imum|\.)?|longest|shortest|highest|lowest)"
    r"(?: (?P<what>.+?))??(?: (?:that .+|allowed|permitted))?",
    re.IGNORECASE,
)
_UNIT = re.compile(r"(?P<title>.*?) ?\((?:in )?(?P<unit>[^()]{1,12})\)")
_NUMBER = re.compile(r"\d[\d,.]*")
_MODAL = re.compile(r"(must|may|can|shall) (.+)")
_WHO = re.compile(r"who ((?:may|can|must) .+)")
_PASSIVE = re.compile(r"\w+ed (?:by|to|in|at|on|for)")  # "Checked by"
_DEADLINES = frozenset({"within", "by", "before", "after", "until"})
_LIMITS = frozenset({"limit", "requirement", "budget", "target"})
_MEANINGS = frozenset({"meaning", "definition"})
_CHARGES = frozenset({"allowance", "charge", "deadline", "fine", "limit", "penalty"})
_BOUNDED = re.compile(r"(?:at (?:least|most)|no (?:more|less) than|between) ")
_NOTHING = frozenset({"-", "–", "—", "n/a"})
_ANSWERS = {"yes": True, "✓": True, "no": False, "✗": False}


def stated(subject: str, title: str, value: str) -> str | None:
    """What one cell says of the first cell of its row: "" if nothing, and None if that cannot be told."""
    if value.casefold() in _NOTHING:
        return ""
    subject, comma, rate = subject.partition(", per ")  # "Hotel room, per night"
    value = f"{value} per {rate}" if comma else value
    subject, title = _in_a_sentence(subject), _in_a_sentence(title.rstrip("?:"))
    if (unit := _UNIT.fullmatch(title)) and _NUMBER.fullmatch(value):
        title, value = unit["title"], unit["unit"] + value if unit["unit"] in "$€£" else f"{value} {unit['unit']}"
    title, comma, aside = title.partition(", ")
    value = f"{value} {aside}" if comma else value
    value = _in_a_sentence(value) if value[1:].islower() and " " in value else value
    if _MODAL.fullmatch(value):  # "Must be kept for a year"
        sentence = f"{subject[0].upper()}{subject[1:]} {value.rstrip('.')}."
        return sentence if parses(sentence) else None
    if not title:
        return None
    if (answer := _ANSWERS.get(value.casefold())) is not None:
        sentence = f"{subject[0].upper()}{subject[1:]} {_yes_or_no_phrase(title, answer, plural=_is_plural(subject))}."
    elif who := _WHO.fullmatch(title):
        sentence = f"{value} {who[1]} {subject}."
    elif _PASSIVE.fullmatch(title):
        sentence = f"{subject[0].upper()}{subject[1:]} {'are' if _is_plural(subject) else 'is'} {title} {value}."
    elif title.rpartition(" ")[2] in _DEADLINES:  # "Work begins within"
        sentence = f"For {subject}, {title} {value}."
    elif limit := _LIMIT.fullmatch(title):
        what, bound = (
            limit["what"] or "amount",
            "at most" if limit["side"].casefold().startswith(("max", "long", "high")) else "at least",
        )
        if _NUMBER.fullmatch(value) and is_unit(what.split()[0]):  # "Maximum days per year"
            what, value = "amount", f"{value} {what}"
        is_an_amount = what == "amount" and subject.islower() and not _is_plural(subject)
        sentence = f"The {subject if is_an_amount else f'{what} of {subject}'} must be {bound} {value}."
    elif title in _LIMITS and _BOUNDED.match(value):
        sentence = f"The {subject} must be {value}."
    elif title in _MEANINGS:
        sentence = f'"{subject}" means {re.sub("^A ", "a ", value).rstrip(".")}.'
    else:
        preposition = "for" if title in _CHARGES else "of"
        sentence = f"The {title} {preposition} {subject} {'are' if _is_plural(title) else 'is'} {value}."
    return sentence if parses(sentence) else None


def _in_a_sentence(text: str) -> str:
    """The text as it would stand inside a sentence: a common word loses its capital, and a name keeps it."""
    first, *others = text.split() or [""]
    is_common = any(wordnet.is_known(stem) for stem in (first.lower(), *morphology.singulars(first.lower())))
    is_name = any(word.istitle() for word in others) or (not others and wordnet.listed(first.lower(), "proper"))
    return text[:1].lower() + text[1:] if first[1:].islower() and (is_common or others) and not is_name else text


def _is_plural(text: str) -> bool:
    last = text.split()[-1]
    return last.islower() and any(wordnet.uses(stem, "noun") is not None for stem in morphology.singulars(last))


def _yes_or_no_phrase(title: str, answer: bool, *, plural: bool) -> str:
    if modal := _MODAL.fullmatch(title):
        return title if answer else f"{'need' if modal[1] in ('must', 'shall') else modal[1]} not {modal[2]}"
    first = title.split()[0]
    if wordnet.uses(first, "adj") is not None and (" " not in title or wordnet.uses(title.split()[1], "noun") is None):
        return f"{'are' if plural else 'is'} {'not ' * (not answer)}{title}"
    return f"{'have' if plural else 'has'} {'' if answer else 'no '}{title}"
