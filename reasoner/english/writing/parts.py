"""The nouns and verb phrases of a sentence, in its own words."""

from typing import NamedTuple

from reasoner.english.semantics.composition.nominals import split
from reasoner.english.semantics.usage import Usage
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import Leaf, Nominal
from reasoner.english.syntax.parser import Parsed
from reasoner.english.trees import walk

_PREDICATES = nodes.Verb, nodes.Adjective, nodes.Located, nodes.Measured, nodes.Modal, nodes.Aiming


class NounPart(NamedTuple):
    words: list[str]
    noun: str
    adjectives: list[str]


class VerbPart(NamedTuple):
    """`tag` is what its first word was taken as."""

    words: list[str]
    tag: str


def parts_of(parsed: Parsed, usage: Usage) -> list[NounPart | VerbPart]:
    """Inner ones first."""
    leaves = parsed.live[0].phrase.words.leaves if parsed.live else ()
    shown = [
        leaf.spelling if leaf.capital else leaf.text.replace("-", " ", "-" not in leaf.spelling) for leaf in leaves
    ]
    spans: dict[tuple[int, int, bool], NounPart | VerbPart] = {}
    for node in walk(parsed.best or ()):
        if isinstance(node, Nominal) and isinstance(node.head, Leaf):
            adjectives, noun = split(node, usage)
            spans[*node.span, False] = NounPart(shown[slice(*node.span)], noun, [one.word.text for one in adjectives])
        elif isinstance(node, (*_PREDICATES, nodes.Whole, nodes.Comparison)):
            start, end = node.words.span if isinstance(node, nodes.Whole) else node.span
            if start < end:
                spans[start, end, True] = VerbPart(shown[start:end], leaves[start].tag)
    return [spans[key] for key in sorted(spans, key=lambda span: (span[1], -span[0]))]
