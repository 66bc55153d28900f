"""Words for one predicate: its verb in the right form, with its tense, its modals and its arguments."""

import re
from collections.abc import Callable, Mapping

from reasoner.english.lexicon import inflection
from reasoner.english.lexicon.tokens import PREPOSITIONS
from reasoner.logic.formulas import Predicate

HOLE = "…"
_ARTICLE = re.compile(r"(?<= )a ([aeio]\w{3,})")  # a phrase that is kept whole has no "an"
_MODALS = {
    "can": ("can", "cannot", "be able to"),
    "may": ("may", "may not", "be allowed to"),
    "must": ("must", "need not", "have to"),
    "may at all": ("may in some way", "may not", "be allowed to"),
    "must, or else another": ("must, as one choice,", "need not", "have to"),
    "will": ("will", "will not", "be going to"),
    "would": ("would", "would not", "be going to"),
    "could": ("could", "could not", "be able to"),
    "should": ("should", "is not expected to", "be expected to"),
    "might": ("might", "cannot possibly", "possibly"),
    "advisedly": ("may rightly", "should not", "rightly"),
    "surely": ("will surely", "might not", "surely"),
    "formerly": ("used to", "did not use to", "formerly"),
}
MODES = frozenset({*_MODALS, "past", "progressive"})


def name_of(predicate: Predicate) -> str:
    """A predicate with dots for its objects: "must wear … at …"."""
    slots = [slot for slot in predicate.slots if slot != "subject" and HOLE not in slot]
    places = (HOLE if slot == "object" else f"{_preposition(slot)} {HOLE}" for slot in slots)
    words = " ".join([predicate.word, *places, *predicate.manner])
    if not predicate.mode:
        return words
    return finite(f"be {words}" if predicate.kind == "class" else words, predicate.mode, plural=True)


def _preposition(slot: str) -> str:
    return {"recipient": "for", "subject": "by"}.get(slot, slot.partition(" (")[0].rstrip("'"))


def _first(words: str, inflect: Callable[[str], str]) -> str:
    verb, space, rest = words.partition(" ")
    return inflect(verb) + space + rest


def finite(words: str, mode: tuple[str, ...], *, plural: bool = False, denied: bool = False) -> str:
    """The verb phrase whose first word is a bare verb, as it follows its subject."""
    adverbs = [one for one in mode if one not in MODES and not one.endswith(" to")]
    verbal = [one for one in mode if one not in adverbs]
    outer = verbal.pop(0) if verbal and verbal[0] != "progressive" and not verbal[0].endswith(" to") else ""
    for one in reversed(verbal):
        if one == "progressive":
            words = f"be {_first(words, lambda verb: 'being' if verb == 'be' else inflection.gerund(verb))}"
        elif one == "past":
            words = f"have {_first(words, lambda verb: inflection.past(verb, 'participle'))}"
        else:
            words = f"{_MODALS[one][2] if one in _MODALS else one} {words}"
    words = " ".join([words, *(f"({one})" for one in adverbs)])
    if outer in _MODALS:
        return f"{_MODALS[outer][denied]} {words}"
    if words.startswith("be "):
        return f"{(('is', 'are'), ('was', 'were'))[bool(outer)][plural]} {'not ' * denied}{words[3:]}"
    if denied:
        return f"{'did' if outer else 'do' if plural else 'does'} not {words}"
    return _first(words, inflection.past) if outer else words if plural else _first(words, inflection.third_person)


def verb_phrase(predicate: Predicate, own: str, others: Mapping[str, Callable[[], str]], class_word: str) -> str:
    """With its verb bare, as said of the argument in the slot `own`. `others` words the rest, in the order spoken."""
    word = predicate.word

    def filled(text: str) -> str:
        for slot in [slot for slot in predicate.slots if HOLE in slot and slot.rpartition("/")[0] in text]:
            text = text.replace(HOLE, others[slot](), 1)
        text = _ARTICLE.sub(lambda found: inflection.with_article(found[1]), text)
        return text.replace("you's", "your").replace("they's", "their")

    verb, _, tail = word.partition(" ")
    is_particle = " " not in tail or (
        tail.count(" ") == 1 and tail.partition(" ")[2] in PREPOSITIONS
    )  # "runs unopposed for"
    particle, tail = (tail, "") if is_particle or "object" not in predicate.slots or own != "subject" else ("", tail)
    if predicate.kind == "class":
        parts = ["be", filled(class_word)]
        tail = ""
    elif predicate.kind != "verb":
        return filled(word)
    elif own == "subject":
        parts = [verb, filled(particle)]
    else:
        parts = ["be", inflection.past(verb, "participle"), filled(particle)]
    parts += [others["object"]()] if "object" in others else []
    parts += [filled(tail)] + [_preposition(own)] * (own not in ("subject", "object") and "object" not in others)
    parts += [
        f"{_preposition(slot)} {label()}" for slot, label in others.items() if slot != "object" and HOLE not in slot
    ]
    return " ".join(filter(None, [*parts, *map(filled, predicate.manner)]))
