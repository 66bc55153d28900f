"""Words for a comparison on a scale."""

from collections.abc import Callable
from fractions import Fraction

from reasoner.english.lexicon import inflection, wordnet
from reasoner.english.lexicon.measures import UNITS
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.wording import MODES
from reasoner.logic.formulas import Atom, Degree, Exceeds, Standard, Term

_TIMES = ("year", "month", "day", "hour", "minute", "second", "millisecond")
_VERBS = {"expensive": "cost", "heavy": "weigh", "amount": "be"}


def _figure(value: Fraction, dimension: str) -> str:
    if dimension == "days":
        unit = next((unit for unit in _TIMES if (value / UNITS[unit].size).denominator == 1), "day")
        value, dimension = value / UNITS[unit].size, f"{unit}s"
    return f"{float(value):,.10g} {dimension}".removesuffix(" plain numbers").strip()


def degree_phrase(
    comparison: Exceeds, denied: bool, own: Term, label: Callable[[Term], str], vocabulary: Vocabulary
) -> tuple[str, tuple[str, ...], bool]:
    """A verb phrase with its verb bare, its modes, and whether it is still to be denied."""
    is_more = isinstance(comparison.left, Degree) and comparison.left.term == own
    degree, other = (comparison.left, comparison.right) if is_more else (comparison.right, comparison.left)
    assert isinstance(degree, Degree)
    words = degree.scale.split()
    mode = tuple(word for word in words[:2] if word in MODES and len(words) > 1)
    scale = " ".join(words[len(mode) :])
    adjective, _, respect = scale.partition(" ")
    if isinstance(other, Standard):
        word = scale if other.high else vocabulary.lexicon.opposite(scale)
        among = f" for {inflection.with_article(other.among.predicate.word)}" if isinstance(other.among, Atom) else ""
        return f"be {word}{among}", mode, denied
    side = ("at least", "at most")[is_more] if denied else ("less than", "more than")[is_more]
    is_adjective = (
        wordnet.uses(adjective, "verb") is None
        or vocabulary.lexicon.adjective_class(adjective)
        or adjective in vocabulary.compared
    )
    if isinstance(other, Fraction):
        figure = f"{side} {_figure(other, vocabulary.dimensions.get(degree.scale, ''))}"
        if adjective in _VERBS:
            return f"{_VERBS[adjective]} {figure}", mode, False
        head, of, what = scale.partition(" of ")
        return (f"be {figure} {scale}" if is_adjective else f"{head} {figure}{of}{what}"), mode, False
    rival = label(other.term) if isinstance(other, Degree) else "another amount"
    if not is_adjective:
        return f"{scale} {side}{' as much as' * denied} {rival}", mode, False
    degree_words = (
        f"{side} as {adjective} as"
        if denied
        else f"{inflection.comparative(adjective)} than"
        if is_more
        else f"less {adjective} than"
    )
    if respect.startswith("to "):
        return f"{respect[3:]} {degree_words} {rival}", mode, False
    return " ".join(filter(None, ["be", degree_words, rival, respect and f"({respect})"])), mode, False
