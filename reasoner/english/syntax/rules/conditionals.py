"""Rules with if, unless, only if and their like, in any order."""

from typing import Any

from reasoner.english.syntax.grammar import constant, rule, same
from reasoner.english.syntax.nodes import (
    Clause,
    Conditional,
    Coordination,
    Link,
    NounPhrase,
    Predicate,
    Pronoun,
    Sentence,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.predicates import under_auxiliary

for _words, _link in (
    ("if|when|whenever", "if"),
    ("provided|providing that?", "if"),
    ("as|so long as", "if"),
    ("on condition that", "if"),
    ("in the event that", "if"),
    ("assuming|supposing that?", "if"),
    ("each|every time", "if"),
    ("unless", "unless"),
    ("except when|if|where", "unless"),
    ("only if|when|while|where|once", "only if"),
    ("only as|so long as", "only if"),
    ("but only if|when", "only if"),
    ("if and only if", "iff"),
    ("iff", "iff"),
    ("exactly when", "iff"),
):
    constant(f"Link -> {_words}", _link, -1.5 if " " in _words else 0)
same("Opening -> Link")
constant("Opening -> once|where", "if", 0.5)


@rule("Conditional -> Opening Condition , then? Result", 0)
@rule("Conditional -> Opening Condition then Result", 0)
@rule("Conditional -> Opening Condition Result", 1)
@rule("Conditional -> Opening Condition , than Result", 3)
def condition_first(phrase: Phrase, link: Link, condition: Sentence, result: Sentence) -> Conditional:
    return Conditional(link, condition, result, phrase.part(1).words)


@rule("Conditional -> should NP VPbase , then? Result", 0)
def should(phrase: Phrase, subject: NounPhrase, predicate: Predicate, result: Sentence) -> Conditional:
    return Conditional("if", Clause(subject, predicate), result, phrase.part(1).words)


rule("Condition -> Plain ,? and|or if|when Condition", 0.5)(
    lambda phrase, *parts: Coordination(
        "or" if "or" in phrase.words.texts[phrase.part(0).span[1] - phrase.start :][:2] else "and", parts
    )
)


rule("Condition -> Plain ( or if? Condition )", -1)(lambda _, *parts: Coordination("or", parts))


@rule("Conditional -> Plain ,? Link Condition", 0.5)
@rule("Conditional -> Sentences , Link Condition", 1.5)
@rule("Conditional -> Plain ( Link Condition )", 0)
@rule("Command -> Imperative ,? Link Condition", 0.5)
def condition_last(phrase: Phrase, result: Sentence, link: Link, condition: Sentence) -> Conditional:
    words = phrase.part(
        -2 if phrase.words.texts[-1] == ")" and phrase.part(-1).span[1] - phrase.part(-1).start == 1 else -1
    ).words
    return Conditional(link, condition, result, words, trailing=True)


@rule("Conditional -> Plain ,? Link Plain ,? Link Condition", 1.25)
def two_conditions(phrase: Phrase, result: Sentence, link: Link, condition: Sentence, *last: Any) -> Conditional:
    """ "You pay when you sell if you live here"."""
    inner = Conditional(link, condition, result, phrase.part(-1).words, trailing=True)
    if link == last[0] == "if":
        return inner._replace(condition=Coordination("and", (condition, last[1])))
    return condition_last(phrase, inner, *last)


@rule("Conditional -> NP{sg,pl} Restricted{} ,? if|when|once|where Condition", -0.5)
def only_early(phrase: Phrase, subject: NounPhrase, predicate: Predicate, condition: Sentence) -> Conditional:
    """ "Rent can only rise when the term ends" is "... only when"."""
    return Conditional("only if", condition, Clause(subject, predicate), phrase.part(-1).words, trailing=True)


same("Restricted{sg,pl} -> only VP{}")
rule("Restricted{sg,pl} -> <is|are|was|were> only Attributes")(lambda _, aux, rest: under_auxiliary(aux, rest))
rule("Restricted{sg,pl} -> <can|may|will|must|shall|should|could> only VPbase")(
    lambda _, aux, rest: under_auxiliary(aux, rest)
)


@rule("Conditional -> NP{sg,pl} VP{} ,? Link Attributes", 3)
def verbless_condition(
    phrase: Phrase, subject: NounPhrase, predicate: Predicate, link: Link, state: Predicate
) -> Conditional:
    """ "Items are refundable unless damaged"."""
    condition = Clause(Pronoun("they", phrase.part(-1).start), state)
    return Conditional(link, condition, Clause(subject, predicate), phrase.part(-1).words, trailing=True)


@rule("Conditional -> Link Attributes , then? NP{sg,pl} VP{}", 3)
def verbless_first(
    phrase: Phrase, link: Link, state: Predicate, subject: NounPhrase, predicate: Predicate
) -> Conditional:
    condition = Clause(Pronoun("they", phrase.span[1]), state)
    return Conditional(link, condition, Clause(subject, predicate), phrase.part(1).words, trailing=True)


@rule("Conditional -> NP{sg,pl} , Link Condition , VP{}", 1)
def condition_inside(
    phrase: Phrase, subject: NounPhrase, link: Link, condition: Sentence, predicate: Predicate
) -> Conditional:
    return Conditional(link, condition, Clause(subject, predicate), phrase.part(3).words, trailing=True)
