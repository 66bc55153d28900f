"""Whole verb phrases: "be", auxiliaries, modals, negation, frequency adverbs and coordination."""

from dataclasses import replace
from functools import partial
from typing import Literal

from reasoner.english.adjectives import adjective
from reasoner.english.coordination import Connective, coordinate, join
from reasoner.english.determiners import is_among
from reasoner.english.measures import Amount, Figure, bounded
from reasoner.english.parser import constant, rule, same
from reasoner.english.quantifiers import QUANTIFIERS, Quantifier
from reasoner.english.reference import described
from reasoner.english.scene import Leaf, Mode, Nominal, Referent, Scene, Use, VerbPhrase, Words
from reasoner.english.verbs import FORMS, denial, stem
from reasoner.logic.formulas import Formula, Name

Force = Literal["habit", "kind", "rule", "event"]
_BE = {"sg": "is|'s", "pl": "are|am", "past": "was|were", "base": "be", "en": "been", "ing": "being"}


def under(verb: VerbPhrase, *mode: str, force: Force | None = None) -> VerbPhrase:
    def test(referent: Referent, outer: Mode) -> Formula:
        # An adverb that has joined the mode stays outermost, and the perfect of a past is a past.
        return verb.test(referent, tuple(dict.fromkeys((*outer, *mode))))

    return replace(verb, test=test, force=force or verb.force)


def all_or_any(scene: Scene, connective: Connective, parts: list[VerbPhrase]) -> VerbPhrase:
    def holds(part: VerbPhrase, referent: Referent, mode: Mode) -> Formula:
        name = scene.standing_for.get(referent, referent)
        if isinstance(name, Name) and name in scene.groups and not part.collective:  # "are poets and a couple"
            return scene.groups[name].bind(partial(scene.about, test=lambda one: part.habitual(one, mode)), Use())
        return part.habitual(referent, mode)

    def test(referent: Referent, mode: Mode) -> Formula:
        return join(scene, connective, [partial(holds, part, referent, mode) for part in parts])

    forces = {part.force for part in parts}
    force = forces.pop() if len(forces) == 1 else "event" if "event" in forces else "habit"
    return VerbPhrase(test, force=force, collective=any(part.collective for part in parts))


# What follows "be".


@rule("Attribute -> Nompl|Those|Ownedsg|Ownedpl")
@rule("Attribute -> a|one kind|type|sort|species of a|an? Nomsg|Nompl", -2)
@rule("Attribute -> kinds|types|sorts of Nomsg|Nompl", -2)
@rule("Attribute -> one of Group", -1)
@rule("Attribute -> the Nompl", 0.5)
def instance(scene: Scene, nominal: Nominal) -> VerbPhrase:
    if nominal.animate is False and nominal.noun:
        scene.vocabulary.things[nominal.noun] = None
    elif nominal.animate and not nominal.modified:
        scene.vocabulary.things["non-person"] = None  # to say who is a person is to allow that some are not
    return VerbPhrase(nominal.test, force="kind")


@rule("Attribute -> a|an Nomsg")
def one_instance(scene: Scene, nominal: Nominal) -> VerbPhrase:
    """Several who are a team are not a team each."""
    return replace(instance(scene, nominal), collective=True)


same("Stuff -> Nomsg", cost=3.25)
rule("Attribute -> Stuff")(instance)


@rule("Attribute -> the Nomsg", 0.5)
def the_one(scene: Scene, nominal: Nominal) -> VerbPhrase:
    phrase = described(scene, nominal)
    return VerbPhrase(lambda one, mode: nominal.test(one, mode) if mode else is_among(scene, phrase, one), force="kind")


@rule("Attribute -> no Nomsg|Nompl")
def no_such(scene: Scene, nominal: Nominal) -> VerbPhrase:
    return denial(scene, instance(scene, nominal))


@rule("Attribute -> ~Words", 6)
def whatever_follows(scene: Scene, words: Words) -> VerbPhrase:
    return VerbPhrase(lambda referent, mode: scene.phrase(words, referent, mode))


