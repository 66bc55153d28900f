"""Adjectives after "be": plain, with complements, compared and measured."""

from fractions import Fraction
from typing import Any

from reasoner.english.lexicon.measures import TIME, UNITS, Amount, Figure, Unit, bounded, hyphenated
from reasoner.english.lexicon.morphology import positive_form
from reasoner.english.syntax.grammar import constant, rule, same, shape
from reasoner.english.syntax.nodes import (
    Adjective,
    Adverbial,
    Argument,
    Comparison,
    Coordination,
    Leaf,
    Margin,
    Measured,
    Negated,
    Nominal,
    NounPhrase,
    Outnumbering,
    Refusal,
    Superlative,
    Verb,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.nominals import one_word
from reasoner.english.syntax.rules.verbs import FORMS, Frame, outnumbering
from reasoner.logic.formulas import Relation

Direction = tuple[str, Relation]

rule("Quality -> ADJ")(lambda phrase, word: Adjective(word, phrase.span))
rule("Quality -> Ven", 0.25)(lambda phrase, word: Adjective(word, phrase.span))
rule("Quality -> INTENSIFIER ADJ|Ven", -0.25)(lambda phrase, degree, word: Adjective(word, phrase.span, degree.text))
rule("Quality -> ADJ for a|an Nomsg", -0.5)(lambda phrase, word, among: Adjective(word, phrase.span, among=among))
rule("Quality -> non Quality")(lambda _, quality: Negated(quality, lexical=True))
for _words, _cost in (
    ("DOWNTONER ADJ|Ven|CMP", 0),
    ("ADV|HEDGE|PLAINADV ADJ", 0.75),
    ("ADJ enough", 0),
    ("CMP|SUP", 1.5),
    ("more|less|most ADJ|Ven", 1),
    ("Nsg ADJ|Ven", 3.5),
):
    rule(f"Quality -> {_words}", _cost)(lambda phrase, *_: Adjective(one_word(phrase.words, "ADJ"), phrase.span))
same("Quality -> Related|Graded")


@rule("Related -> ADJ Adjuncts", 0.3)
def related(phrase: Phrase, word: Leaf, frame: Frame) -> Verb | Adjective:
    return Verb(word, phrase.span, frame, "adjective") if frame else Adjective(word, phrase.span)


@rule("Related -> INTENSIFIER ADJ Adjuncts", 0.5)
def very_related(phrase: Phrase, degree: Leaf, word: Leaf, frame: Frame) -> Verb:
    return Verb(word, phrase.span, (*frame, Adverbial(Words((degree,)))), "adjective")


@rule("Related -> ADV|DOWNTONER|HEDGE|more|less|most ADJ Adjuncts", 1.25)
def qualified_related(phrase: Phrase, degree: Leaf, word: Leaf, frame: Frame) -> Verb | Adjective:
    return related(phrase, word._replace(text=f"{degree.text} {word.text}"), frame)


rule("Related -> north|south|east|west|northeast|northwest|southeast|southwest|part|left|right of NP", -1)(
    lambda phrase, whole: Verb(phrase.words.leaves[0], phrase.span, (Argument("of", whole),), "adjective")
)


def _whole(phrase: Phrase, *_: object) -> Whole:
    return Whole(phrase.words, "be")


rule("Quality -> ADJ that? Sentence", 2.5)(_whole)
rule("Quality -> ADJ Embedded", 1.5)(_whole)
rule("Quality -> ADJ for NP Infinitive", 1.5)(_whole)
rule("Quality -> ADJ enough Infinitive", 0)(_whole)

rule("Comparative -> CMP")(lambda _, word: (positive_form(word.text, "er") or word.text, ">"))
rule("Comparative -> <more|less> ADJ|ADV|Ven")(lambda _, side, word: (word.text, ">" if side.text == "more" else "<"))
same("Degree -> Comparative than")
rule("Degree -> <exactly|just>? as ADJ|ADV|Ven as")(
    lambda _, exactly, word: (word.text, "=" if exactly and exactly.text == "exactly" else ">=")
)
rule("Degree -> at least as ADJ|ADV|Ven as", -1)(lambda _, word: (word.text, ">="))


@rule("Comparative -> more|less ~Degreeless", -1)
def no_degree(_: Phrase, words: Words) -> Direction:
    reason = f'"{words}" has no degree: only a single box has one, and a negation or a union is not a box'
    advice = 'Compare one adjective, as in "John is shorter than Mary."'
    raise Refusal(words.leaves[0].position, reason, advice, final=True)


shape("Degreeless -> not|non ADJ", "Degreeless -> NEGATED", "Degreeless -> ADJ or|and ADJ")
same("Rival -> NP is|are|does|do|was|were|did?")
rule("Rival -> Size", -1)(lambda _, figure: bounded("=", figure))


@rule("Rival -> Figure", 0.5)
@rule("Rival -> Figure CONTENT", 0.25)
def plain_number(_: Phrase, figure: Figure, unit: Leaf | None = None) -> Amount:
    return bounded("=", figure.times(Fraction(1), Unit(unit.text, Fraction(1)) if unit else None))


@rule("Compared -> Degree Rival")
def compared(phrase: Phrase, direction: Direction, rival: NounPhrase | Amount) -> Comparison:
    return Comparison(*direction, rival, span=phrase.span)


@rule("Graded -> much|far Degree NP is|are?", -1)
def compared_by_much(phrase: Phrase, direction: Direction, rival: NounPhrase) -> Coordination:
    """To be much taller is to be taller, and a relation of its own besides."""
    degree = " ".join(["much", *phrase.part(1).words.texts[:-1]])
    by_much = Verb(Leaf(degree, "ADJ", phrase.start), phrase.span, (Argument("than", rival),), "adjective")
    return Coordination("and", (compared(phrase, direction, rival), by_much))


same("Graded -> Compared", cost=-0.5)
rule("Graded -> no Compared", -0.5)(lambda _, comparison: Negated(comparison))


@rule("Graded -> Measure Comparative than NP", -2)
def compared_by(phrase: Phrase, amount: Amount, direction: Direction, rival: NounPhrase) -> Comparison:
    return Comparison(*direction, rival, span=phrase.span, margin=Margin(amount))


rule("Adjunct -> Measure Comparative than NP", -2)(lambda *parts: (compared_by(*parts),))


@rule("Graded -> Factor as ADJ as NP", -2)
def multiple(phrase: Phrase, factor: Amount, word: Leaf, rival: NounPhrase) -> Comparison:
    return Comparison(word.text, ">", rival, span=phrase.span, margin=Margin(factor, multiple=True))


@rule("Object -> Measure <more|less> than NP does|do|did?", -2)
def more_by(_: Phrase, amount: Amount, side: Leaf, rival: NounPhrase) -> Frame:
    return (Comparison("", ">" if side.text == "more" else "<", rival, margin=Margin(amount)),)


@rule("Object -> Factor as much as NP does|do|did?", -2)
def as_much(_: Phrase, factor: Amount, rival: NounPhrase) -> Frame:
    return (Comparison("", ">", rival, margin=Margin(factor, multiple=True)),)


@rule(f"Verb{FORMS} -> V{{}} Amount <more|fewer> Nounpl|Nounsg than Rivalry", -2)
def outnumbering_by(phrase: Phrase, verb: Leaf, amount: Amount, *rest: Any) -> Outnumbering:
    return outnumbering(phrase, verb, *rest)._replace(margin=Margin(amount))


@rule(f"Verb{FORMS} -> V{{}} Factor as many Nounpl as Rivalry", -2)
def as_many(
    _: Phrase, verb: Leaf, factor: Amount, nominal: Nominal, rival: tuple[NounPhrase, Leaf | None]
) -> Outnumbering:
    return Outnumbering(verb, ">", nominal, *rival, Margin(factor, multiple=True))


@rule("Quality -> a|an Comparative Nomsg than NP", -0.5)
def compared_as(_: Phrase, direction: Direction, nominal: Nominal, rival: NounPhrase) -> Comparison:
    return Comparison(*direction, rival, nominal)


@rule("Graded -> <ranked|rated|placed|seeded> <above|below|ahead|behind> of? NP", -1)
@rule("Verb{sg,pl,base} -> <rank|ranks> <above|below> NP", -1)
def ranked(phrase: Phrase, verb: Leaf, side: Leaf, rival: NounPhrase) -> Comparison:
    scale = "ranked" if verb.text.startswith("rank") else verb.text
    return Comparison(f"{scale} high", ">" if side.text in ("above", "ahead") else "<", rival, span=phrase.span)


rule("Most -> SUP")(lambda _, word: (positive_form(word.text, "est") or word.text, ">"))
rule("Most -> <most|least> ADJ")(lambda _, side, word: (word.text, ">" if side.text == "most" else "<"))


@rule("Quality -> the Most Nomsg?", -1.5)
@rule("Quality -> the Most of all? the? Nompl", -1.5)
def superlative(_: Phrase, direction: Direction, nominal: Nominal | None) -> Superlative:
    return Superlative(*direction, nominal)


constant("Age -> of age", Leaf("old", "ADJ", 0))


@rule("Graded -> Measure ADJ|Age", -1.5)
@rule("Quality -> Amount", 1)
@rule("Quality -> Measure", 0)
@rule("Post -> Measure", 2)
@rule("Post -> of Measure", -0.5)
@rule("Post -> of Amount", 0.5)
def measured(phrase: Phrase, amount: Amount, word: Leaf | None = None) -> Measured:
    return Measured(amount, word.text if word else "", phrase.span)


rule("Graded -> aged Figure or Figure", -1.5)(
    lambda phrase, *ages: Coordination("or", tuple(Measured(bounded("=", age), "old", phrase.span) for age in ages))
)
rule("Graded -> aged Amount", -1)(lambda phrase, amount: Measured(amount, "old", phrase.span))


@rule("Place -> <under|over> Figure", -1)
@rule("Post -> <below|above> Figure", 0.5)
@rule("Place -> <under|over> the age of Figure", -3)
def under_age(phrase: Phrase, side: Leaf, figure: Figure) -> Measured:
    is_age = "age" in phrase.words.texts
    return Measured(bounded("<" if side.text in ("under", "below") else ">", figure), "old" * is_age, phrase.span)


@rule("Graded -> aged? Figure Unit? old? or|and <older|younger>", -1.5)
@rule("Graded -> aged Figure Unit? or|and <over|under>", -1.5)
@rule("Graded -> Figure Unit old or|and <over|under>", -1.5)
def aged_or_more(phrase: Phrase, figure: Figure, unit: Unit | None, side: Leaf) -> Measured:
    amount = bounded(">=" if side.text in ("older", "over") else "<=", figure.of(unit or UNITS["year"]))
    return Measured(amount, "old" if amount.dimension == TIME else "", phrase.span)


@rule("Nom{sg,pl} -> MEASURED Nom{}", -0.5)
def measured_first(phrase: Phrase, word: Leaf, nominal: Nominal) -> Nominal:
    """ "A 16-year-old applicant"."""
    found = hyphenated(word.text)
    assert found is not None
    measure = Measured(bounded("=", found[0]), found[1], phrase.part(0).span)
    return nominal._replace(after=(measure, *nominal.after), span=phrase.span)


@rule("Graded -> Amount Nounpl ADJ", 0.5)
def in_other_units(phrase: Phrase, amount: Amount, unit: Nominal, word: Leaf) -> Measured:
    """ "12 characters long"."""
    return Measured(amount._replace(unit=Unit(str(phrase.part(1).words), Fraction(1))), word.text, phrase.span)
