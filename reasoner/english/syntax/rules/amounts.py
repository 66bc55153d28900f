"""The grammar of numbers: figures, proportions, measures, and the words that bound them."""

from fractions import Fraction

from reasoner.english.lexicon.measures import (
    BOUND_WORDS,
    CURRENCIES,
    DENOMINATORS,
    MULTIPLIERS,
    Amount,
    Figure,
    bounded,
    unit_of,
    vague,
)
from reasoner.english.lexicon.measures import figure as figure_of
from reasoner.english.syntax.grammar import constant, rule
from reasoner.english.syntax.nodes import Leaf, Refusal
from reasoner.english.syntax.phrases import Phrase
from reasoner.logic.formulas import Relation

_MULTIPLIER = f"<{'|'.join(MULTIPLIERS)}>"
_DENOMINATOR = f"<{'|'.join(DENOMINATORS)}>"


@rule("Figure -> NUM")
def number(_: Phrase, leaf: Leaf) -> Figure:
    found = figure_of(leaf.text)
    assert found is not None
    return found


@rule(f"Figure -> NUM {_MULTIPLIER}", -1)
@rule(f"Figure -> <a> {_MULTIPLIER}", -1)
def multiple(phrase: Phrase, leaf: Leaf, multiplier: Leaf) -> Figure:
    return Figure((Fraction(1) if leaf.text == "a" else number(phrase, leaf).value) * MULTIPLIERS[multiplier.text])


@rule("Figure -> minus NUM", -1)
def negative(phrase: Phrase, leaf: Leaf) -> Figure:
    found = number(phrase, leaf)
    return found._replace(value=-found.value)


@rule("Figure -> <NUM|a> hundred and? NUM", -1.5)
def hundreds(phrase: Phrase, leaf: Leaf, rest: Leaf) -> Figure:
    return Figure(100 * (1 if leaf.text == "a" else number(phrase, leaf).value) + number(phrase, rest).value)


def _proportion(phrase: Phrase, figure: Figure) -> Figure:
    if figure.value > 1:
        raise Refusal(
            phrase.start, "a share cannot be more than the whole", "Write a figure of at most 100 percent.", final=True
        )
    return figure


@rule("Proportion -> Figure %|percent")
@rule("Proportion -> Figure per cent")
def percentage(phrase: Phrase, figure: Figure) -> Figure:
    return _proportion(phrase, figure.times(Fraction(1, 100)))


@rule("Proportion -> Figure in every? Figure")
@rule("Proportion -> Figure out of every? Figure")
def odds(phrase: Phrase, part: Figure, whole: Figure) -> Figure:
    return _proportion(phrase, Figure(part.value / whole.value if whole.value else Fraction(2)))


@rule(f"Proportion -> NUM|a {_DENOMINATOR}", -1)
def fraction(phrase: Phrase, leaf: Leaf, part: Leaf) -> Figure:
    return _proportion(
        phrase, Figure((1 if leaf.text == "a" else number(phrase, leaf).value) / Fraction(DENOMINATORS[part.text]))
    )


@rule("Proportion -> FRACTION", -1)
def written_fraction(phrase: Phrase, leaf: Leaf) -> Figure:
    count, _, part = leaf.text.partition("-")
    if not part:
        return _proportion(phrase, number(phrase, leaf))
    return fraction(phrase, leaf._replace(text=count), leaf._replace(text=part))


constant("Proportion -> half", Figure(Fraction(1, 2)))


@rule("Size -> Figure UNIT")
def size(phrase: Phrase, figure: Figure, leaf: Leaf) -> Figure:
    unit = unit_of(leaf.text)
    assert unit is not None
    if unit.dimension in CURRENCIES and figure.rounding == Fraction(1, 2000) and figure.value >= 1:
        raise Refusal(
            phrase.start, "this point could group thousands or mark decimals", 'Write "1,500" or "1.50".', final=True
        )
    return figure.times(unit.size, unit)


@rule("Size -> us? <$|€|£> Figure <k|m|bn>?")
def price(phrase: Phrase, leaf: Leaf, figure: Figure, scale: Leaf | None) -> Figure:
    factor = {"k": 10**3, "m": 10**6, "bn": 10**9}[scale.text] if scale else 1
    return size(phrase, figure.times(Fraction(factor)), leaf)


@rule("Size -> Figure <feet|foot|ft> Figure <inches|inch>")
def feet_and_inches(phrase: Phrase, feet: Figure, foot: Leaf, inches: Figure, inch: Leaf) -> Figure:
    whole = size(phrase, feet, foot)
    return Figure(whole.value + size(phrase, inches, inch).value, unit=whole.unit)


for _words, _relation in BOUND_WORDS.items():
    constant(f"Bound -> {_words}", _relation)

for _phrase, _figure in (("Amount", "Figure"), ("Part", "Proportion"), ("Measure", "Size")):

    @rule(f"{_phrase} -> Bound? {_figure}")
    def with_bound(_: Phrase, relation: Relation | None, figure: Figure) -> Amount:
        return bounded(relation or "=", figure, bare=relation is None)

    @rule(f"{_phrase} -> {_figure} or <more|less|fewer|above|below|higher|lower|greater>")
    def or_more(_: Phrase, figure: Figure, side: Leaf) -> Amount:
        return bounded(">=" if side.text in ("more", "above", "higher", "greater") else "<=", figure)

    @rule(f"{_phrase} -> <about|around|roughly|approximately|nearly|almost> {_figure}")
    def roughly(_: Phrase, word: Leaf, figure: Figure, is_share: bool = _phrase == "Part") -> Amount:
        return vague(word.text, figure, is_share=is_share)

    @rule(f"{_phrase} -> {_figure} to|- {_figure}", 0.5)
    @rule(f"{_phrase} -> between {_figure} and {_figure}", -0.5)
    def between(phrase: Phrase, low: Figure, high: Figure) -> Amount:
        if low.value > high.value or (low.unit and high.unit and low.unit.dimension != high.unit.dimension):
            raise Refusal(phrase.start, "these figures do not make a range", "Write the smaller one first.", final=True)
        return Amount(((">=", low.value), ("<=", high.value)), high.unit)


@rule("Part -> between Figure and Figure %|percent", -0.5)
def between_percentages(phrase: Phrase, low: Figure, high: Figure) -> Amount:
    return between(phrase, percentage(phrase, low), percentage(phrase, high))


@rule("Measure -> Figure to|- Figure UNIT")
@rule("Measure -> between Figure and Figure UNIT", -0.5)
def between_sizes(phrase: Phrase, low: Figure, high: Figure, unit: Leaf) -> Amount:
    return between(phrase, size(phrase, low, unit), size(phrase, high, unit))


@rule("Measure -> Figure or <more|less|fewer> UNIT", -0.5)
def size_or_more(phrase: Phrase, figure: Figure, side: Leaf, unit: Leaf) -> Amount:
    return bounded(">=" if side.text == "more" else "<=", size(phrase, figure, unit))


@rule("Measure -> Bound a|an UNIT")
def one_unit(phrase: Phrase, relation: Relation, unit: Leaf) -> Amount:
    return bounded(relation, size(phrase, Figure(Fraction(1)), unit))
