"""Verbs that imply their complement or its negation: know that, manage to, fail to, force to, prevent from."""

from reasoner.english.syntax.grammar import rule
from reasoner.english.syntax.nodes import (
    Clause,
    Determined,
    Implying,
    Leaf,
    Negated,
    NounPhrase,
    Predicate,
    Pronoun,
    Proper,
    Sentence,
    Whole,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.verbs import FORMS


@rule(f"Verb{FORMS} -> Knows{{}} that Sentence", -0.5)
@rule(f"Verb{FORMS} -> Knows{{}} Sentence", 1.25)
def factive(phrase: Phrase, _: Leaf, clause: Sentence) -> Implying:
    return Implying(Whole(phrase.words, "verb"), clause, "factive")


@rule(f"Verb{FORMS} -> Proves{{}} that Sentence", -0.5)
def veridical(phrase: Phrase, _: Leaf, clause: Sentence) -> Implying:
    return Implying(Whole(phrase.words, "verb"), clause, "veridical")


rule(f"Verb{FORMS} -> Manages{{}} to VPbase", -1)(lambda _, __, done: done)
rule(f"Verb{FORMS} -> Fails{{}} to VPbase", -1)(lambda _, __, undone: Negated(undone, lexical=True))


@rule(f"Verb{FORMS} -> Refuses{{}} to VPbase", -1)
def refusing(phrase: Phrase, _: Leaf, undone: Predicate) -> Implying:
    return Implying(Whole(phrase.words, "verb"), Negated(undone), "same subject")


@rule(f"Verb{FORMS} -> Forces{{}} NP to VPbase", -0.75)
@rule(f"Verb{FORMS} -> Forces{{}} NP into VPing", -0.75)
@rule(f"Verb{FORMS} -> Forces{{}} NP VPbase", 1)
def causative(phrase: Phrase, _: Leaf, doer: NounPhrase, done: Predicate) -> Predicate:
    """Implies the event only of a particular doer: to see nobody leave is not to see that nobody left."""
    is_particular = isinstance(doer, Proper | Pronoun) or (
        isinstance(doer, Determined) and doer.determiner.kind in ("a", "the")
    )
    whole = Whole(phrase.words, "verb")
    return Implying(whole, Clause(doer, done), "event") if is_particular else whole


@rule(f"Verb{FORMS} -> Prevents{{}} NP from VPing", -0.75)
def preventing(phrase: Phrase, verb: Leaf, doer: NounPhrase, undone: Predicate) -> Predicate:
    is_definite = not isinstance(doer, Determined) or doer.determiner.kind == "the"
    return causative(phrase, verb, doer, Negated(undone)) if is_definite else Whole(phrase.words, "verb")


@rule("Quality -> <AWARE> that Sentence", 0)
def aware(phrase: Phrase, _: Leaf, clause: Sentence) -> Implying:
    return Implying(Whole(phrase.words, "be"), clause, "factive")
