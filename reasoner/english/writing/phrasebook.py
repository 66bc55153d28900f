"""The user's own words for the properties in a theory, inflected so that they fit into new sentences."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reasoner.english.lexicon import inflection
from reasoner.english.reader import ReadText
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax.nodes import Leaf
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.parts import NounPart, VerbPart, parts_of
from reasoner.logic.formulas import TRUE, Atom, Every, Formula, Not, Predicate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import conjuncts, hoist, leaves, symbols, units

_MODALS = {"can", "may", "must", "should", "might", "will", "would", "could", "shall"}
_SKIPPED = {"is", "are", "am", "'s", "be", "been", "being", "do", "does", "did", "a", "an", "not", "never", "no"}


class Forms(NamedTuple):
    singular: str
    plural: str


class Phrase(NamedTuple):
    """Verb phrases that affirm and deny a property, and its noun if it has one."""

    affirmed: Forms
    denied: Forms
    noun: Forms | None = None


def _after(one: str, many: str, singular: str, plural: str) -> Phrase:
    return Phrase(
        Forms(f"{one} {singular}", f"{many} {plural}"), Forms(f"{one} not {singular}", f"{many} not {plural}")
    )


class Phrasebook:
    """A phrase is kept only if the reader takes it for a property that its premise speaks of."""

    def __init__(self, reading: ReadText, vocabulary: Vocabulary | None = None) -> None:
        """`vocabulary` is given where a question has added to that of the premises."""
        self.reading, self.describer = reading, Describer(vocabulary or reading.vocabulary)
        self.phrases: dict[Formula, Phrase] = {}
        self._learned: set[int] = set()
        self._meanings: dict[str, Formula | None] = {}

    def learn(self, premises: Iterable[Premise]) -> None:
        for premise in premises:
            if id(premise) in self._learned or premise.background:
                continue
            self._learned.add(id(premise))
            spoken_of = {unit for one in (premise.formula, *premise.evidence) for unit in units(hoist(one))}
            spoken_of |= {
                Atom(one) for one in symbols(premise.formula) if isinstance(one, Predicate) and len(one.slots) == 1
            }
            if spoken_of <= self.phrases.keys():
                continue
            parts = parts_of(self.reading.parsed(premise.text), self.reading.usage)
            for phrase in (phrase for part in parts for phrase in self._candidates(part, premise.text)):
                held = self._meaning(phrase.affirmed.singular)
                if held is not None and _is_one_idea(held) and {*leaves(held)} <= spoken_of:
                    self.phrases.setdefault(held, phrase)

    def _meaning(self, verb_phrase: str) -> Formula | None:
        if verb_phrase not in self._meanings:
            found = self.reading.formula_of(f"Everything {verb_phrase}.")
            self._meanings[verb_phrase] = found.body if isinstance(found, Every) and found.subject == TRUE else None
        return self._meanings[verb_phrase]

    def _candidates(self, part: NounPart | VerbPart, text: str) -> Iterator[Phrase]:
        if isinstance(part, NounPart):
            yield from self._nominal(part, text)
            return
        first, rest = part.words[0], _joined([word for word in part.words[1:] if word != "not"])
        if first in _SKIPPED or not {"and", "or", "but"}.isdisjoint(part.words):
            return
        if first in _MODALS:
            phrase = _after(first, first, rest, rest)
            yield phrase._replace(denied=Forms(*[f"need not {rest}"] * 2)) if first == "must" else phrase
        elif first in ("was", "were"):
            yield _after("was", "were", rest, rest)
        elif part.tag in ("has", "have") and not rest.startswith("to "):
            yield _after("has", "have", rest, rest)
        elif part.tag.endswith(("sg", "pl", "base", "past")) or first in ("has", "have", "need", "needs"):
            form = "past" if part.tag.endswith("past") else "third" if part.tag.endswith("sg") else None
            stem = self.reading.usage.verb(Leaf(first, "Vsg" if first in ("needs", "has") else part.tag, 0))
            forms = (first, first) if form == "past" else (inflection.third_person(stem), stem)
            helpers = ("did", "did") if form == "past" else ("does", "do")
            yield Phrase(
                Forms(*(f"{verb} {rest}".strip() for verb in forms)),
                Forms(*(f"{helper} not {stem} {rest}".strip() for helper in helpers)),
            )
        else:
            whole = _joined(part.words)
            yield _after("is", "are", whole, whole)

    def _nominal(self, nominal: NounPart, text: str) -> Iterator[Phrase]:
        capitals = {word.casefold(): word for word in nominal.words if not word.islower()}
        noun = " ".join(capitals.get(word, word) for word in nominal.noun.split())
        clues = self.reading.usage.clues
        if _is_stuff(noun, text):
            yield _after("is", "are", noun, noun)
        for adjectives in ("", *(f"{word} " for word in nominal.adjectives)):
            forms = Forms(adjectives + noun, adjectives + inflection.plural(noun, clues.words))
            one = inflection.with_article(forms.singular)
            if adjectives:
                yield _after("is", "are", *[adjectives.strip()] * 2)
                yield _after("is", "are", *[f"{adjectives}for {inflection.with_article(noun)}"] * 2)
            if not adjectives or self.reading.vocabulary.lexicon.adjective_class(adjectives.strip()):
                yield _after("is", "are", one, forms.plural)._replace(noun=forms)


def _is_stuff(noun: str, text: str) -> bool:
    """Whether the text has the noun in the singular with no word before it that counts: "reads music"."""
    spelled = re.escape(noun).replace("\\ ", "[ -]")
    counted = rf"\b(?:an?|every|each|no|one|any|some|the|which|\w+'s) (?:\S+ ){{0,3}}{spelled}\b"
    bare = re.search(rf"\b{spelled}\b(?!-)", text, re.IGNORECASE) and inflection.plural(noun) != noun
    return bool(bare) and not re.search(counted, text, re.IGNORECASE)


def _is_one_idea(held: Formula) -> bool:
    """Not a denial, whose positive has a phrase of its own. A measure has two parts, and so has "a small elephant"."""
    parts = list(leaves(held))
    if len(parts) == 1:
        return not isinstance(held, Not) or not isinstance(parts[0], Atom)
    return bool(parts) and len(conjuncts(held)) == len(parts) == 2


def _joined(words: list[str]) -> str:
    return re.sub(r" (?=[,%]|'s\b)|(?<=[$£€]) ", "", " ".join(words))
