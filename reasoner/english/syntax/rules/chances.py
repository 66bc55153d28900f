"""Stated chances ("with probability 0.3", "a 1 in 5 chance that"), and the questions that ask for one."""

from reasoner.english.lexicon.measures import Amount, Figure, bounded, figure
from reasoner.english.syntax.grammar import rule, same, shape
from reasoner.english.syntax.nodes import (
    CHANCE,
    Chanced,
    Clause,
    Determined,
    Existence,
    Frequency,
    HowMany,
    Leaf,
    NounPhrase,
    Predicate,
    Pronoun,
    Refusal,
    Sentence,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.logic.formulas import Relation

_NOUN = "chance|probability|risk|likelihood"


@rule("Likelihood -> Proportion")
def point(phrase: Phrase, stated: Figure) -> Amount:
    if stated.unit or not 0 <= stated.value <= 1:
        advice = "Write a figure from 0 to 1, or a percentage."
        raise Refusal(phrase.start, "a probability lies between 0 and 1", advice, final=True)
    return bounded("=", stated, bare=True)


rule("Likelihood -> Figure", 0.5)(point)


@rule("Likelihood -> Bound Proportion")
@rule("Likelihood -> Bound Figure", 0.5)
def bound(phrase: Phrase, relation: Relation, limit: Figure) -> Amount:
    return bounded(relation, limit._replace(value=point(phrase, limit).bounds[0][1]))


same(f"Chance -> a|an Likelihood {_NOUN}", f"Chance -> a {_NOUN} of Likelihood")


@rule(f"Chance -> a|an ANY {_NOUN}")
def hyphenated(phrase: Phrase, odds: Leaf) -> Amount:
    """ "A one-in-ten chance", "a 50-50 chance"."""
    text = "1-in-2" if odds.text in ("50-50", "fifty-fifty") else odds.text
    part, whole = (figure(side) if side else None for side in text.partition("-in-")[::2])
    if not part or not whole or not whole.value:
        raise Refusal(phrase.start, "this is no figure for a chance", 'Write "a 20% chance" or "a 1 in 5 chance".')
    return point(phrase, Figure(part.value / whole.value))


rule(f"Chance -> Bound a|an Proportion {_NOUN}")(bound)
same("WithChance -> with Chance", f"WithChance -> with {_NOUN} of? Likelihood")


@rule("Singlesg -> has Chance of VPing", -4)
@rule("Single{pl,base} -> have Chance of VPing", -4)
@rule("Single{sg,pl} -> is|are Likelihood likely to VPbase", -4)
def of_predicate(_: Phrase, amount: Amount, predicate: Predicate) -> Frequency:
    figures = " ".join(f"{relation} {limit}" for relation, limit in amount.bounds)
    return Frequency(amount, f"{CHANCE} {figures.removeprefix('= ')}", predicate)


@rule("Plain -> NP{sg,pl} VP{} ,? WithChance", -6)
def chance_last(phrase: Phrase, subject: NounPhrase, predicate: Predicate, amount: Amount) -> Clause:
    return Clause(subject, of_predicate(phrase, amount, predicate))


@rule("Plain -> there is NP ,? WithChance", -6)
def of_existence(phrase: Phrase, thing: NounPhrase, amount: Amount) -> Chanced:
    return Chanced(amount, Existence(thing, phrase.start), phrase.start)


def _is_any_member(subject: NounPhrase) -> bool:
    """ "The chance that a smoker coughs" is a share of the smokers."""
    if type(subject) is not Determined:
        return False
    return subject.determiner.kind == "a" or (subject.determiner.kind == "bare" and subject.nominal.plural)


def _narrowed(subject: Determined, given: Sentence | None, phrase: Phrase) -> Determined:
    if given is None:
        return subject
    if type(given) is not Clause or type(given.subject) is not Pronoun:
        advice = 'Put it in a relative clause: "a patient who coughs".'
        raise Refusal(phrase.start, "this condition is not about the same individual", advice)
    return subject._replace(nominal=subject.nominal._replace(after=(*subject.nominal.after, given.predicate)))


@rule("Plain -> there is|'s Chance that Sentence", -6)
@rule("Plain -> it is|'s Likelihood likely|probable|certain that Sentence", -6)
@rule("Plain -> WithChance ,? Sentence", -6)
def of_sentence(phrase: Phrase, amount: Amount, sentence: Sentence, given: Sentence | None = None) -> Sentence:
    if type(sentence) is Clause and _is_any_member(sentence.subject):
        return chance_last(phrase, _narrowed(sentence.subject, given, phrase), sentence.predicate, amount)
    if type(sentence) is Clause and type(sentence.subject) is Pronoun and given is None:  # it may be a rule's variable
        return chance_last(phrase, sentence.subject, sentence.predicate, amount)
    return Chanced(amount, sentence, phrase.start, given)


shape("GivenThat -> given that?", "GivenThat -> if|when")
rule("Given -> ,? GivenThat Condition ,?")(lambda _, __, condition: condition)
same(f"Outcome -> the {_NOUN} that Condition", cost=-6)
rule(f"Outcome -> the {_NOUN} of NP VPing", -5)(lambda _, subject, predicate: Clause(subject, predicate))
rule(f"Outcome -> the {_NOUN} of NP", -3)(lambda phrase, thing: Existence(thing, phrase.start))
rule("Plain -> there is|'s Chance of NP", -4)(lambda phrase, amount, thing: of_existence(phrase, thing, amount))
rule("Plain -> Outcome Given? is Likelihood")(
    lambda phrase, sentence, given, amount: of_sentence(phrase, amount, sentence, given)
)
rule("Sentence -> given that Condition , Plain", -1)(lambda phrase, given, stated: _given(phrase, stated, given))
rule("Sentence -> Plain ,? given that Condition", -1)(lambda phrase, stated, given: _given(phrase, stated, given))


def _given(phrase: Phrase, stated: Sentence, given: Sentence) -> Sentence:
    match stated:
        case Chanced(amount, sentence, _, None) if amount is not None:
            return of_sentence(phrase, amount, sentence, given)
        case Clause(subject, Frequency(Amount() as amount, adverb, predicate)) if adverb.startswith(CHANCE):
            return of_sentence(phrase, amount, Clause(subject, predicate), given)
    raise Refusal(phrase.start, '"given that" needs a chance to go with', 'Write "if", or state the condition.')


@rule("Sentence -> otherwise ,? there is|'s Chance that Sentence", -8)
@rule("Sentence -> otherwise ,? NP{sg,pl} VP{} ,? WithChance", -8)
def otherwise(phrase: Phrase, *_: object) -> Sentence:
    advice = 'State the case: "If it does not rain, …".'
    raise Refusal(phrase.start, 'it is not clear which cases "otherwise" gives this chance for', advice, final=True)


same("Wanted -> what is|'s Outcome")
same("Wanted -> what are the chances|odds that Condition", cost=-6)
rule("Wanted -> what are the chances|odds of NP VPing", -5)(lambda _, subject, predicate: Clause(subject, predicate))
same("Wanted -> how likely|probable is it that Condition", cost=-6)


@rule("Question -> Wanted Given?", -1)
def asked(phrase: Phrase, sentence: Sentence, given: Sentence | None) -> Sentence:
    if type(sentence) is Clause and _is_any_member(sentence.subject):
        return HowMany(_narrowed(sentence.subject, given, phrase).nominal, sentence.predicate)
    return sentence if given is None else Chanced(None, sentence, phrase.start, given)


rule("Question -> GivenThat Condition , then? Wanted", -1)(
    lambda phrase, _, given, sentence: asked(phrase, sentence, given)
)
