"""Noun phrases that pick out individuals: names, descriptions, possessives and pronouns."""

from collections.abc import Sequence

from reasoner.english.determiners import bare, indefinite, members, quantified
from reasoner.english.nouns import anything, belonging, common
from reasoner.english.parser import rule, same
from reasoner.english.quantifiers import ALL
from reasoner.english.scene import (
    THIRD_PERSON,
    Leaf,
    Mention,
    Nominal,
    NounPhrase,
    Referent,
    Refusal,
    Scene,
    Test,
    Use,
    VerbPhrase,
    Words,
)
from reasoner.logic.formulas import Formula, Name, Of, both
from reasoner.logic.premises import Presupposition
from reasoner.logic.structure import free_variables, symbols

rule("Name -> NAME NameEnd?")(lambda *_: None)
rule("NameEnd -> NAME|NUM NameEnd?")(lambda *_: None)
rule("Name -> <north|south|east|west|northern|southern|eastern|western|central> Name", 0.1)(lambda *_: None)
rule("Name -> ADJ Name", 2.5)(lambda *_: None)
rule("Name -> Nsg NUM", 1.5)(lambda *_: None)  # "room 101"


@rule("Simplesg -> ~Name")
@rule("Simplesg -> the ~Name", 0.1)
@rule("Simplepl -> the ~Name", 2)
@rule("Simplesg -> ~Figure", 2.5)
def named(scene: Scene, words: Words) -> NounPhrase:
    if len(words.texts) == 1 and words.texts[0] in scene.vocabulary.clues.stuffs:
        return bare(scene, common(scene, words.texts[0], words))
    return NounPhrase(lambda scope, use: scene.individual(scene.name(words), scope, use), None, "name", words.start)


@rule("Simplesg -> the|this|that Nomsg")
@rule("Simplesg -> Ownedsg")
@rule("Simplepl -> the Nomsg", 5)  # "the government are"
def described(scene: Scene, nominal: Nominal) -> NounPhrase:
    """The same words pick out the same individual throughout a text."""
    words, any_such = scene.said(), indefinite(scene, nominal, specific=True)
    scene.indefinites.pop()

    def bind(scope: Test, use: Use) -> Formula:
        held = members(scene, nominal, Use())
        if free_variables(held) - {0}:  # "every student uses her desk": each has one
            return any_such.bind(scope, use)
        owners = [
            one.text for one in symbols(held) if isinstance(one, Name) and not THIRD_PERSON.isdisjoint(words.texts)
        ]
        if scene.asking and (known := _already_described(scene, words, nominal)) is not None:
            return both(Of(known, held), scene.individual(known, scope, use, nominal.animate))
        name = scene.name(Words((*words.texts, *(f"({owner})" for owner in owners)), 0), proper=False)
        if not scene.asking and nominal.noun:
            scene.vocabulary.descriptions[name] = nominal.noun, nominal.modified
        scene.presuppositions.append(Presupposition(Of(name, held), f'"{words}" is what it is called'))
        return scene.individual(name, scope, use, nominal.animate)

    return NounPhrase(bind, nominal, "name", words.start)


def _already_described(scene: Scene, words: Words, nominal: Nominal) -> Name | None:
    """In a question, "the big door" is the premises' one door, if it is big; "the door" is their one big door."""
    alike = {
        name: modified
        for name, (noun, modified) in scene.vocabulary.descriptions.items()
        if noun == nominal.noun and name.text.startswith(f"{words.texts[0]} ")
    }
    if len(alike) != 1 or words.texts[0] not in ("the", "this", "that"):
        return None
    ((name, modified),) = alike.items()
    return name if modified != nominal.modified and not (modified and scene.denied) else None


same("Owner -> Holder 's")
rule("Holder -> the? ~Name")(named)
rule("Holder -> the|this|that Nounsg")(described)
rule("Holder -> a|an Nounsg")(indefinite)
rule("Holder -> every|each Nounsg")(lambda scene, nominal: quantified(scene, ALL, nominal))
rule("Holder -> the? Nounpl", 1)(bare)
rule("Holder -> Nounsg", 3)(bare)


@rule("Owned{sg,pl} -> Owner own? Nom{}")
def owned(scene: Scene, owner: NounPhrase, nominal: Nominal) -> Nominal:
    return belonging(scene, nominal, owner)


@rule("Owned{sg,pl} -> Owner Nounsg 's Nom{}")
def owned_in_turn(scene: Scene, owner: NounPhrase, middle: Nominal, nominal: Nominal) -> Nominal:
    whole, scene.span = scene.span, (scene.span[0], nominal.words.start - 1)
    holder = described(scene, belonging(scene, middle, owner))
    scene.span = whole
    return belonging(scene, nominal, holder)


