"""Markdown as plain lines. markdown-it-py finds the structure; all but running text is recorded in the document."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from reasoner.documents import rows
from reasoner.documents.document import Document, Passage, TextLine
from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.reader import Line, parses
from reasoner.errors import BadInput
from reasoner.session import Session

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_INLINE_MARKS = re.compile(r"[*_`\[<&\\~]")
_BLOCK_MARKS = re.compile(r"\n[ \t]*(?:[-+=>]|##|\d{1,9}[.)])")
_FRONT_MATTER = re.compile(r"[a-z_-]+:(?: .*)?|\s+\S.*")
_TAG = re.compile(r"</?([a-z][a-z0-9]*)", re.IGNORECASE)
_FORMATTING = frozenset("a b i u em strong span mark small big sub sup code kbd font abbr ins cite q".split())
_BREAKING = frozenset("p div center section article details summary blockquote ul ol li hr h1 h2 h3 h4 h5 h6".split())
_STRIKING = frozenset({"s", "del", "strike"})
_LABEL = re.compile(r"(?:[^\W\d_]{0,10}|§)[-.#]?\s?\d[\d.]*[a-z]?")  # of a row or a clause: "REQ-7", "4.2"
_BOLD_LABEL = re.compile(rf"^([- ]*)\*\*({_LABEL.pattern}):?\*\*:?[^\S\n]+(?=[A-Z\"“])", re.MULTILINE)
_RUN_IN = re.compile(r"([-\d. ]*)\*\*((?:[^\s*]+ ){0,3}[^\s*]+\.)\*\* +(?=[A-Z])")
_CODE = frozenset(
    "bash c console cpp css go html http ini java javascript js json mermaid python ruby rust sh shell sql toml ts "
    "typescript xml yaml yml".split()
)
_GLOSSARY = re.compile(
    r"\b(?:definitions?|terms|terminology|glossary|interpretation|words)\b(?! (?:and cond|of\b))", re.IGNORECASE
)
_TERM = re.compile(
    r"^(?P<before>[-\d. ]*(?:An? |The )?)(?P<mark>\*\*?|__?)(?P<term>[^*_\n:]{2,60}?)"
    r"(?:(?P=mark)(?= (?:is|are|means) )|(?P<colon>:(?P=mark)|(?P=mark)(?::| [-–—])) (?P<first>\w))",
    re.MULTILINE,
)
_TERM_IN_PROSE = re.compile(  # elsewhere, bold may be for stress: "**Never** ..."
    r"(?P<before>(?:^|(?<=\. ))[-\d. ]*(?:An? |The )?)(?P<mark>\*\*?|__?)(?P<term>[^*_\n:]{2,60}?)(?P=mark)"
    r"(?P<colon>)(?= means | is (?:an?|any|anyone|someone) .*\b(?:who|that|which|whose)\b)",
    re.MULTILINE,
)
_AUXILIARIES = word_list("function-words", "auxiliaries")
_MODALS = frozenset({"must", "shall", "may", "can"})
_BEFORE_A_TABLE = re.compile(
    r"^(?!.*\b(?:following|follows|below|if|unless|when)\b)(.* (?:\w+ ){3}(?!(?:is|are)\b)\w+):$"
)
_SENTENCE = re.compile(r"\w \S.*[.!](?<![ap]\.m\.)\W*$")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    def in_time(state: Any, *_: object, **__: object) -> bool:
        state.env["session"].check()
        return False

    # People indent premises without meaning code. Blocks nested past the limit would be dropped, so it is set high.
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100})
    parser.enable(["table", "strikethrough"]).disable(["code", "inline", "text_join"])
    parser.block.ruler.before("table", "in_time", in_time, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.inline.ruler.before("text", "in_time", in_time)
    return parser


class Flattener:
    """`uncomment` takes the comments out of a paragraph. Headings and passages go straight to the document."""

    def __init__(
        self,
        document: Document,
        source: str | None,
        uncomment: Callable[[list[TextLine]], list[TextLine]],
        session: Session,
        *,
        has_titles: bool = False,
    ) -> None:
        self._document, self._source, self._uncomment, self._session = document, source, uncomment, session
        self._has_titles = has_titles  # "# Text" is a heading, and not a comment
        self._lines: list[TextLine] = []
        self._is_in_glossary = False

    def flatten(self, lines: list[TextLine]) -> list[TextLine]:
        if not self._has_titles and not self._has_marks(lines):
            return self._uncomment(lines)  # the same result, several times sooner
        self._lines = self._after_front_matter(lines)
        text = "".join(f"{line.text}\n" for line in self._lines)
        return list(self._blocks(_parser().parse(text, {"session": self._session})))

    def _has_marks(self, lines: list[TextLine]) -> bool:
        text = "\n".join(["", *(line.text for line in lines)])
        return bool("|" in text or _INLINE_MARKS.search(text) or _BLOCK_MARKS.search(text))

    def _after_front_matter(self, lines: list[TextLine]) -> list[TextLine]:
        texts = [line.text.rstrip() for line in lines[:100]]
        end = texts.index("---", 1) if texts[:1] == ["---"] and "---" in texts[1:] else 0
        if end < 2 or texts[1][:1].isspace() or not all(map(_FRONT_MATTER.fullmatch, filter(None, texts[1:end]))):
            return lines
        self._ignore("\n".join(texts[1:end]), lines[1].number, "front matter")
        return lines[end + 1 :]

    def _ignore(self, text: str, number: int, kind: str) -> None:
        self._document.ignored.append(Passage(text.strip(), number, kind, self._source))

    def _number(self, token: "Token", offset: int = 0) -> int:
        assert token.map is not None
        return self._lines[min(token.map[0] + offset, len(self._lines) - 1)].number

    def _numbered(self, token: "Token", offset: int = 0) -> list[TextLine]:
        texts = token.content.removesuffix("\n").split("\n")
        return [TextLine(text, self._number(token, offset + at)) for at, text in enumerate(texts)]

    def _lost_indentation(self, token: "Token") -> str:
        """The parser strips only the first line of a paragraph, which would put "(i)" on another level than "(ii)"."""
        assert token.map is not None
        written = self._lines[token.map[0]].text
        return written[: len(written) - len(written.lstrip(" "))] if token.level == 1 else ""

    def _blocks(self, tokens: Sequence["Token"]) -> Iterator[TextLine]:
        marker, depth = "", 0
        cells: list[Token] = []
        table: list[tuple[list[str], int]] = []
        for position, token in enumerate(tokens):
            self._session.check()
            opening = tokens[position - 1]
            if token.level >= _parser().options["maxNesting"] - 2:
                raise BadInput("the text has lists or quotations nested too deeply to be read")
            match token.type:
                case "list_item_open":
                    marker += f"{token.info}{token.markup} " if token.info else "- "
                    depth += 1
                case "list_item_close":
                    if marker[:1].isdigit():  # "... is over" / "50." is the end of a wrapped sentence
                        yield TextLine(marker, self._number(opening) if opening.map else self._lines[0].number)
                    marker, depth = "", depth - 1
                case "inline" if opening.type in ("th_open", "td_open"):
                    cells.append(token)
                case "tr_close":
                    texts = [
                        " ".join(line.text for line in self._inline(self._numbered(cell))).strip() for cell in cells
                    ]
                    table.append((texts, self._number(cells[0])))
                    self._check_width(cells)
                    cells = []
                case "table_close":
                    has_keys = len({texts[0] for texts, _ in table[1:]}) == len(table) - 1
                    for at, (texts, number) in enumerate(table):
                        yield from self._row(texts, table[0][0] if at else [], number, has_keys=has_keys)
                    table = []
                case "inline" if opening.type == "heading_open" and opening.markup[0] == "#":
                    if len(opening.markup) > 1 or self._has_titles:
                        title = " ".join(line.text for line in self._inline(self._numbered(token))).strip()
                        self._document.headings += [Line(title, self._number(token), self._source)] * bool(title)
                        self._is_in_glossary = bool(_GLOSSARY.search(title))
                    marker = ""
                case "html_block" if re.match(r"\s*<(?:table|script|style)\b", token.content, re.IGNORECASE):
                    self._document.unread.append(Passage(token.content, self._number(token), "HTML", self._source))
                case "inline" | "html_block":
                    first, *rest = self._numbered(token)
                    lead = f"{'  ' * depth}{marker}" if marker else self._lost_indentation(token) if rest else ""
                    first = first._replace(text=lead + first.text)
                    *lines, last = self._inline(self._uncomment([first, *rest])) or [TextLine("", first.number)]
                    if any(later.type == "table_open" for later in tokens[position + 1 : position + 3]):
                        last = last._replace(text=_BEFORE_A_TABLE.sub(r"\1.", last.text))
                    yield from (*lines, last._replace(underlined=opening.type == "heading_open"))
                    if not self._touches_next(token):
                        yield TextLine("", last.number)
                    marker = ""
                case "fence" if token.info.strip().casefold() in _CODE:
                    self._ignore(token.content, self._number(token, 1), "code")
                    yield TextLine("", self._number(token))
                case "fence":
                    yield TextLine("", self._number(token))
                    yield from self._uncomment(self._numbered(token, 1))
                    yield TextLine("", self._number(token))
                case "definition":
                    self._ignore(
                        f"[{token.meta['label']}]: {token.meta['url']}", self._number(token), "a link's address"
                    )
                case "hr":
                    yield TextLine("", self._number(token))

    def _touches_next(self, token: "Token") -> bool:
        """A wrapped line that begins with a number looks like a list item, which only the words can tell."""
        assert token.map is not None
        return any(line.text.lstrip()[:1].isdigit() for line in self._lines[token.map[1] : token.map[1] + 1])

    def _check_width(self, cells: list["Token"]) -> None:
        """Markdown drops the cells that the header has no column for."""
        assert cells[0].map is not None
        line = self._lines[cells[0].map[0]]
        if surplus := " | ".join(re.split(r"(?<!\\)\|", line.text.strip("|> \t"))[len(cells) :]).strip():
            self._document.unread.append(Passage(surplus, line.number, "a cell beyond the header", self._source))

    def _row(self, cells: list[str], header: list[str], number: int, *, has_keys: bool) -> Iterator[TextLine]:
        """Yields the cells that are sentences, and a sentence for each other cell if the first column is a key."""
        is_sentence = [_is_a_sentence(cell) for cell in cells]
        for cell, said in zip(cells, is_sentence, strict=True):
            if said and (header or _SENTENCE.search(cell)):
                label = f"{cells[0]}: " if _LABEL.fullmatch(cells[0]) and cells[0][0].isupper() else ""
                yield from (TextLine("", number), TextLine(label + cell, number), TextLine("", number))
        if not header:
            self._document.headings.append(Line(" | ".join(cells), number, self._source))
            return
        rest = [
            (title, cell) for title, cell, said in zip(header, cells, is_sentence, strict=True) if cell and not said
        ]
        if len(rest) == 1 and any(is_sentence) and rest[0][1] == cells[0]:
            is_number = _LABEL.fullmatch(cells[0])
            self._document.headings += [] if is_number else [Line(cells[0], number, self._source)]
            return  # it only names the row
        if has_keys and cells[0] and not is_sentence[0] and rest[1:]:
            made = {pair: rows.stated(cells[0], *pair) for pair in rest[1:]}
            for sentence in filter(None, made.values()):
                yield from (TextLine("", number), TextLine(sentence, number), TextLine("", number))
            unsaid = [pair for pair, sentence in made.items() if sentence is None]
            rest = unsaid and [rest[0], *unsaid]
        if rest:
            text = "; ".join(f"{title}: {cell}" if title else cell for title, cell in rest)
            self._document.unread.append(Passage(text, number, "a table row", self._source))

    def _inline(self, lines: list[TextLine]) -> list[TextLine]:
        text = "\n".join(line.text for line in lines)
        if not _INLINE_MARKS.search(text):
            return lines
        parser, text = _parser(), _BOLD_LABEL.sub(_unmarked_label, text)
        if (title := _RUN_IN.match(text)) and not _is_a_rule(title[2]):
            self._document.headings.append(Line(title[2], lines[0].number, self._source))
            text = title[1] + text[title.end() :]
        text = _TERM_IN_PROSE.sub(_quoted_term, _TERM.sub(_quoted_term, text) if self._is_in_glossary else text)
        tokens = parser.inline.parse(text, parser, {"session": self._session}, [])
        found: list[tuple[int, list[str]]] = [(lines[0].number, [])]
        struck: list[str] | None = None
        at = 0
        for token in tokens:
            number, tag, is_break = lines[at].number, _tag_of(token), token.type.endswith("break")
            if token.type == "s_open" or (tag in _STRIKING and token.content[1] != "/"):
                struck = []
            elif struck is not None and (token.type == "s_close" or tag in _STRIKING):
                self._ignore("".join(struck), number, "struck-out text")
                struck = None
            elif token.type == "html_inline" and token.content.startswith("<!--"):
                self._ignore(token.content[4:-3], number, "a comment")
            elif token.type == "image" or tag == "img":
                self._ignore(token.content, number, "an image")
            elif token.type == "text" and "<!--" in token.content:
                raise BadInput(f'line {number} opens a comment with "<!--" that its paragraph does not close')
            elif struck is not None:
                struck.append(" " if is_break else token.content)
            elif tag == "br" or tag in _BREAKING:
                found += [(number, []) for _ in range(1 if tag == "br" else 2)]  # an empty line ends a paragraph
            elif tag not in _FORMATTING:
                found[-1][1].append(token.content)
            if passed := is_break + token.content.count("\n"):
                at = min(at + passed, len(lines) - 1)
                found.append((lines[at].number, []))
        if struck is not None:
            raise BadInput(f"line {lines[0].number} begins struck-out text that its paragraph does not end")
        return [TextLine("".join(words), number) for number, words in found]


def _is_a_sentence(cell: str) -> bool:
    """With no full stop it needs an auxiliary, since "ECG and blood sample" parses too."""
    first, *others = cell.casefold().split() or [""]
    if first in _MODALS:
        return False
    return bool(_SENTENCE.search(cell)) or (len(others) > 2 and not _AUXILIARIES.isdisjoint(others) and parses(cell))


def _is_a_rule(title: str) -> bool:
    """Whether the bold words that open a paragraph state a rule. Otherwise they are its heading."""
    first, *others = re.findall(r"[\w'’]+", title.casefold()) or [""]
    is_binding = first in ("never", "do", "don't", "don’t") or not _AUXILIARIES.isdisjoint(others)
    return is_binding or (not wordnet.uses(first, "verb") and parses(title))


def _unmarked_label(found: re.Match[str]) -> str:
    """A clause number is dropped, and a label with letters is kept."""
    return found[1] + (f"{found[2].rstrip('.')}: " if found[2][:2].isupper() else "")


def _quoted_term(found: re.Match[str]) -> str:
    return f'{found["before"]}"{found["term"]}"' + (f" means {found['first'].lower()}" if found["colon"] else "")


def _tag_of(token: "Token") -> str:
    named = _TAG.match(token.content) if token.type == "html_inline" else None
    return named[1].casefold() if named else ""
