"""Whole sentences: subject and predicate, "there is", connectives, conditionals and questions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from reasoner.english.coordination import Connective, coordinate, join
from reasoner.english.determiners import counted, indefinite, members, portion, quantified
from reasoner.english.measures import Amount, Figure
from reasoner.english.nouns import anything, as_test, common, narrowed
from reasoner.english.parser import constant, rule, same
from reasoner.english.predicates import how_often, instance, under
from reasoner.english.quantifiers import ALL, ALWAYS, QUANTIFIERS, Quantifier
from reasoner.english.reference import pronoun
from reasoner.english.scene import Leaf, Nominal, NounPhrase, Referent, Refusal, Scene, Test, Use, VerbPhrase, Words
from reasoner.english.verbs import Frame, active, denial
from reasoner.logic.formulas import (
    TRUE,
    Count,
    Every,
    Formula,
    Relation,
    both,
    compare,
    implies,
    negate,
)


@dataclass(slots=True)
class Sentence:
    """`build` is put off, because an "if" further out changes how the indefinites inside are read."""

    build: Callable[[], Formula]
    span: tuple[int, int]
    subject: NounPhrase | None = None
    verb: VerbPhrase | None = None


class HowMany(NamedTuple):
    subject: Formula
    body: Formula


def _scope(scene: Scene, say: Callable[[Referent, tuple[str, ...]], Formula]) -> Test:
    def scope(referent: Referent) -> Formula:
        scene.subjects.append(referent)
        held = say(referent, ())
        scene.subjects.pop()
        return held

    return scope


def _say(scene: Scene, subject: NounPhrase, verb: VerbPhrase, proviso: Test | None = None) -> Formula:
    return subject.bind(_scope(scene, verb.test), Use(verb, proviso=proviso, habit=_scope(scene, verb.habitual)))


@rule("Plain -> NP{sg,pl} VP{}")
def clause(scene: Scene, subject: NounPhrase, verb: VerbPhrase) -> Sentence:
    return Sentence(partial(_say, scene, subject, verb), scene.span, subject, verb)


def taxonomy(scene: Scene, kind: str, wider: str) -> Formula:
    """ "Every X is a Y" needs no parsing, and in it even "can" and "no" are nouns."""
    narrow = common(scene, scene.vocabulary.noun(kind, False), Words((kind,), 1))
    wide = common(scene, scene.vocabulary.noun(wider, False), Words((wider,), 4))
    verb = instance(scene, wide)
    if narrow.noun is None:
        return clause(scene, quantified(scene, ALL, narrow), verb).build()
    subject, body = members(scene, narrow, Use()), scene.abstract(lambda one: verb.test(one, ()))
    scene.presuppose_some(subject, narrow.words)
    scene.vocabulary.last_divided = subject, body
    return Every(subject, body)


@rule("Plain -> Often ,? NP{sg,pl} VP{}", 0.5)
@rule("Plain -> there is Chance that NP{sg,pl} VP{}", -3)
def adverb_first(
    scene: Scene, often: tuple[Quantifier | Amount, str], subject: NounPhrase, verb: VerbPhrase
) -> Sentence:
    return clause(scene, subject, how_often(scene, often, verb))


rule("Setting -> ADV", 2)(lambda *_: None)  # dearer than the adjectives of "fast, cheap cars"
for _form in ("Preposition NP", "VPing", "because|while|before|after|until|since|although|though|as Rest"):
    rule(f"Setting -> {_form}")(lambda *_: None)


@rule("Plain -> ~Setting , NP{sg,pl} VP{}", 2)
@rule("Plain -> ~Located NP{sg,pl} VP{}", 4)
def in_a_setting(scene: Scene, setting: Words, subject: NounPhrase, verb: VerbPhrase) -> Sentence:
    """ "In Germany, ghosts pay no taxes" says nothing of what they do elsewhere."""
    return clause(scene, subject, under(verb, str(setting)))


rule("Located -> Preposition NP")(lambda *_: None)


@rule("Plain -> Place ,? There NP", 1)
@rule("Plain -> Place Here NP", 3)
def there_in(scene: Scene, place: VerbPhrase, denied: bool, phrase: NounPhrase) -> Sentence:
    def bind(_: Test, use: Use) -> Formula:
        return phrase.bind(lambda one: place.test(one, ()), use)

    return there_is(scene, denied, replace(phrase, bind=bind))


@rule("Order -> please? <do> not VPbase")
@rule("Order -> please? <never> VPbase")
@rule("Order -> <please> VPbase")
def order(scene: Scene, word: Leaf, verb: VerbPhrase) -> Sentence:
    """ "Do not share passwords" is "you may not share passwords"."""
    ruling = (
        under(verb, "must", force="rule") if word.text == "please" else denial(scene, under(verb, "may", force="rule"))
    )
    return clause(scene, pronoun(scene, Leaf("you", "you", word.position)), ruling)


same("Plain -> Order", cost=1)
rule("Result -> VPbase", 4)(lambda scene, verb: order(scene, Leaf("please", "please", scene.span[0]), verb))
same("Result -> Sentence")
constant("Here -> is|are|was|were", False)
constant("There -> here is|are|'s", False)
constant("There -> there is|are|was|were|'s|exist|exists", False)
constant("There -> there is|are|was|were|'s not|never", True)


@rule("Plain -> There NP")
def there_is(scene: Scene, denied: bool, phrase: NounPhrase) -> Sentence:
    def build() -> Formula:
        if denied:
            with scene.embedding(denying=True):
                return negate(phrase.bind(lambda _: TRUE, Use()))
        return phrase.bind(lambda _: TRUE, Use())

    if phrase.kind == "share":
        raise Refusal(scene.span[0], "a share of what?", 'Name the class and the property: "Few poets smoke."')
    return Sentence(build, scene.span)


@rule("Plain -> there is|are|was|were <few|many> Nompl", -1)
def there_are_few(scene: Scene, word: Leaf, nominal: Nominal) -> Sentence:
    """ "There are few poets from Spain" says that few poets are from Spain."""
    row = next(row for row in QUANTIFIERS if word.text in row.words)
    whole, part = nominal.split or (anything(scene, nominal.words, animate=False), lambda one: nominal.test(one, ()))
    return clause(scene, quantified(scene, row, whole, word.text), VerbPhrase(lambda one, _: part(one)))


@rule("Plain -> there is|are|was|were Amount Nompl|Nomsg Total", -1)
@rule("Plain -> there is|are|was|were a total of Amount Nompl|Nomsg", -1)
def in_total(scene: Scene, amount: Amount, nominal: Nominal, _: None = None) -> Sentence:
    return there_is(scene, False, counted(scene, replace(amount, bare=False), nominal))


constant("Total -> in total|all", None)
constant("Total -> altogether", None)


def _outnumber(scene: Scene, side: Leaf, first: Nominal, second: Nominal, verb: VerbPhrase | None = None) -> Sentence:
    relation: Relation = ">" if side.text == "more" else ">=" if side.text == "many" else "<"

    def count(nominal: Nominal) -> Count:
        return Count(
            both(members(scene, nominal, Use()), scene.abstract(_scope(scene, verb.habitual)) if verb else TRUE)
        )

    return Sentence(lambda: compare(count(first), relation, count(second)), scene.span)


rule("Plain -> there are|were <more|fewer|less> Nompl than Nompl", -1)(_outnumber)
rule("Plain -> there are|were at? least? as <many> Nompl as Nompl", -1)(_outnumber)
rule("Plain -> <more|fewer> Nompl than Nompl VPpl", -1)(_outnumber)


@rule("Plain -> <more|fewer> Nompl VPpl than VPpl", -1)
def more_do(scene: Scene, side: Leaf, nominal: Nominal, first: VerbPhrase, second: VerbPhrase) -> Sentence:
    one, other = (narrowed(scene, nominal, as_test(scene, verb)) for verb in (first, second))
    return _outnumber(scene, side, one, other)


@rule("Plain -> <more|fewer> Nompl Vpl NP than NP", -1)
def more_do_this(scene: Scene, side: Leaf, nominal: Nominal, verb: Leaf, *objects: NounPhrase) -> Sentence:
    first, second = (active(scene, verb, Frame(objects=(("object", one),))) for one in objects)
    return more_do(scene, side, nominal, first, second)


@rule("Plain -> out? of the Amount Nompl , Amount VP{sg,pl}", -1)
def of_the(scene: Scene, total: Amount, nominal: Nominal, part: Amount, verb: VerbPhrase) -> Sentence:
    return joined(scene, "and", [in_total(scene, total, nominal), clause(scene, counted(scene, part, nominal), verb)])


@rule("Plain -> Size is Bound Size", -1)
def arithmetic(scene: Scene, left: Figure, relation: Relation, right: Figure) -> Sentence:
    if left.unit and right.unit and left.unit.dimension != right.unit.dimension:
        raise Refusal(scene.span[0], "these measures are of different kinds", "Compare like with like.")
    return Sentence(lambda: compare(left.value, relation, right.value), scene.span)


@rule("Plain -> it is|'s not the case that Plain", -2)
@rule("Plain -> it is|'s not true that Plain", -2)
@rule("Plain -> it is|'s false that Plain", -2)
@rule("Sentence -> it is|'s not the case that Conditional", -2)
def not_the_case(scene: Scene, inner: Sentence) -> Sentence:
    def build() -> Formula:
        with scene.embedding(denying=True):
            return negate(inner.build())

    return Sentence(build, scene.span)


same("Plain -> ( Sentence )", "Sentence -> Plain|Conditional", "Premise -> Sentence")
same("Plain -> it is|'s true that Plain", "Plain -> it is|'s the case that Plain", cost=-2)
same("Premise -> but|and|so|also|however|therefore|moreover|thus ,? Sentence", cost=1)


def joined(scene: Scene, connective: Connective, parts: list[Sentence]) -> Sentence:
    return Sentence(partial(join, scene, connective, [part.build for part in parts]), scene.span)


coordinate("Sentence", "Plain", joined, 1)
rule("Sentence -> Plain , so|yet? Sentence", 4)(lambda scene, *parts: joined(scene, "and", list(parts)))
rule("Sentence -> Plain ; Sentence")(lambda scene, *parts: joined(scene, "and", list(parts)))
rule("Sentence -> Plain ,? and|but Conditional", 1)(lambda scene, *parts: joined(scene, "and", list(parts)))
same("Condition -> Plain")
coordinate("Condition", "Plain", joined, 1)


@rule("Conditional -> <if|when|whenever|unless> Condition ,? then? Result", 0.5)
def conditional(scene: Scene, word: Leaf, condition: Sentence, result: Sentence) -> Sentence:
    """A pronoun that picks up an indefinite in the condition makes the sentence a rule about all such."""
    start, end = condition.span
    candidates = [one for one in scene.indefinites if start <= one.start < end and one.kind != "pronoun"]
    you = [one for one in scene.indefinites if start <= one.start < end and one.kind == "pronoun"][:1]
    forms = {_PRONOUNS.get(one.text) for one in scene.pronouns if one.position >= start} - {None}
    lifted = [*you, *sorted(candidates, key=lambda one: one.start)[: len(forms)]]
    often = result.verb if result.verb and result.subject and result.subject.kind == "pronoun" else None

    def holds() -> Formula:
        with scene.embedding(denying=True):
            held = condition.build()
        return negate(held) if word.text == "unless" else held

    def follows() -> Formula:
        with scene.embedding():
            return result.build()

    def lift(phrases: list[NounPhrase], inner: Callable[[], Formula]) -> Test:
        def test(referent: Referent) -> Formula:
            phrases[0].lifted = referent
            if len(phrases) == 1:
                return inner()
            return Every(TRUE, scene.abstract(lift(phrases[1:], inner), _animacy(phrases[1])))

        return test

    def build() -> Formula:
        if not lifted:
            return implies(holds(), follows())
        animate = _animacy(lifted[0])
        if len(lifted) > 1:
            return Every(TRUE, scene.abstract(lift(lifted, lambda: implies(holds(), follows())), animate))
        person = anything(scene, Words((), 0), animate=bool(you))
        subject = Nominal(
            lambda one, mode: both(person.test(one, mode), lift(lifted, holds)(one)), None, scene_words, True, animate
        )
        if often is None or often.frequency in (None, ALWAYS) or result.subject is None:
            return Every(members(scene, subject, Use(often)), scene.abstract(lambda _: follows(), animate))
        assert often.frequency is not None
        plain = partial(_say, scene, result.subject, replace(often, frequency=None))
        return portion(scene, scene.amount(often.frequency, often.adverb), subject, lambda _: plain(), Use(often))

    scene_words = Words(tuple(word.text for word in scene.words[start:end]), start)
    return Sentence(build, scene.span)


_PRONOUNS = {
    **dict.fromkeys(("it", "its"), "it"),
    **dict.fromkeys(("he", "him", "his", "she", "her", "they", "them", "their"), "they"),
}


def _animacy(phrase: NounPhrase) -> bool | None:
    return phrase.nominal.animate if phrase.nominal else True


for _words, _link in (
    ("if|when|whenever", "if"),
    ("provided that?", "if"),
    ("as long as", "if"),
    ("unless", "unless"),
    ("except when|if", "unless"),
    ("only if|when", "only if"),
    ("if and only if", "iff"),
    ("iff", "iff"),
    ("exactly when", "iff"),
):
    constant(f"Link -> ,? {_words}", _link, -1 if " " in _words else 0)


@rule("Conditional -> Plain Link Condition", 0.5)
def condition_last(scene: Scene, result: Sentence, link: str, condition: Sentence) -> Sentence:
    subject, verb = result.subject, result.verb
    bound = any(one.position >= condition.span[0] and one.text in {*_PRONOUNS, "you", "your"} for one in scene.pronouns)
    generic_you = subject is not None and any(subject is one for one in scene.indefinites) and subject.kind == "pronoun"
    if not (bound and subject and verb and (generic_you or subject.kind not in ("name", "pronoun"))):
        forward = conditional(scene, Leaf("unless" if link == "unless" else "if", "", 0), condition, result)
        backward = conditional(scene, Leaf("if", "", 0), result, condition)
        named_first = forward if subject is None or subject.kind != "name" else _after_naming(result, forward)
        return joined(scene, "and", {"only if": [backward], "iff": [backward, forward]}.get(link, [named_first]))

    def holds(_: Referent) -> Formula:
        with scene.embedding(denying=True):
            return condition.build()

    def needed(one: Referent, mode: tuple[str, ...]) -> Formula:
        said = verb.habitual(one, mode)
        return both(implies(said, holds(one)), implies(holds(one), said) if link == "iff" else TRUE)

    if link in ("if", "unless"):
        proviso = holds if link == "if" else lambda one: negate(holds(one))
        return Sentence(partial(_say, scene, subject, verb, proviso), scene.span)
    if subject.kind in ("share", "none"):
        raise Refusal(
            condition.span[0] - 1, f'"{link}" after this subject has no one meaning', 'Begin with "every" or "a".'
        )
    return Sentence(partial(_say, scene, subject, VerbPhrase(needed, force="rule")), scene.span)


def _after_naming(result: Sentence, whole: Sentence) -> Sentence:
    """In "Taro is happy if he is busy" the name must be met before its pronoun."""

    def build() -> Formula:
        assert result.subject is not None
        result.subject.bind(lambda _: TRUE, Use())
        return whole.build()

    return replace(whole, build=build)


# Questions.

same("Question -> Premise")


@rule("Question -> <is|are|am|was|were> <not>? NP Attributes")
@rule("Question -> <do|does|did|can|could|may|must|will|would|should|might> <not>? NP VPbase")
@rule("Question -> <has|have|had> <not>? NP VPen")
def yes_or_no(scene: Scene, helper: Leaf, denied: Leaf | None, subject: NounPhrase, verb: VerbPhrase) -> Sentence:
    if denied:
        raise Refusal(denied.position, "a negative question has no clear yes", "Ask it without the negation.")
    if helper.text in ("was", "were", "did", "has", "have", "had"):
        verb = under(verb, "past", force="event" if helper.text[0] != "h" and verb.force != "kind" else None)
    elif helper.text not in ("is", "are", "am", "do", "does"):
        verb = under(verb, helper.text, force="rule" if helper.text in ("may", "must", "should") else "habit")
    if subject.kind == "any" and subject.nominal is not None:
        subject = indefinite(scene, subject.nominal, specific=True)  # "Does anyone smoke?"
    return clause(scene, subject, verb)


rule("Question -> is|are|was|were there NP")(lambda scene, phrase: there_is(scene, False, phrase))
same("Question -> is it true that Sentence", "Question -> is it the case that Sentence", cost=-2)


@rule("Question -> how many of? Group VPpl")
@rule("Question -> what share|fraction|proportion|percentage of Group VPpl")
def how_many(scene: Scene, nominal: Nominal, verb: VerbPhrase) -> HowMany:
    subject = members(scene, nominal, Use(verb))
    scene.presuppose_some(subject, nominal.words)
    return HowMany(subject, scene.abstract(_scope(scene, verb.habitual), nominal.animate))
