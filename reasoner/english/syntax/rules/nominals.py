"""Nouns with what narrows them: compounds, adjectives, owners and prepositions."""

from reasoner.english.syntax.grammar import rule, same, shape
from reasoner.english.syntax.nodes import (
    Adjective,
    Coordination,
    Leaf,
    Located,
    Modifier,
    Negated,
    Nominal,
    NounPhrase,
    Predicate,
    Pronoun,
    Refusal,
    Verb,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.coordination import plain_list

Modifiers = tuple[Modifier | Coordination, ...]


def one_word(words: Words, tag: str, joint: str = "-") -> Leaf:
    first = words.leaves[0]
    spelling = " ".join(leaf.spelling for leaf in words.leaves)
    return Leaf(joint.join(words.texts), tag, first.position, spelling, first.capital)


rule("Modifier -> INTENSIFIER? MOD")(lambda _, degree, word: Modifier(word, degree.text if degree else ""))
for _words, _cost in (
    ("ADV|DOWNTONER|PLAINADV ADJ|Ven|Ving", 1),
    ("most|more|less|least ADJ|Ven", 0.5),
    ("non ADJ|Ven|Ving", 0),
    ("north|south|east|west|northern|southern|eastern|western|central|latin NATIONAL", -0.5),
    ("NUM UNIT", 3),
    ("NUM %", 2),
    ("$|£|€ NUM", 1.5),
):
    rule(f"Modifier -> {_words}", _cost)(lambda phrase, *_: Modifier(one_word(phrase.words, "ADJ")))
for _words, _cost in (
    ("NUM", 3.5),
    ("YEAR", 0.75),
    ("only|very|outside|above|past", 2),
    ("NAME of NAME", 2.5),
    ("NAME 's", 3),
    ("MOD / MOD", 1),
):
    rule(f"Modifier -> {_words}", _cost)(lambda phrase, *_: Modifier(one_word(phrase.words, "MOD", " ")))
rule("Modifiers -> Modifier Modifiers?")(lambda _, first, others: (first, *(others or ())))
rule("Modifiers -> Modifier Abbreviation Modifiers?")(lambda _, first, __, others: (first, *(others or ())))
rule("Modifiers -> Modifier ( MOD ) Modifiers?", 1)(
    lambda _, first, aside, others: (first, Modifier(aside), *(others or ()))
)
rule("Modifiers -> NAME NUM Modifiers?", 1)(
    lambda _, name, number, others: (Modifier(name), Modifier(number), *(others or ()))
)
rule("Epithet -> INTENSIFIER? ADJ|Ven")(lambda _, degree, word: Modifier(word, degree.text if degree else "", True))
rule("Modifiers -> Epithet , Epithet Modifiers?", 0.75)(
    lambda _, first, second, others: (first, second, *(others or ()))
)
rule("Modifiers -> Epithet , Modifiers", 1.5)(lambda _, first, others: (first, *others))
plain_list("ModifierList", "Epithet", "and", 0.75)
plain_list("ModifierList", "Epithet", "or", 0.75)
plain_list("ModifierList", "Modifier", "and", 2.25)
plain_list("ModifierList", "Modifier", "or", 2.25)
rule("Modifiers -> ModifierList Modifiers?")(lambda _, first, others: (first, *(others or ())))
rule("Modifiers -> both|either ModifierList Modifiers?", -1)(lambda _, first, others: (first, *(others or ())))
rule("Capital -> NAME")(lambda _, word: Modifier(word))
plain_list("ModifierList", "Capital", "or", 1)  # "an EU or EEA licence"
shape("Abbreviation -> ( NAME )", cost=-0.5)
shape("Abbreviation -> ( NAME NAME )", cost=1.5)


@rule("Noun{sg,pl} -> Modifiers? N{} Abbreviation?")
def noun(phrase: Phrase, modifiers: Modifiers | None, head: Leaf, _: None = None) -> Nominal:
    return Nominal(head, head.tag == "Npl", phrase.span, modifiers or ())


@rule("Nounsg -> Modifiers Ving", 2)  # "brain reading"
@rule("Nounsg -> Modifiers NUM", 3)  # "a Boeing 737"
def unusual_head(phrase: Phrase, modifiers: Modifiers, head: Leaf) -> Nominal:
    return noun(phrase, modifiers, head._replace(tag="Nsg"))


@rule("Nounsg -> Modifiers <one>", 0.5)
@rule("Nounpl -> Modifiers? <ones>", -1)
def elided(phrase: Phrase, modifiers: Modifiers | None, word: Leaf) -> Nominal:
    return Nominal(None, word.text == "ones", phrase.span, modifiers or ())


rule("Noun{sg,pl} -> non Noun{}")(lambda phrase, nominal: nominal._replace(negated=True, span=phrase.span))


def joined_nouns(phrase: Phrase, nouns: Coordination) -> Nominal:
    return Nominal(nouns, nouns.parts[-1].plural, phrase.span)


same("Head{sg,pl} -> Noun{}")
for _number in ("sg", "pl"):
    plain_list(f"Nouns{_number}", f"Noun{_number}", "or", 1.25)
    plain_list(f"Nouns{_number}", f"Noun{_number}", "and", 1.5)
rule("Nouns{sg,pl} -> Noun{} / Noun{}", 0.5)(lambda _, *parts: Coordination("or", parts))
rule("Head{sg,pl} -> Nouns{}")(joined_nouns)
same("Core{sg,pl} -> Head{}", "Nom{sg,pl} -> Core{}")
same("Core{sg,pl} -> Head{} of any kind|sort|type", cost=-2.5)


@rule("Core{sg,pl} -> Head{} of NP 's?", -0.25)
@rule("Core{sg,pl} -> Head{} of Named Abbreviation", 0.5)
def noun_of(phrase: Phrase, nominal: Nominal, owner: NounPhrase, _: None = None) -> Nominal:
    return nominal._replace(owner=owner, span=phrase.span)


@rule("Nom{sg,pl} -> Core{} After{}")
def narrowed(phrase: Phrase, nominal: Nominal, after: tuple[Predicate, ...]) -> Nominal:
    for part in after:
        match part:
            case Located("to" | "with" | "from", Pronoun("each other", position)):
                raise Refusal(position, '"each other" needs a verb', "Put it after one.")
    return nominal._replace(after=(*nominal.after, *after), span=(nominal.span[0], phrase.span[1]))


rule("After{sg,pl} -> Post{} After{}?")(lambda _, first, others: (first, *(others or ())))
rule("After{sg,pl} -> Post{} and|but After{}", 1.5)(lambda _, first, others: (first, *others))
rule("After{sg,pl} -> Relative{} , and|but WhRelative{} ,?", 1)(lambda _, *clauses: clauses)
rule("After{sg,pl} -> Relative{} , or WhRelative{} ,?", 1)(lambda _, *parts: (Coordination("or", parts),))
rule("After{sg,pl} -> Post{} or Post{}", 1.5)(lambda _, *parts: (Coordination("or", parts),))
same("Post{sg,pl} -> Relative{}", "Post{sg,pl} -> Post")
same("Post -> Place", cost=1.25)
same("Post -> Reduced", cost=1.25)
same("Post -> Related", cost=1.6)
same("Post -> Graded", cost=1)
rule("Post -> not Place|Reduced|Related", 1.5)(lambda _, predicate: Negated(predicate))
rule("Post -> ADJ", 4)(lambda phrase, word: Adjective(word, phrase.span))
rule("Post -> Ven", 3)(lambda phrase, word: Verb(word, phrase.span, (), "reduced"))  # "the goods sold"
rule("Post -> here|there|below|above", 2.5)(lambda phrase: Adjective(phrase.words.leaves[0], phrase.span))


def after_noun(phrase: Phrase, *_: object) -> Whole:
    return Whole(phrase.words, "after noun")


rule("Post -> not? to VPbase", 2.25)(after_noun)
rule("Post -> for NP to VPbase", 3)(after_noun)
rule("Post -> Preposition Gerund", 1.5)(after_noun)
rule("Post -> of Gerund|Embedded", 0.25)(after_noun)
rule("Post -> Parenthesis", 1)(after_noun)
rule("Post -> that|whether Sentence", 4.5)(after_noun)


@rule("Nomsg -> Modifiers? STATEMENT ~ThatClause", 1)
def with_content(phrase: Phrase, modifiers: Modifiers | None, head: Leaf, clause: Words) -> Nominal:
    return Nominal(head._replace(tag="Nsg"), False, phrase.span, modifiers or (), after=(Whole(clause, "after noun"),))


shape("Parenthesis -> ( Anything )", "Anything -> ANY Anything?", cost=0.4)