_SPEAKERS = {"i": "i", "me": "i", "my": "i", "we": "we", "us": "we", "our": "we", "this": "this", "that": "that"}
_ANIMATE = {"he": True, "him": True, "his": True, "she": True, "her": True, "it": False, "its": False}
_SUBJECT_FORM = {"him": "he", "his": "he", "her": "she", "its": "it", "them": "they", "their": "they", "your": "you"}


@rule("Simplesg -> <he|she|it|him|her|me>")
@rule("Simplesg -> <this|that>", 1.5)
@rule("Simplepl -> <i|we|us|you|they|them>")
@rule("Simplepl -> <these|those>", 1.5)
def pronoun(scene: Scene, word: Leaf, *, possessive: bool = False) -> NounPhrase:
    scene.pronouns.append(word)

    def bind(scope: Test, use: Use) -> Formula:
        if phrase.lifted is not None:
            return scope(phrase.lifted)
        if word.text in ("you", "your") and not scene.in_scope and use.verb is not None:
            return quantified(scene, ALL, anything(scene, Words(("you",), 0), animate=True)).bind(scope, use)
        referent = _antecedent(
            scene,
            word,
            may_be_subject=possessive
            or use.verb is not None
            or word.text == _SUBJECT_FORM.get(word.text, word.text) != "it",
        )
        return scene.individual(referent, scope, use, _ANIMATE.get(word.text))

    phrase = NounPhrase(bind, None, "pronoun", word.position)
    if word.text == "you":
        scene.indefinites.append(phrase)
    return phrase


rule("Owner -> <my|our|your|his|her|its|their>")(lambda scene, word: pronoun(scene, word, possessive=True))


def _antecedent(scene: Scene, word: Leaf, *, may_be_subject: bool) -> Referent:
    form = _SUBJECT_FORM.get(word.text, word.text)
    if word.text in _SPEAKERS or form in ("these", "those"):
        return scene.name(Words((_SPEAKERS.get(word.text, form),), 0), proper=False)
    if form == "you":
        return scene.in_scope[0].referent if scene.in_scope else scene.name(Words((form,), 0), proper=False)

    def fitting(mentions: Sequence[Mention]) -> list[Referent]:
        local = None if may_be_subject or not scene.subjects else scene.subjects[-1]
        barred = {local, scene.standing_for.get(local) if local is not None else None}
        wanted = _ANIMATE.get(word.text)
        fit = [
            one for one, animate in mentions if one not in barred and (None in (wanted, animate) or wanted == animate)
        ]
        return list(dict.fromkeys(one for one in fit if not (isinstance(one, Name) and one.text in _SPEAKERS)))

    if variables := fitting(scene.in_scope):
        return variables[0]
    if scene.subjects and word.text in ("his", "her", "its", "their") and may_be_subject:
        own = scene.standing_for.get(scene.subjects[-1])
        if own is not None and own in fitting(scene.named):
            return scene.subjects[-1]
    names = fitting(scene.named) if form != "they" else []
    if not names and form not in scene.vocabulary.pointed_at and scene.vocabulary.last_named is not None:
        names = fitting(scene.vocabulary.last_named) if form != "they" else []
        if not names and not scene.asking:
            raise Refusal(word.position, f'"{word.text}" has nothing to stand for', "Repeat the name or the noun.")
    if len(names) > 1:
        # One that is known to fit beats one that merely might; and "it" as a subject goes on with the last subject.
        certain = [one for one in names if (one, _ANIMATE.get(word.text)) in scene.named]
        names = certain if len(certain) == 1 else names[:1] if word.text == "it" and may_be_subject else names
    if len(names) > 1:
        raise Refusal(word.position, f'"{word.text}" could stand for more than one individual', "Repeat the name.")
    if not names:
        scene.vocabulary.pointed_at[form] = None
    return names[0] if names else scene.name(Words((form,), 0), proper=False)


@rule("Simplesg -> <himself|herself|itself|themselves|myself|yourself|ourselves>")
def reflexive(scene: Scene, word: Leaf) -> NounPhrase:
    def bind(scope: Test, use: Use) -> Formula:
        if not scene.subjects:
            raise Refusal(word.position, f'"{word.text}" has no subject to stand for', "Use a name or a noun.")
        return scope(scene.subjects[-1])

    return NounPhrase(bind, None, "pronoun", word.position)


@rule("Attribute -> Holder 's", 1)
def belongs(scene: Scene, owner: NounPhrase) -> VerbPhrase:
    return VerbPhrase(belonging(scene, anything(scene, scene.said(), animate=False), owner).test)


@rule("Simplesg -> the rest|remainder of ~NP", -1)
@rule("Simplesg -> what ~Rest", 4)
@rule("Simplesg -> ~VPing", 5)
def abstraction(scene: Scene, _: Words) -> NounPhrase:
    """ "Smoking", "what he said": an individual known only by its words."""
    words = scene.said()
    return described(scene, Nominal(lambda one, mode: scene.phrase(words, one, mode), None, words))
