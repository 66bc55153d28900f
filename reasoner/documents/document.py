"""What a text is found to hold: sentences, headings, and passages that are not read as either."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reasoner.english.reader import Line

NOT_READ = "not read"


class Passage(NamedTuple):
    """Text that is no premise. `kind` is what it was taken for, such as "a table row"."""

    text: str
    line: int
    kind: str
    source: str | None = None
    reason: str = ""  # why a sentence cannot be read, and what to write instead

    @property
    def excerpt(self) -> str:
        words = " ".join(self.text[:1000].split())
        return words if len(words) <= 100 else f"{words[:100]}..."

    def __str__(self) -> str:
        return f'line {self.line}{f" of {self.source}" if self.source else ""} has {self.kind}: "{self.excerpt}"'

    def to_json(self) -> dict[str, object]:
        return (
            {"text": self.text, "line": self.line, "kind": self.kind}
            | ({"reason": self.reason} if self.reason else {})
            | ({"file": self.source} if self.source else {})
        )


class TextLine(NamedTuple):
    """A line less its Markdown. A list item keeps its indentation and marker, and an empty line ends a paragraph."""

    text: str
    number: int
    underlined: bool = False


@dataclass
class Document:
    sentences: list[Line] = field(default_factory=list)
    headings: list[Line] = field(default_factory=list)
    unread: list[Passage] = field(default_factory=list)  # what may state something, but in no sentence
    ignored: list[Passage] = field(default_factory=list)  # what states nothing, such as struck-out text

    @property
    def caveats(self) -> tuple[str, ...]:
        """For any result that the unread passages could change."""
        more = f" (and {len(self.unread) - 1:,} more)" * (len(self.unread) > 1)
        return tuple(f"{NOT_READ}: {first}{more}" for first in self.unread[:1])
