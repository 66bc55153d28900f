"""Theory files: their directives, and the theories that come with the package."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from reasoner.documents import exceptions, facts, formulas, sentences
from reasoner.documents.comments import without_comment
from reasoner.documents.document import Document, Passage, TextLine
from reasoner.documents.files import read_in_time, read_text
from reasoner.documents.markdown import Flattener
from reasoner.english.reader import MOST_CHARACTERS, Line
from reasoner.english.tables.cells import Table
from reasoner.errors import BadInput
from reasoner.session import Session
from reasoner.settings import require_language

MOST_INCLUDES = 32  # deep

_DIRECTIVE = re.compile(
    r"""[ \t]*(?:
        include[ \t]+(?:"(?P<quoted>[^"]+)"|(?P<file>\S*[^\s.]))  # "Include receipts." is a sentence
        | facts[ \t]+(?:from[ \t]+)?(?:"(?P<quoted_table>[^"]+)"|(?P<table>\S+?))(?P<closed>[ \t]+closed)?[ \t]*:
          [ \t]+(?P<template>[^{]*\{.*?\}(?:[^\#\n]|(?<![ \t])\#|\#(?=\{))*)
        | threshold[ \t]+(?P<threshold>\w+)[ \t]*=[ \t]*(?P<share>\S+?)\.?
        | (?P<setting>assumptions|unread)[ \t]*=[ \t]*(?P<choice>\w+)\.?
        | language[ \t]*=[ \t]*(?P<language>english|logic)\.?
        | word[ \t]+(?P<word>[\w -]{1,80}?)[ \t]*=[ \t]*(?P<entry>[\w -]{1,80}?)\.?
    )[ \t]*(?:\#.*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_LANGUAGE = re.compile(r"^[ \t]*language[ \t]*=.*", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"[^\n]+")
_LINE_END = re.compile(r"\r\n?|[\u2028\u2029\x0b\x0c]")
_MARKDOWN = re.compile(r"\.(?:md|markdown)(?:\.gz)?$", re.IGNORECASE)


def shipped() -> dict[str, Path]:
    folder = Path(str(files("reasoner.theories")))
    return {path.stem: path for path in sorted(folder.glob("*.txt"))}


class Shipped(NamedTuple):
    summary: str
    questions: list[tuple[str, str]]  # each with the answer to expect


def about_shipped(name: str) -> Shipped:
    """The first line is a comment that says what it is; comments that begin "#?" ask, and say what to expect."""
    lines = read_text(shipped()[name]).splitlines()
    asked = [line.removeprefix("#?").rpartition("=>") for line in lines if line.startswith("#?")]
    return Shipped(lines[0].lstrip("# "), [(question.strip(), expected.strip()) for question, _, expected in asked])


def locate(name: str | PathLike[str], folder: Path = Path()) -> Path:
    """A file, or else a shipped theory of that name."""
    path = folder / name
    if os.path.isfile(path) or (os.path.exists(path) and str(name) not in shipped()):
        return path
    if str(name) in shipped():
        return shipped()[str(name)]
    raise BadInput(f"there is no file {path}, and no shipped theory of that name ({', '.join(shipped())})")


class File(NamedTuple):
    """A path, "-" for standard input, or the name of a shipped theory."""

    name: str | PathLike[str]


@dataclass
class Source(Document):
    """A text with all that it includes, and the settings that it carries."""

    settings: dict[str, Any] = field(default_factory=lambda: {"thresholds": {}, "lexicon": {}})
    tables: list[Table] = field(default_factory=list)
    _included: set[Path] = field(default_factory=set)

    def add_text(
        self,
        text: str,
        session: Session,
        chain: tuple[Path, ...] = (),
        label: str | None = None,
        language: str | None = None,
    ) -> None:
        """`chain` holds the file that the text is from, after those that include it; only a file may include.

        `language` overrides the directive of the first text. An included one has it unless it names its own.
        """
        own, directives = Document(), list[tuple[re.Match[str], int]]()
        self.written[label] = _lines(text, session)
        named = _language_of(text)
        language = (language or named if label is None else named or language) or "english"
        if language == "logic":
            lines = _in_logic(own, label, directives, self.written[label])
        elif label is not None and self.settings["language"] == "logic":
            raise BadInput(f"a theory in logic cannot include {label}, which is in English")
        else:
            uncomment = partial(_uncommented, own, label, directives, session)
            has_titles = bool(chain and _MARKDOWN.search(chain[-1].name))
            lines = Flattener(own, label, uncomment, session, has_titles=has_titles).flatten(self.written[label])
        self.settings.setdefault("language", language)
        for directive, number in sorted(directives, key=lambda found: not (found[0]["file"] or found[0]["quoted"])):
            if directive["threshold"]:
                self.settings["thresholds"][directive["threshold"].casefold()] = directive["share"].replace(",", ".")
            elif directive["language"]:
                pass  # it was needed to find the lines
            elif directive["setting"]:
                self.settings[directive["setting"].casefold()] = directive["choice"].casefold()
            elif directive["template"]:
                self._add_table(directive, number, chain, label, session)
            elif directive["word"]:
                self.settings["lexicon"][directive["word"]] = directive["entry"]
            else:
                self._include(directive["file"] or directive["quoted"], chain, session, language)
        formulas.add_among_formulas(sentences.split(lines, label, session), own, session)
        self.sentences += own.sentences
        self.headings += sorted(own.headings, key=lambda heading: heading.number or 0)
        self.unread += sorted(own.unread, key=lambda passage: passage.line)
        self.ignored += sorted(own.ignored, key=lambda passage: passage.line)

    def add_item(self, text: str, number: int, session: Session) -> None:
        """All of it is taken as premises, headings too, and all stands on line `number`."""
        own = Document()
        uncomment = partial(_uncommented, own, None, None, session)
        lines = Flattener(own, None, uncomment, session).flatten(_lines(text, session))
        formulas.add_among_formulas(sentences.split(lines, None, session), own, session)
        self.sentences += [line._replace(number=number) for line in (*own.headings, *own.sentences)]
        self.sentences += [Line(passage.text, number) for passage in own.unread]
        self.ignored += [passage._replace(line=number) for passage in own.ignored]

    def _add_table(
        self, directive: re.Match[str], line: int, chain: tuple[Path, ...], label: str | None, session: Session
    ) -> None:
        name = directive["table"] or directive["quoted_table"]
        if not chain:
            raise BadInput(f"cannot read {name}: only a theory file can name a table; use with_facts for a text")
        path = chain[-1].parent / name
        source = os.path.relpath(path, chain[0].parent)
        table = facts.from_text(read_in_time(path, session), directive["template"].strip(), source, session)
        self.tables.append(table._replace(closed=bool(directive["closed"]), line=line, origin=label))

    def _include(self, name: str, chain: tuple[Path, ...], session: Session, language: str) -> None:
        if not chain and name not in shipped():
            raise BadInput(f"cannot include {name}: only a theory file can include other files")
        found = locate(name, chain[-1].parent) if chain else shipped()[name]
        path = found.resolve()
        if path in chain:
            raise BadInput(f"these files include each other: {' -> '.join(link.name for link in (*chain, path))}")
        if len(chain) > MOST_INCLUDES:
            raise BadInput(f"includes are nested more than {MOST_INCLUDES} deep at {name}")
        if path not in self._included:
            self._included.add(path)
            # Labelled so that `locate` finds it again from the folder of the first file.
            is_shipped = not chain or (name in shipped() and path == shipped()[name].resolve())
            label = name if is_shipped else os.path.relpath(path, chain[0].parent)
            self.add_text(
                read_in_time(found, session), session, (*chain, path), label, "english" if is_shipped else language
            )


def _language_of(text: str) -> str | None:
    """The last directive that names one, outside HTML comments."""
    if "=" not in text or not _LANGUAGE.search(text := _LINE_END.sub("\n", text)):
        return None
    outside = "".join(part.rpartition("-->")[2] if "-->" in part else "" for part in f"-->{text}".split("<!--"))
    directives = filter(None, map(_DIRECTIVE.fullmatch, reversed(_LANGUAGE.findall(outside))))
    return next((directive["language"].casefold() for directive in directives), None)


def _in_logic(
    document: Document, source: str | None, directives: list[tuple[re.Match[str], int]], lines: list[TextLine]
) -> list[TextLine]:
    """Takes the directives and the formulas, which leaves no line to find sentences in."""
    found = [(_DIRECTIVE.fullmatch(line.text), line) for line in lines]
    directives += [(directive, line.number) for directive, line in found if directive]
    document.sentences += formulas.split([line for directive, line in found if not directive], source)
    return []


def _lines(text: str, session: Session) -> list[TextLine]:
    """The numbered lines. A run of empty lines becomes one, so that later steps do not pay for them."""
    text = _LINE_END.sub("\n", text) if "\r" in text or not text.isascii() or "\v" in text or "\f" in text else text
    lines: list[TextLine] = []
    number, position = 1, 0
    for found in _LINE.finditer(text):
        session.check()
        if lines and found.start() - position > 1 and lines[-1].text:
            lines.append(TextLine("", number + 1))
        number, position = number + found.start() - position, found.end()
        if not found[0].isspace():
            lines.append(TextLine(found[0], number))
        elif lines and lines[-1].text:
            lines.append(TextLine("", number))
    return lines


def _uncommented(
    document: Document,
    source: str | None,
    directives: list[tuple[re.Match[str], int]] | None,
    session: Session,
    lines: list[TextLine],
) -> list[TextLine]:
    """The lines without comments, formulas and directives. `directives` collects the last; None allows none."""
    found: list[TextLine] = []
    in_html_comment, is_item = False, directives is None
    for line in lines:
        session.check()
        if in_html_comment:
            pass
        elif directives is not None and (directive := _DIRECTIVE.fullmatch(line.text)):
            directives.append((directive, line.number))
            line = TextLine("", line.number)
        elif formula := formulas.among_sentences(line, found[-1].text if found else "", source, is_item=is_item):
            document.sentences.append(formula)
            line = TextLine("", line.number)
        elif "#" in line.text:
            above = found[-1].text[-MOST_CHARACTERS:].strip() if found else ""
            unfinished = re.split(r"""[.!?;:]["”’')*_]*(?:\s+|$)""", above)[-1]
            text, doubtful = without_comment(line.text, unfinished, session, is_item=is_item)
            document.ignored += [Passage(doubtful, line.number, "a comment", source)] * bool(doubtful)
            line = TextLine(text, line.number)
        if "--" in line.text:
            opens, closes = line.text.rfind("<!--"), line.text.rfind("-->")
            in_html_comment = opens > closes or (in_html_comment and closes < 0)
        found.append(line)
    return found


def gather(premises: str | Iterable[str] | File, session: Session, language: str | None = None) -> Source:
    """A text is read like a file. In a list every item is a premise, and its place there is its line."""
    require_language(language or "english")
    source = Source()
    if isinstance(premises, File):
        _load(premises.name, source, session, language)
    elif isinstance(premises, str):
        source.add_text(premises, session, language=language)
    elif isinstance(premises, Iterable) and not isinstance(premises, bytes):
        with session.clock.stopped():  # a generator's time is the caller's
            items = list(premises)
        for number, item in enumerate(items, 1):
            if not isinstance(item, str):
                raise BadInput(f"premise {number} must be a string, not {type(item).__name__}")
            if language == "logic":
                found = formulas.split(_lines(item, session), None)
                source.sentences += [line._replace(number=number) for line in found]
            elif sentences.PLAIN_SENTENCE.fullmatch(item):
                source.sentences.append(Line(item, number))
            else:
                source.add_item(item, number, session)
        source.sentences = exceptions.joined(source.sentences, {}, {})
    else:
        raise BadInput(f"premises must be a text or a list of sentences, not {type(premises).__name__}")
    return source


def _load(name: str | PathLike[str], source: Source, session: Session, language: str | None) -> None:
    if name == "-":
        with session.clock.stopped():  # someone may be typing
            path, text = Path("-"), read_text("-")
    else:
        text = read_in_time(path := locate(name), session)
    source.add_text(text, session, (path.resolve(),), language=language)
    if not (source.sentences or source.tables):
        reason = "".join(f" ({caveat})" for caveat in source.caveats)
        raise BadInput(f'{name} holds no sentences{reason}; write premises such as "Every violinist is a musician."')
