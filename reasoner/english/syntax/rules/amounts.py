"""The grammar of numbers: figures, proportions, measures, and the words that bound them."""

from fractions import Fraction

from reasoner.english.lexicon.measures import (
    CURRENCIES,
    DENOMINATORS,
    LENGTH,
    MULTIPLIERS,
    NUMBERS,
    SUFFIXES,
    UNITS,
    Amount,
    Figure,
    Unit,
    abbreviated,
    bound_words,
    bounded,
    is_calendar,
    unit_of,
    vague,
)
from reasoner.english.lexicon.measures import figure as figure_of
from reasoner.english.syntax.grammar import constant, rule, same
from reasoner.english.syntax.nodes import Leaf, Refusal
from reasoner.english.syntax.phrases import Phrase
from reasoner.logic.formulas import Relation

BOUNDS = bound_words("bounds before a figure")
_DENOMINATOR = f"<{'|'.join(DENOMINATORS)}>"
_LARGE = f"<{'|'.join(word for word in MULTIPLIERS if word != 'hundred')}>"
_ONE, _HALF = Figure(Fraction(1)), Figure(Fraction(1, 2))
_SPEEDS = {LENGTH: UNITS["kph"]._replace(size=Fraction(1, 24_000))}  # a metre a day
_SPEEDS[UNITS["byte"].dimension] = UNITS["bps"]._replace(size=UNITS["second"].size)
_POWERS = {2: UNITS["hectare"]._replace(size=Fraction(1)), 3: UNITS["litre"]._replace(size=Fraction(1000))}


def _no_number(phrase: Phrase) -> Refusal:
    return Refusal(phrase.start, "these figures do not make one number", "Write it in digits, with one unit.")


@rule("Small -> NUM")
def number(_: Phrase, leaf: Leaf) -> Figure:
    found = figure_of(leaf.text)
    assert found is not None
    return found


@rule("Small -> NUM NUM")
def spaced(phrase: Phrase, first: Leaf, second: Leaf) -> Figure:
    """ "Twenty five", "12 500"."""
    found = figure_of(f"{first.text}{'-' if first.text in NUMBERS else ' '}{second.text}")
    if found is None:
        raise _no_number(phrase)
    return found


@rule("Hundreds -> Times hundred", -1)
@rule("Hundreds -> Times hundred and? Small", -1.5)
def hundreds(phrase: Phrase, count: Figure, rest: Figure | None = None) -> Figure:
    return _multiple(phrase, count, 100, rest)


@rule(f"Unsigned -> Hundreds|Times {_LARGE}", -1)
@rule(f"Unsigned -> Hundreds|Times {_LARGE} and? Unsigned", -1.5)
def thousands(phrase: Phrase, count: Figure, word: Leaf, rest: Figure | None = None) -> Figure:
    return _multiple(phrase, count, MULTIPLIERS[word.text], rest)


def _multiple(phrase: Phrase, count: Figure, factor: int, rest: Figure | None) -> Figure:
    if rest is not None and not (0 < rest.value < factor and phrase.words.texts[-1][0].isalpha()):
        raise _no_number(phrase)
    return Figure(count.value * factor + (rest.value if rest else 0))


@rule("Unsigned -> ABBREVIATED", 1)
def with_suffix(phrase: Phrase, leaf: Leaf) -> Figure:
    found = abbreviated(leaf.text)
    if found is None or (leaf.spelling[-1] == "K" and phrase.sentence[phrase.start - 1].token.text not in "$€£"):
        raise _no_number(phrase)  # "4K screens"
    return found


@rule("Amount -> Bound ABBREVIATED", -1)
def bounded_suffix(phrase: Phrase, relation: Relation, leaf: Leaf) -> Amount:
    """After a bound, "10k" is surely a number. In "a 10k race" it is a modifier."""
    return bounded(relation, with_suffix(phrase, leaf))._replace(up_to=_is_up_to(phrase))


constant("Times -> a", _ONE)
constant("Times -> half a", _HALF, -1)
same("Times -> Small", "Unsigned -> Small|Hundreds", "Figure -> Unsigned")
rule("Small -> NUM and a half", -2)(lambda phrase, leaf: Figure(number(phrase, leaf).value + _HALF.value))
rule("Figure -> minus|negative Unsigned", -1)(lambda _, found: found._replace(value=-found.value))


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


@rule("Unit -> UNIT")
def unit(phrase: Phrase, leaf: Leaf) -> Unit:
    if found := unit_of(leaf.spelling):
        return found
    raise Refusal(phrase.start, f'"{leaf.spelling}" is no unit, or could be several', "Spell the unit out.")


for _words, _name in (("c|celsius|centigrade", "celsius"), ("f|fahrenheit", "fahrenheit")):
    constant(f"Unit -> °|degree|degrees {_words}", UNITS[_name], -2.5)
for _words in ("working|business", "clear"):  # no fixed number of them makes a week
    constant(f"Unit -> {_words} day|days", Unit(f"{_words.partition('|')[0]} days", Fraction(1)), -2)