for _form in (
    "NP",
    "not? to VPbase",
    "that Sentence",
    "what|why|how|where|when|who Rest",
    "Quality that? Sentence",
    "Quality to VPbase",
):
    rule(f"Words -> {_form}")(lambda *_: None)


@rule("Attribute -> <here|there|home|online|abroad|inside|outside|up|down|out|off|away|back|on|over>", 1)
def somewhere(scene: Scene, word: Leaf) -> VerbPhrase:
    return VerbPhrase(partial(adjective, scene, word.text))


same("Attribute -> Quality|Passive", "Attribute -> Place")
rule("Attribute -> VPing", 0.5)(lambda _, verb: under(verb, "progressive", force="event"))


@rule("Attribute -> Circumstanced ~Adjuncts", 2.5)
def in_circumstances(scene: Scene, verb: VerbPhrase, words: Words) -> VerbPhrase:
    """ "Was a guest this morning": a class of its own, of which nothing follows."""
    return verb if str(words) in ("at all", "too", "either", "as well") else under(verb, str(words))


rule("Circumstanced -> a|an? Nomsg|Nompl")(instance)
same("Circumstanced -> Place")
same("Signed -> Attribute", "Attributes -> Signed", "Attributes -> Alternatives")
rule("Signed -> not Attribute", 0.1)(denial)
# "Not red or blue" denies both, but "not red and blue" denies the first alone.
coordinate("Alternatives", "Signed", all_or_any, 0.5, only="or")
coordinate("Attributes", "Signed", all_or_any, 0.5, only="and")
rule("Attributes -> not Alternatives", -0.1)(denial)
rule("Attributes -> not both Signed and Signed")(
    lambda scene, *parts: denial(scene, all_or_any(scene, "and", list(parts)))
)
rule("Attributes -> no longer Attributes", -1)(denial)
constant("Aside -> also|still|already|really|even|indeed|actually|then|therefore", None)
constant("Aside -> currently|now|ever|just|merely|simply|exactly", None)

for _form, _words in _BE.items():
    rule(f"Verb{_form} -> {_words} Attributes")(lambda _, verb: verb)

# Frequency adverbs.

for _row in (row for row in QUANTIFIERS if row.role == "adverb"):
    for _words in _row.words:
        constant(f"Often -> {_words}", (_row, _words), -1 if " " in _words else 0)


@rule("Attributes -> Often Attributes")
@rule(f"Single{FORMS} -> Often Single{{}}")
def how_often(scene: Scene, often: tuple[Quantifier | Amount, str], verb: VerbPhrase) -> VerbPhrase:
    return replace(verb, test=verb.habitual, frequency=often[0], adverb=often[1])


@rule("Attributes -> never Attributes")
@rule(f"Single{FORMS} -> never Single{{}}")
def never(scene: Scene, verb: VerbPhrase) -> VerbPhrase:
    return replace(denial(scene, VerbPhrase(verb.habitual)), force="rule", collective=verb.collective)


def not_so(scene: Scene, verb: VerbPhrase) -> VerbPhrase:
    """ "Don't usually" is "usually don't"; "don't always" and "don't often" deny the frequency."""
    if isinstance(verb.frequency, Quantifier) and verb.frequency.threshold not in ("usually", "probably"):
        relation, share = verb.frequency.bound(scene.thresholds)
        opposite = Amount((("<" if relation == ">=" else "<=" if relation == ">" else ">", share),))
        return replace(verb, frequency=opposite, adverb=f"not {verb.adverb}")
    return denial(scene, verb)


rule("Attributes -> not Often Attributes", -0.5)(
    lambda scene, often, verb: not_so(scene, how_often(scene, often, verb))
)


@rule("Chance -> a|an Proportion chance|probability|risk")
def chance(scene: Scene, figure: Figure) -> tuple[Amount, str]:
    return bounded("=", figure, bare=True), f"with {scene.said()}"


