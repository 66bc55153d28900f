"""Corrects the tagger's costs where the words around settle what it cannot see."""

from collections.abc import Sequence
from typing import NamedTuple

from reasoner.english.lexicon import entries, morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.tokens import CLOSED, PREPOSITIONS, Token
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.tags import Entry

Costs = dict[str, float]

_DETERMINERS = word_list("function-words", "determiners") - {"that", "either", "neither", "both"}
_BEGIN_A_PHRASE = word_list("function-words", "determiners", "pronouns")
_BEFORE_TO = word_list("function-words", "before the preposition to")
_BEFORE_AN_INFINITIVE = word_list("nouns", "take an infinitive")
_AFTER_ONLY = frozenset({"if", "when", "while", "where", "once"})
_LONGEST_OBJECT = 5  # words, between "allow" and its "to"


class Sentence(NamedTuple):
    tokens: Sequence[Token]
    texts: Sequence[str]
    entries: Sequence[Entry]
    cases: Sequence[str]
    clues: Clues

    def around(self, at: int) -> tuple[str, str]:
        """The words before and after; "" at either end."""
        return self.texts[at - 1] if at else "", self.texts[at + 1] if at + 1 < len(self.texts) else ""


def of_open_word(tags: Costs, sentence: Sentence, at: int) -> Costs:
    """The costs that change."""
    before, after = sentence.around(at)
    is_rule = "if" in sentence.texts or sentence.texts[0] in ("for", "whenever")
    if "LETTER" in tags and is_rule and before not in _DETERMINERS and before not in ("is", "are", "not"):
        return {"NAME": 0, "Nsg": 3, "ADJ": 3, "MOD": 3}  # a variable
    if sentence.entries[at].open.get("Nsg") == 0 and len(after) == 1 and sentence.cases[at + 1] == "capital":
        return {"Nsg": min(tags["Nsg"], 0.5)}  # "team A"
    if sentence.texts[at] == "even" and not at and "NAME" in tags:
        return {"NAME": tags["NAME"] + 2}
    if sentence.cases[at] == "first" and _is_surely_a_name(sentence.texts[at], after, sentence.clues):
        # "Harry either sings" is no order, and "Adam values tact" is about no Adam values.
        compound = {"MOD": tags["MOD"] + 2} if _could_be_third(after) else {}
        return {tag: cost + 3 for tag, cost in tags.items() if tag[0] == "V"} | compound
    if "Vsg" in tags and at > 1 and sentence.texts[at - 2] in ("every", "each") and before not in _BEGIN_A_PHRASE:
        return {"Vsg": min(tags["Vsg"], 1.5)}  # "every dog barks" has no plural
    if "P" in tags and before not in _DETERMINERS:
        return {"MOD": tags["MOD"] + 2}  # "lives near water"
    if "Ving" in tags and (wordnet.listed(before, "person") or wordnet.listed(before, "animal")):
        return {tag: tags[tag] + 1.5 for tag in ("Nsg", "MOD") if tag in tags} | {"Ving": min(tags["Ving"], 0.5)}
    if "Ving" in tags and sentence.clues.is_modifier(sentence.texts[at], after):
        return {"MOD": 0, "Ving": tags["Ving"] + 2}
    return {}


def _could_be_third(word: str) -> bool:
    return any(wordnet.uses(stem, "verb") for stem in morphology.verb_stems(word).get("third", ()))


def _is_surely_a_name(word: str, following: str, clues: Clues) -> bool:
    return word in clues.names or (bool(entries.gender(word)) and following not in _BEGIN_A_PHRASE)


def of_any_word(tags: Costs, sentence: Sentence, at: int) -> Costs:
    """The costs that change."""
    (before, after), text = sentence.around(at), sentence.texts[at]
    if sentence.cases[at] == "capital":
        return _of_capital(tags, sentence, at)
    if text == "only" and (after in PREPOSITIONS or after in _AFTER_ONLY):  # it goes with what follows
        return {tag: tags[tag] + 4 for tag in ("ADV", "PLAINADV", "HEDGE") if tag in tags}
    if (
        text in ("maximum", "minimum")
        and after == "of"
        and any("NUM" in later.fixed for later in sentence.entries[at + 2 : at + 3])
    ):
        return {"Nsg": tags.get("Nsg", 0) + 3}
    if text in ("must", "shall"):  # a phrase that is kept whole seldom holds the verb of a rule
        return {"FILLER": 10}
    if "Vbase" in tags and before == "to" and at > 1 and _takes_the_preposition_to(sentence.texts[at - 2]):
        return {"Vbase": tags["Vbase"] + 3}
    if "Vbase" in tags and before == "to" and at > 1 and sentence.texts[at - 2] in _BEFORE_AN_INFINITIVE:
        return {"Vbase": 0} | {tag: tags[tag] + 3 for tag in ("Nsg", "MOD") if tag in tags}
    earlier = sentence.entries[max(0, at - _LONGEST_OBJECT - 1) : at]
    if "Vbase" in tags and before == "to" and any("Asks" in entry.verb_classes for entry in earlier):
        return {"Vbase": min(tags["Vbase"], 0.5 + sentence.entries[at].open.get("Vbase", 0))}  # "allows Bo to position"
    if (
        text in ("can", "will")
        and before not in CLOSED - _DETERMINERS
        and (after in ("", "is") or after in PREPOSITIONS)
    ):
        return {"Nsg": min(tags.get("Nsg", 2), 2)}  # "into a tin can"
    if text in ("before", "once") and "PLAINADV" in tags and after in _BEGIN_A_PHRASE:
        return {"PLAINADV": tags["PLAINADV"] + 2}
    return {"Vpast": tags["Vpast"] + 1.5} if "Vpast" in tags and "Ven" in tags and after == "by" else {}


def _takes_the_preposition_to(word: str) -> bool:
    return not _BEFORE_TO.isdisjoint([word, *morphology.all_verb_stems(word)])


def _of_capital(tags: Costs, sentence: Sentence, at: int) -> Costs:
    (before, _), text = sentence.around(at), sentence.texts[at]
    if text in word_list("nouns", "institutions"):
        return {"INSTITUTION": 0}
    if "Npl" not in tags or "NAME" not in tags or text in sentence.clues.counted:
        return {}
    if sentence.tokens[at].spelling.isupper() or (sentence.cases[at - 1] != "lower" and before not in CLOSED):
        return {"NAME": 0, "Npl": 3}  # "BRICS", "Minnesota Vikings"
    is_persons = any(wordnet.listed(stem, "person") for stem in morphology.singulars(text))
    return {"Npl": 0, "NAME": 1} if is_persons and before != "the" and not wordnet.listed(text, "proper") else {}
