"""Adjectives: plain, compared and measured."""

from fractions import Fraction

from reasoner.english.lexicon.entries import Pole
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import CURRENCIES, UNITS, Amount
from reasoner.english.semantics.composition.context import Context, Role, bind, say
from reasoner.english.semantics.composition.nominals import adjective, describe, head_noun, is_a, standard_for
from reasoner.english.semantics.drs import (
    ALL,
    Box,
    DegreeOf,
    Duplex,
    Identity,
    Inequality,
    Negation,
    Note,
    Term,
    Traits,
)
from reasoner.english.syntax.nodes import (
    Adjective,
    Adverbial,
    Argument,
    Comparison,
    Determined,
    Determiner,
    Known,
    Measured,
    NounPhrase,
    Superlative,
    Verb,
    Words,
)
from reasoner.logic.formulas import Relation

_CONVERSE: dict[Relation, Relation] = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}
_SCALES = {"metres": "tall", "kilograms": "heavy"} | dict.fromkeys(CURRENCIES, "expensive")


@say.register
def _plain(node: Adjective, term: Term, at: Context) -> Box:
    word = node.word.text
    adverb, _, last = word.rpartition("-")
    if adverb.endswith("ly") and at.usage.participle(last):  # "socially isolated" is read as its passive is
        manner = Adverbial(
            Words((node.word._replace(text=adverb),)), fixed=adverb in word_list("adverbs", "non-committal")
        )
        return say(Verb(node.word._replace(text=last, tag="Ven"), node.span, (manner,), "passive"), term, at)
    if node.among is None:
        very = is_a(f"{node.degree} {word}", term, at.mode, "adjective") if node.degree else ()
        return (*adjective(word, term, at), *very)
    if at.usage.lexicon.adjective_class(word) == "gradable":
        return adjective(word, term, at, standard_for(head_noun(node.among, at)))
    aim = Argument("for", Determined(Determiner("a"), node.among))
    return say(Verb(node.word, node.span, (aim,), "adjective"), term, at)


def pole(word: str, at: Context, respect: str = "") -> Pole:
    scale, high = at.usage.pole(word)
    return Pole(" ".join(filter(None, (*at.mode, scale, respect))), high)


def compared(node: Comparison, term: Term, at: Context, respect: str = "") -> Box:
    scale, high = pole(node.word, at, respect)
    relation = node.relation if high else _CONVERSE[node.relation]
    return along(scale, term, relation, node.rival, at, "" if respect or at.mode else node.word)


def along(scale: str, term: Term, relation: Relation, rival: NounPhrase | Amount, at: Context, word: str = "") -> Box:
    if isinstance(rival, Amount):
        return measure(scale, term, Amount(((relation, rival.bounds[0][1]),), rival.unit), word)

    def against(other: Term) -> Box:
        return (Inequality(DegreeOf(scale, term), relation, DegreeOf(scale, other), adjective=word),)

    return bind(rival, against, Role("oblique", compared=True), at.in_new_phrase())


@say.register
def _comparison(node: Comparison, term: Term, at: Context) -> Box:
    """A fatter politician is fatter, but a cleverer politician is only cleverer at politics."""
    if node.kind is None:
        return compared(node, term, at)
    is_subsective = at.usage.lexicon.adjective_class(node.word) == "subsective"
    respect = f"as {head_noun(node.kind, at)}" if is_subsective else ""
    return (*describe(node.kind, term, at), *compared(node, term, at, respect))


@say.register
def _superlative(node: Superlative, term: Term, at: Context) -> Box:
    other = at.source.referent(node.among.span[0] if node.among else 0)
    is_subsective = node.among and at.usage.lexicon.adjective_class(node.word) == "subsective"
    respect = f"as {head_noun(node.among, at)}" if node.among and is_subsective else ""
    own, rivals = (describe(node.among, one, at) if node.among else () for one in (term, other))
    beats = compared(Comparison(node.word, node.relation, Known(other)), term, at, respect)
    return (*own, Duplex(ALL, other, (*rivals, Negation((Identity(other, term),))), beats, Traits(role="oblique")))


def measure(scale: str, term: Term, amount: Amount, word: str = "") -> Box:
    if amount.unit is None and scale.endswith("old"):
        year = UNITS["year"]
        amount = amount._replace(bounds=tuple((side, value * year.size) for side, value in amount.bounds), unit=year)
    dimension = amount.unit.dimension if amount.unit else "plain numbers"
    bounds = (
        Inequality(DegreeOf(scale, term), side, Fraction(value), dimension, word) for side, value in amount.bounds
    )
    return (*bounds, *([Note(amount.gloss)] if amount.gloss else []))


@say.register
def _measured(node: Measured, term: Term, at: Context) -> Box:
    """A number alone is an age, unless it is said of a thing."""
    word, unit = node.adjective, node.amount.unit
    if not word and unit is None:
        noun = at.source.nouns.get(term)
        word = "amount" if noun and at.usage.lexicon.is_thing(noun) else "old"
    elif not word and unit is not None:
        word = _SCALES.get(unit.dimension, f"amount in {unit.dimension}")
    return measure(pole(word, at).scale, term, node.amount, "" if at.mode else word)
