"""How a text uses its words, which settles how each of its sentences is to be taken."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from reasoner.english.lexicon import inflection, morphology, wordnet
from reasoner.english.lexicon.entries import Lexicon, Pole
from reasoner.english.lexicon.lists import sections, word_list
from reasoner.english.lexicon.measures import figure
from reasoner.english.syntax import nodes
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.nodes import Determined, Leaf, Words
from reasoner.english.trees import find, walk
from reasoner.logic.formulas import Name

_MONTHS = {month[:3]: month for month in sections("function-words")["months"][:12]}
_STATIVE = word_list("verbs", "stative")
_FORMS = {"sg": "third", "past": "past", "en": "participle", "ing": "ing"}


def name_key(words: Words) -> str:
    """One spelling for a name, a number or a date."""
    leaves = words.leaves
    if month := next((leaf for leaf in leaves if leaf.tag == "MONTH"), None):
        numbers = sorted((leaf.text.rstrip("stndrh") for leaf in leaves if leaf.text[0].isdigit()), key=len)
        days = [number.lstrip("0") for number in numbers if len(number) <= 2]
        return " ".join([*days, _MONTHS[month.text[:3]], *numbers[len(days) :]])
    if len(leaves) == 1 and leaves[0].tag == "NUM" and (number := figure(leaves[0].text)) and number.value % 1 == 0:
        return str(number.value)
    texts = [leaf.text if leaf.text[0].isdigit() else leaf.text.replace(".", "") for leaf in leaves]
    key = " ".join(text for text in texts if text not in ("", "!", ",", "#")).replace(" 's", "'s")
    return key.removeprefix("the ") or str(words)


def bare_words(node: Any) -> Words:
    return Words(tuple(sorted(find(node, Leaf), key=lambda leaf: leaf.position)))


def is_bare_singular(phrase: Any) -> bool:
    if type(phrase) is not Determined or phrase.determiner.kind != "bare":
        return False
    nominal = phrase.nominal
    return type(nominal.head) is Leaf and not (nominal.plural or nominal.after or nominal.owner or nominal.negated)


def item_name(phrase: Any) -> Name | None:
    if type(phrase) is nodes.Proper:
        return Name(name_key(phrase.words))
    if type(phrase) is not Determined or phrase.determiner.kind not in ("a", "the", "bare"):
        return None
    nominal = phrase.nominal
    is_plain = type(nominal.head) is Leaf and not (nominal.after or nominal.owner)
    return Name(f"the {bare_words(nominal)}", proper=False) if is_plain else None


def items_of(node: nodes.Exemplified) -> tuple[Name, ...]:
    """Nothing, unless the list has as many different items as were counted."""
    if type(node.phrase) is not Determined or getattr(node.examples, "connective", "") != "and":
        return ()
    names = tuple(dict.fromkeys(filter(None, map(item_name, node.examples.parts))))
    bounds = getattr(node.phrase.determiner.quantity, "bounds", ())
    return names if bounds == (("=", len(names)),) and len(names) == len(node.examples.parts) else ()


def _lists_particulars(tree: Any, names: tuple[Name, ...]) -> bool:
    """Whether the items are particular. "Every child has two parents, a mother and a father" names no one mother."""
    if all(name.proper for name in names):
        return True
    kinds = {phrase.determiner.kind for phrase in find(tree, Determined) if phrase.determiner.kind != "bare"}
    is_factual = all(modal.force != "rule" for modal in find(tree, nodes.Modal)) and not find(tree, nodes.Conditional)
    is_generic = type(tree) is nodes.Clause and getattr(tree.subject, "determiner", ("",))[0] == "bare"
    return is_factual and not is_generic and kinds.isdisjoint(("share", "any")) and not find(tree, nodes.Pronoun)


def _is_general(subject: Determined, predicate: Any) -> bool:
    """ "Hazardous waste includes ..." and "hazardous waste must be sealed" are about all of it."""
    words = bare_words(subject).leaves
    if any(leaf.capital for leaf in words) or not all(wordnet.is_known(leaf.text) for leaf in words[-1:]):
        return False
    core = predicate.predicate if type(predicate) is nodes.Negated else predicate
    is_ruled = type(core) is nodes.Modal and core.force == "rule" and type(core.predicate) is nodes.Copula
    return (is_ruled and len(words) > 1) or (type(core) is nodes.Verb and core.word.text == "includes")


def form_of(verb: Leaf) -> str | None:
    return next((form for ending, form in _FORMS.items() if verb.tag.endswith(ending)), None)


@dataclass
class Usage:
    lexicon: Lexicon
    clues: Clues
    names: set[str] = field(default_factory=set)
    stated_names: set[str] = field(default_factory=set)  # names that occur outside rules
    mass_nouns: set[str] = field(default_factory=set)  # "all footwear"
    classes: set[str] = field(default_factory=set)  # nouns with a determiner
    adverbs: set[str] = field(default_factory=set)  # of frequency, where they are part of a predicate
    predicated: set[str] = field(default_factory=set)  # adjectives that are said of something with no noun
    # Frequency adverbs that restrict a class: "people who often swim".
    narrowing: set[str] = field(default_factory=set)
    permitted: dict[str, int] = field(default_factory=dict)  # the most adjuncts that each verb is allowed or owed with
    tenses: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # "" is a participle with none
    enumerations: dict[tuple[Name, ...], str] = field(default_factory=dict)  # each counted list, with its noun

    def survey(self, trees: Iterable[Any]) -> None:
        for tree in trees:
            predicated, denied = set(), set()
            for node in walk(tree):
                match node:
                    case nodes.Being(phrase):
                        predicated.add(id(phrase))
                        if is_bare_singular(phrase) and not phrase.nominal.head.capital:
                            self.mass_nouns.add(str(bare_words(phrase)))
                    case nodes.Proper(words) if id(node) not in predicated:
                        self.names.add(name_key(words))
                        self.stated_names.update(
                            []
                            if isinstance(tree, nodes.Conditional | nodes.Binding | nodes.Variables)
                            else [name_key(words)]
                        )
                    case Determined(determiner, nodes.Nominal(Leaf() as head, plural)) if determiner.kind != "the":
                        if determiner.kind == "lots" or determiner.words in ("all", "most"):
                            self.mass_nouns.update([] if plural else [head.text])
                        self.classes.update([self.noun(head)] if plural or determiner.kind != "bare" else [])
                    case nodes.Definition(term) if not term.plural and type(term.head) is Leaf:
                        self.mass_nouns.add(str(bare_words(term)))
                    case nodes.Clause(subject, predicate):
                        if is_bare_singular(subject) and _is_general(subject, predicate):
                            self.mass_nouns.add(str(bare_words(subject)))
                        self.names.update([name_key(bare_words(subject))] if is_bare_singular(subject) else [])
                        self._note_tenses(predicate, "present")
                        if not isinstance(subject, Determined) or subject.determiner.kind == "the":
                            self.adverbs.update(often.adverb for often in find(predicate, nodes.Frequency))
                    case nodes.Nominal(after=after) if after:
                        self._note_tenses(after, "present")
                        self.adverbs.update(often.adverb for often in find(after, nodes.Frequency))
                        self.narrowing.update(often.adverb for often in find(after, nodes.Frequency))
                    case nodes.Conditional(_, condition):
                        self.narrowing.update(often.adverb for often in find(condition, nodes.Frequency))
                    case nodes.Adjective(word) | nodes.Verb(word, _, (), "passive"):
                        self.predicated.add(word.text)
                    case nodes.Existence(Determined(_, nominal), _, "past"):
                        for verb in find(nominal.after[-1:], nodes.Verb)[:1]:
                            self.tenses[self.verb(verb.word)].add("past")
                    case nodes.Negated(inner):
                        denied.add(id(inner))
                    case nodes.Modal("may" | "must") if id(node) not in denied:
                        for stem, adjuncts in self._adjuncts(node):
                            self.permitted[stem] = max(adjuncts, self.permitted.get(stem, 0))
                    case nodes.Exemplified() if (names := items_of(node)) and _lists_particulars(tree, names):
                        head = node.phrase.nominal.head
                        self.enumerations[names] = self.noun(head) if type(head) is Leaf else ""
                    case nodes.Apposed(_, aside):
                        self._note_tenses(aside, "present")

    def _adjuncts(self, modal: nodes.Modal) -> list[tuple[str, int]]:
        return [
            (self.verb(verb.word), sum(getattr(part, "slot", "") != "object" for part in verb.complements))
            for verb in find(modal.predicate, nodes.Verb)
        ]

    def is_permitted_in_part(self, modal: nodes.Modal) -> bool:
        """Whether the text allows or requires the same verb with some further condition or manner."""
        return any(adjuncts < self.permitted.get(verb, 0) for verb, adjuncts in self._adjuncts(modal))

    def _note_tenses(self, node: Any, tense: str) -> None:
        match node:
            case nodes.Verb(word, _, _, voice) if voice != "adjective":
                self.tenses[self.verb(word)].add("" if voice == "reduced" else tense)
            case nodes.Modal(mode, _, inner) if mode in ("past", "progressive"):
                self._note_tenses(inner, mode if tense == "present" else tense)
            case nodes.Negated(inner) | nodes.Copula(inner) | nodes.Frequency(_, _, inner) | nodes.Subordinated(inner):
                self._note_tenses(inner, tense)
            case nodes.Coordination(_, parts):
                self._note_tenses(parts, tense)
            case tuple() if type(node) is tuple:
                for part in node:
                    self._note_tenses(part, tense)

    def noun(self, word: Leaf) -> str:
        stems = morphology.singulars(word.text) if word.tag == "Npl" else []
        return self._stem(word.text, stems, "noun").replace("-", " ")

    def verb(self, word: Leaf) -> str:
        stems = morphology.verb_stems(word.text).get(form_of(word) or "", [])
        return self._stem(word.text, stems, "verb").replace("-", " ")

    def _stem(self, word: str, stems: list[str], part: wordnet.PartOfSpeech) -> str:
        """Of the stems that a word could have, the one that the text uses, so that "blorses" meets "blorse"."""
        if len(stems) > 1 and (used := [stem for stem in stems if stem in self.clues.words]):
            return used[0]
        best = stems[0] if stems else word
        if best in self.clues.words or wordnet.uses(best, part) is not None:
            return best
        for stem in stems or [word]:
            forms = [inflection.plural(stem), f"{stem}s"]
            forms += [inflection.past(stem), inflection.gerund(stem)] if part == "verb" else []
            if form := next((form for form in forms if form in self.clues.words), None):
                options = (
                    morphology.singulars(form)
                    if part == "noun"
                    else next(iter(morphology.verb_stems(form).values()), [])
                )
                return next(
                    (option for option in options if option in self.clues.words), options[0] if options else best
                )
        return best

    def participle(self, word: str) -> str | None:
        """The verb of a word such as "married", so that "married poets" and "is married" agree."""
        stems = morphology.verb_stems(word).get("participle", [])
        if not stems or "-" in word or " " in word or stems == [word] or self.lexicon.adjective_class(word):
            return None
        known = wordnet.uses(stems[0], "verb") is not None
        regular = word.endswith("ed") and (known or wordnet.uses(word, "adj") is None) and not word.startswith("un")
        is_irregular = known and (word.endswith("n") or not wordnet.uses(word, "adj"))
        return self.verb(Leaf(word, "Ven", 0)) if regular or is_irregular else None

    def pole(self, adjective: str) -> Pole:
        if adjective == "short":
            words = self.clues.words
            if words & {"long", "longer"} and not words & {"tall", "taller"}:
                return Pole("long", False)
        return self.lexicon.pole(adjective)


def is_stative(verb: str) -> bool:
    return verb in _STATIVE
