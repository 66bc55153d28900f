"""Theory files: their directives, and the theories that come with the package."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from reasoner.documents.files import read_text
from reasoner.documents.sentences import split
from reasoner.english.reader import Line
from reasoner.errors import BadInput

MOST_INCLUDES = 32  # deep

_DIRECTIVE = re.compile(
    r"""^[ \t]*(?:
        include[ \t]+(?:"(?P<quoted>[^"\r\n]+)"|(?P<file>\S+))
        | threshold[ \t]+(?P<threshold>\w+)[ \t]*=[ \t]*(?P<share>\S+?)\.?
        | word[ \t]+(?P<word>[\w -]{1,80}?)[ \t]*=[ \t]*(?P<entry>[\w -]{1,80}?)\.?
    )[ \t]*(?:\#.*)?\r?$""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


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


@dataclass
class Source:
    """The sentences of a text and of all that it includes, and the settings that it carries."""

    lines: list[Line] = field(default_factory=list)
    headings: list[Line] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=lambda: {"thresholds": {}, "lexicon": {}})
    _included: set[Path] = field(default_factory=set)

    def add_text(self, text: str, chain: tuple[Path, ...] = (), label: str | None = None) -> None:
        """`chain` holds the file that the text is from, after those that include it; only a file may include."""
        for directive in sorted(_DIRECTIVE.finditer(text), key=lambda found: not (found["file"] or found["quoted"])):
            if directive["threshold"]:
                self.settings["thresholds"][directive["threshold"].casefold()] = directive["share"].replace(",", ".")
            elif directive["word"]:
                self.settings["lexicon"][directive["word"]] = directive["entry"]
            else:
                self._include(directive["file"] or directive["quoted"], chain)
        document = split(_DIRECTIVE.sub("", text), label)
        self.lines += document.sentences
        self.headings += document.headings

    def _include(self, name: str, chain: tuple[Path, ...]) -> None:
        if not chain and name not in shipped():
            raise BadInput(f"cannot include {name}: only a theory file can include other files")
        path = (locate(name, chain[-1].parent) if chain else shipped()[name]).resolve()
        if path in chain:
            raise BadInput(f"these files include each other: {' -> '.join(one.name for one in (*chain, path))}")
        if len(chain) > MOST_INCLUDES:
            raise BadInput(f"includes are nested more than {MOST_INCLUDES} deep at {name}")
        if path not in self._included:
            self._included.add(path)
            # Labelled so that `locate` finds it again from the folder of the first file.
            is_shipped = not chain or (name in shipped() and path == shipped()[name].resolve())
            self.add_text(
                read_text(path), (*chain, path), name if is_shipped else os.path.relpath(path, chain[0].parent)
            )


def load(name: str | PathLike[str]) -> Source:
    path = Path("-") if name == "-" else locate(name)
    source = Source()
    source.add_text(read_text("-" if name == "-" else path), (path.resolve(),))
    if not source.lines:
        raise BadInput(f'{name} holds no sentences; write premises such as "Every violinist is a musician."')
    return source


def gather(premises: str | Iterable[str]) -> Source:
    """A text is read like a file. In a list every item is a premise, and its place there is its line."""
    source = Source()
    if isinstance(premises, str):
        source.add_text(premises)
        return source
    if not isinstance(premises, Iterable) or isinstance(premises, bytes):
        raise BadInput(f"premises must be a text or a list of sentences, not {type(premises).__name__}")
    for number, item in enumerate(premises, 1):
        if not isinstance(item, str):
            raise BadInput(f"premise {number} must be a string, not {type(item).__name__}")
        sentences, headings = split(item)
        source.lines += [line._replace(number=number) for line in (*headings, *sentences)]
    return source
