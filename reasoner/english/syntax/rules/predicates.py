"""Whole verb phrases: "be", auxiliaries, modals, negation, frequency adverbs, ellipsis and coordination."""

from typing import Any

from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import Amount
from reasoner.english.lexicon.quantifiers import QUANTIFIERS, Quantifier
from reasoner.english.syntax.grammar import constant, rule, same
from reasoner.english.syntax.nodes import (
    Adjective,
    Adverbial,
    Being,
    Clause,
    Complement,
    Conditional,
    Coordination,
    Copula,
    Determined,
    Elided,
    Force,
    Frequency,
    Leaf,
    Modal,
    Negated,
    Nominal,
    NounPhrase,
    Predicate,
    Refusal,
    Sentence,
    Subordinated,
    Verb,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.coordination import coordinate
from reasoner.english.syntax.rules.noun_phrases import BARE, THE, A, anything, owned
from reasoner.english.syntax.rules.puzzles import with_veracity
from reasoner.english.syntax.rules.relatives import with_complement
from reasoner.english.syntax.rules.verbs import FORMS

Often = tuple[Quantifier | Amount, str]
_IMPOSED = word_list("nouns", "imposed")
_BE = {"sg": "is", "pl": "are|am", "past": "was|were", "base": "be", "en": "been", "ing": "being"}


def negated(_: Phrase, predicate: Predicate) -> Negated:
    return Negated(predicate)


# What follows "be". A preposition after a noun there belongs to the noun.


@rule("Attribute -> Extended", 0.25)
def being(phrase: Phrase, whole: NounPhrase) -> Being:
    return Being(whole, phrase.span)


@rule("Attribute -> a|one? KIND of a|an? Nomsg|Nompl", -2.5)
@rule("Attribute -> one of Group", -1.5)
@rule("Attribute -> among? Those", -0.5)
def instance(phrase: Phrase, *parts: Any) -> Being:
    nominal: Nominal = parts[-1]
    determiner = BARE._replace(words="kind of" if len(parts) > 1 else "one of")
    return Being(Determined(determiner, nominal._replace(plural=True, total=None)), phrase.span)


rule("Attribute -> Holder 's", 1)(
    lambda phrase, owner: Being(Determined(THE, owned(phrase, owner, anything(phrase, "one"))), phrase.span)
)
rule("Attribute -> <friends> with NP", -1.5)(
    lambda phrase, word, other: Being(
        Determined(A, Nominal(word._replace(tag="Npl"), False, phrase.span, owner=other, possessive=True)), phrase.span
    )
)
rule("Attribute -> WHERE", 1)(lambda phrase, word: Adjective(word, phrase.span))
rule("Attribute -> WHERE Adjuncts", 1.5)(lambda phrase, word, frame: Verb(word, phrase.span, frame, "adjective"))
rule("Attribute -> Infinitive|ThatClause|Embedded", 2)(lambda phrase, _: Whole(phrase.words, "be"))
rule("Attribute -> Preposition Gerund|Embedded", 2)(lambda phrase, *_: Whole(phrase.words, "be"))
rule("Attribute -> only Place", 1)(lambda phrase, _: Whole(phrase.words, "be"))
rule("Attribute -> because|when Sentence", 3)(lambda phrase, *_: Whole(phrase.words, "be"))
same("Attribute -> Quality|Passive|Place")
rule("Attribute -> VPing", 0.25)(lambda phrase, predicate: Modal("progressive", "event", predicate, phrase.span))


@rule("Attribute -> Circumstanced ~Adjuncts", 2.25)
def in_circumstances(phrase: Phrase, predicate: Predicate, words: Words) -> Predicate:
    """ "Was a guest this morning" is a class of its own, and does not imply "was a guest"."""
    return Modal(str(words), None, predicate, phrase.span) if phrase.part(1).build() else predicate


rule("Circumstanced -> Extended")(being)
same("Circumstanced -> Place|Graded")
same("VPbase -> : Singlebase|Listbase", cost=2)
same("Signed -> Attribute", "Attributes -> Signed|AttributeList")
rule("Signed -> not Attribute", 0.1)(negated)
rule("Signed -> not not Attribute", 0.5)(lambda _, predicate: predicate)
rule("Signed -> no longer Attribute", -1)(negated)
rule("Signed -> IDLE Signed", 0.25)(lambda _, __, predicate: predicate)
coordinate("AttributeList", "Signed", 0.5, later="LaterSigned", unlike="Unlike")
# A noun phrase with no "a" more likely goes on with another noun phrase: "is afraid of cats and dogs".
same("LaterSigned -> Quality|Passive|Place")
same("LaterSigned -> Signed", cost=0.6)
rule("LaterSigned -> not Attribute", 0.1)(negated)
rule("LaterSigned -> a|an Nomsg", 0.25)(lambda phrase, nominal: Being(Determined(A, nominal), phrase.span))
# "Not red or blue" denies both. "Not red and blue" may deny the first alone, or that both hold.
rule("Attributes -> not Attribute Signed_or", 0)(lambda _, first, others: Negated(Coordination("or", (first, *others))))
rule("Signed_or -> or Attribute Signed_or?")(lambda _, first, others: (first, *(others or ())))
rule("Signed_or -> , Attribute ,? Signed_or")(lambda _, first, others: (first, *others))
rule("Attributes -> not Attribute and Attribute", 0.7)(lambda _, *parts: Negated(Coordination("and", parts)))
rule("Attributes -> not Attribute ,? nor Attribute|Unlike", 0)(lambda _, *parts: Coordination("nor", parts))
rule("Attributes -> not Attribute ,? but rather|instead? Attribute", -0.5)(
    lambda _, *parts: Coordination("and not", parts[::-1])
)
rule("Attributes -> Attribute , not Attribute", 1)(lambda _, *parts: Coordination("and not", parts))
rule("Attributes -> not AttributeList_bracket")(negated)
rule("Attributes -> not IDLE Attribute")(lambda _, __, predicate: Negated(predicate))
# "Ann and Bo are not both guilty" is said of the two together.
rule("Attributes -> not both Attribute", 1.5)(lambda _, predicate: Negated(Modal("both", None, predicate)))
same("Attributes -> both Attributes", f"Single{FORMS} -> both Single{{}}", cost=0.75)
same("Signed -> either Attribute", f"Single{FORMS} -> either Single{{}}", cost=4)  # a bracket that is never closed
rule("Attributes -> IDLE AttributeList_bracket", 0.25)(lambda _, __, predicate: predicate)
rule("Attributes -> HEDGE Attribute", 1)(lambda phrase, word, predicate: Modal(word.text, None, predicate, phrase.span))
rule("Attributes -> ADV Attribute", 2.5)(lambda phrase, word, predicate: Modal(word.text, None, predicate, phrase.span))


def singular_copula(_: Phrase, predicate: Predicate) -> Copula:
    """In "is a wizard and flies", the last word is a verb."""
    for part in predicate.parts[1:] if isinstance(predicate, Coordination) else ():
        match part:
            case Being(Determined(determiner, Nominal(Leaf(), True))) if determiner == BARE:
                raise Refusal(part.span[0], "this plural does not agree with its subject", "Make it singular.")
    return Copula(predicate)


for _form, _words in _BE.items():
    rule(f"Verb{_form} -> {_words} Attributes")(
        singular_copula if _form == "sg" else lambda _, predicate: Copula(predicate)
    )


rule("Verbsg -> 's Attributes", 1.25)(singular_copula)

# In a bracket, a later item can be another kind of phrase, or repeat the subject: "is either rich or she sings".
same("Unlike -> Singlesg|Singlepl|Listsg_bracket|Listpl_bracket")
same("Unlike -> Echo", "UnlikeVerb -> Echo|Unlike")
same("UnlikeVerb -> Attribute", cost=1.5)
rule("Echo -> Lightsg Singlesg|Listsg_bracket")(lambda _, subject, predicate: Clause(subject, predicate))
rule("Echo -> Lightpl Singlepl|Listpl_bracket", 0.75)(lambda _, subject, predicate: Clause(subject, predicate))
same("Echo -> Inverted")
rule("Echo -> , if Condition , then? Plain", -1)(
    lambda phrase, condition, result: Conditional("if", condition, result, phrase.part(2).words)
)

# Frequency adverbs.

for _row in (row for row in QUANTIFIERS if row.role == "adverb"):
    for _words in _row.words:
        constant(f"Often -> {_words}", (_row, _words), -1 if " " in _words else 0)


@rule("Attributes -> Often Attributes")
@rule(f"Single{FORMS} -> Often Single{{}}")
def how_often(phrase: Phrase, often: Often, predicate: Predicate) -> Predicate:
    return with_veracity(often[1], predicate, Frequency(*often, predicate), phrase)


rule("Signed -> Often Attribute", 1)(how_often)
rule("Attributes -> not Often Attributes", -0.5)(lambda *parts: Negated(how_often(*parts)))
rule("Attributes -> never Attributes")(lambda _, predicate: Negated(predicate, never=True))
rule(f"Single{FORMS} -> never Single{{}}")(
    lambda phrase, predicate: with_veracity("never", predicate, Negated(predicate, never=True), phrase)
)


# Auxiliaries. A present-tense form is sg or pl; a past or a modal serves for both.

same(f"Single{FORMS} -> Verb{{}}", "VP{sg,pl,base,en,ing} -> Single{}|List{}", "Single{sg,pl} -> Tensed")
rule(f"Single{FORMS} -> IDLE Single{{}}", 0.25)(lambda _, __, predicate: predicate)
rule(f"Single{FORMS} -> no longer Single{{}}", -1)(negated)
same("Tensed -> Formerly")
rule("Formerly -> Verbpast")(lambda phrase, predicate: Modal("past", "event", predicate, phrase.span))
rule("Tensed -> ADV Modal", 2)(lambda phrase, word, predicate: Modal(word.text, None, predicate, phrase.span))
same("Tensed -> Modal")


def auxiliary(head: str, words: str, form: str, mode: str, force: Force | None, cost: float = 0) -> None:
    def affirmed(phrase: Phrase, predicate: Predicate | None) -> Predicate:
        predicate = predicate or Elided(phrase.start)
        return Modal(mode, force, predicate, phrase.span) if mode else predicate

    def denied(phrase: Phrase, predicate: Predicate | None) -> Predicate:
        predicate = predicate or Elided(phrase.start)
        return Negated(Modal(mode, "habit", predicate, phrase.span) if mode else predicate)

    for action, negation in ((affirmed, ""), (denied, "not")):
        rule(f"{head} -> {words} {negation} VP{form}", cost)(action)
        if "'s" not in words:
            rule(f"{head} -> {words} {negation} Left", cost + (form == "en"))(action)


constant("Left -> so", None, -1)
for _words in ("too", "also", "either", "as well", "the same"):
    constant(f"Left -> ,? {_words}", None, -1)
auxiliary("Singlesg", "does", "base", "", None)
auxiliary("Singlepl", "do", "base", "", None)
auxiliary("Tensed", "did", "base", "past", "event")
auxiliary("Singlesg", "has", "en", "past", "habit")
auxiliary("Singlesg", "'s", "en", "past", "habit", 1)
auxiliary("Singlepl", "have", "en", "past", "habit")
auxiliary("Singlebase", "have", "en", "past", "habit", 1.5)
auxiliary("Singleing", "having", "en", "past", "habit")
auxiliary("Tensed", "had", "en", "past", "event")
auxiliary("Modal", "will", "base", "will", "habit")
auxiliary("Modal", "would", "base", "would", "habit")
auxiliary("Modal", "could", "base", "could", "habit")
auxiliary("Tensed", "used to", "base", "formerly", "habit", -1)


def modal(words: str, mode: str, force: Force, *, denies: bool = False, head: str = "Modal") -> None:
    """Adds the rules for a modal. With `denies`, the words mean the negation of `mode`: "must not" denies "may"."""

    def action(phrase: Phrase, predicate: Predicate | None) -> Predicate:
        inner = Modal(mode, force, predicate or Elided(phrase.start), phrase.span)
        return Negated(inner, lexical=head == "Attribute") if denies else inner

    cost = -0.5 if denies and head == "Modal" else -1.25 if " " in words else 0
    rule(f"{head} -> {words} VPbase", cost)(action)
    if head == "Modal":
        rule(f"{head} -> {words} Left", cost)(action)


modal("can", "can", "habit")
modal("can not|never", "can", "rule", denies=True)
modal("may", "may", "rule")
modal("must|shall", "must", "rule")
modal("may|must|shall not|never", "may", "rule", denies=True)
modal("shall be permitted|allowed|entitled to", "may", "rule")
modal("should", "should", "rule")
modal("ought to", "should", "rule")
modal("should not|never", "advisedly", "rule", denies=True)
modal("might", "might", "habit")
modal("might not", "surely", "habit", denies=True)
modal("need not", "must", "rule", denies=True)
modal("has|needs to", "must", "rule", head="Singlesg")
modal("first need|have to", "must", "rule", head="Singlepl")
modal("have|need to", "must", "rule", head="Single{pl,base}")
modal("has|have the|a right to", "may", "rule", head="Single{sg,pl}")
modal("has|have no right to", "may", "rule", denies=True, head="Single{sg,pl}")
modal("has|have the ability|capability to", "can", "habit", head="Single{sg,pl,base}")
modal("had|needed to", "must", "event", head="Verbpast")
modal("allowed|permitted|free|welcome to", "may", "rule", head="Attribute")
modal("forbidden|prohibited to", "may", "rule", denies=True, head="Attribute")
modal("required|obliged|obligated to", "must", "rule", head="Attribute")
modal("able to", "can", "habit", head="Attribute")
modal("unable to", "can", "rule", denies=True, head="Attribute")
modal("entitled|authorised|authorized|eligible to", "may", "rule", head="Attribute")
modal("ineligible to", "may", "rule", denies=True, head="Attribute")
rule("Attribute -> prohibited|forbidden|barred|banned from VPing", -1.5)(
    lambda phrase, predicate: Negated(Modal("may", "rule", predicate, phrase.span), lexical=True)
)
modal("at liberty to", "may", "rule", head="Attribute")
modal("under no obligation|duty to", "must", "rule", denies=True, head="Attribute")
modal("under an|a obligation|duty to", "must", "rule", head="Attribute")
modal("has|have no obligation|duty to", "must", "rule", denies=True, head="Single{sg,pl}")
modal("has|have an|a obligation|duty to", "must", "rule", head="Single{sg,pl}")


@rule("Attribute -> exempt|exempted|excused from VPing", -1.5)
def exempt_from(phrase: Phrase, predicate: Predicate) -> Predicate:
    gerund, *others = phrase.words.texts[2:]
    if len(others) == 1 and others[0] in _IMPOSED and gerund not in ("paying", "meeting", "following"):
        raise Refusal(phrase.start + 2, "this word says which kind is meant", 'Put "the" before it.')  # "parking fees"
    return Negated(Modal("must", "rule", predicate, phrase.span), lexical=True)


rule("Attribute -> also|otherwise known as Named", -2)(being)
modal("going to", "will", "habit", head="Attribute")
rule("Modal -> may|must|will|can|should not? VPen|VPsg", 6)(lambda phrase, _: Whole(phrase.words, "verb"))

# Ellipsis: an auxiliary with nothing after it.

_AUXILIARY_MODES: dict[str, tuple[str, Force | None]] = {
    **dict.fromkeys(("do", "does", "is", "are", "am"), ("", None)),
    **dict.fromkeys(("did", "was", "were"), ("past", "event")),
    **dict.fromkeys(("has", "have", "had"), ("past", "habit")),
    **{word: (word, "habit") for word in ("can", "could", "will", "would", "might")},
    **{word: (word, "rule") for word in ("may", "must", "should")},
    "shall": ("must", "rule"),
}
AUXILIARIES = "|".join(_AUXILIARY_MODES)


def under_auxiliary(aux: Leaf, predicate: Predicate | None, *, denied: bool = False) -> Predicate:
    """The predicate under an auxiliary's tense or modal. With no predicate, it is an ellipsis."""
    mode, force = _AUXILIARY_MODES[aux.text]
    after_be = aux.text in ("is", "are", "am", "was", "were")
    predicate = predicate or Elided(aux.position, after_be)
    predicate = Copula(predicate) if after_be else predicate
    if denied:
        mode = {"must": "may", "should": "advisedly", "might": "surely"}.get(mode, mode)
    predicate = Modal(mode, "habit" if denied and force == "event" else force, predicate) if mode else predicate
    return Negated(predicate) if denied else predicate


for _head, _words in (
    ("Singlesg", "does|is|has"),
    ("Singlepl", "do|are|am|have"),
    ("Tensed", "did|was|were|had|can|could|will|would|might|may|must|should"),
):
    rule(f"{_head} -> <{_words}> <not>?", 1.5)(lambda _, aux, denied: under_auxiliary(aux, None, denied=bool(denied)))
rule("Singlesg -> <is> <not>? Left")(lambda _, aux, denied, __: under_auxiliary(aux, None, denied=bool(denied)))
rule("Singlepl -> <are> <not>? Left")(lambda _, aux, denied, __: under_auxiliary(aux, None, denied=bool(denied)))
rule("Tensed -> <was|were> <not>? Left")(lambda _, aux, denied, __: under_auxiliary(aux, None, denied=bool(denied)))


@rule("Single{sg,pl} -> <do|does|did> <not>? Prepositional", 0)
def with_remnant(_: Phrase, aux: Leaf, denied: Leaf | None, remnant: Complement) -> Predicate:
    return under_auxiliary(aux, Elided(aux.position, remnants=(remnant,)), denied=bool(denied))


rule("Attribute -> going to", 1)(lambda phrase: Modal("will", "habit", Elided(phrase.start), phrase.span))


@rule("Inverted -> <is|are|am|was|were> NP Attributes")
@rule("Inverted -> <do|does|did|can|could|may|must|will|would|should|might|shall> NP VPbase")
@rule("Inverted -> <has|have|had> NP VPen")
def inverted(_: Phrase, aux: Leaf, subject: NounPhrase, predicate: Predicate) -> Clause:
    return Clause(subject, under_auxiliary(aux, predicate))


# Where a list could begin inside a phrase or outside it, the inner one is meant: "don't smoke or drink".
for _form in ("sg", "pl"):
    coordinate(f"List{_form}", f"Single{_form}", 1.5, later=f"Later{_form}", unlike="UnlikeVerb")
same("Later{sg,pl} -> Single{}")
same("Latersg -> Singlepl", "Laterpl -> Singlesg", cost=3.5)
coordinate("Listbase", "Singlebase", 1, unlike="UnlikeVerb")
for _form in ("en", "ing"):
    coordinate(f"List{_form}", f"Single{_form}", 1)
rule("VPbase -> Singlebase ,? and|but not Singlebase", 0.5)(lambda _, *parts: Coordination("and not", parts))
rule("VPbase -> Singlebase ,? nor Singlebase", 1)(lambda _, *parts: Coordination("or", parts))


@rule("VP{sg,pl,base} -> Single{} ,? rather than VPing|Singlebase", -1.25)
@rule("VP{sg,pl,base} -> Single{} ,? instead of VPing", -1.25)
def instead(_: Phrase, done: Predicate, undone: Predicate) -> Predicate:
    if isinstance(done, Modal) and done.mode == "past":
        return done._replace(predicate=Coordination("and not", (done.predicate, undone)))
    return Coordination("and not", (done, undone))


@rule("VP{sg,pl} -> Formerly <after|by> VPing", 0.5)
def having_done(phrase: Phrase, main: Modal, _: Leaf, done: Predicate) -> Predicate:
    manner = Adverbial(Words(phrase.words.leaves[phrase.part(1).start - phrase.start :]))
    return Coordination("and", (with_complement(main, manner) or main, Modal("past", "event", done)))


@rule("VP{sg,pl} -> Single{} ,? <because|although|though|whereas> Sentence", 0.5)
@rule("VP{sg,pl} -> Single{} ,? even <though> Sentence", -1)
@rule("VP{sg,pl} -> Single{} , <since|as|for|while> Sentence", 1)
@rule("VP{sg,pl} -> Formerly <when|while> Past", -0.25)
def subordinated(phrase: Phrase, predicate: Predicate, word: Leaf, clause: Sentence) -> Subordinated:
    is_concession = word.text in ("although", "though", "whereas")
    return Subordinated(predicate, clause, None if is_concession else phrase.words)


rule("VP{sg,pl} -> Single{} , so that Sentence", 0.5)(lambda phrase, done, _: Subordinated(done, None, phrase.words))
rule("Past -> NP Formerly")(lambda _, subject, predicate: Clause(subject, predicate))
