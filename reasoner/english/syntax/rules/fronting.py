"""Phrases that come before their clause: settings, participles, reasons and "for every"."""

from reasoner.english.lexicon.lists import sections, word_list
from reasoner.english.syntax.grammar import rule, shape
from reasoner.english.syntax.nodes import (
    EVERY,
    Adverbial,
    Apposed,
    Argument,
    Binding,
    Clause,
    Complement,
    Conditional,
    Coordination,
    Denial,
    Determined,
    Existence,
    Leaf,
    Located,
    Modal,
    Nominal,
    NounPhrase,
    Predicate,
    Pronoun,
    Proper,
    Refusal,
    Sentence,
    Subordinated,
    Variables,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.noun_phrases import anything
from reasoner.english.syntax.rules.predicates import Often, how_often, instead
from reasoner.english.syntax.rules.relatives import with_complement
from reasoner.english.trees import find

_REASONS = word_list("verbs", "of reasons")
_OF_TIME = frozenset("after by before while when last next this yesterday today tomorrow later earlier".split())


@rule("Plain -> Often ,? NP{sg,pl} VP{}", 0.5)
def adverb_first(phrase: Phrase, often: Often, subject: NounPhrase, predicate: Predicate) -> Clause:
    return Clause(subject, how_often(phrase, often, predicate))


def in_setting(sentence: Sentence, setting: Words) -> Sentence:
    """ "In Germany, ghosts pay no taxes" says nothing of what they do elsewhere."""
    mode = str(setting)
    match sentence:
        case Clause():
            return sentence._replace(predicate=Modal(mode, None, sentence.predicate))
        case Existence():
            return sentence._replace(mode=f"{sentence.mode} {mode}".strip())
        case Conditional():
            return sentence._replace(result=in_setting(sentence.result, setting))
        case Coordination():
            return sentence._replace(parts=tuple(in_setting(part, setting) for part in sentence.parts))
    raise Refusal(setting.leaves[0].position, "this phrase has no clause to go with", "Move it after its verb.")


@rule("Sentence -> ~Setting , Sentence", 1.5)
@rule("Sentence -> ~Setting Sentence", 3)
def setting_first(_: Phrase, setting: Words, sentence: Sentence) -> Sentence:
    is_time = setting.texts[0] in _OF_TIME
    return (is_time and _in_event(sentence, Adverbial(setting))) or in_setting(sentence, setting)


@rule("Sentence -> <after|by> VPing , NP Formerly", -0.25)
def done_first(phrase: Phrase, _: Leaf, done: Predicate, subject: NounPhrase, predicate: Predicate) -> Sentence:
    setting = Words(phrase.words.leaves[: phrase.part(2).start - phrase.start])
    later = setting_first(phrase, setting, Clause(subject, predicate))
    return Clause(subject, Coordination("and", (Modal("past", "event", done), later.predicate)))


shape("Setting -> ADV|PLAINADV|HEDGE|otherwise", cost=0.5)  # dearer than the adjectives of "fast, cheap cars"
shape("Setting -> Preposition|while|when Gerund", "Setting -> while|before|after|until|once Plain", cost=-0.5)
shape(
    "Setting -> every|each|last|next|this TIME", "Setting -> even if|when Condition", "Setting -> Preposition Embedded"
)
shape("Setting -> Preposition ADJ|PLAINADV", "Setting -> as|if|where|when|once Passive|Quality", cost=1)
shape("Setting -> while|when|once Place", cost=0.5)
shape("Setting -> except as otherwise? Passive|Quality", "Setting -> unless otherwise Passive|Quality", cost=-2)
for _words in sections("adverbs")["non-committal prepositions"]:
    shape(f"Setting -> {_words} NP|Gerund|Embedded", cost=-1.5)


def _is_particular(subject: NounPhrase) -> bool:
    if isinstance(subject, Determined):
        return subject.determiner.kind in ("the", "that", "a", "some", "count")
    return isinstance(subject, Proper | Pronoun | Apposed | Coordination)


@rule("Sentence -> Prepositional , Sentence", 0.5)
@rule("Sentence -> Prepositional Sentence", 2)
def preposition_first(phrase: Phrase, fronted: Complement, sentence: Sentence) -> Sentence:
    match sentence, fronted:
        case Existence(), Argument():
            return _there_in(phrase.part(0), fronted, sentence)
        case Denial(Existence() as inner), Argument():
            return Denial(_there_in(phrase.part(0), fronted, inner))
    return _in_event(sentence, fronted) or in_setting(sentence, phrase.part(0).words)


def _in_event(sentence: Sentence, fronted: Complement) -> Clause | None:
    """Moves a fronted phrase after the verb, if the sentence is about one event; None if it is not."""
    if not isinstance(sentence, Clause) or not _is_particular(sentence.subject):
        return None
    is_event = any(modal.mode in ("past", "progressive", "will") for modal in find(sentence.predicate, Modal)[:1])
    moved = is_event and with_complement(sentence.predicate, fronted)
    return Clause(sentence.subject, moved) if moved else None


def _there_in(phrase: Phrase, fronted: Argument, sentence: Existence) -> Sentence:
    if not isinstance(whole := sentence.phrase, Determined):
        return in_setting(sentence, phrase.words)
    place = Located(fronted.slot, fronted.phrase, phrase.span)
    return sentence._replace(phrase=whole._replace(nominal=whole.nominal._replace(after=(*whole.nominal.after, place))))


@rule("Sentence -> Reduced|Related , NP{sg,pl} VP{}", 2)
def participle_first(_: Phrase, aside: Predicate, subject: NounPhrase, predicate: Predicate) -> Clause:
    match aside, predicate:
        case Modal("progressive", _, Modal("past") as done), _:  # "Having lost, ..."
            aside = done
        case Modal("progressive", _, doing), Modal("past"):
            aside = Modal("past", "event", doing)
    return Clause(Apposed(subject, aside), predicate)


@rule("Sentence -> instead|rather of|than VPing , NP{sg,pl} VP{}", -1)
def instead_first(phrase: Phrase, undone: Predicate, subject: NounPhrase, done: Predicate) -> Clause:
    return Clause(subject, instead(phrase, done, undone))


@rule("Sentence -> in? order? to VPbase , Sentence", 0.5)
@rule("Sentence -> in? order? to VPbase Sentence", 2)
def purpose_first(phrase: Phrase, goal: Predicate, sentence: Sentence) -> Sentence:
    """ "To vote, you must be 18" makes the age a condition of voting."""
    purpose = Words(phrase.words.leaves[: phrase.part(-1).start - phrase.start])
    purpose = Words(tuple(leaf for leaf in purpose.leaves[purpose.texts.index("to") :] if leaf.text != ","))
    if purpose.texts[1] in _REASONS and any(modal.force == "rule" for modal in find(sentence, Modal)):
        return sentence
    match sentence:
        case Clause(subject, Modal("must")) if not isinstance(subject, Pronoun) or subject.form != "it":
            return needed_for(sentence, goal, purpose, phrase.span[1])
    return in_setting(sentence, purpose)


def needed_for(duty: Clause, goal: Predicate, purpose: Words, end: int) -> Conditional:
    subject = duty.subject
    needed = Clause(subject if isinstance(subject, Pronoun) else Pronoun("they", end), duty.predicate.predicate)
    return Conditional("only if", needed, Clause(subject, goal), purpose, trailing=True)


@rule("Sentence -> <because|since|as|although|though|while|whereas> Condition , Sentence", 0.5)
@rule("Sentence -> even <though> Condition , Sentence", -1)
@rule("Sentence -> <when|after> Past , Sentence", -0.25)
def reason_first(phrase: Phrase, word: Leaf, reason: Sentence, sentence: Sentence) -> Sentence:
    if word.text not in ("although", "though", "while", "whereas") and isinstance(sentence, Clause):
        leaves, main = phrase.words.leaves, phrase.part(-1)
        said = leaves[main.start - phrase.start :][_subject_length(main) :] + leaves[: main.start - phrase.start - 1]
        sentence = Clause(sentence.subject, Subordinated(sentence.predicate, None, Words(said)))
    return Coordination("and", (reason, sentence))


def _subject_length(sentence: Phrase) -> int:
    while len(sentence.derivation.children) == 1:
        sentence = sentence.part(0)
    return sentence.part(-1).start - sentence.start


@rule("Sentence -> for Swept , Sentence", -1)
@rule("Sentence -> for Swept Conditional", 0)
def for_every(_: Phrase, whole: Determined, sentence: Sentence) -> Binding:
    """ "For all humans" gives the range that "for everyone" does."""
    head = whole.nominal.head
    if isinstance(head, Leaf) and head.text.removesuffix("s") in ("human", "individual"):
        whole = whole._replace(nominal=whole.nominal._replace(head=head._replace(text="person", tag="Nsg")))
    return Binding(whole, sentence)


rule("Swept -> someone|anyone|everyone Aftersg?")(
    lambda phrase, after: Determined(EVERY, anything(phrase, "person")._replace(after=after or ()))
)
rule("Swept -> every|each|any|all Nomsg|Nompl")(lambda _, nominal: Determined(EVERY, nominal))


@rule("Sentence -> for every|each|any|all two|three? Nounsg|Nounpl? ~Letters ,? Sentence", -3)
def for_letters(_: Phrase, nominal: Nominal | None, letters: Words, sentence: Sentence) -> Variables:
    return Variables(tuple(leaf for leaf in letters.leaves if leaf.tag == "LETTER"), nominal, sentence)


shape("Letters -> LETTER", "Letters -> LETTER , Letters", "Letters -> LETTER ,? and LETTER")
