"""Finds each sentence again in the text as it was written, though the reader may have put it together from parts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_WORD = re.compile(r"\w+")
# What the reader leaves out or rewords.
_FILLER = re.compile(
    r"""^.{0,60}?(?=\ (?:do|does|shall|will)(?:\ not|n['’]t)\ apply)  # the clause that an exception cites
    | ^\W*(?:(?:[A-Z][A-Z_.-]*\ ?)?\d[\d.]*\W*\s(?=[A-Z]) | \w{1,3}(?:\.\d+)*[.)\t])  # a label or a clause number
    | </?\w+> | \b(?:and|or)\W*$
    | \b(?:do\ )?(?:\w+\ of\ )?the\ following.*:$ | \bas\ follows:$""",
    re.VERBOSE,
)


class Sought(NamedTuple):
    text: str
    line: int


class Span(NamedTuple):
    """Part of a block, and the position of the sentence that it belongs to. Each sentence has one `is_main` span."""

    start: int
    end: int
    sentence: int | None
    is_main: bool = False


@dataclass
class Block:
    """The plain text of a paragraph, an item or a cell. `lines` has the line of each part between line breaks."""

    text: str
    lines: Sequence[int]
    claimed: list[Span] = field(default_factory=list)

    def start_of(self, line: int) -> int:
        return sum(len(part) + 1 for part in self.text.split("\n")[: self.lines.index(line)])

    def gaps(self) -> Iterator[Span]:
        position = 0
        for span in (*sorted(self.claimed), Span(len(self.text), len(self.text), None)):
            if span.start > position:
                yield Span(position, span.start, None)
            position = max(position, span.end)

    def stretches(self) -> Iterator[tuple[Span, int]]:
        """The words that no sentence has claimed, up to each full stop or line break, with their line."""
        for gap in list(self.gaps()):
            for found in re.compile(r"[^\s.][^\n]*?(?:[.!?](?=\s)|(?=\n)|\Z)").finditer(self.text, gap.start, gap.end):
                line = self.lines[min(self.text.count("\n", 0, found.start()), len(self.lines) - 1)]
                yield Span(found.start(), found.start() + len(found[0].rstrip()), None), line

    def spans(self) -> list[Span]:
        return sorted([*self.claimed, *self.gaps()], key=lambda span: span[:2])


def mark(blocks: Sequence[Block], sentences: Sequence[Sought]) -> list[int]:
    """Claims spans for the sentences, and gives the positions of those that no block holds."""
    on_line: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        for line in dict.fromkeys(block.lines):
            on_line[line].append(block)
    reworded = [at for at, sought in enumerate(sentences) if not _claim_whole(on_line[sought.line], sought, at)]
    lost = [at for at in reworded if not _claim_likeliest(on_line[sentences[at].line], sentences[at], at)]
    wordings: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for at in reworded:
        wordings[sentences[at].line].append((at, _spaced(_words(sentences[at].text))))
    for block in blocks if wordings else ():
        _claim_parts(block, wordings)
    return lost


def _claim_whole(blocks: Sequence[Block], sought: Sought, at: int) -> bool:
    pattern = re.compile(r"\s+".join(map(re.escape, sought.text.split())))
    for block in blocks:
        start = block.start_of(sought.line)
        for gap in block.gaps():
            if found := pattern.search(block.text, max(start, gap.start), gap.end):
                block.claimed.append(Span(*found.span(), at, True))
                return True
    return False


def _claim_likeliest(blocks: Sequence[Block], sought: Sought, at: int) -> bool:
    """The free stretch of its line that is most nearly all in it; of equals, not the cell that names a row."""
    words = set(_words(sought.text))

    def fit(option: tuple[Block, Span]) -> tuple[float, bool]:
        block, span = option
        own = _words(_FILLER.sub("", block.text[span.start : span.end]))
        return sum(word in words for word in own) / (len(own) or 1), len(blocks) == 1 or block is not blocks[0]

    options = [(block, span) for block in blocks for span, line in block.stretches() if line == sought.line]
    if options:
        block, span = max(options, key=fit)
        block.claimed.append(span._replace(sentence=at, is_main=True))
    elif blocks:
        blocks[-1].claimed.append(Span(len(blocks[-1].text), len(blocks[-1].text), at, True))
    return bool(blocks)


def _claim_parts(block: Block, wordings: dict[int, list[tuple[int, str]]]) -> None:
    """What is left goes to the nearest sentence that has those words; one word, only on its line."""
    for span, line in list(block.stretches()):
        words = _words(_FILLER.sub("", block.text[span.start : span.end]))
        part = _spaced(words)
        for lines in ([line] * (line in wordings), wordings if len(words) > 1 else ()):
            holders = [(abs(other - line), at) for other in lines for at, whole in wordings[other] if part in whole]
            if holders:
                block.claimed.append(span._replace(sentence=min(holders)[1]))
                break


def _spaced(words: Sequence[str]) -> str:
    return f" {' '.join(words)} "


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
