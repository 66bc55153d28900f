"""Nouns with their modifiers: compounds, adjectives, prepositions and relative clauses."""

from dataclasses import replace
from functools import partial

from reasoner.english import lexicon
from reasoner.english.adjectives import is_a, modify, participle_of
from reasoner.english.coordination import Connective, coordinate, join
from reasoner.english.parser import rule, same
from reasoner.english.scene import Leaf, Mode, Nominal, NounPhrase, Referent, Scene, Test, Use, VerbPhrase, Words
from reasoner.logic.formulas import TRUE, Formula, Predicate, both, negate

PERSON = Predicate("person")
_PERFORMERS = "actor actress performer singer dancer musician star extra character".split()


def anything(scene: Scene, words: Words, *, animate: bool) -> Nominal:
    """ "Thing" covers the whole population, and so does "person" unless the text speaks of something else too."""

    def test(referent: Referent, _: Mode) -> Formula:
        return scene.atom(PERSON, referent) if animate and scene.vocabulary.choices.persons_apart else TRUE

    scene.vocabulary.speaks_of_persons |= animate
    return Nominal(test, None, words, animate=animate)


def common(scene: Scene, noun: str, words: Words) -> Nominal:
    if noun in ("thing", "person"):
        return anything(scene, words, animate=noun == "person")
    if noun.startswith("non-"):
        return replace(non(scene, common(scene, noun[4:], words)), words=words)
    noun = noun.replace("-", " ")
    scene.vocabulary.nouns[noun] = None
    thing = scene.vocabulary.lexicon.is_thing(noun)
    return Nominal(partial(is_a, scene, noun), noun, words, animate=False if thing else None)


def _is_adjective(scene: Scene, word: str, following: str) -> bool:
    """Whether a word before a noun describes it, as in "red car", or makes a compound, as in "sea lion"."""
    if lexicon.listed(f"{word} {following}", "idiom"):
        return False
    if scene.vocabulary.lexicon.adjective_class(word) or following in ("thing", "person", ","):
        return True
    as_adjective, as_noun = lexicon.uses(word, "adj"), lexicon.uses(word, "noun")
    if as_adjective is not None:
        return as_noun is None or 4 * (as_adjective + 2) >= as_noun or lexicon.listed(word, "proper")
    endings = ("ish", "ous", "ful", "less", "able", "ible", "ive", "ed", "ic", "al", "y")
    return as_noun is None and ("-" in word or word.endswith(endings) or participle_of(scene, word) is not None)


rule("Modifier -> Intensifier? MOD")(lambda _, degree, word: (degree.text if degree else "", word.text))
rule("Modifier -> ADV ADJ|Ven", 1)(lambda _, first, second: ("", f"{first.text}-{second.text}"))
rule("Modifier -> <most|more|less|least> ADJ", 1)(lambda _, first, second: ("", f"{first.text}-{second.text}"))
rule("Modifier -> NUM", 4)(lambda _, word: ("", word.text))
rule("Modifiers -> Modifier Modifiers?")(lambda _, first, others: [first, *(others or ())])
rule("Modifiers -> ADJ ,|and Modifiers", 1.5)(lambda _, first, others: [("", first.text), ("", ","), *others])


@rule("Noun{sg,pl} -> Modifiers? N{}")
def noun(scene: Scene, modifiers: list[tuple[str, str]] | None, head: Leaf) -> Nominal:
    compound, words = [scene.vocabulary.noun(head.text, head.tag == "Npl")], scene.said()
    if not modifiers:
        return common(scene, compound[0], words)
    following = [*(word for _, word in modifiers[1:]), compound[0]]
    describes = [
        bool(degree) or _is_adjective(scene, word, after)
        for (degree, word), after in zip(modifiers, following, strict=True)
    ]
    describes = [
        fits or word == "," or before == ("", ",")
        for fits, (_, word), before in zip(describes, modifiers, [None, *modifiers], strict=False)
    ]
    adjectives = modifiers[: describes.index(False) if False in describes else None]
    compound[:0] = [" ".join(filter(None, modifier)) for modifier in modifiers[len(adjectives) :]]
    nominal = common(scene, " ".join(compound), Words(tuple(compound), head.position))
    for degree, word in reversed(adjectives):
        nominal = nominal if word == "," else modify(scene, word, nominal, degree)
    return replace(nominal, words=words, adjectives=tuple(one for one in adjectives if one[1] != ","))


@rule("Nounpl -> <living> <things>", -1)  # a fixed phrase, though "living" is far oftener a verb
@rule("Nounpl -> ADJ <things|people>", -2)  # "are interesting things" is not a progressive
def described_things(scene: Scene, word: Leaf, head: Leaf) -> Nominal:
    return noun(scene, [("", word.text)], head._replace(tag="Npl"))


