"""Adjectives: plain, compared and measured."""

from collections.abc import Callable
from fractions import Fraction

from reasoner.english.lexicon import entries, wordnet
from reasoner.english.lexicon.entries import Pole
from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.lexicon.measures import CONVERSE, TIME, UNITS, Amount, is_calendar
from reasoner.english.semantics.composition.bounding import is_modal, limited
from reasoner.english.semantics.composition.context import Context, Role, bind, say
from reasoner.english.semantics.composition.enumerations import ranked_in_list
from reasoner.english.semantics.composition.nominals import adjective, describe, head_noun, is_a, standard_for
from reasoner.english.semantics.drs import (
    ALL,
    Box,
    Cardinality,
    DegreeOf,
    Duplex,
    Fact,
    Identity,
    Inequality,
    Negation,
    Referent,
    Term,
    Total,
    Traits,
    gloss_notes,
)
from reasoner.english.semantics.limits import Limit, bounds_in_words
from reasoner.english.semantics.scales import UNNAMED, bare_scale
from reasoner.english.syntax.nodes import (
    Adjective,
    Adverbial,
    Argument,
    Comparison,
    Determined,
    Determiner,
    Known,
    Margin,
    Measured,
    Pronoun,
    Refusal,
    Superlative,
    Verb,
    Words,
)
from reasoner.logic.formulas import Name, Predicate, Relation

Comparand = Callable[[], DegreeOf | Cardinality]  # a count needs a new referent each time that it is used

_VERBS = {scale: verb for verb, scale in word_table("verbs", "measures").items()}
_NO_ZERO = word_list("amounts", "scales with no zero")


@say.register
def _plain(node: Adjective, term: Term, context: Context) -> Box:
    word = node.word.text
    adverb, _, last = word.rpartition("-")
    if adverb.endswith("ly") and context.usage.participle(last):  # "socially isolated" is read as its passive is
        manner = Adverbial(
            Words((node.word._replace(text=adverb),)), fixed=adverb in word_list("adverbs", "non-committal")
        )
        return say(Verb(node.word._replace(text=last, tag="Ven"), node.span, (manner,), "passive"), term, context)
    if node.among is None:
        very = is_a(f"{node.degree} {word}", term, context.mode, "adjective") if node.degree else ()
        return (*adjective(word, term, context), *very)
    if context.usage.lexicon.adjective_class(word) == "gradable":
        return adjective(word, term, context, standard_for(head_noun(node.among, context)))
    aim = Argument("for", Determined(Determiner("a"), node.among))
    return say(Verb(node.word, node.span, (aim,), "adjective"), term, context)


def pole(word: str, context: Context, respect: str = "") -> Pole:
    scale, high = context.usage.pole(word)
    return Pole(" ".join(filter(None, (*context.mode, scale, respect))), high)


def compared(node: Comparison, term: Term, context: Context, respect: str = "") -> Box:
    scale, high = pole(node.word, context, respect)
    relation = node.relation if high else CONVERSE[node.relation]
    if isinstance(node.rival, Amount) and not respect:
        return measured(node.word, node.rival.read_as(relation), term, context)
    if node.margin and node.margin.multiple and (not high or context.usage.pole(node.word).scale in _NO_ZERO):
        advice = "Give the two measures, or their difference."
        raise Refusal(node.span[0], f'a multiple of "{node.word}" has no one meaning', advice)
    return compared_on_scale(
        scale, node._replace(relation=relation), term, context, "" if respect or context.mode else node.word
    )


def compared_on_scale(scale: str, node: Comparison, term: Term, context: Context, word: str = "") -> Box:
    """Compares the term's degree on the scale with the rival's, or with an amount."""
    if isinstance(node.rival, Amount):
        return on_scale(scale, term, node.rival.read_as(node.relation), word)

    def against(other: Term) -> Box:
        box = compare_with_margin(
            lambda: DegreeOf(scale, term), node.relation, lambda: DegreeOf(scale, other), node.margin
        )
        return tuple(part._replace(adjective=word) if type(part) is Inequality else part for part in box)

    return bind(node.rival, against, Role("oblique", compared=True), context.in_new_phrase())


def compare_with_margin(own: Comparand, relation: Relation, rival: Comparand, margin: Margin | None) -> Box:
    """Compares two quantities, with the difference or the factor if one is given: "5 cm more", "twice as much"."""
    if margin is None:
        return (Inequality(own(), relation, rival()),)
    amount, weights = margin.amount, (Fraction(1), Fraction(1))
    notes = gloss_notes(amount)
    sign = 1 if relation == ">" else -1
    bounds = [(side if sign > 0 else CONVERSE[side], value) for side, value in amount.bounds]
    if margin.multiple or amount.unit == UNITS["%"]:
        factors = bounds if margin.multiple else [(side, 1 + sign * value / 100) for side, value in bounds]
        multiples = (Inequality(own(), side, Total((rival(),), (factor,))) for side, factor in factors)
        direction = () if margin.multiple else (Inequality(own(), relation, rival()),)
        return (*multiples, *direction, Inequality(rival(), ">", Fraction(0)), *notes)
    zero, dimension = (amount.unit.zero, amount.unit.dimension) if amount.unit else (0, "")
    differences = (
        Inequality(own(), side, Total((rival(), sign * (value - zero)), weights), dimension) for side, value in bounds
    )
    is_implied = any(side[0] != "<" and value > zero for side, value in amount.bounds)
    return (*differences, *([] if is_implied else [Inequality(own(), relation, rival())]), *notes)


