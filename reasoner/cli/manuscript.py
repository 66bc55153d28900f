"""One file as HTML, laid out as its author wrote it, with its sentences marked. None of its own HTML takes effect."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reasoner.answers.display import as_text
from reasoner.cli.marking import Block, Sought, Span, mark
from reasoner.documents.document import TextLine
from reasoner.documents.lists import MARKER

_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).disable("code")
_LOOKS = {"strong": "strong", "em": "em", "s": "del"}
_STRIKING = re.compile(r"<(/?)(?:s|del|strike)>", re.IGNORECASE)
_Looks = tuple[str, ...]  # the tags around one character


class Marked(NamedTuple):
    """A sentence, with the HTML that follows it. `status` is a class of the style sheet."""

    anchor: str
    text: str
    line: int
    status: str
    after: str


def render(lines: Sequence[TextLine], headings: set[int | None], sentences: Sequence[Marked]) -> str:
    """`headings` are the lines that were taken as such. What else begins with "#" is a comment."""
    tokens = _PARSER.parse("".join(f"{line.text}\n" for line in lines))
    blocks, looks = {}, {}
    for at, token in enumerate(tokens):
        if token.map and token.type in ("inline", "html_block", "fence"):
            pieces = list(_pieces(token))
            numbers = [line.number for line in lines[token.map[0] + (token.type == "fence") : token.map[1]]]
            blocks[at] = Block("".join(text for text, _ in pieces), numbers or [lines[token.map[0]].number])
            looks[at] = [look for text, look in pieces for _ in text]
    lost = mark(list(blocks.values()), [Sought(sentence.text, sentence.line) for sentence in sentences])

    html, closing = [], []
    for at, token in enumerate(tokens):
        line = lines[token.map[0]].number if token.map else None
        if at in blocks:
            inner = "".join(_span(span, blocks[at].text, looks[at], sentences) for span in blocks[at].spans())
            html.append(inner if token.type == "inline" else f'<p class="verbatim" data-line="{line}">{inner}</p>')
        elif token.nesting == 1:
            tag, attributes = _opening(token, line, headings, blocks.get(at + 2))
            html.append(f"<{tag}{attributes}>")
            closing.append(tag)
        else:
            html.append(f"</{closing.pop()}>" if token.nesting else "<hr>")
    html += [f"<p>{_sentence(sentences[at], as_text(sentences[at].text))}</p>" for at in lost]
    return "".join(html).replace("<table>", '<div class="wide"><table>').replace("</table>", "</table></div>")


def _opening(token: Token, line: int | None, headings: set[int | None], first: Block | None) -> tuple[str, str]:
    match token.type:
        case "heading_open" if line in headings:
            return f"h{min(int(token.tag[1]) + 2, 6)}", f' data-line="{line}"'
        case "heading_open" if token.markup[0] == "#":
            return "p", f' class="comment" data-line="{line}"'
        case "heading_open" | "paragraph_open":
            return "p", f' data-line="{line}"'
        case "list_item_open" if token.info:
            return "li", f' value="{int(token.info)}"'
        case "list_item_open" if first and MARKER.match(first.text):
            return "li", ' class="numbered"'
    return token.tag, ""


def _pieces(token: Token) -> Iterator[tuple[str, _Looks]]:
    if token.type != "inline":
        yield token.content.removesuffix("\n"), ()
    look: _Looks = ()
    for child in token.children or ():
        striking = _STRIKING.fullmatch(child.content) if child.type == "html_inline" else None
        if striking or child.tag in _LOOKS:
            tag, opens = ("del", not striking[1]) if striking else (_LOOKS[child.tag], child.nesting == 1)
            look = (*(other for other in look if other != tag), *[tag] * opens)
        elif child.type == "image":
            yield f"[image{': ' * bool(child.content)}{child.content}]", (*look, "small")
        elif child.type.endswith("break"):
            yield "\n", look
        else:
            yield child.content, (*look, *["code"] * (child.type in ("code_inline", "html_inline")))


def _span(span: Span, text: str, looks: Sequence[_Looks], sentences: Sequence[Marked]) -> str:
    inner = ""
    for look, positions in groupby(range(span.start, span.end), looks.__getitem__):
        words = as_text("".join(text[at] for at in positions))
        inner += "".join(f"<{tag}>" for tag in look) + words + "".join(f"</{tag}>" for tag in reversed(look))
    if span.sentence is None:
        return inner
    sentence = sentences[span.sentence]
    if span.is_main:
        return _sentence(sentence, inner or f" {as_text(sentence.text)}")
    return f'<label class="part {sentence.status}" for="{sentence.anchor}-open">{inner}</label>'


def _sentence(sentence: Marked, inner: str) -> str:
    """A check box opens the reading, so that the page needs no script."""
    box = f"{sentence.anchor}-open"
    return (
        f'<span class="sentence" id="{sentence.anchor}"><input type="checkbox" id="{box}">'
        f'<label class="{sentence.status}" for="{box}">{inner}</label>{sentence.after}</span>'
    )
