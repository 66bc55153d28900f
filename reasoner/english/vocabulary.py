"""What one text has shown of its words. Readings are chosen from it once, before any solving."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from reasoner.english import lexicon
from reasoner.english.lexicon import Lexicon, Pole
from reasoner.logic.formulas import Name, Predicate, Standard


class Choices(NamedTuple):
    """Readings that hang on the whole text, so that a change means reading it again."""

    persons_apart: bool = False  # "everyone" leaves something out
    negated: frozenset[str] = frozenset()  # un- adjectives whose base is used too


class Clues:
    """Hints that are needed before a sentence can be parsed."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._text = "\n".join(sentences).casefold()
        # "Interns cannot swim" and "Idris cannot swim" look alike: only the rest of the text tells them apart.
        singular = re.findall(r"^(\w+(?= (?:is|has|does|was)(?:n['’]t)?\b))", self._text, re.MULTILINE)
        either = re.findall(
            r"^(\w+s) (?:can|may|must|sh[ao]|w[io]|could|might|did|had|\w+ed\b)", self._text, re.MULTILINE
        )
        self.names = frozenset([*singular, *(word for word in set(either) if not self._is_plural(word))])

    def _is_plural(self, word: str) -> bool:
        stems = lexicon.singulars(word)
        if any(stem in self.words or lexicon.uses(stem, "noun") is not None for stem in stems):
            return True
        return word in self._plurals

    @cached_property
    def _plurals(self) -> frozenset[str]:
        pairs = re.findall(
            r"\b(?:all|some|no|most|many|few|are|of) (\w+s)\b|\b(\w+s) (?=are|have|do\b|don)", self._text
        )
        return frozenset(word for pair in pairs for word in pair)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+(?:-\w+)*", self._text))

    @cached_property
    def stuffs(self) -> frozenset[str]:
        """Words used as mass nouns: "all footwear", "are footwear"."""
        return frozenset(
            re.findall(r"\b(?:all|most|some|no|are) (\w+)(?= is| has| does|\.?$)", self._text, re.MULTILINE)
        )


@dataclass
class Vocabulary:
    lexicon: Lexicon
    clues: Clues
    choices: Choices
    stems: dict[tuple[str, str], str] = field(default_factory=dict)  # each spelling's one stem, by part of speech
    predicates: dict[Predicate, None] = field(default_factory=dict)
    nouns: dict[str, None] = field(default_factory=dict)
    things: dict[str, None] = field(default_factory=dict)  # nouns for what "everyone" does not cover
    adjectives: dict[str, None] = field(default_factory=dict)
    names: dict[Name, None] = field(default_factory=dict)
    descriptions: dict[Name, tuple[str, bool]] = field(default_factory=dict)  # the noun, and whether it is modified
    standards: dict[Standard, None] = field(default_factory=dict)
    compared: dict[str, Pole] = field(default_factory=dict)  # adjectives that are used with a degree
    dimensions: dict[str, str] = field(default_factory=dict)  # what each scale is measured in
    unreal: dict[str, None] = field(default_factory=dict)  # verbs that are said to hold "in a dream" or the like
    speaks_of_persons: bool = False
    last_named: tuple[Any, ...] | None = None  # what a pronoun in the next sentence could pick up
    last_divided: Any = None  # what "the rest" is the rest of
    pointed_at: dict[str, None] = field(default_factory=dict)  # pronouns used with no antecedent

    def scratch(self) -> "Vocabulary":
        """A copy for a question to add to, without the long lists that only the background needs."""
        fresh = replace(self, predicates={}, nouns={}, things=dict.fromkeys(islice(self.things, 1)))
        vars(fresh).update({name: dict(value) for name, value in vars(fresh).items() if isinstance(value, dict)})
        return fresh

    def grown_by(self, scratch: "Vocabulary") -> "Vocabulary":
        """With what was added to a scratch copy; or itself, if that could add nothing to the background."""
        if (
            scratch.predicates.keys() <= self.predicates.keys()
            and replace(scratch, predicates=self.predicates).size() == self.size()
        ):
            return self
        long_lists = {name: getattr(self, name) | getattr(scratch, name) for name in ("predicates", "nouns", "things")}
        return replace(scratch, **long_lists)

    def size(self) -> int:
        """Grows whenever the background could."""
        return len(self.predicates) + len(self.adjectives) + len(self.names) + len(self.standards) + len(self.compared)

    def stem(self, word: str, candidates: list[str], part: str) -> str:
        """Of the stems that a word could have, the one that the text uses.

        The others come to mean the same, so that "blorses" meets "blorse" even in a later question.
        """
        if len(candidates) == 1:
            return self.stems.get((candidates[0], part), candidates[0])
        settled = [self.stems[one, part] for one in candidates if (one, part) in self.stems]
        used = [one for one in candidates if one in self.clues.words]
        chosen = (used or settled or candidates or [word])[0]
        self.stems.update({(one, part): chosen for one in candidates if one not in self.clues.words})
        return chosen

    def noun(self, word: str, plural: bool) -> str:
        return self.stem(word, lexicon.singulars(word) if plural else [word], "noun")

    def verb(self, word: str, form: str | None) -> str:
        irregular = {"has": "have", "had": "have", "does": "do", "did": "do"}
        stems = [irregular[word]] if word in irregular else lexicon.verb_stems(word).get(form or "") or [word]
        return self.stem(word, stems, "verb")

    def pole(self, adjective: str) -> Pole:
        if adjective == "short" and self.clues.words & {"long", "longer"} and not self.clues.words & {"tall", "taller"}:
            return Pole("long", False)
        return self.lexicon.pole(adjective)

    def choices_needed(self) -> Choices:
        """Those made already, and those that the words since then call for."""
        negated = frozenset(word for word in self.adjectives if word.startswith("un") and word[2:] in self.adjectives)
        apart = self.choices.persons_apart or (self.speaks_of_persons and bool(self.things))
        return Choices(apart, negated | self.choices.negated)
