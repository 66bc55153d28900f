"""Whole sentences: subject and predicate, orders, and sentences joined to each other."""

from reasoner.english.lexicon.lists import sections
from reasoner.english.syntax.grammar import rule, same, shape
from reasoner.english.syntax.nodes import (
    SITUATION,
    Clause,
    Complement,
    Coordination,
    Copula,
    Denial,
    Determined,
    Determiner,
    Exemplified,
    Gapped,
    Known,
    Leaf,
    Modal,
    Negated,
    Nominal,
    NounPhrase,
    Predicate,
    Pronoun,
    Refusal,
    Sentence,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.coordination import coordinate
from reasoner.english.syntax.rules.fronting import setting_first
from reasoner.english.syntax.rules.noun_phrases import anything
from reasoner.english.syntax.rules.predicates import AUXILIARIES, under_auxiliary
from reasoner.english.syntax.rules.verbs import Frame
from reasoner.english.trees import find, rewrite


@rule("Plain -> NP{sg,pl} VP{}")
@rule("Plain -> NP{sg,pl} , VP{}", 4)
@rule("Plain -> NP{sg,pl} , Discourse , VP{}", 0)
@rule("Plain -> Abstract VPsg")
def clause(_: Phrase, subject: NounPhrase, *rest: Predicate) -> Clause:
    return Clause(subject, rest[-1])


rule("Abstract -> Gerund|Embedded", 3)(lambda phrase, _: Whole(phrase.words))
rule("Abstract -> Infinitive|ThatClause", 4)(lambda phrase, _: Whole(phrase.words))


@rule("Plain -> <it> is|'s not? Simplesg Infinitive", -0.5)
def extraposed(phrase: Phrase, *_: object) -> Clause:
    """ "It is your duty to wait"."""
    leaves = phrase.words.leaves[2:]
    said = Whole(Words(leaves[1:] if leaves[0].text == "not" else leaves), "be")
    return Clause(Known(SITUATION), Negated(said) if leaves[0].text == "not" else said)


@rule("Plain -> one Modal", 0.5)
def generic_one(phrase: Phrase, predicate: Predicate) -> Clause:
    return Clause(Pronoun("you", phrase.start), predicate)


@rule("Plain -> NPlist VPpl ,? respectively", -1)
def respectively(phrase: Phrase, subjects: Coordination, predicate: Predicate) -> Coordination:
    lists = [listed for listed in find(predicate, Coordination) if len(listed.parts) == len(subjects.parts)]
    if not lists or {subjects.connective, lists[0].connective} != {"and"}:
        reason = '"respectively" needs two lists of the same length'
        raise Refusal(phrase.span[1] - 1, reason, "Write one sentence for each.")

    def paired(subject: NounPhrase, item: object) -> Clause:
        return Clause(subject, rewrite(predicate, lambda node: item if node is lists[0] else node))

    return Coordination("and", tuple(map(paired, subjects.parts, lists[0].parts)))


for _words in sections("function-words")["discourse words"]:
    shape(f"Discourse -> {_words}", cost=-0.5 * _words.count(" "))


@rule("Plain -> either NP{sg,pl} VP{}", 3)
def either_first(phrase: Phrase, subject: NounPhrase, predicate: Predicate) -> Clause:
    """ "Either Bo sings or dances" has its bracket too early."""
    if not any(listed.connective in ("or", "xor") for listed in find(predicate, Coordination)):
        raise Refusal(phrase.start, 'this "either" has no "or"', "Give the other option, or leave it out.")
    return Clause(subject, predicate)


# Orders.


@rule("Order -> please? <do> not VPbase")
@rule("Order -> please? <never> VPbase")
@rule("Order -> <please> VPbase")
def order(_: Phrase, word: Leaf, predicate: Predicate) -> Clause:
    """ "Do not share passwords" is "you may not share passwords"."""
    ruling = Modal("must", "rule", predicate) if word.text == "please" else Negated(Modal("may", "rule", predicate))
    return Clause(Pronoun("you", word.position), ruling)


rule("Imperative -> VPbase")(lambda phrase, predicate: order(phrase, Leaf("please", "please", phrase.start), predicate))
same("Plain -> Order", cost=1)
same("Result -> Sentence")
same("Result -> Imperative", cost=3)
rule("Command -> ~Setting , Imperative", 1.5)(setting_first)
rule("Command -> ~Infinitive , Imperative", 1)(setting_first)
rule("Command -> ~Prepositional , Imperative", 1)(setting_first)
same("Command -> Imperative")

# Sentences within sentences.

for _words in ("not the case", "not true", "false", "untrue", "impossible"):
    rule(f"Plain -> it is|'s {_words} that Sentence", -3)(lambda _, sentence: Denial(sentence))
    rule(f"Plain -> it is|'s {_words} that Plain or that Plain", -3)(
        lambda _, *parts: Denial(Coordination("or", parts))
    )
same("Plain -> it is|'s true that Sentence", "Plain -> it is|'s the case that Sentence", cost=-3)
same("Plain -> ( Sentence )", "Sentence -> Plain|Conditional|Sentences", "Condition -> Plain|Sentences")
coordinate("Sentences", "Plain", 1, later="Next")
same("Next -> Plain", "Next -> Also")
rule("Next -> Discourse ,? Plain", 1)(lambda _, __, sentence: sentence)


@rule(f"Also -> <so|neither|nor> <{AUXILIARIES}> NP", -1.5)
def so_does(_: Phrase, word: Leaf, aux: Leaf, subject: NounPhrase) -> Clause:
    if isinstance(subject, Determined) and subject.determiner.kind == "any" and subject.nominal.modifiers:
        raise Refusal(subject.nominal.span[1] - 1, "this word is more likely the verb", "Write the verb out.")
    return Clause(subject, under_auxiliary(aux, None, denied=word.text not in ("so", "as")))


rule(f"Sentence -> Plain , <as> <{AUXILIARIES}> NP", 0)(
    lambda phrase, first, *second: Coordination("and", (first, so_does(phrase, *second)))
)


rule("Also -> Extended ,? too|also", 1)(lambda phrase, subject: Gapped(subject, (), phrase.start))
rule("Gapped -> Extended ,? Frame")(lambda phrase, subject, frame: Gapped(subject, frame, phrase.start))
same("Next -> Gapped", cost=3.5)
same("Contrasted -> Named")
rule("Contrasted -> the Nounsg|Nounpl", 0.5)(lambda _, nominal: Determined(Determiner("the"), nominal))


@rule("Sentence -> Named VPsg ,|; and|but Contrasted ,? Frame", -0.5)
@rule("Sentence -> Named VPsg ; Contrasted ,? Frame", -0.5)
@rule("Sentence -> Named VPsg , Contrasted Frame", -0.5)
def gapping(phrase: Phrase, first: NounPhrase, predicate: Predicate, second: NounPhrase, frame: Frame) -> Coordination:
    return Coordination("and", (Clause(first, predicate), Gapped(second, frame, phrase.part(-1).start)))


def _and(_: Phrase, *parts: Sentence) -> Coordination:
    return Coordination("and", parts)


rule("Sentence -> Plain , Also", 1)(_and)


@rule("Sentence -> Plain ,? nor Inverted")
def nor_also(_: Phrase, first: Sentence, second: Clause) -> Coordination:
    """ "Nor shall any guest smoke" forbids it, as "shall not" does."""
    ruled = second.predicate
    if isinstance(ruled, Modal) and ruled.mode in ("must", "should"):
        second = second._replace(predicate=ruled._replace(mode="may" if ruled.mode == "must" else "advisedly"))
    is_general = isinstance(second.subject, Determined) and second.subject.determiner.kind in ("a", "bare")
    denied = second._replace(predicate=Negated(second.predicate)) if is_general else Denial(second)
    return Coordination("and", (first, denied))


rule("Sentence -> Plain ,? so|yet|then Sentence", 2.5)(_and)
rule("Sentence -> Plain ,? therefore|thus|hence|however ,? Sentence", 1.5)(_and)
rule("Sentence -> Plain , Sentence", 6)(_and)
rule("Sentence -> Plain|Conditional ;|-|: Statement|Command", 1.25)(_and)
rule("Sentence -> Plain|Conditional ,? and|but Conditional", 1.25)(_and)
rule("Sentence -> Conditional , and|but Plain", 2)(_and)
rule("Sentence -> Conditional ,? but Plain", 0.9)(_and)
rule("Sentence -> Plain ,? or ,? Conditional", 2)(lambda _, *parts: Coordination("or", parts))


@rule("Sentence -> Plain :|- Listed", 1)
def with_list(phrase: Phrase, sentence: Sentence, examples: NounPhrase) -> Sentence:
    """The list gives members of the last noun phrase that is counted, or else plural."""
    plurals = [part for part in find(sentence, Determined) if part.nominal.plural]
    counted = [part for part in plurals if part.determiner.kind == "count"]
    if not plurals:
        raise Refusal(phrase.part(1).start, "this list has no plural to belong to", "Make it a sentence of its own.")
    whole = (counted or plurals)[-1]
    match examples:
        case Determined(Determiner("bare") as bare, Nominal(Coordination() as nouns, after=(), owner=None)):
            examples = nouns._replace(parts=tuple(Determined(bare, part) for part in nouns.parts))
    return rewrite(sentence, lambda node: Exemplified(node, examples) if node is whole else node)


same("Statement -> Sentence|Also", "Premise -> Statement")
rule("Statement -> Discourse ,? Sentence|Also", 0.25)(lambda _, __, sentence: sentence)


@rule("Premise -> and also? Prepositional", 2)
@rule("Premise -> When", 3)
def afterthought(phrase: Phrase, remnant: Complement) -> Gapped:
    """ "And to Bo." goes on with the sentence before it."""
    return Gapped(None, (remnant,), phrase.start)


@rule("Premise -> AttributeList_bracket", 3)
def bare_choice(phrase: Phrase, choice: Coordination) -> Clause:
    """ "Either fact or fiction" leaves out what it is said of."""
    if choice.connective not in ("or", "xor"):
        raise Refusal(0, "there is no verb here", "Say whom or what it is about.")
    return Clause(Determined(Determiner("some"), anything(phrase, "thing")), Copula(choice))


@rule("Premise -> Command", 4.5)
def command(phrase: Phrase, sentence: Sentence) -> Sentence:
    if phrase.words.leaves[0].tag == "PLAINADV":
        raise Refusal(0, "this sentence has no subject", "Say whom or what it is about.")
    return sentence
