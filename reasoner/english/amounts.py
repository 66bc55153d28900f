"""The grammar of numbers: figures, proportions, measures, and the words that bound them."""

from fractions import Fraction

from reasoner.english import words
from reasoner.english.measures import (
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
from reasoner.english.parser import constant, rule
from reasoner.english.scene import Leaf, Refusal, Scene
from reasoner.logic.formulas import Relation

_MULTIPLIER = f"<{'|'.join(MULTIPLIERS)}>"
_DENOMINATOR = f"<{'|'.join(DENOMINATORS)}>"


@rule("Figure -> NUM")
def number(_: Scene, leaf: Leaf) -> Figure:
    found = words.figure(leaf.text)
    assert found is not None
    return found


@rule(f"Figure -> NUM {_MULTIPLIER}", -1)
@rule(f"Figure -> <a> {_MULTIPLIER}", -1)
def multiple(scene: Scene, leaf: Leaf, multiplier: Leaf) -> Figure:
    return Figure((Fraction(1) if leaf.text == "a" else number(scene, leaf).value) * MULTIPLIERS[multiplier.text])


def _proportion(scene: Scene, figure: Figure) -> Figure:
    if figure.value > 1:
        raise Refusal(scene.span[0], "a share cannot be more than the whole", "Write a figure of at most 100 percent.")
    return figure


@rule("Proportion -> Figure %|percent")
@rule("Proportion -> Figure per cent")
def percentage(scene: Scene, figure: Figure) -> Figure:
    return _proportion(scene, figure.times(Fraction(1, 100)))


@rule("Proportion -> Figure in every? Figure")
@rule("Proportion -> Figure out of every? Figure")
def odds(scene: Scene, part: Figure, whole: Figure) -> Figure:
    return _proportion(scene, Figure(part.value / whole.value if whole.value else Fraction(2)))


@rule(f"Proportion -> NUM|a {_DENOMINATOR}", -1)
def fraction(scene: Scene, leaf: Leaf, part: Leaf) -> Figure:
    return _proportion(
        scene, Figure((1 if leaf.text == "a" else number(scene, leaf).value) / Fraction(DENOMINATORS[part.text]))
    )


@rule("Proportion -> FRACTION", -1)
def written_fraction(scene: Scene, leaf: Leaf) -> Figure:
    count, _, part = leaf.text.partition("-")
    if not part:
        return _proportion(scene, number(scene, leaf))
    return fraction(scene, leaf._replace(text=count), leaf._replace(text=part))


constant("Proportion -> half", Figure(Fraction(1, 2)))


@rule("Size -> Figure UNIT")
def size(scene: Scene, figure: Figure, leaf: Leaf) -> Figure:
    unit = unit_of(leaf.text)
    assert unit is not None
    if unit.dimension in CURRENCIES and figure.rounding == Fraction(1, 2000) and figure.value >= 1:
        raise Refusal(scene.span[0], "this point could group thousands or mark decimals", 'Write "1,500" or "1.50".')
    return figure.times(unit.size, unit)


@rule("Size -> <$|€|£> Figure")
def price(scene: Scene, leaf: Leaf, figure: Figure) -> Figure:
    return size(scene, figure, leaf)


@rule("Size -> Figure <feet|foot|ft> Figure <inches|inch>")
def feet_and_inches(scene: Scene, feet: Figure, foot: Leaf, inches: Figure, inch: Leaf) -> Figure:
    whole = size(scene, feet, foot)
    return Figure(whole.value + size(scene, inches, inch).value, unit=whole.unit)


for _words, _relation in BOUND_WORDS.items():
    constant(f"Bound -> {_words}", _relation)

for _phrase, _figure in (("Amount", "Figure"), ("Part", "Proportion"), ("Measure", "Size")):

    @rule(f"{_phrase} -> Bound? {_figure}")
    def with_bound(_: Scene, relation: Relation | None, figure: Figure) -> Amount:
        return bounded(relation or "=", figure, bare=relation is None)

    @rule(f"{_phrase} -> {_figure} or <more|less|fewer>")
    def or_more(_: Scene, figure: Figure, side: Leaf) -> Amount:
        return bounded(">=" if side.text == "more" else "<=", figure)

    @rule(f"{_phrase} -> <about|around|roughly|approximately|nearly|almost> {_figure}")
    def roughly(_: Scene, word: Leaf, figure: Figure, is_share: bool = _phrase == "Part") -> Amount:
        return vague(word.text, figure, is_share=is_share)

    @rule(f"{_phrase} -> between {_figure} and {_figure}", -0.5)
    def between(scene: Scene, low: Figure, high: Figure) -> Amount:
        if low.value > high.value or (low.unit and high.unit and low.unit.dimension != high.unit.dimension):
            raise Refusal(scene.span[0], "these figures do not make a range", "Write the smaller one first.")
        return Amount(((">=", low.value), ("<=", high.value)), high.unit)


@rule("Part -> between Figure and Figure %|percent", -0.5)
def between_percentages(scene: Scene, low: Figure, high: Figure) -> Amount:
    return between(scene, percentage(scene, low), percentage(scene, high))


@rule("Measure -> between Figure and Figure UNIT", -0.5)
def between_sizes(scene: Scene, low: Figure, high: Figure, unit: Leaf) -> Amount:
    return between(scene, size(scene, low, unit), size(scene, high, unit))
