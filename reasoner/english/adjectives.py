"""Adjectives: plain, compared and measured."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from reasoner.english import lexicon
from reasoner.english.lexicon import Pole
from reasoner.english.measures import CURRENCIES, UNITS, Amount, Figure, Unit, bounded, unit_of
from reasoner.english.parser import constant, rule, same
from reasoner.english.scene import Leaf, Mode, Nominal, NounPhrase, Referent, Refusal, Scene, Use, VerbPhrase, Words
from reasoner.logic.formulas import (
    TRUE,
    Degree,
    Every,
    Formula,
    Predicate,
    Relation,
    Same,
    Some,
    Standard,
    both,
    compare,
    conjoin,
    graded,
    negate,
)

_CONVERSE: dict[Relation, Relation] = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}


def is_a(scene: Scene, word: str, referent: Referent, mode: Mode) -> Formula:
    return scene.atom(Predicate(word.replace("-", " "), mode=mode), referent)


def participle_of(scene: Scene, word: str) -> str | None:
    """The verb of a word such as "married", so that "married poets" and "is married" agree."""
    stems = lexicon.verb_stems(word).get("participle", [])
    if not stems or "-" in word or stems == [word] or scene.vocabulary.lexicon.adjective_class(word):
        return None
    known = lexicon.uses(stems[0], "verb") is not None
    regular = word.endswith("ed") and (known or lexicon.uses(word, "adj") is None) and not word.startswith("un")
    return scene.vocabulary.verb(word, "participle") if regular or (known and word.endswith("n")) else None


def adjective(scene: Scene, word: str, referent: Referent, mode: Mode, among: Formula = TRUE) -> Formula:
    vocabulary = scene.vocabulary
    if word.startswith("non-"):
        return negate(adjective(scene, word[4:], referent, mode))
    vocabulary.adjectives[word] = None
    if word in vocabulary.choices.negated:
        return negate(adjective(scene, word[2:], referent, mode))
    if verb := participle_of(scene, word):
        return scene.atom(Predicate(verb, "verb", ("object",), mode=mode), referent)
    if vocabulary.lexicon.adjective_class(word) != "gradable":
        return is_a(scene, word, referent, mode)
    scale, high = _pole(scene, word, mode)
    vocabulary.standards[Standard(scale, high, among)] = None
    return graded(scale, high, scene.term(referent), among)


def _pole(scene: Scene, word: str, mode: Mode, respect: str = "") -> Pole:
    scale, high = scene.vocabulary.pole(word)
    return Pole(" ".join(filter(None, (*mode, scale, respect))), high)


def modify(scene: Scene, word: str, nominal: Nominal, degree: str = "") -> Nominal:
    """An attributive adjective, by its class in the lexicon. `degree` is a word such as "very"."""
    kind = scene.vocabulary.lexicon.adjective_class(word) or ("subsective" if word.endswith("ing") else "intersective")
    whole = " ".join((word, *nominal.words.texts[:-1], nominal.noun or "thing"))

    def test(referent: Referent, mode: Mode) -> Formula:
        if kind == "non-committal":
            return is_a(scene, whole, referent, mode)
        noun = nominal.test(referent, mode)
        if kind == "privative":
            return both(is_a(scene, whole, referent, mode), negate(noun) if nominal.noun else TRUE)
        if kind == "subsective" and nominal.noun:
            own = is_a(scene, whole, referent, mode)
        else:
            among = _comparison_class(scene, nominal) if kind == "gradable" else TRUE
            own = adjective(scene, word, referent, mode, among)
        return both(own, is_a(scene, f"{degree} {whole}", referent, mode) if degree else TRUE, noun)

    words = Words((*filter(None, [degree]), word, *nominal.words.texts), nominal.words.start - 1)
    return Nominal(test, nominal.noun, words, True, nominal.animate)


def _comparison_class(scene: Scene, nominal: Nominal) -> Formula:
    """The noun alone sets the standard: a small red car is small for a car."""
    noun = nominal.noun
    return scene.abstract(lambda other: is_a(scene, noun, other, ())) if noun else TRUE


@rule("Quality -> ADJ")
@rule("Quality -> Ven", 0.5)
def plain(scene: Scene, word: Leaf) -> VerbPhrase:
    return VerbPhrase(partial(adjective, scene, word.text), collective=lexicon.is_collective(word.text, alone=True))


@rule("Quality -> non Quality")
def non(_: Scene, quality: VerbPhrase) -> VerbPhrase:
    return VerbPhrase(lambda referent, mode: negate(quality.test(referent, mode)))


same("Intensifier -> <very|really|extremely|so|quite|highly|completely|totally|truly|entirely>")


@rule("Quality -> Intensifier ADJ|Ven")
def intensified(scene: Scene, degree: Leaf, word: Leaf) -> VerbPhrase:
    return VerbPhrase(
        lambda one, mode: both(
            adjective(scene, word.text, one, mode), is_a(scene, f"{degree.text} {word.text}", one, mode)
        )
    )


@rule("Quality -> <too|almost|nearly|somewhat|pretty|rather|fairly> ADJ|Ven")
@rule("Quality -> ADV ADJ", 1)
@rule("Quality -> ADJ <enough>")
def qualified(scene: Scene, first: Leaf, second: Leaf) -> VerbPhrase:
    return VerbPhrase(lambda referent, mode: is_a(scene, f"{first.text} {second.text}", referent, mode))


@rule("Quality -> ADJ for a|an Nomsg", -0.5)
def for_a(scene: Scene, word: Leaf, nominal: Nominal) -> VerbPhrase:
    def test(referent: Referent, mode: Mode) -> Formula:
        if scene.vocabulary.lexicon.adjective_class(word.text) == "gradable":
            return adjective(scene, word.text, referent, mode, _comparison_class(scene, nominal))
        relation = Predicate(f"{word.text} for", slots=("subject", "object"), mode=mode)
        return indefinite_object(scene, nominal, lambda other: scene.atom(relation, referent, other))

    return VerbPhrase(test, force="rule" if word.text in ENTITLEMENTS else "habit")


def indefinite_object(scene: Scene, nominal: Nominal, scope: Callable[[Referent], Formula]) -> Formula:
    return Some(scene.abstract(lambda other: both(nominal.test(other, ()), scope(other))))


# Other ways to say "may" and "must": of a bare plural they state a rule.
ENTITLEMENTS = frozenset({"eligible", "ineligible", "entitled", "exempt", "liable", "barred", "banned", "prohibited"})


@dataclass
class Comparison:
    """ "taller than", "less punctual than", "as tall as"."""

    word: str
    relation: Relation

    def holds(self, scene: Scene, one: Referent, other: NounPhrase | Amount, mode: Mode, respect: str = "") -> Formula:
        pole = _pole(scene, self.word, mode, respect)
        if not respect:
            scene.vocabulary.compared.setdefault(self.word, _pole(scene, self.word, ()))
        upright = self if pole.high else Comparison(self.word, _CONVERSE[self.relation])
        return upright.along(scene, pole.scale, one, other)

    def along(self, scene: Scene, scale: str, one: Referent, other: NounPhrase | Amount) -> Formula:
        if isinstance(other, Amount):
            return measure(scene, scale, one, Amount(((self.relation, other.bounds[0][1]),), other.unit))

        def against(rival: Referent) -> Formula:
            return compare(Degree(scale, scene.term(one)), self.relation, Degree(scale, scene.term(rival)))

        return other.bind(against, Use(compared=True))


@rule("Comparative -> much|far? CMP")
def comparative(_: Scene, word: Leaf) -> Comparison:
    return Comparison(lexicon.positive_form(word.text, "er") or word.text, ">")


@rule("Comparative -> much|far? <more|less> ADJ|ADV|Ven")
def more_or_less(_: Scene, direction: Leaf, word: Leaf) -> Comparison:
    return Comparison(word.text, ">" if direction.text == "more" else "<")


same("Comparison -> Comparative than")


@rule("Comparison -> <exactly|just>? as ADJ|ADV|Ven as")
@rule("Comparison -> at least <as> ADJ|ADV|Ven as")
def as_much(_: Scene, exactly: Leaf | None, word: Leaf) -> Comparison:
    return Comparison(word.text, "=" if exactly and exactly.text == "exactly" else ">=")


@rule("Comparative -> more|less ~Degreeless", -1)
def no_degree(scene: Scene, words: Words) -> Comparison:
    reason = f'"{words}" has no degree: only a single box has one, and a negation or a union is not a box'
    raise Refusal(words.start, reason, 'Compare one adjective, as in "John is shorter than Mary."')


for _form in ("not|non ADJ", "NEGATED", "ADJ or|and ADJ"):
    rule(f"Degreeless -> {_form}")(lambda *_: None)

same("Rival -> NP is|are|does|do|was|were|did?")
rule("Rival -> Size", -0.5)(lambda _, figure: bounded("=", figure))


@rule("Rival -> Figure", 0.5)
@rule("Rival -> Figure ANY", 0.25)
def plain_number(_: Scene, figure: Figure, unit: Leaf | None = None) -> Amount:
    return bounded("=", figure.times(Fraction(1), Unit(unit.text, Fraction(1)) if unit else None))


@rule("Quality -> Comparison Rival", -0.5)
def compared(scene: Scene, comparison: Comparison, rival: NounPhrase | Amount) -> VerbPhrase:
    return VerbPhrase(lambda referent, mode: comparison.holds(scene, referent, rival, mode))


@rule("Quality -> ~Size Comparative than NP", -2)
def compared_by(scene: Scene, _: Words, comparison: Comparison, rival: NounPhrase) -> VerbPhrase:
    """ "10 cm taller than Bo" is taller than Bo; the margin is not analysed."""
    words = scene.said()
    return VerbPhrase(lambda one, mode: both(comparison.holds(scene, one, rival, mode), scene.phrase(words, one, mode)))


@rule("Quality -> ~Factor as ADJ as NP", -2)
def compared_times(scene: Scene, _: Words, word: Leaf, __: NounPhrase) -> VerbPhrase:
    words = scene.said()
    return VerbPhrase(lambda one, mode: scene.phrase(words, one, mode))


for _form in ("twice|half", "Figure times"):
    rule(f"Factor -> {_form}")(lambda *_: None)


@rule("Quality -> a|an Comparative Nomsg than NP", -0.5)
def compared_as(scene: Scene, comparison: Comparison, nominal: Nominal, rival: NounPhrase) -> VerbPhrase:
    """A fatter politician is fatter, but a cleverer politician is only cleverer at politics."""
    subsective = scene.vocabulary.lexicon.adjective_class(comparison.word) == "subsective"
    respect = f"as {nominal.words}" if subsective else ""
    return VerbPhrase(
        lambda one, mode: both(nominal.test(one, mode), comparison.holds(scene, one, rival, mode, respect))
    )


@rule("Quality -> Ven <above|below|ahead|behind> of? NP", -1)
def ranked(scene: Scene, verb: Leaf, side: Leaf, rival: NounPhrase) -> VerbPhrase:
    comparison = Comparison(f"{verb.text} high", ">" if side.text in ("above", "ahead") else "<")
    return VerbPhrase(lambda referent, mode: comparison.holds(scene, referent, rival, mode))


@rule("Superlative -> the SUP")
def superlative(_: Scene, word: Leaf) -> Comparison:
    return Comparison(lexicon.positive_form(word.text, "est") or word.text, ">")


@rule("Superlative -> the <most|least> ADJ")
def most_or_least(_: Scene, direction: Leaf, word: Leaf) -> Comparison:
    return Comparison(word.text, ">" if direction.text == "most" else "<")


@rule("Quality -> Superlative Nomsg?", -1)
@rule("Quality -> Superlative of all? the? Nompl", -1)
def topmost(scene: Scene, comparison: Comparison, nominal: Nominal | None) -> VerbPhrase:
    def test(one: Referent, mode: Mode) -> Formula:
        def member(other: Referent) -> Formula:
            return nominal.test(other, mode) if nominal else TRUE

        def all_others(scope: Callable[[Referent], Formula], _: Use) -> Formula:
            others = scene.abstract(lambda other: both(member(other), negate(Same(scene.term(other), scene.term(one)))))
            return Every(others, scene.abstract(scope))

        return both(member(one), comparison.holds(scene, one, NounPhrase(all_others), mode))

    return VerbPhrase(test)


def measure(scene: Scene, scale: str, referent: Referent, amount: Amount) -> Formula:
    years = UNITS["year"]
    if amount.unit is None and scale.endswith("old"):
        amount = Amount(tuple((relation, value * years.size) for relation, value in amount.bounds), years)
    dimension = amount.unit.dimension if amount.unit else "plain numbers"
    if (earlier := scene.vocabulary.dimensions.setdefault(scale, dimension)) != dimension:
        reason = f'"{scale}" is measured in {dimension} here and in {earlier} elsewhere'
        raise Refusal(len(scene.words) - 1, reason, "Use units that convert into each other.")
    if amount.gloss:
        scene.assumptions.append(amount.gloss)
    return conjoin(compare(Degree(scale, scene.term(referent)), relation, value) for relation, value in amount.bounds)


constant("Age -> of age", Leaf("old", "ADJ", 0))


@rule("Quality -> Measure ADJ|Age", -1)
@rule("Quality -> aged Amount", -1)
@rule("Quality -> Amount", 1)
def measured(scene: Scene, amount: Amount, word: Leaf | None = None) -> VerbPhrase:
    """With no adjective a number is an age: "is over 50"."""
    text = word.text if word else "old"
    scene.vocabulary.compared.setdefault(text, _pole(scene, text, ()))
    return VerbPhrase(lambda referent, mode: measure(scene, _pole(scene, text, mode).scale, referent, amount))


@rule("Place -> <under|over> Figure", -1)
def under_age(scene: Scene, side: Leaf, figure: Figure) -> VerbPhrase:
    return measured(scene, bounded("<" if side.text == "under" else ">", figure))


@rule("Quality -> Figure UNIT? old? or <older|over|younger|under>", -1)
def aged_or_more(scene: Scene, figure: Figure, unit: Leaf | None, side: Leaf) -> VerbPhrase:
    size = (unit_of(unit.text) if unit else None) or UNITS["year"]
    return measured(scene, bounded(">=" if side.text in ("older", "over") else "<=", figure.times(size.size, size)))


@rule("Quality -> Measure", 0.5)
@rule("Place -> Measure", 1)
def measuring(scene: Scene, amount: Amount) -> VerbPhrase:
    dimension = amount.unit.dimension if amount.unit else ""
    scales = {"metres": "tall", "kilograms": "heavy", "days": "old"}
    scales |= dict.fromkeys(CURRENCIES, "expensive")
    scale = scales.get(dimension, f"amount in {dimension}")
    return measured(scene, amount, Leaf(scale, "ADJ", 0))


@rule("Quality -> ADJ|Ven for Measure", -1)
def for_a_time(scene: Scene, word: Leaf, amount: Amount) -> VerbPhrase:
    return VerbPhrase(lambda referent, mode: measure(scene, " ".join((*mode, word.text, "for")), referent, amount))
