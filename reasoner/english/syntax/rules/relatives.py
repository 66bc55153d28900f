"""Relative clauses, full and reduced."""

from collections.abc import Callable

from reasoner.english.syntax.grammar import rule, same
from reasoner.english.syntax.nodes import (
    Adjective,
    Aiming,
    Argument,
    Clause,
    Coordination,
    Copula,
    Determined,
    Elided,
    Frequency,
    Gap,
    Leaf,
    Modal,
    Negated,
    Nominal,
    NounPhrase,
    Predicate,
    Pronoun,
    Relative,
    Verb,
    Whole,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.noun_phrases import THE, named, owned, pronoun
from reasoner.english.trees import rewrite


def with_complement(predicate: Predicate, complement: object) -> Predicate | None:
    """With one more complement on each main verb; None if there is no such verb."""
    return _at_verbs(predicate, lambda verb: verb._replace(complements=(*verb.complements, complement)))


def _at_verbs(predicate: Predicate, change: Callable[[Verb], Verb | None]) -> Predicate | None:
    match predicate:
        case Verb():
            return change(predicate)
        case Adjective(Leaf(tag="Ven") as word, span, "", None):
            return change(Verb(word, span, (), "passive"))
        case Negated() | Modal() | Frequency() | Copula():
            inner = _at_verbs(predicate.predicate, change)
            return inner and predicate._replace(predicate=inner)
        case Aiming():
            inner = _at_verbs(predicate.goal, change)
            return inner and predicate._replace(goal=inner)
        case Coordination():
            parts = tuple(_at_verbs(part, change) for part in predicate.parts)
            return predicate._replace(parts=parts) if all(parts) else None
    return None


def _with_gap(verb: Verb, gap: Gap) -> Verb | None:
    """The gap is after a stranded preposition, or else it is the object."""
    arguments = [part for part in verb.complements if isinstance(part, Argument)]
    if stranded := next((part for part in arguments if part.phrase is None), None):
        filled = (part._replace(phrase=gap) if part is stranded else part for part in verb.complements)
        return verb._replace(complements=tuple(filled))
    match verb.complements:
        case (Argument("object", Pronoun(form)), *others) if form.endswith(("self", "selves")):
            return _with_gap(verb._replace(complements=tuple(others)), gap)  # "fish that they catch themselves"
    if verb.voice != "active" or any(part.slot == "object" for part in arguments):
        return None
    return verb._replace(complements=(Argument("object", gap), *verb.complements))


def _relative(phrase: Phrase, subject: NounPhrase, predicate: Predicate | None) -> Predicate:
    if predicate is None:
        return Whole(phrase.words, "after noun")
    return Relative(Clause(subject, predicate))


@rule("WhRelative -> who|whom|which NP{sg,pl} VP{}", 1)
@rule("ThatRelative -> that NP{sg,pl} VP{}", 1.25)
@rule("ThatRelative -> Light{sg,pl} VP{}", 2.25)
def object_relative(phrase: Phrase, subject: NounPhrase, predicate: Predicate) -> Predicate:
    match predicate:
        case Elided(after_be=False, remnants=()) | Modal(_, _, Elided(after_be=False, remnants=())):
            marked = rewrite(predicate, lambda node: node._replace(gapped=True) if type(node) is Elided else node)
            return Relative(Clause(subject, marked))
    return _relative(phrase, subject, _at_verbs(predicate, lambda verb: _with_gap(verb, Gap(phrase.start))))


@rule("WhRelative -> Preposition which|whom NP{sg,pl} VP{}")
@rule("WhRelative -> <where> NP{sg,pl} VP{}", 1)
def oblique_relative(phrase: Phrase, word: str | Leaf, subject: NounPhrase, predicate: Predicate) -> Predicate:
    place = Argument(word if isinstance(word, str) else "in", Gap(phrase.start))
    return _relative(phrase, subject, with_complement(predicate, place))


@rule("WhRelative -> whose Noun{sg,pl} VP{}")
def whose(phrase: Phrase, nominal: Nominal, predicate: Predicate) -> Relative:
    return Relative(Clause(Determined(THE, owned(phrase.part(1), Gap(phrase.start), nominal)), predicate))


rule("WhRelative -> when|why|whereby Sentence", 4)(lambda phrase, _: Whole(phrase.words, "after noun"))
rule("WhRelative -> Of which|whom VPsg|VPpl", 1)(lambda phrase, *_: Whole(phrase.words, "after noun"))
same("Asidepl -> all|each|both of which|whom VPsg|VPpl", cost=-0.5)
same("WhRelative{sg,pl} -> who|which VP{}", "WhRelative{sg,pl} -> WhRelative")
same("Relative{sg,pl} -> that VP{}", "Relative{sg,pl} -> WhRelative{}|ThatRelative")
same("Relativesg -> who|which|that VPpl", "Relativepl -> who|which|that VPsg", cost=4)

# With no "that", only a short subject can begin the clause.
rule("Lightsg -> <he|she|it>")(pronoun)
rule("Lightpl -> <i|we|you|they>", -0.75)(pronoun)
rule("Lightsg -> ~Name", 0.5)(named)
rule("Light{sg,pl} -> the Noun{}", 0.5)(lambda _, nominal: Determined(THE, nominal))
rule("Light{sg,pl} -> <your|their|his|her|its> Noun{}", 0.5)(
    lambda phrase, word, nominal: Determined(THE, owned(phrase, Pronoun(word.text, word.position), nominal))
)


@rule("Reduced -> Passive")
def reduced_passive(_: Phrase, predicate: Predicate) -> Predicate:
    return _at_verbs(predicate, lambda verb: verb._replace(voice="reduced")) or predicate


def _shared(predicate: Predicate) -> tuple[object, ...]:
    """The complements that an earlier participle shares: forms "made and signed in May" were made in May."""
    return predicate.complements if isinstance(predicate, Verb) else ()


rule("Reduced -> VPing", 0.5)(lambda phrase, predicate: Modal("progressive", "event", predicate, phrase.span))
rule("Participle -> Ven")(lambda phrase, word: Verb(word, phrase.span, (), "passive"))
rule("Reduced -> Participle and|or Passive", 1)(
    lambda phrase, first, second: reduced_passive(
        phrase, Coordination(phrase.part(1).words.texts[0], (first._replace(complements=_shared(second)), second))
    )
)
rule("Reduced -> Passive and|or Passive", 1)(
    lambda phrase, *parts: reduced_passive(phrase, Coordination(phrase.part(1).words.texts[0], parts))
)
