"""Finds the sentences in a text as people type it: wrapped, bulleted, numbered, and with headings."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from reasoner.documents.document import TextLine
from reasoner.documents.lists import MARKER, TextEntry, level_of
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.reader import MOST_CHARACTERS, Line, parses
from reasoner.session import Session

PLAIN_SENTENCE = re.compile(r"[A-Z][a-z]+ [A-Za-z0-9 ,%'-]+\.")  # with nothing to take out or to split at
_LABEL = re.compile(  # before a word that begins a sentence, where it cannot be the subject
    r"(?:(?P<label>[A-Z]{1,8}(?:[-_.][A-Z]{1,8})*[-_. ]?\d[\d.-]*?[a-z]?)(?:[:.]|\ [-–—]|(?=\ +"
    r"(?:The|A|An|Every|Each|All|Any|No|If|When|While|Where|On|In|After|Before|During|For|Only|[A-Z][a-z]+s)\b))"
    r"|\[(?P<bracketed>[A-Z][\w.-]*\d)\]:?) +(?=[A-Z\"“])"
)
_RULE = re.compile(r"\s*(?:[-=_*~]\s*){3,200}|\s*```.*")
_SECTION = re.compile(r"(?:section|part|chapter|appendix|article|version|title)\b.*[\d:]", re.IGNORECASE)
_METADATA = re.compile(
    r"(?:(?:Document |Policy )?[Oo]wner|Author|Status|Date|Approved by|(?:Effective|Last|Next|Review)(?: \w+)?):"
    r"(?: \S+){1,5}"
    r"|(?:Version|Revision):? (?:v?[\d.]+|[A-Z]\.)"
    r"|(?:Welcome|Thanks|Thank you)(?: (?:to|for)(?: (?!and |but )[\w'’-]+){1,8})?[.!]"
)
_DASH = re.compile(r"(?<=\w)(?:—|:-)$")  # as a statute ends a lead-in
_STOP = re.compile(r"""[.!?]["”’')*_]*\s+""")
_OPEN_QUOTE = re.compile(r"""(?:^|(?<=\s))["“]\w[^"”]*$""")
_FINISHED = re.compile(r"""[.!?;]["”’')*_]*$""")
# Abbreviations that a name, a number or an example must follow, and then all that may also end a sentence.
_TITLES = "dr|mr|mrs|ms|messrs|prof|st|mt|rev|sgt|capt|lt|col|gen|gov|sen"
_NUMBERED = "nos?|op|vol|fig|sec|art|ch|pp|approx|ca|jan|feb|mar|apr|aug|sept?|oct|nov|dec"
_COMPANIES = "inc|ltd|co|corp|llc|plc"
_ABBREVIATION = re.compile(
    rf"(?:\b[^\W\d_]|\b(?:{_TITLES}|{_NUMBERED}|{_COMPANIES}|etc|vs|cf|jr|sr|bros|dept|ave))\.$", re.IGNORECASE
)
_INITIAL = r"(?<![\w.])[^\W\d_a-z]\."
_INSIDE_A_SENTENCE = re.compile(
    rf"""(?i:\b(?:e\.g|i\.e|cf|vs|viz)\.)\0
    | (?i:\b(?:{_NUMBERED})\.)\0\d
    | [.!]\0(?i:(?:{_COMPANIES}|jr|sr)\.)
    | {_INITIAL}\0{_INITIAL}
    | \bU\.[SKN]\.\0(?:Army|Navy|Air|Marine|Coast|Senate|House|Congress|Supreme|Department|Government|Security|Open)\b
    """,
    re.VERBOSE,
)
_BEFORE_A_NAME = re.compile(rf"(?i:\b(?:{_TITLES})\.)$|{_INITIAL} ?[^\W\d_a-z]\.$(?<=\. ..)|^{_INITIAL}$")
_MILLISECONDS = re.compile(r"\d ms\.$")  # and not the title
_IN_TITLES = frozenset({"the", "a", "an", "of", "and", "for", "to", "in", "on", "about", "our", "with"})
_OPENERS = frozenset({"every", "all", "each", "no", "some", "most", "many", "few", "there"})
_FIRST_WORDS = frozenset(
    "the if when it she they this these everyone anyone nobody however therefore otherwise".split()
)
_MOST_MARKERS = 8  # bullets and clause numbers before one sentence
_LONGEST_HEADING = 10
_MOST_JOINED = 12  # lines or abbreviations inside one sentence


