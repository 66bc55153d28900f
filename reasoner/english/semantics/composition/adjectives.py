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
    Note,
    Referent,
    Term,
    Total,
    Traits,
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

Side = Callable[[], DegreeOf | Cardinality]  # a count needs a new referent each time that it is used

_VERBS = {scale: verb for verb, scale in word_table("verbs", "measures").items()}
_NO_ZERO = word_list("amounts", "scales with no zero")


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
    relation = node.relation if high else CONVERSE[node.relation]
    if isinstance(node.rival, Amount) and not respect:
        return measured(node.word, node.rival.read_as(relation), term, at)
    if node.margin and node.margin.multiple and (not high or at.usage.pole(node.word).scale in _NO_ZERO):
        advice = "Give the two measures, or their difference."
        raise Refusal(node.span[0], f'a multiple of "{node.word}" has no one meaning', advice)
    return along(scale, node._replace(relation=relation), term, at, "" if respect or at.mode else node.word)


def along(scale: str, node: Comparison, term: Term, at: Context, word: str = "") -> Box:
    if isinstance(node.rival, Amount):
        return on_scale(scale, term, node.rival.read_as(node.relation), word)

    def against(other: Term) -> Box:
        box = outdoing(lambda: DegreeOf(scale, term), node.relation, lambda: DegreeOf(scale, other), node.margin)
        return tuple(one._replace(adjective=word) if type(one) is Inequality else one for one in box)

    return bind(node.rival, against, Role("oblique", compared=True), at.in_new_phrase())


def outdoing(own: Side, relation: Relation, rival: Side, margin: Margin | None) -> Box:
    if margin is None:
        return (Inequality(own(), relation, rival()),)
    amount, one = margin.amount, Fraction(1)
    notes = [Note(amount.gloss)] if amount.gloss else []
    sign = 1 if relation == ">" else -1
    bounds = [(side if sign > 0 else CONVERSE[side], value) for side, value in amount.bounds]
    if margin.multiple or amount.unit == UNITS["%"]:
        factors = bounds if margin.multiple else [(side, 1 + sign * value / 100) for side, value in bounds]
        multiples = (Inequality(own(), side, Total((rival(),), (factor,))) for side, factor in factors)
        direction = () if margin.multiple else (Inequality(own(), relation, rival()),)
        return (*multiples, *direction, Inequality(rival(), ">", Fraction(0)), *notes)
    zero, dimension = (amount.unit.zero, amount.unit.dimension) if amount.unit else (0, "")
    differences = (
        Inequality(own(), side, Total((rival(), sign * (value - zero)), (one, one)), dimension)
        for side, value in bounds
    )
    is_implied = any(side[0] != "<" and value > zero for side, value in amount.bounds)
    return (*differences, *([] if is_implied else [Inequality(own(), relation, rival())]), *notes)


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
    """The second has exactly one ahead of it, and none level with it. One of a list is ranked among its items."""
    is_subsective = node.among and at.usage.lexicon.adjective_class(node.word) == "subsective"
    respect = f"as {head_noun(node.among, at)}" if node.among and is_subsective else ""

    def against(other: Term, relation: Relation) -> Box:
        return compared(Comparison(node.word, relation, Known(other)), term, at, respect)

    def rivals(relation: Relation) -> tuple[Referent, Box, Box]:
        other = at.source.referent(node.among.span[0] if node.among else 0)
        kind = describe(node.among, other, at) if node.among else ()
        return other, (*kind, Negation((Identity(other, term),))), against(other, relation)

    if (listed := ranked_in_list(node, term, against, at)) is not None:
        return listed
    own, oblique = describe(node.among, term, at) if node.among else (), Traits(role="oblique")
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
    return (*bounds, *([Note(amount.gloss)] if amount.gloss else []))


def measured(word: str, amount: Amount, term: Term, at: Context) -> Box:
    """What may or must be measured has no one value, so there the measure is a limit on the verb."""
    plain = at.usage.pole(word).scale
    if amount.unit is None and plain == "old":
        year = UNITS["year"]
        amount = amount._replace(bounds=tuple((side, value * year.size) for side, value in amount.bounds), unit=year)
    if not is_modal(at):
        return on_scale(pole(word, at).scale, term, amount, "" if at.mode or word.startswith(UNNAMED) else word)
    after = "" if plain in _VERBS or plain.startswith(UNNAMED) else f" {plain}"

    def limit(bounds: Amount) -> Limit:
        return Limit(bounds_in_words(bounds) + after, f"{plain} {bounds.dimension}", bounds, single=True)

    def fact(one: Limit) -> Box:
        predicate = Predicate(_VERBS.get(plain, "be"), "verb", manner=(one.words,), mode=at.mode)
        return (Fact(predicate, (term,), limits=(one,)),)

    return limited(amount, limit, fact, at, is_quota=True)


@say.register
def _measured(node: Measured, term: Term, at: Context) -> Box:
    """A plain number that is said of a person is an age."""
    is_age = node.amount.unit is None and _has_an_age(term, at)
    word = node.adjective or ("old" if is_age else bare_scale(node.amount.dimension))
    return measured(word, node.amount, term, at)


def _has_an_age(term: Term, at: Context) -> bool:
    if (noun := at.source.nouns.get(term)) is not None:
        return noun == "person" or at.usage.lexicon.is_person(noun) or wordnet.listed(noun, "animal")
    if not isinstance(term, Name):
        return not (isinstance(at.peers, Pronoun) and at.peers.form == "it")
    first = term.text.partition(" ")[0]
    if not term.proper or entries.gender(first):
        return first not in ("it", "this", "that")
    if len(term.text) == 1 or any(map(str.isdigit, term.text)):
        return False
    return not at.usage.lexicon.is_thing(term.text) or wordnet.listed(term.text, "concrete")  # Rose, but not inflation