@say.register
def _comparison(node: Comparison, term: Term, context: Context) -> Box:
    """A fatter politician is fatter, but a cleverer politician is only cleverer at politics."""
    if node.kind is None:
        return compared(node, term, context)
    is_subsective = context.usage.lexicon.adjective_class(node.word) == "subsective"
    respect = f"as {head_noun(node.kind, context)}" if is_subsective else ""
    return (*describe(node.kind, term, context), *compared(node, term, context, respect))


@say.register
def _superlative(node: Superlative, term: Term, context: Context) -> Box:
    """ "Second tallest" has exactly one individual above it and none level. A listed item is ranked in its list."""
    is_subsective = node.among and context.usage.lexicon.adjective_class(node.word) == "subsective"
    respect = f"as {head_noun(node.among, context)}" if node.among and is_subsective else ""

    def against(other: Term, relation: Relation) -> Box:
        return compared(Comparison(node.word, relation, Known(other)), term, context, respect)

    def rivals(relation: Relation) -> tuple[Referent, Box, Box]:
        other = context.source.referent(node.among.span[0] if node.among else 0)
        kind = describe(node.among, other, context) if node.among else ()
        return other, (*kind, Negation((Identity(other, term),))), against(other, relation)

    if (listed := ranked_in_list(node, term, against, context)) is not None:
        return listed
    own, oblique = describe(node.among, term, context) if node.among else (), Traits(role="oblique")
    if node.rank == 1:
        return (*own, Duplex(ALL, *rivals(node.relation), oblique))
    ahead = Duplex(Amount((("=", Fraction(node.rank - 1)),)), *rivals(CONVERSE[node.relation]), oblique, counted=True)
    other, restrictor, level = rivals("=")
    return (*own, ahead, Duplex(ALL, other, restrictor, (Negation(level),), oblique))


def on_scale(scale: str, term: Term, amount: Amount, word: str = "") -> Box:
    if amount.dimension.endswith(f" {TIME}"):  # working days convert into no other days
        scale, word = f"{scale} in {amount.dimension}", ""
    bounds = (
        Inequality(DegreeOf(scale, term), side, Fraction(value), amount.dimension, word, is_calendar(amount.unit))
        for side, value in amount.bounds
    )
    return (*bounds, *gloss_notes(amount))


def measured(word: str, amount: Amount, term: Term, context: Context) -> Box:
    """A measure is a degree on a scale. Under a modal it has no single value, so it is a limit on the verb."""
    plain = context.usage.pole(word).scale
    if amount.unit is None and plain == "old":
        year = UNITS["year"]
        amount = amount._replace(bounds=tuple((side, value * year.size) for side, value in amount.bounds), unit=year)
    if not is_modal(context):
        return on_scale(
            pole(word, context).scale, term, amount, "" if context.mode or word.startswith(UNNAMED) else word
        )
    after = "" if plain in _VERBS or plain.startswith(UNNAMED) else f" {plain}"

    def limit(bounds: Amount) -> Limit:
        return Limit(bounds_in_words(bounds) + after, f"{plain} {bounds.dimension}", bounds, single=True)

    def fact(bound: Limit) -> Box:
        predicate = Predicate(_VERBS.get(plain, "be"), "verb", manner=(bound.words,), mode=context.mode)
        return (Fact(predicate, (term,), limits=(bound,)),)

    return limited(amount, limit, fact, context, is_quota=True)


@say.register
def _measured(node: Measured, term: Term, context: Context) -> Box:
    """A plain number that is said of a person is an age."""
    is_age = node.amount.unit is None and _has_an_age(term, context)
    word = node.adjective or ("old" if is_age else bare_scale(node.amount.dimension))
    return measured(word, node.amount, term, context)


def _has_an_age(term: Term, context: Context) -> bool:
    if (noun := context.source.nouns.get(term)) is not None:
        return noun == "person" or context.usage.lexicon.is_person(noun) or wordnet.listed(noun, "animal")
    if not isinstance(term, Name):
        return not (isinstance(context.peers, Pronoun) and context.peers.form == "it")
    first = term.text.partition(" ")[0]
    if not term.proper or entries.gender(first):
        return first not in ("it", "this", "that")
    if len(term.text) == 1 or any(map(str.isdigit, term.text)):
        return False
    # "Rose" has an age, but "inflation" has none.
    return not context.usage.lexicon.is_thing(term.text) or wordnet.listed(term.text, "concrete")
