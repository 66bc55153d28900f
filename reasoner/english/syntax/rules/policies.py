"""The English of written rules: triggers, concessions, and activities that are allowed or not."""

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.lexicon.measures import TIME, Amount
from reasoner.english.syntax.grammar import constant, rule, same, shape
from reasoner.english.syntax.nodes import (
    Argument,
    Clause,
    Conditional,
    Coordination,
    Copula,
    Leaf,
    Measure,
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
from reasoner.english.syntax.rules.adjectives import measured
from reasoner.english.syntax.rules.conditionals import condition_first, condition_last
from reasoner.english.syntax.rules.fronting import needed_for
from reasoner.english.syntax.rules.nominals import Modifiers
from reasoner.english.syntax.rules.relatives import with_complement
from reasoner.english.syntax.rules.verbs import FORMS, Frame
from reasoner.english.trees import find

_DEEMED = word_table("adjectives", "of rulings")
_ENTITLEMENTS = word_list("adjectives", "entitlements")
_ATTAINING = word_list("verbs", "of attaining")
_TAKE = frozenset({"take", "takes", "took", "taken", "taking"})


def _last_part(_: Phrase, __: None, sentence: Sentence) -> Sentence:
    return sentence


shape("Here -> in|under|throughout this|these DOCUMENT", "Here -> for the purpose|purposes of this|these DOCUMENT")
rule("Statement -> Here ,? Sentence", -2)(_last_part)

rule("Statement -> Heed : Statement|Command", -1)(_last_part)
shape("Heed -> note|nb|important|warning|caution|reminder", "Heed -> please note")
shape("Heed -> rationale|reason|background|remark|comment|tip|context|purpose")


def _is_deontic(sentence: Sentence) -> bool:
    is_entitling = any(leaf.text in _ENTITLEMENTS for leaf in find(sentence, Leaf))
    return is_entitling or any(modal.force == "rule" for modal in find(sentence, Modal))


def _require_a_duty(phrase: Phrase, ruled: Predicate) -> None:
    if not (isinstance(ruled, Modal) and ruled.mode == "must"):
        raise Refusal(phrase.start, "this is no condition of a rule", 'Use "only if".')


def _require_a_trigger(phrase: Phrase, condition: Sentence, ruled: Sentence) -> None:
    if any(modal.force == "rule" for modal in find(condition, Modal)) or not _is_deontic(ruled):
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


@rule("Conditional -> when|while VPing , <you> VPpl", -0.5)
def trigger_as_activity(phrase: Phrase, doing: Predicate, you: Leaf, predicate: Predicate) -> Conditional:
    """ "When cycling, you must wear a helmet"."""
    subject = Pronoun(you.text, you.position)
    condition = Clause(subject, Modal("progressive", "event", doing, phrase.part(1).span))
    return trigger_first(phrase, condition, Clause(subject, predicate))


@rule("Conditional -> <you> Singlepl before you can|may VPbase", -1)
def prerequisite(phrase: Phrase, you: Leaf, ruled: Predicate, goal: Predicate) -> Conditional:
    """ "You must enrol before you can vote" makes it a condition."""
    _require_a_duty(phrase, ruled)
    subject, mode = Pronoun(you.text, you.position), phrase.part(4).words.texts[0]
    result = Clause(subject, Modal(mode, "rule", goal, phrase.part(-1).span))
    return Conditional("only if", Clause(subject, ruled.predicate), result, phrase.part(1).words, trailing=True)


@rule("Conditional -> NP{sg,pl} Single{} in? order? to Attaining", -0.5)
def purpose_last(phrase: Phrase, subject: NounPhrase, ruled: Predicate, goal: Predicate) -> Sentence:
    """ "You must score 75% to pass" is "to pass, you must score 75%"."""
    _require_a_duty(phrase, ruled)
    return needed_for(Clause(subject, ruled), goal, phrase.part(-1).words, phrase.span[1])


@rule("Conditional -> NP{sg,pl} must be Requirement in? order? to VPbase", -0.5)
def requirement(phrase: Phrase, subject: NounPhrase, state: Predicate, goal: Predicate) -> Sentence:
    """An age or a rank serves no purpose, so "must be 18 to hire a car" is a condition of any act."""
    ruled = Modal("must", "rule", Copula(state), phrase.span)
    return needed_for(Clause(subject, ruled), goal, phrase.part(-1).words, phrase.span[1])


rule("Requirement -> Amount", 1)(measured)
same("Requirement -> Graded", cost=0.25)


@rule("Single{sg,pl} -> has|have up? to? Measure ~Since? to VPbase", -1.5)
def time_allowed(phrase: Phrase, amount: Amount, since: Words | None, act: Predicate) -> Predicate:
    """ "You have 14 days to appeal" is "you may appeal within 14 days"."""
    words = Words((Leaf("within", "P", phrase.start), *phrase.words.leaves[1:]))
    respect = " ".join(["within", *(("of", *since.texts[1:]) if since else ())])
    is_a_time = amount.dimension == TIME and amount.bare
    if not is_a_time or (limited := with_complement(act, Measure(amount, respect, words))) is None:
        raise Refusal(phrase.start, "this is no time allowed for an act", 'Use "may ... within".')
    return Modal("may", "rule", limited, phrase.span)


shape("Since -> from|after NP")


@rule("Attaining -> VPbase")
def attaining(phrase: Phrase, goal: Predicate) -> Predicate:
    """Accepts only a goal such as "pass". Other purposes give the reason for a duty, and depend on no condition."""
    words = phrase.words.texts
    if words[0] not in _ATTAINING and " ".join(words[:2]) not in _ATTAINING:
        raise Refusal(phrase.start, "this purpose is no outcome", 'Use "only if".')
    return goal


@rule("Statement -> NP{sg,pl} is|are <not>? to be Passive|Participle", -0.5)
@rule("Statement -> Conceded{sg,pl} is|are <not>? to be Passive|Participle", -0.5)
def is_to_be(phrase: Phrase, subject: NounPhrase, denied: Leaf | None, done: Predicate) -> Clause:
    ruling = Modal("may" if denied else "must", "rule", Copula(done), phrase.span)
    return Clause(subject, Negated(ruling) if denied else ruling)


# "A deposit, which is returned if ...": the condition is no part of the main clause.
rule("WhRelative -> which VPsg|VPpl Link Condition", -1.5)(lambda phrase, *_: Whole(phrase.words, "after noun"))


shape("Name -> NAME NAME? NUM or|and later|higher|newer|above|earlier|lower|older", cost=-2)


@rule("Sentence -> Plain ,? even if|when Condition", -2)
def even_if(phrase: Phrase, ruled: Sentence, condition: Sentence) -> Coordination:
    """The rule, and the rule under the condition. The second adds nothing, but names a case to test for clashes."""
    _require_a_trigger(phrase, condition, ruled)
    return Coordination("and", (condition_last(phrase, ruled, "if", condition), ruled))


# Words that only stress that a rule has no exception.
for _words, _cost in (
    ("even if|when|where|while Condition", -1),
    ("even if|when|where|while Attributes", 0),
    ("even Prepositional", 0),
    ("whether or not Condition", -0.5),
    ("whether NPlist|AttributeList|Circumstances", 0),
    ("whatever|whoever|whichever NP is|are?", -0.5),
    ("whichever you|they|he|she prefer|prefers|choose|chooses|like|likes|want|wants|wish|wishes", -2),
    ("regardless|irrespective of NP|Embedded", -1.5),
    ("no matter Embedded", -1.5),
    ("however ADJ", -1),
    ("however ADJ NP is|are|was|were", -1.5),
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
rule("Conceded{sg,pl} -> NP{} , Concession ,")(lambda _, subject, __: subject)
rule("Plain -> Conceded{sg,pl} VP{}")(lambda _, subject, predicate: Clause(subject, predicate))
rule("Sentence -> Concession , Sentence", 0)(_last_part)


same("NPpl -> NPlist alike", cost=-1)
for _words in (", Citation ,?", "( Citation )"):  # it only says where the term is explained
    rule(f"Extended{{sg,pl}} -> Simple{{}} {_words}", -1)(lambda _, term, __: term)
shape("Citation -> as defined|described|specified|amended Adjuncts?")
same("Attributes -> Attribute ,? and nothing more|else", cost=-3)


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
    if is_forbidden and isinstance(activity, Coordination) and "are" in phrase.words.texts:  # each is forbidden
        permitted = permitted._replace(predicate=activity._replace(connective="or"))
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