class _Piece(NamedTuple):
    """Text up to a line end or a full stop."""

    text: str
    number: int
    whole_line: bool
    underlined: bool = False


def split(lines: list[TextLine], source: str | None, session: Session) -> list[TextEntry]:
    entries: list[TextEntry] = []
    run: list[_Piece] = []  # pieces with no certain end of sentence between them
    level, item_line, mark = "", 0, ""
    labels: dict[int, str] = {}

    def close() -> None:
        for line, is_heading in _resolve(run, source, session) if run else ():
            line = line._replace(label=labels.get(line.number or 0, ""))
            entries.append(TextEntry(line, is_heading, *((level, mark) if line.number == item_line else ())))
        run.clear()

    for line in lines:
        session.check()
        text = line.text
        if (
            not run
            and PLAIN_SENTENCE.fullmatch(text)
            and not _LABEL.match(text)
            and not _ABBREVIATION.match(text, text.rfind(" ") + 1)
        ):
            entries.append(TextEntry(Line(text, line.number, source), False))  # most lines of a large theory
            continue
        for _ in range(_MOST_MARKERS):
            if not (marker := MARKER.match(text)):
                break
            if run and run[-1].text[-1].isalpha() and marker[0].strip()[0].isdigit() and _continues(run, marker[0]):
                break  # "... is over" / "50. Every ..." is a wrapped line, not a clause number
            close()
            text = text[marker.end() :]
            level, item_line = level_of(line, line.text[: len(line.text) - len(text)]), line.number
            mark = marker[0].strip().strip("().").casefold()
        text = text.strip().strip("\ufeff\u200b")
        text = _DASH.sub(":", text) if text.endswith(("—", "-")) else text
        if label := _LABEL.match(text):
            close()
            text, labels[line.number] = text[label.end() :], label["label"] or label["bracketed"]
        if not text or _RULE.fullmatch(text):
            close()
            continue
        for piece, is_whole in _cut(text, session):
            if run and run[-1].number == line.number and _opens(piece):
                close()
            run.append(_Piece(piece, line.number, is_whole, line.underlined))
            if piece[-1] in ":;" or (_FINISHED.search(piece[-20:]) and not _ABBREVIATION.search(piece[-20:])):
                close()
    close()
    return entries


def _continues(run: list[_Piece], marker: str) -> bool:
    so_far = " ".join(piece.text for piece in run[-_MOST_JOINED:])
    return so_far.rpartition(" ")[2] in CLOSED and parses(f"{so_far} {marker}")


def _cut(line: str, session: Session) -> Iterator[tuple[str, bool]]:
    """The pieces, each with whether it is the whole line."""
    start = 0
    for stop in _STOP.finditer(line):
        session.check()
        before, after = line[max(start, stop.start() - 12) : stop.end()].rstrip(), line[stop.end() : stop.end() + 24]
        is_in_title = stop[0][0] == "!" and _OPEN_QUOTE.search(line, max(start, stop.end() - 200), stop.end())
        if not (is_in_title or _goes_on(before, after, line[start : start + 2].lstrip('"“')[:1].isupper())):
            yield line[start : stop.end()].strip(), False
            start = stop.end()
    yield line[start:], not start


def _goes_on(before: str, after: str, has_capitals: bool) -> bool:
    """Whether the mark that ends `before` is surely inside a sentence."""
    if _BEFORE_A_NAME.search(before) and not _MILLISECONDS.search(before):
        return not (before.casefold().endswith("st.") and _opens(after))  # a street can end a sentence
    word = re.split(r"\W", after, maxsplit=1)[0]
    if (
        has_capitals
        and word.islower()
        and word not in _OPENERS
        and (before.rstrip('"”')[-1:] == "!" or _ABBREVIATION.search(before))
    ):
        return True
    return any("\0" in found[0] for found in _INSIDE_A_SENTENCE.finditer(f"{before}\0{after}"))


