"""The English of written rules: definitions, later exceptions, concessions, and activities that are allowed or not."""

from fractions import Fraction
from typing import Any

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.lexicon.measures import CURRENCIES, TIME, UNITS, Amount, Figure, Unit, bounded
from reasoner.english.lexicon.tokens import DEFINES
from reasoner.english.syntax.grammar import constant, rule, same, shape
from reasoner.english.syntax.nodes import (
    Argument,
    Being,
    Clause,
    Conditional,
    Coordination,
    Copula,
    Definition,
    Denial,
    Determined,
    Excepting,
    Leaf,
    Measure,
    Measured,
    Modal,
    Negated,
    Nominal,
    NounPhrase,
    Predicate,
    Pronoun,
    Refusal,
    Sentence,
    Verb,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.amounts import between
from reasoner.english.syntax.rules.conditionals import condition_first, condition_last
from reasoner.english.syntax.rules.fronting import setting_first
from reasoner.english.syntax.rules.nominals import Modifiers
from reasoner.english.syntax.rules.noun_phrases import measure_of
from reasoner.english.syntax.rules.relatives import with_complement
from reasoner.english.syntax.rules.verbs import FORMS, Frame
from reasoner.english.trees import find, rewrite

_SUMS = word_list("amounts", "for a sum")
_DEEMED = word_table("adjectives", "of rulings")
_TAKE = frozenset({"take", "takes", "took", "taken", "taking"})

rule(f"Plain -> a|an|the? term? Nounsg|Nounpl|Nomsg|Nompl {DEFINES} NP", -3)(
    lambda _, term, phrase: Definition(term, phrase)
)


rule(f"Plain -> a|an|the? term? Nounsg|Nounpl {DEFINES} NP ,? and includes NP", -4)(
    lambda _, term, *phrases: Definition(term, Coordination("or", phrases))
)
rule(f"Plain -> ~Anything {DEFINES} Anything", 12)(  # a definition that is beyond the grammar does no harm
    lambda phrase, term, _: Clause(Whole(term), Whole(Words(phrase.words.leaves[len(term.leaves) + 1 :]), "be"))
)


rule("Plain -> by Nounsg|Nounpl ,? we mean NP", -3)(lambda _, term, phrase: Definition(term, phrase))


@rule("Statement -> Nounsg : Simplesg", -1)
def glossed(phrase: Phrase, term: Nominal, meaning: NounPhrase) -> Definition:
    """ "Veteran: a runner who is 50 or older"."""
    if not (isinstance(meaning, Determined) and meaning.determiner.kind in ("a", "any") and meaning.nominal.after):
        raise Refusal(phrase.part(1).start, "this is no definition", "Write a sentence with a verb.")
    return Definition(term, meaning)


def _last_part(_: Phrase, __: None, sentence: Sentence) -> Sentence:
    return sentence


shape("Here -> in|under|throughout this|these DOCUMENT", "Here -> for the purpose|purposes of this|these DOCUMENT")
rule("Statement -> Here ,? Sentence", -2)(_last_part)

rule("Statement -> Heed : Statement|Command", -1)(_last_part)
shape("Heed -> note|nb|important|warning|caution|reminder", "Heed -> please note")


def _lays_down(sentence: Sentence) -> bool:
    return any(modal.force == "rule" for modal in find(sentence, Modal))


def _require_a_trigger(phrase: Phrase, condition: Sentence, ruled: Sentence) -> None:
    if _lays_down(condition) or not _lays_down(ruled):
        raise Refusal(phrase.start, "this is no condition of a rule", 'Use "if".')


@rule("Conditional -> while Condition , then? Result", -0.5)
def trigger_first(phrase: Phrase, condition: Sentence, ruled: Sentence) -> Conditional:
    """ "While the door is open, the lift must not move" does not say that it is open."""
    _require_a_trigger(phrase, condition, ruled)
    return condition_first(phrase, "if", condition, ruled)


@rule("Conditional -> Plain ,? while|once|where Condition", 1)
@rule("Conditional -> Plain ,? as soon as Condition", -0.5)
def trigger_last(phrase: Phrase, ruled: Sentence, condition: Sentence) -> Conditional:
    _require_a_trigger(phrase, condition, ruled)
    if "soon" in phrase.words.texts and any(modal.mode == "must" for modal in find(ruled, Modal)):
        raise Refusal(phrase.start, "this is a deadline", 'Use "if".')
    return condition_last(phrase, ruled, "if", condition)


@rule("Statement -> NP{sg,pl} is|are <not>? to be Passive|Participle", -0.5)
def is_to_be(phrase: Phrase, subject: NounPhrase, denied: Leaf | None, done: Predicate) -> Clause:
    ruling = Modal("may" if denied else "must", "rule", Copula(done), phrase.span)
    return Clause(subject, Negated(ruling) if denied else ruling)


# "A deposit, which is returned if ...": the condition is no part of the main clause.
rule("WhRelative -> which VPsg|VPpl Link Condition", -1.5)(lambda phrase, *_: Whole(phrase.words, "after noun"))

# An exception whose content stands elsewhere, or is a purpose. The rule then proves nothing about a case.
shape("Saving -> except|save as otherwise? Passive|Quality", "Saving -> except to VPbase", cost=-1)
shape("Saving -> except while|when|during|in|for|at|on|with Gerund|Passive|Place", cost=1)
shape("Saving -> unless otherwise Passive|Quality|Participle", "Saving -> notwithstanding NP", cost=-1)
rule("Sentence -> ~Saving , Sentence", 0)(setting_first)
rule("Sentence -> Plain ,? ~Saving", 0)(lambda phrase, ruled, words: setting_first(phrase, words, ruled))
shape("Name -> NAME NUM or later|higher|newer|above|earlier|lower|older", cost=-2)


@rule("Sentence -> Plain ,? even if|when Condition", -2)
def even_if(phrase: Phrase, ruled: Sentence, condition: Sentence) -> Coordination:
    """It says no more than the rule alone, but names the case in which the rule is likeliest to meet another."""
    _require_a_trigger(phrase, condition, ruled)
    return Coordination("and", (condition_last(phrase, ruled, "if", condition), ruled))


@rule("Plain -> no|not more than Size of Nomsg|Nompl may|can|shall|must VPbase", -2)
def no_more_than(phrase: Phrase, size: Figure, stuff: Nominal, predicate: Predicate) -> Clause:
    more = measure_of(phrase, bounded(">", size), stuff)
    return Clause(more, Negated(Modal("may", "rule", predicate, phrase.span)))


@rule("Adjunct -> between Size and Size", -2)
def in_a_range(phrase: Phrase, low: Figure, high: Figure) -> Frame:
    amount = between(phrase, low, high)
    if amount.dimension != UNITS["celsius"].dimension:
        raise Refusal(phrase.start, "this is no range to keep something in", 'Put "at" before it.')
    return (Measure(amount, "at", Words((Leaf("at", "P", phrase.start), *phrase.words.leaves))),)


# Words that only stress that a rule has no exception.
for _words, _cost in (
    ("even if|when|where|while Condition", -1),
    ("even if|when|where|while Attributes", 0),
    ("even Prepositional", 0),
    ("whether or not Condition", -0.5),
    ("whether NPlist|AttributeList|Circumstances", 0),
    ("whatever|whoever|whichever NP is|are?", -0.5),
    ("regardless|irrespective of NP|Embedded", -1.5),
    ("no matter Embedded", -1.5),
    ("however ADJ", -1),
    ("no matter how ADJ", -1.5),
):
    constant(f"Adjuncts -> ,? {_words}", (), _cost)
    constant(f"Concession -> {_words}", None, _cost)
for _words in (
    "without exception",
    "at all times",
    "at any time",
    "under any|all circumstances",
    "in all cases",
    "anywhere",
):
    constant(f"Adjunct -> ,? {_words} ,?", (), -2.5)
    constant(f"Concession -> {_words}", None, -2.5)
same("Extended{sg,pl} -> Simple{} itself|themselves|himself|herself", cost=3)
rule("Plain -> NP{sg,pl} , Concession , VP{}", 0)(lambda _, subject, __, predicate: Clause(subject, predicate))
rule("Sentence -> Concession , Sentence", 0)(_last_part)


@rule("Adjunct -> Amount times", -1)
@rule("Adjunct -> Amount times ~Rate", -2)
def so_many_times(phrase: Phrase, amount: Amount, rate: object = None) -> Frame:
    amount = amount.read_as(">=") if amount.bare else amount
    return (Measure(amount._replace(unit=Unit("times", Fraction(1))), str(rate or ""), phrase.words),)


@rule("Adjunct -> Bound <once|twice> ~Rate?", -3.25)
@rule("Adjunct -> <once|twice> ~Rate", -2.25)
@rule("Adjunct -> <twice>", -0.5)
def once_or_twice(phrase: Phrase, *parts: Any) -> Frame:
    relation, word, rate = (*parts, None)[:3] if isinstance(parts[0], str) else (None, *parts, None)[:3]
    figure = Figure(Fraction(1 if word.text == "once" else 2))
    return so_many_times(phrase, bounded(relation or "=", figure, bare=relation is None), rate)


@rule("Adjunct -> a <second|third> time", -3)
def once_more(phrase: Phrase, ordinal: Leaf) -> Frame:
    return so_many_times(phrase, bounded(">=", Figure(Fraction(2 if ordinal.text == "second" else 3))))


@rule("Adjunct -> for <no|not>? longer than Size", -3)
def for_longer(phrase: Phrase, denied: Leaf | None, size: Figure) -> Frame:
    return (Measure(bounded("<=" if denied else ">", size), "for", phrase.words),)


@rule("Adjunct -> for Amount consecutive? night|nights", -2.5)
def for_nights(phrase: Phrase, amount: Amount) -> Frame:
    return (Measure(amount._replace(unit=Unit("nights", Fraction(1))), "for", phrase.words),)


@rule("Nomsg -> Nounsg of ~Priced", -1)
def at_a_price(phrase: Phrase, nominal: Nominal, words: Words) -> Nominal:
    """ "Rent of £900 per month" is on a scale of its own."""
    rate, amount = phrase.part(-1).part(-1).words, phrase.part(-1).part(0).build()
    unit = Unit(f"{amount.dimension} per {rate.texts[-1]}", Fraction(1))
    return nominal._replace(after=(Measured(amount._replace(unit=unit), "", words.span),), span=phrase.span)


shape("Priced -> Measure Rate")

# A time counted from an event.
shape("Offset -> in advance", "Offset -> in advance of NP", "Offset -> beforehand", cost=-1)
shape("Offset -> before|after NP|Gerund|Plain", "Offset -> prior to NP|Gerund", "Offset -> following NP")
shape("Since -> of|from NP|Gerund", "Since -> Offset")


@rule("Adjunct -> Measure ~Offset", -2)
def offset(phrase: Phrase, amount: Amount, words: Words) -> Frame:
    if amount.dimension != TIME and not amount.dimension.endswith("days"):
        raise Refusal(phrase.start, "this is no length of time", "Give it in days or hours, say.")
    return (Measure(amount, str(words), phrase.words),)


@rule("Attribute -> Measure ~Start", -1)
def period(phrase: Phrase, amount: Amount, words: Words) -> Verb:
    return Verb(Leaf("be", "Vbase", phrase.start), phrase.span, offset(phrase, amount, words))


shape("Start -> from NP")


@rule("Attribute -> Measure ~OfWhole", -2)
def percentage_of(phrase: Phrase, amount: Amount, words: Words) -> Verb:
    if amount.dimension != UNITS["%"].dimension:
        raise Refusal(phrase.start, "this is no percentage", "Give one.")
    return Verb(Leaf("be", "Vbase", phrase.start), phrase.span, (Measure(amount, str(words), phrase.words),))


rule("Amount -> as many|few as Figure", -2)(lambda _, figure: bounded("=", figure, bare=True))
rule("Measure -> as much|little|close|near|far as Size", -2.5)(lambda _, size: bounded("=", size, bare=True))
rule("Attribute -> worth Measure", -2)(lambda phrase, amount: Measured(amount, "", phrase.span))
rule("Post -> worth Measure", -1)(lambda phrase, amount: Measured(amount, "", phrase.span))
rule("Post -> <above|below> Size", 0)(
    lambda phrase, side, size: Measured(bounded(">" if side.text == "above" else "<", size), "", phrase.span)
)
rule("Attribute -> Bound Figure Npl", -0.5)(  # "must be at most 250 words"
    lambda phrase, relation, figure, unit: Measured(
        bounded(relation, figure.of(Unit(unit.text, Fraction(1)))), "", phrase.span
    )
)
same("Attributes -> Attribute ,? and nothing more|else", cost=-3)
shape("OfWhole -> of the|its|their|his|her|your Nomsg")


@rule("Post -> for Measure", -0.25)
def for_a_sum(phrase: Phrase, amount: Amount) -> Measured:
    if amount.dimension not in CURRENCIES or phrase.sentence[phrase.start - 1].token.text.rstrip("s") not in _SUMS:
        raise Refusal(phrase.start, "this amount goes with the verb", "Move it there.")
    return Measured(amount, "", phrase.span)


@rule("Adjunct -> within Measure ~Since", -1.75)
@rule("Adjunct -> no|not later than Measure ~Since", -3)
def deadline(phrase: Phrase, amount: Amount, words: Words) -> Frame:
    """Within a week "of", "from" or "after" something is the same deadline."""
    first, *others = words.leaves
    if first.text in ("before", "prior", "in"):
        return offset(phrase, amount.read_as(">=" if phrase.words.texts[0] != "within" else "<="), words)
    within = Words((Leaf("within", "P", phrase.start), *phrase.words.leaves[1:]))
    return (Measure(amount, " ".join(["within of", *(leaf.text for leaf in others)]), within),)


@rule("Nounsg -> Modifiers? Nsg ( Like Anything )", -1.5)
def illustrated(phrase: Phrase, modifiers: Modifiers | None, head: Leaf, *_: object) -> Nominal:
    return Nominal(head, False, (phrase.start, head.position + 1), modifiers or ())


@rule(f"Verb{FORMS} -> V{{}} place Adjuncts?", -1.5)
def taking_place(phrase: Phrase, verb: Leaf, more: Frame | None) -> Verb:
    if verb.text not in _TAKE:
        raise Refusal(verb.position, 'only "take" goes with "place"', 'Write "a place".')
    return Verb(Leaf("occur", "Vbase", verb.position), phrase.span, more or ())


@rule(f"Verb{FORMS} -> V{{}} part in NP Adjuncts?", -2.5)
def taking_part(phrase: Phrase, verb: Leaf, event: NounPhrase, more: Frame | None) -> Verb:
    if verb.text not in _TAKE:
        raise Refusal(verb.position, 'only "take" goes with "part in"', 'Write "a part".')
    word = Leaf("participate", "Vbase", verb.position)
    return Verb(word, phrase.span, (Argument("in", event), *(more or ())))


shape("Rate -> a|an|per|each|every TIME")

constant("Ruling -> not? <permitted|allowed|prohibited|forbidden|banned>", None)


@rule("Plain -> Activity is|are ~Ruling Adjuncts?", -2.5)
def activity_ruled(phrase: Phrase, activity: Predicate, ruling: object, frame: Frame | None) -> Clause:
    """ "Smoking is prohibited indoors" is "you may not smoke indoors"."""
    if "are" in phrase.words.texts and type(activity) is Verb:  # "Walking poles are banned"
        raise Refusal(phrase.start, "this verb does not agree with its subject", "Make it singular.")
    for complement in frame or ():
        activity = with_complement(activity, complement) or activity
    words = str(ruling).split()
    permitted = Modal("may", "rule", activity, phrase.span)
    is_forbidden = (words[0] == "not") == (words[-1] in ("permitted", "allowed"))
    return Clause(Pronoun("you", phrase.start), Negated(permitted) if is_forbidden else permitted)


@rule(f"Plain -> it is|'s <not>? <{'|'.join(_DEEMED)}> ForWhom? to VPbase", -3)
def deemed(phrase: Phrase, denied: Leaf | None, word: Leaf, doer: NounPhrase | None, act: Predicate) -> Clause:
    """ "It is fine for guests to smoke"."""
    mode = _DEEMED[word.text]
    ruling = Modal(mode.removeprefix("not "), "rule", act, phrase.span)
    return Clause(doer or Pronoun("you", phrase.start), Negated(ruling) if bool(denied) != (" " in mode) else ruling)


same("Activity -> VPing", "ForWhom -> for NP")


@rule("Activity -> CONTENT", 0.25)
def lone_activity(phrase: Phrase, word: Leaf) -> Verb:
    """At the start of a sentence the tagger takes it for a noun or a name."""
    if not any(wordnet.uses(stem, "verb") is not None for stem in morphology.verb_stems(word.text).get("ing", ())):
        raise Refusal(word.position, "this is no activity", "Write a sentence with a subject.")
    return Verb(word._replace(tag="Ving"), phrase.span)


rule("Plain -> no Activity is permitted|allowed Adjuncts?", -0.5)(
    lambda phrase, activity, frame: activity_ruled(phrase, activity, "prohibited", frame)
)

# An exception in the sentence after its rule, which `documents/exceptions.py` has joined to it.

shape("Inapplicable -> .|; however|but? ,? this|that|these Nsg|Npl? does|do|shall|will not apply", cost=-5)


@rule("Premise -> Statement|Command Inapplicable if|when|where|while Condition")
def unless_later(phrase: Phrase, ruled: Sentence, _: None, condition: Sentence) -> Conditional:
    if isinstance(ruled, Conditional) and ruled.link == "if":
        both = Coordination("and", (ruled.condition, Denial(condition)))
        return ruled._replace(condition=both)
    return Conditional("unless", condition, ruled, phrase.part(-1).words, trailing=True)


@rule("Premise -> Statement|Command Inapplicable to NP")
def except_later(phrase: Phrase, ruled: Sentence, _: None, exception: NounPhrase) -> Sentence:
    """It narrows the first class of the rule that has its noun, or else is like it in being of persons or not."""
    nominals = [one.nominal for one in find(exception, Determined)[:1]]
    classes = [one for one in find(ruled, Determined) if one.determiner.kind != "the" or one.nominal.plural]
    same_noun = [one for one in classes if nominals and _noun(one.nominal) == _noun(nominals[0])]
    is_of_persons = not nominals or _is_of_persons(nominals[0])
    yous = [one for one in find(ruled, Clause) if getattr(one.subject, "form", "") == "you"]
    if is_of_persons and yous and not same_noun:
        return unless_later(phrase, ruled, None, Clause(yous[0].subject, Being(exception, phrase.span)))
    alike = same_noun or [one for one in classes if _is_of_persons(one.nominal) == is_of_persons]
    alike = alike or [part for part in classes[:1] if len(_classes(ruled)) == 1]
    if not alike:
        raise Refusal(
            phrase.part(-1).start, "it is not clear what this is an exception from", 'Use "except" in the rule.'
        )
    return rewrite(ruled, lambda node: Excepting(node, exception, phrase.start) if node is alike[0] else node)


@rule("Sentence -> Plain|Conditional ,? Except NP", -0.5)
def except_last(phrase: Phrase, ruled: Sentence, _: None, exception: NounPhrase) -> Sentence:
    """ "All staff must sign the form, except staff on leave" makes no exception among forms."""
    nominals = [part.nominal for part in find(exception, Determined)[:1]]
    nouns = [part.nominal for part in find(ruled, Determined)]
    classes = _classes(ruled)
    is_alone = len(classes) == 1 and classes[0].span[1] < phrase.part(0).span[1] - 1
    has_its_noun = nominals and any(_noun(nominal) == _noun(nominals[0]) for nominal in nouns)
    is_unlike = nominals and nouns and _is_of_persons(nouns[-1]) != _is_of_persons(nominals[0])
    if not nominals or not (is_alone or (nouns[1:] and (has_its_noun or is_unlike))):
        raise Refusal(phrase.part(-1).start, "this exception goes with the noun before it", "Move it there.")
    return except_later(phrase, ruled, None, exception)


def _classes(ruled: Sentence) -> list[Nominal]:
    """Those that could have exceptions, as "the fee" cannot, nor "a fee" after the verb."""
    return [
        part.nominal
        for at, part in enumerate(find(ruled, Determined))
        if part.nominal.plural or part.determiner.kind not in (("the", "a") if at else ("the",))
    ]


def _noun(nominal: Nominal) -> str:
    text = nominal.head.text if isinstance(nominal.head, Leaf) else ""
    return next(iter(morphology.singulars(text)), text) if nominal.plural else text


def _is_of_persons(nominal: Nominal) -> bool:
    return _noun(nominal) in ("person", "one") or wordnet.listed(_noun(nominal), "person")