@rule("Noun{sg,pl} -> non Noun{}")
def non(scene: Scene, nominal: Nominal) -> Nominal:
    return Nominal(lambda referent, mode: negate(nominal.test(referent, mode)), None, scene.said(), True)


def belonging(scene: Scene, nominal: Nominal, owner: NounPhrase, *, possessive: bool = True) -> Nominal:
    """ "Friend of" is a relation of its own: a friend of one and enemy of another is no friend of the other."""

    def test(referent: Referent, mode: Mode) -> Formula:
        relation = Predicate(nominal.noun or "thing", slots=("subject", "of"), mode=mode)
        # "His friends" are not their own friends, though a subject can be "his own critic".
        with scene.overlooking(referent if possessive and referent not in scene.subjects else None):
            related = owner.bind(lambda other: scene.atom(relation, referent, other), Use(mode=mode))
        return both(nominal.test(referent, mode), related)

    return Nominal(test, nominal.noun, scene.said(), True, nominal.animate)


@rule("Core{sg,pl} -> Noun{} of NP 's?", 0.1)
def noun_of(scene: Scene, nominal: Nominal, owner: NounPhrase) -> Nominal:
    return belonging(scene, nominal, owner, possessive=owner.kind == "pronoun")


same("Core{sg,pl} -> Noun{}", "Nom{sg,pl} -> Core{}")


@rule("Nom{sg,pl} -> Core{} After{}")
def narrowed(scene: Scene, nominal: Nominal, extra: Test) -> Nominal:
    """A king in a play need not be a king, though an actor in it is an actor, and a scene in it a scene."""
    said = scene.said()
    words = Words(said.texts[max(0, nominal.words.start - said.start) :], nominal.words.start)
    setting = lexicon.unreal_setting(words.texts[len(nominal.words.texts) :])
    pretended = setting and nominal.noun not in (None, *_PERFORMERS) and nominal.animate is not False

    def test(referent: Referent, mode: Mode) -> Formula:
        return both(nominal.test(referent, (*mode, f"in {setting}") if pretended else mode), extra(referent))

    return Nominal(test, nominal.noun, words, True, nominal.animate, (nominal, extra))


def as_test(scene: Scene, verb: VerbPhrase) -> Test:
    """A verb phrase inside a noun phrase. A frequency there is part of the predicate: "who regularly swims"."""

    def test(referent: Referent) -> Formula:
        scene.subjects.append(referent)
        held = verb.habitual(referent, ())
        scene.subjects.pop()
        return held

    return test


rule("Clause{sg,pl} -> who|that|which VP{}")(as_test)
rule("Clause{sg,pl} -> Place", 1)(as_test)
rule("Clause{sg,pl} -> Passive|VPing", 2.5)(as_test)
rule("Clause{sg,pl} -> Quality", 4)(as_test)
same("Clause{sg,pl} -> who|whom|that|which Gapped", cost=1)
same("Clause{sg,pl} -> Gapped", cost=3)
same("After{sg,pl} -> Clause{}")


@rule("Clause{sg,pl} -> whose ~Nounsg ~VPsg", 1)
@rule("Clause{sg,pl} -> whose ~Nounpl ~VPpl", 1)
@rule("Clause{sg,pl} -> ~Relative ~Rest", 3)
@rule("Clause{sg,pl} -> <to> ~VPbase", 3.5)
def unanalysed(scene: Scene, first: Words, rest: Words) -> Test:
    words = scene.said()
    return lambda referent: scene.phrase(words, referent, ())


rule("Relative -> where|when|why|whose")(lambda _: None)
rule("Relative -> P which|whom")(lambda *_: None)


@rule("After{sg,pl} -> Clause{} and? After{}", 1.5)
def stacked(_: Scene, first: Test, second: Test) -> Test:
    return lambda referent: both(first(referent), second(referent))


def either_noun(scene: Scene, connective: Connective, parts: list[Nominal]) -> Nominal:
    """ "Every boy and girl" ranges over the boys and the girls, just as "every boy or girl" does."""

    if not any(part.modified for part in parts[1:]):  # "old men and women" are all old
        for degree, word in reversed(parts[0].adjectives):
            parts[1:] = [modify(scene, word, part, degree) for part in parts[1:]]

    def test(referent: Referent, mode: Mode) -> Formula:
        return join(
            scene, "or" if connective == "and" else connective, [partial(one.test, referent, mode) for one in parts]
        )

    return Nominal(test, parts[-1].noun, scene.said(), True, parts[-1].animate)


for _number in ("sg", "pl"):
    coordinate(f"Core{_number}", f"Noun{_number}", either_noun, 0.8, only="or")
    coordinate(f"Joint{_number}", f"Noun{_number}", either_noun, 0.9, only="and")
rule("Joined{sg,pl} -> Joint{} After{}")(narrowed)
same("Joined{sg,pl} -> Joint{}")