def _opens(text: str) -> bool:
    """Whether it begins with a word that has a capital only at the start of a sentence."""
    word = re.split(r"\W", text[:24], maxsplit=1)[0]
    return word.istitle() and text[1:2] != "." and word.casefold() in _OPENERS | _FIRST_WORDS


def _resolve(run: list[_Piece], source: str | None, session: Session) -> Iterator[tuple[Line, bool]]:
    """Cut a run into the most sentences that can be read, leaving as little as possible unread."""
    if len(run) == 1 and (run[0].text[-1] == "." or _METADATA.fullmatch(run[0].text)):
        yield Line(run[0].text, run[0].number, source), bool(_METADATA.fullmatch(run[0].text))
        return
    # A full stop inside a line may be an abbreviation's. It ends a sentence only between two that can be read.
    doubtful = {at for at, (piece, following) in enumerate(pairwise(run), 1) if piece.number == following.number}
    # For each start: words unread, headings, minus sentences, and then where the first item ends and what it is.
    best: dict[int, tuple[int, int, int, int, bool]] = {len(run): (0, 0, 0, 0, False)}
    for start in reversed(range(len(run))):
        options = []
        for end in range(start + 1, min(start + _MOST_JOINED, len(run)) + 1):
            session.check()
            text = " ".join(piece.text for piece in run[start:end])
            unread, headings, sentences, *_ = best[end]
            if end > start + 1 and _stands_alone(run[end - 2], run[end - 1]):
                break
            if end < len(run) and _runs_on(run[start], run[end]):
                continue
            if end == start + 1 and _is_heading(run[start]):
                options.append((unread, headings, sentences - 1, end, True))
            elif parses(text):
                options.append((unread, headings, sentences - 1, end, False))
                if end == start + 1 and not unread:
                    break
            elif end == start + 1 and _could_be_heading(run[start]):
                options.append((unread, headings + 1, sentences, end, True))
            else:
                penalty = MOST_CHARACTERS * len(doubtful & {start, end})
                options.append((unread + len(text.split()) + penalty, headings, sentences + 1, end, False))
        best[start] = min(options, default=(len(run), 0, 0, len(run), False))
    start = 0
    while start < len(run):
        *_, end, is_heading = best[start]
        yield Line(" ".join(piece.text for piece in run[start:end]), run[start].number, source), is_heading
        start = end


def _runs_on(first: _Piece, following: _Piece) -> bool:
    """Where sentences begin with a capital, a line that begins without one goes on with the last."""
    first_word = following.text.partition(" ")[0]
    if first_word in ("and", "but", "or"):
        return True
    return first.text[0].isupper() and first_word.islower() and first_word not in _OPENERS


def _stands_alone(before: _Piece, piece: _Piece) -> bool:
    """A new line that is a sentence by itself is not glued to a faulty one, unless that plainly breaks off."""
    last_word = before.text.rpartition(" ")[2].casefold()
    if before.number == piece.number or last_word in CLOSED or last_word[-1] in ",." or _runs_on(before, piece):
        return False
    if all(line.text.istitle() and _could_be_heading(line) for line in (before, piece)):
        return True  # two names or titles
    return (piece.text[0].isupper() or not _FINISHED.search(piece.text)) and parses(piece.text)


def _could_be_heading(piece: _Piece) -> bool:
    """Only a line with no logic in it may be set aside, so that a mistyped premise is still an error."""
    if len(piece.text) > MOST_CHARACTERS:
        return False
    words = re.findall(r"[\w'’]+", piece.text.casefold())
    if not piece.whole_line or _FINISHED.search(piece.text) or len(words) > _LONGEST_HEADING:
        return False
    if piece.underlined and not parses(piece.text) and piece.text.istitle():
        return True
    return bool(_SECTION.match(piece.text) and ":" in piece.text) or CLOSED.isdisjoint(set(words) - _IN_TITLES)


def _is_heading(piece: _Piece) -> bool:
    """Whether it is a heading even if it parses as a sentence."""
    return _could_be_heading(piece) and (
        piece.text.rstrip("*_").endswith(":")
        or bool(_SECTION.match(piece.text) and (":" in piece.text or piece.text.istitle()))
    )
