"""What a text is found to hold: sentences, headings, and passages that are not read as either."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.norms.lemmas import lemma, meanings
from reasoner.english.reader import MOST_CHARACTERS, Line
from reasoner.errors import Misreading

NOT_READ = "not read"
SENTENCE = "a sentence"  # the kind of a passage that the reader refused
HOW_TO_STATE = "Write what it says in sentences, or put it between <!-- and -->."

_MOST_NAMED = 5
_ANAPHORIC = re.compile(
    r"\b(?:he|she|it|they|him|them|his|her|its|their|this|these|those|such|however|otherwise|above|below|following"
    r"|notwithstanding|exceptions?|apply|applies)\b|^(?:that|but|except|unless)\b|:$",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]\w+")
_CITES = re.compile(r"\b(?:(?i:rule|clause|section|paragraph|article)s? |[A-Z]{2,}-?)\d|§")


class Passage(NamedTuple):
    """Text that is no premise. `kind` is what it was taken for, such as "a table row"."""

    text: str
    line: int
    kind: str
    source: str | None = None
    reason: str = ""  # why a sentence cannot be read, and what to write instead
    label: str = ""  # such as "REQ-12"

    @property
    def excerpt(self) -> str:
        words = " ".join(self.text[:1000].split())
        return words if len(words) <= 100 else f"{words[:100]}..."

    @property
    def labelled_excerpt(self) -> str:
        return f"{self.label}: {self.excerpt}" if self.label else self.excerpt

    @property
    def place(self) -> str:
        return f"line {self.line}" + (f" of {self.source}" if self.source else "")

    @property
    def cause(self) -> str:
        """Why it is not read, in one line."""
        return self.reason.partition("\n")[0] or f"this is {self.kind} that makes no sentence"

    @property
    def advice(self) -> str:
        return self.reason.rpartition("\n")[2].strip() or HOW_TO_STATE

    def __str__(self) -> str:
        return f'{self.place} has {self.kind}: "{self.labelled_excerpt}"'

    def to_json(self) -> dict[str, object]:
        optional = {"reason": self.reason, "file": self.source, "label": self.label}
        given = {name: value for name, value in optional.items() if value}
        return {"text": self.text, "line": self.line, "kind": self.kind, **given}


class TextLine(NamedTuple):
    """A line without Markdown. A list item keeps its indentation and marker, and an empty line ends a paragraph."""

    text: str
    number: int
    underlined: bool = False


class Coverage(NamedTuple):
    """How much was read. A row or an item that makes no sentence counts as one that is not read."""

    read: int
    total: int

    @property
    def counts(self) -> str:
        return f"{self.read:,} of {self.total:,} sentence{'s' * (self.total != 1)} read"

    def __str__(self) -> str:
        return self.counts + f"; {self.total - self.read:,} {NOT_READ}, listed above" * (self.read < self.total)


@dataclass
class Document:
    sentences: list[Line] = field(default_factory=list)  # with those that the reader then refuses
    headings: list[Line] = field(default_factory=list)
    unread: list[Passage] = field(default_factory=list)  # what may state something, but in no sentence
    ignored: list[Passage] = field(default_factory=list)  # what states nothing, such as struck-out text
    written: dict[str | None, list[TextLine]] = field(default_factory=dict)  # each file, with its Markdown still in

    def refuse(self, misreadings: list[Misreading]) -> None:
        """Counts these sentences among the unread."""
        labels = {line[:3]: line.label for line in self.sentences if line.label}
        for refused in misreadings:
            label = labels.get((refused.text, refused.line, refused.source), "")
            self.unread += [Passage(refused.text, refused.line or 0, SENTENCE, refused.source, refused.message, label)]
        self.unread.sort(key=lambda passage: (passage.source or "", passage.line))

    @property
    def coverage(self) -> Coverage:
        read = len(self.sentences) - sum(passage.kind == SENTENCE for passage in self.unread)
        return Coverage(read, read + len(self.unread))

    @cached_property
    def marked_headings(self) -> dict[str | None, list[Line]]:
        """For each file, the headings that have a "#" before them, and so are no guess."""
        marked = {
            (source, line.number)
            for source, lines in self.written.items()
            for line in lines
            if line.text.lstrip().startswith("#")
        }
        return {
            source: [line for line in self.headings if line.source == source and (source, line.number) in marked]
            for source in self.written
        }

    @property
    def caveats(self) -> tuple[str, ...]:
        """For a result about the whole text, which any unread passage could change."""
        return _named(self.unread)

    def caveats_on(self, question: str) -> tuple[str, ...]:
        """Names the unread passages that could bear on a question, the nearest first.

        A sentence could if it shares a word with the question, directly or through other sentences.
        """
        if not self.unread:
            return ()
        words, users = self._word_index
        bearing: list[Passage] = []
        reached: set[int] = set()
        known = frontier = _words_of(question)
        while frontier:
            nearest = {at for word in frontier for at in users.get(word, ())} - reached
            unread = sorted((-len(words[at] & frontier), at) for at in nearest if at < len(self.unread))
            bearing += [self.unread[at] for _, at in unread]
            reached |= nearest
            frontier = frozenset().union(*(words[at] for at in nearest)) - known
            known |= frontier
        unlinked = (passage for at, passage in enumerate(self.unread) if at not in reached)
        return _named([*bearing, *filter(_could_bear_on_anything, unlinked)])

    @cached_property
    def _word_index(self) -> tuple[list[frozenset[str]], dict[str, list[int]]]:
        """The words of each unread passage and then of each sentence, and the positions of those that use each word."""
        words = [_words_of(line.text) for line in self.sentences]
        positions = {line[:3]: at for at, line in enumerate(self.sentences)}

        def in_context(passage: Passage) -> frozenset[str]:
            # "However, this does not bind guests" bears on whatever the rule beside it does.
            at = positions.get((passage.text, passage.line, passage.source))
            if at is None or not _ANAPHORIC.search(passage.text):
                return _words_of(passage.text)
            return frozenset().union(*words[max(0, at - 1) : at + 2])

        words = [*map(in_context, self.unread), *words]
        users = defaultdict(list)
        for at, own in enumerate(words):
            for word in own:
                users[word].append(at)
        return words, users


def _words_of(text: str) -> frozenset[str]:
    """Its content words, in forms that their inflections and synonyms share."""
    words = set(_WORD.findall(text[:MOST_CHARACTERS].casefold())) - CLOSED
    return frozenset().union(*(meanings(lemma(word)) for word in words))


def _could_bear_on_anything(passage: Passage) -> bool:
    """Whether its subject may lie outside its own words, as that of a row, an item or a citation does."""
    return passage.kind != SENTENCE or bool(_CITES.search(passage.text)) or not _words_of(passage.text)


def _named(passages: list[Passage]) -> tuple[str, ...]:
    notes = [f"{NOT_READ}: {passage}" for passage in passages[:_MOST_NAMED]]
    if len(passages) > _MOST_NAMED:
        notes[-1] += f" (and {len(passages) - _MOST_NAMED:,} more)"
    return tuple(notes)