rule("Singlesg -> has Chance of VPing", -3)(how_often)
rule("Single{pl,base} -> have Chance of VPing", -3)(how_often)

# Auxiliaries. A present-tense form is sg or pl; a past or a modal serves for both.

same(f"Single{FORMS} -> Verb{{}}", f"VP{FORMS} -> Single{{}}")
rule(f"Single{FORMS} -> Aside Single{{}}")(lambda _, __, verb: verb)
rule("Attributes -> Aside Attributes")(lambda _, __, verb: verb)
rule(f"Single{FORMS} -> no longer Single{{}}", -1)(denial)
rule("Single{sg,pl} -> Verbpast")(
    lambda _, verb: under(verb, "past", force="kind" if verb.force == "kind" else "event")
)


def auxiliary(words: str, form: str, mode: Mode, force: Force | None, numbers: str = "{sg,pl}") -> None:
    rule(f"Single{numbers} -> {words} VP{form}")(lambda _, verb: under(verb, *mode, force=force))
    rule(f"Single{numbers} -> {words} not VP{form}")(
        lambda scene, verb: not_so(scene, under(verb, *mode, force=force and "habit"))
    )


auxiliary("does", "base", (), None, "sg")
auxiliary("do", "base", (), None, "pl")
auxiliary("did", "base", ("past",), "event")
auxiliary("has|'s", "en", ("past",), "habit", "sg")
auxiliary("have", "en", ("past",), "habit", "{pl,base,ing}")
auxiliary("had|would", "en", ("past",), "event")
auxiliary("will|shall", "base", ("will",), "habit")
auxiliary("would", "base", ("would",), "habit")
auxiliary("could", "base", ("could",), "habit")
auxiliary("used to", "base", ("formerly",), "habit")


def modal(words: str, mode: str, force: Force, denied: str | None = None, head: str = "Single{sg,pl}") -> None:
    """With `denied`, the words deny that other modal instead: "must not" is "may not"."""

    def action(scene: Scene, verb: VerbPhrase) -> VerbPhrase:
        return denial(scene, under(verb, denied, force=force)) if denied else under(verb, mode, force=force)

    rule(f"{head} -> {words} VPbase", -0.5 if denied else -1 if " " in words or head[0] == "A" else 0)(action)


modal("can", "can", "habit")
modal("can not|never", "", "rule", denied="can")
modal("may", "may", "rule")
modal("must", "must", "rule")
modal("may|must not|never", "", "rule", denied="may")
modal("should|ought to?", "should", "rule")
modal("should not|never", "", "rule", denied="advisedly")
modal("might", "might", "habit")
modal("might not", "", "habit", denied="surely")
modal("need not", "", "rule", denied="must")
modal("has|needs to", "must", "rule", head="Singlesg")
modal("have|need to", "must", "rule", head="Single{pl,base}")
modal("had|needed to", "must", "event", head="Verbpast")
modal("allowed|permitted to", "may", "rule", head="Attribute")
modal("forbidden to", "", "rule", denied="may", head="Attribute")
modal("required|obliged to", "must", "rule", head="Attribute")
modal("able to", "can", "habit", head="Attribute")
modal("unable to", "", "rule", denied="can", head="Attribute")
modal("going to", "will", "habit", head="Attribute")


@rule(f"Verb{FORMS} -> AIM{{}} to VPbase", -0.5)
def aiming(scene: Scene, verb: Leaf, goal: VerbPhrase) -> VerbPhrase:
    """To want to read a good book is to want to read a book, though nothing is read."""
    return under(VerbPhrase(goal.habitual), f"{stem(scene, verb._replace(tag=verb.tag.replace('AIM', 'V')))} to")


for _form in ("sg", "pl", "past", "base", "en", "ing"):
    # Where a list could begin inside a phrase or outside it, the inner one is meant: "don't smoke or drink".
    coordinate(f"VP{_form}", f"Single{_form}", all_or_any, 1.25 if _form in ("base", "en", "ing") else 1.5)
