"""The wording of finite puzzles: ranks, places in a row, and speakers who always lie or tell the truth."""

from reasoner.english.lexicon.lists import sections
from reasoner.english.lexicon.quantifiers import ALWAYS
from reasoner.english.syntax.grammar import constant, rule, same
from reasoner.english.syntax.nodes import (
    LIAR,
    PLACED,
    ROW,
    TRUTHFUL,
    Adjective,
    Argument,
    Comparison,
    Coordination,
    Frequency,
    Implying,
    Leaf,
    Nominal,
    NounPhrase,
    Predicate,
    Sentence,
    Superlative,
    Verb,
    Whole,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.adjectives import Direction
from reasoner.english.syntax.rules.verbs import FORMS

for _rank, _word in enumerate(sections("function-words")["ordinals"], 1):
    constant(f"Ordinal -> {_word}", _rank)


@rule("Quality -> the Ordinal Most Nomsg?", -2.5)
@rule("Quality -> the Ordinal Most of all? the? Nompl", -2.5)
def ranked(_: Phrase, rank: int, direction: Direction, among: Nominal | None) -> Superlative:
    return Superlative(*direction, among, rank)


def _towards(side: str) -> Direction:
    return ROW, "<" if side.startswith("left") else ">"


rule("Most -> <leftmost|rightmost>", -1)(lambda _, side: _towards(side.text))
rule("Quality -> the? Ordinal from the <left|right>", -3)(
    lambda _, rank, side: Superlative(*_towards(side.text), None, rank)
)
rule("Quality -> on|at the far <left|right>", -3)(lambda _, side: Superlative(*_towards(side.text), None))
same("Related -> Side")
rule("Verb{sg,pl} -> <sit|sits|stand|stands> Side", -0.5)(
    lambda phrase, verb, side: Coordination("and", (Verb(verb._replace(tag="Vsg"), phrase.span), side))
)
rule("Side -> <immediately|directly>? to the <left|right> of NP", -2)(
    lambda phrase, near, side, other: Verb(
        side._replace(text=f"directly {side.text}") if near else side,
        phrase.span,
        (Argument("of", other),),
        "adjective",
    )
)

# How a contest ended. The scale is the same whichever verb tells it.

rule("Placing -> Ordinal")(lambda _, rank: Superlative(PLACED, ">", None, rank))
constant("Placing -> last", Superlative(PLACED, "<", None))
rule("Placing -> Ordinal to|from? last", -1)(lambda _, rank: Superlative(PLACED, "<", None, rank))
constant("Placing -> next to last", Superlative(PLACED, "<", None, 2), -1)
rule(f"Verb{FORMS} -> Places{{}} in? Placing place?", -2)(lambda _, __, placing: placing)


@rule(f"Verb{FORMS} -> Places{{}} <above|below|ahead|behind> of? NP", -2)
def placed(phrase: Phrase, _: Leaf, side: Leaf, rival: NounPhrase) -> Comparison:
    return Comparison(PLACED, ">" if side.text in ("above", "ahead") else "<", rival, span=phrase.span)


# Speakers.

same("Speech -> ,? that Sentence", "Speech -> ,? : Sentence")


@rule(f"Verb{FORMS} -> Asserts{{}} Speech", -0.5)
@rule(f"Verb{FORMS} -> tell|tells|told you|me|us Speech", -0.75)
def saying(phrase: Phrase, *parts: Sentence) -> Implying:
    is_quoted = ":" in phrase.part(-1).words.texts[:2]
    return Implying(Whole(phrase.words, "verb"), parts[-1], "quoted" if is_quoted else "reported")


def with_veracity(adverb: str, predicate: Predicate, said: Predicate, phrase: Phrase) -> Predicate:
    """Marks a speaker who always or never lies as a liar or truthful. Otherwise returns `said`, the plain meaning."""
    texts = [text.removesuffix("s") for text in phrase.words.texts[1:]]
    if adverb not in ("always", "never") or texts not in (["lie"], ["tell", "lie"], ["tell", "the", "truth"]):
        return said
    word = TRUTHFUL if ("truth" in texts) == (adverb == "always") else LIAR
    kind = Adjective(Leaf(word, "ADJ", phrase.start), phrase.span)
    return Frequency(ALWAYS, "always", Coordination("and", (predicate if adverb == "always" else said, kind)))