rule("Unit -> calendar|consecutive|full UNIT", -1.5)(unit)
constant("Unit -> per cent", UNITS["%"], -1)


@rule("Unit -> UNIT /|per|an|a <h|hr|hour|s|sec|second>", -1)
def speed(phrase: Phrase, leaf: Leaf, per: Leaf) -> Unit:
    covered = unit(phrase, leaf)
    if covered.dimension not in _SPEEDS:
        raise Refusal(phrase.start, "this is no speed", "Give a length or a size of data.")
    base = _SPEEDS[covered.dimension]
    return base._replace(size=base.size * covered.size / UNITS[per.text].size)


@rule("Unit -> <square|sq|cubic> UNIT", -1)
def power(phrase: Phrase, word: Leaf, leaf: Leaf) -> Unit:
    side, exponent = unit(phrase, leaf), 3 if word.text == "cubic" else 2
    if side.dimension != LENGTH:
        raise Refusal(phrase.start, f'"{word.text}" needs a unit of length', "Use metres or feet, say.")
    return _POWERS[exponent]._replace(size=_POWERS[exponent].size * side.size**exponent)


@rule("OneSize -> Figure Unit")
def size(phrase: Phrase, figure: Figure, unit: Unit) -> Figure:
    if unit.dimension in CURRENCIES and figure.rounding == Fraction(1, 2000) and figure.value >= 1:
        raise Refusal(
            phrase.start, "this point could group thousands or mark decimals", 'Write "1,500" or "1.50".', final=True
        )
    return figure.of(unit)


@rule(f"Price -> us? <$|€|£> Figure <{'|'.join(SUFFIXES)}>?")
def price(phrase: Phrase, leaf: Leaf, figure: Figure, suffix: Leaf | None) -> Figure:
    return size(phrase, figure.times(Fraction(SUFFIXES[suffix.text] if suffix else 1)), UNITS[leaf.text])


same("Size -> OneSize|Price")
rule("Size -> minus|- Price", -0.5)(lambda _, found: found._replace(value=-found.value))
rule("Size -> half a|an Unit", -1.5)(lambda _, unit: _HALF.of(unit))
rule("Size -> a|an|one Unit and a half", -2)(lambda _, unit: Figure(1 + _HALF.value).of(unit))


@rule("Size -> OneSize and? Size", -0.5)
def mixed(phrase: Phrase, whole: Figure, rest: Figure) -> Figure:
    """ "5 feet 10 inches", "2 hours and 30 minutes"."""
    assert whole.unit and rest.unit
    is_smaller = whole.unit.dimension == rest.unit.dimension and rest.unit.size < whole.unit.size
    if not is_smaller or whole.value < 0 or is_calendar(whole.unit) != is_calendar(rest.unit):
        raise _no_number(phrase)
    return Figure(whole.value + rest.value, unit=rest.unit)


for _words, _relation in BOUNDS.items():
    constant(f"Bound -> {_words}", _relation, -1.25 * _words.startswith("up to"))
for _words, _relation in bound_words("bounds after a figure").items():
    constant(f"OrBeyond -> {_words}", _relation)


def _is_up_to(phrase: Phrase) -> bool:
    return phrase.words.texts[:2] == ("up", "to") and "maximum" not in phrase.words.texts


for _phrase, _figure in (("Amount", "Figure"), ("Part", "Proportion"), ("Measure", "Size")):

    @rule(f"{_phrase} -> Bound? {_figure}")
    def with_bound(phrase: Phrase, relation: Relation | None, figure: Figure) -> Amount:
        return bounded(relation or "=", figure, bare=relation is None)._replace(up_to=_is_up_to(phrase))

    rule(f"{_phrase} -> {_figure} OrBeyond")(lambda _, figure, relation: bounded(relation, figure))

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


@rule("Measure -> Figure to|- Figure Unit")
@rule("Measure -> between Figure and Figure Unit", -0.5)
def between_sizes(phrase: Phrase, low: Figure, high: Figure, unit: Unit) -> Amount:
    return between(phrase, size(phrase, low, unit), size(phrase, high, unit))


@rule("Measure -> Figure OrBeyond Unit", -0.5)
def size_or_more(phrase: Phrase, figure: Figure, relation: Relation, unit: Unit) -> Amount:
    return bounded(relation, size(phrase, figure, unit))


@rule("Measure -> Bound a|an Unit")
def one_unit(phrase: Phrase, relation: Relation, unit: Unit) -> Amount:
    return with_bound(phrase, relation, _ONE.of(unit))


constant("Factor -> twice", bounded("=", Figure(Fraction(2))))
constant("Factor -> half", bounded("=", _HALF))
rule("Factor -> Bound <twice|half>")(
    lambda _, relation, word: bounded(relation, _HALF if word.text == "half" else Figure(Fraction(2)))
)
same("Factor -> Amount times")
