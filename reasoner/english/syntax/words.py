"""Says what each word of a sentence could be there, and at what cost."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.tokens import PREPOSITIONS, Token
from reasoner.english.syntax import neighbours, tagger
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.grammar import GRAMMAR
from reasoner.english.syntax.places import CLASS, is_ordinary, tags_by_place
from reasoner.english.syntax.tags import Entry, entry

_MAX_COST = 7.0
_MAX_KNOWN_COST = 4.0  # no tag that WordNet gives a word costs more, whatever the tagger thinks
_MAX_COST_IN_A_LIST = 2.5
_BEFORE_NOUN = {"Nsg": 0.5, "ADJ": 0.25, "Ven": 0.75, "Ving": 1, "Npl": 1.75, "CMP": 0.5, "SUP": 0.25}
_AUXILIARIES = word_list("function-words", "auxiliaries")


class Word(NamedTuple):
    token: Token
    tags: Mapping[str, float]
    capital: bool  # it has one where a sentence's other words do not


def cases(spelled: Sequence[str]) -> list[str]:
    """Capitals tell something only in a sentence that is typed the usual way, and not at its start."""
    if not any(map(str.islower, spelled)) or all(map(str.islower, filter(str.isalpha, spelled))):
        return ["unknown"] * len(spelled)
    found = ["capital" if word != word.lower() else "lower" for word in spelled]
    if found[0] == "capital" and (spelled[0][1:].islower() or len(spelled[0]) == 1):
        found[0] = "first"
    return found


def words(tokens: Sequence[Token], clues: Clues) -> list[Word]:
    texts = [token.text for token in tokens]
    entries = [entry("<title>" if token.quoted else token.text) for token in tokens]
    typed = cases([token.spelling for token in tokens])
    seen = [known.features._replace(case=case) for known, case in zip(entries, typed, strict=True)]
    placed, sentence = dict(tags_by_place(texts)), neighbours.Sentence(tokens, texts, entries, typed, clues)
    found = []
    for at, (token, known, case) in enumerate(zip(tokens, entries, typed, strict=True)):
        tags = dict(known.fixed)
        if token.text == "may" and case == "lower":  # "children under 12 may swim"
            del tags["MONTH"]
        if token.quoted:
            tags |= {"NAME": 0, "MOD": 1, "Nsg": 2, "ADJ": 3}
        elif token.text[0] in "#@" and token.text[1:2].isalpha():  # a channel or a handle
            tags |= {"NAME": 0, "MOD": 0.5}
        elif at in placed and is_ordinary(token.spelling, placed[at]):
            tags = dict.fromkeys((placed[at].replace(CLASS, "Nsg"), "ANY", "FILLER", "CONTENT", "NOVERB"), 0)
        elif known.open and placed.get(at) in ("Nsg", CLASS):
            tags["Nsg"] = 0
        elif known.open:
            tags |= _open_tags(token.text, known, case, _in_context(seen, texts, at, clues), clues)
            tags |= neighbours.of_open_word(tags, sentence, at)
        elif token.text[0].isalnum():
            case = "capital" if case == "first" and clues.is_in_title(*(word.spelling for word in tokens[:2])) else case
            tags |= _unusual_tags(token, case, placed.get(at) in ("Nsg", CLASS), clues)
        tags |= neighbours.of_any_word(tags, sentence, at)
        for tag in [tag for tag in tags if tag[0] == "V"] if known.verb_classes else ():
            tags |= {f"{name}{tag[1:]}": tags[tag] for name in known.verb_classes}
        found.append(Word(token, tags, case == "capital" or token.quoted))
    return found


def _in_context(seen: Sequence[tagger.Features], texts: Sequence[str], at: int, clues: Clues) -> dict[str, float]:
    """A list can go on with a noun or with a verb, and the tagger sees too little of the sentence to tell which."""
    learned = tagger.costs(seen, at)
    if at and texts[at - 1] in ("and", "or", "nor", "either", "neither", "both"):
        is_verb_elsewhere = clues.is_verb(*texts[at : at + 2])
        verb = min(learned[tag] for tag in learned if tag[0] == "V")
        learned |= {
            tag: 0 if is_verb_elsewhere else min(learned[tag], verb + 0.5, _MAX_COST_IN_A_LIST)
            for tag in ("Vsg", "Vbase")
        }
        learned |= {tag: learned[tag] + 2 * is_verb_elsewhere for tag in ("Nsg", "Npl")}
        # A plural seldom has an adverb or another noun right after it: "or preserves heritage".
        learned["Npl"] += 1.5 * any(
            following.likeliest in ("Nsg", "Npl", "ADJ", "ADV") for following in seen[at + 1 : at + 2]
        )
    return learned


def _open_tags(text: str, known: Entry, case: str, learned: dict[str, float], clues: Clues) -> dict[str, float]:
    # The grammar tells these apart better than the tagger does.
    learned["Vbase"] = learned["Vpl"] = min(learned["Vbase"], learned["Vpl"])
    learned["Vpast"] = learned["Ven"] = min(learned["Vpast"], learned["Ven"])
    tags = {tag: min(_MAX_COST, min(_MAX_KNOWN_COST, 0.8 * learned[tag]) + extra) for tag, extra in known.open.items()}
    if "Vpast" in tags and known.open.get("Vpl") == 0:
        # "Musicians read music" and "hens lay eggs" are in the present.
        same_verb = text in morphology.verb_stems(text)["past"] or text == "lay"
        tags["Vpl"] = tags["Vbase"] = min(tags["Vpl"], tags["Vpast"]) if same_verb else tags["Vpl"]
        tags["Vpast"] += 0.5 * same_verb
    if "Ven" in tags and "-" not in text:  # as an adjective a participle means the same
        tags["Ven"] = min(tags["Ven"], tags.get("ADJ", _MAX_COST) + 0.25)
    tags["MOD"] = min((tags[tag] + more for tag, more in _BEFORE_NOUN.items() if tag in tags), default=_MAX_COST)
    is_new = not known.features.evidence or "proper0" in known.features.evidence
    if case == "capital" or (case != "lower" and text in clues.names):
        tags = {tag: 0.5 if tag in ("Nsg", "Npl", "ADJ") else cost + 2 * (tag != "MOD") for tag, cost in tags.items()}
        tags |= {tag: cost + 2 for tag, cost in tags.items() if tag[0] == "V" and (is_new or text in clues.names)}
        stems = morphology.singulars(text)
        is_people = any(wordnet.listed(stem, "person") and wordnet.uses(stem, "adj") is not None for stem in stems)
        is_plural = "Npl" in tags and (
            text in clues.counted or (is_people if case == "capital" else text in clues.plurals)
        )
        tags |= {"MOD": 0.5, "NAME": 0.75, "Npl": 0} if is_plural else {"MOD": 0.5, "NAME": 0}
    elif case == "lower":
        tags |= {"NAME": 2.5 if text in clues.names else 4} if is_new or text in clues.names else {}
    else:
        tags["NAME"] = 4 if text in clues.plurals else 0.25 if is_new else min(4, 1 + 0.6 * learned["NAME"])
    if case in ("first", "unknown") and (is_new or text in clues.plurals):
        tags |= {tag: min(tags[tag], 0.25 if text in clues.plurals else 1) for tag in ("Npl", "MOD") if tag in tags}
    if known.features.ending == "9":  # "1080p", "LG34"
        tags["NAME"] = min(tags.get("NAME", 0.5), 0.5)
    if "LETTER" in known.fixed:  # a letter is a class before it is a name
        tags = {"Nsg": 0.5, "ADJ": 0.5, "MOD": 1, "NAME": 0.25 if text in clues.names else 1.5}
    return tags


def _unusual_tags(token: Token, case: str, is_noun: bool, clues: Clues) -> dict[str, float]:
    """A grammar word or a number as a noun or a name: "All A are B", "Will", "the US"."""
    tags: dict[str, float] = {"Nsg": 3} if is_noun and token.text not in _AUXILIARIES - {"can", "will", "being"} else {}
    if token.text in ("a", "as") and (token.spelling[0] == "A" or case == "unknown"):
        cost = 1 if case == "capital" else 3
        tags |= dict.fromkeys(("Nsg", "ADJ") if token.text == "a" else ("Npl",), cost)
    if token.text[0].isalpha() and (case == "capital" or (case == "first" and token.text in clues.names)):
        is_shouted = token.spelling.isupper() and token.text in GRAMMAR.words - {"us", "it", "a", "who"}
        tags["NAME"] = 3.5 if is_shouted else 1.5 if case == "first" or token.text in clues.plurals else -0.25
        tags |= {"MOD": 1} if token.spelling.isupper() and not is_shouted else {}
    elif case == "first" and token.text in ("will", "may"):
        tags["NAME"] = 2.5
    elif case == "first" and token.text in PREPOSITIONS:
        tags["NAME"] = 5
    return tags
