"""Noun phrases: names, pronouns, determiners, possessives, appositives and lists."""

from fractions import Fraction

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import Amount, Figure
from reasoner.english.lexicon.quantifiers import ALL, NONE, QUANTIFIERS, SOME, Quantifier, quantifier_of
from reasoner.english.lexicon.times import WEEKDAYS
from reasoner.english.syntax.grammar import constant, rule, same, shape
from reasoner.english.syntax.nodes import (
    Apposed,
    Being,
    Coordination,
    Determined,
    Determiner,
    Excepting,
    Exemplified,
    Leaf,
    Measured,
    Modifier,
    Nominal,
    NounPhrase,
    Only,
    Partitive,
    Predicate,
    Pronoun,
    Proper,
    Refusal,
    Rest,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.coordination import coordinate, plain_list
from reasoner.english.syntax.rules.nominals import narrowed

_INSTITUTIONS = word_list("nouns", "institutions")
_BEFORE_TITLES = word_list("function-words", "before titles")
THE, BARE, A = Determiner("the"), Determiner("bare"), Determiner("a")


def anything(phrase: Phrase, noun: str, *, plural: bool = False) -> Nominal:
    """The "person" or "thing" that a word such as "everyone" holds."""
    return Nominal(Leaf(noun, "Nsg", phrase.start), plural, phrase.span)


# Names.

shape("Name -> NAME NameEnd?", "NameEnd -> NAME|NUM NameEnd?", "Name -> TITLE Name", "NameEnd -> no.|# NUM")
shape("NameEnd -> INNAME the? NAME NameEnd?", cost=-0.35)
shape("NameEnd -> 's NAME NameEnd?", cost=0.25)
shape("NameEnd -> !|.|/|+ NameEnd?", "NameEnd -> and|for|with|as|in|on|the NAME NameEnd?", cost=4)
shape("Name -> north|south|east|west|northern|southern|eastern|western|central Name", cost=0.1)
shape("Name -> Nsg no.|#|number? NUM", "Name -> Nsg LETTER", cost=1.25)  # "room 101", "plan B"
shape("Name -> Institution", "NameEnd -> Institution", "Institution -> INSTITUTION for|on the? Name")
shape("Name -> NUM NAME NameEnd?", cost=0.75)
shape("Date -> the? DAY of? MONTH NUM?", "Date -> MONTH DAY ,? NUM", "Date -> MONTH DAY|NUM", cost=-1.5)
shape("Date -> CLOCK|NUM am|pm|a.m.|p.m.|o'clock", "Date -> CLOCK", cost=-1)


@rule("Simplesg -> the? ~Name")
@rule("Simplesg -> ~Date")
@rule("Simplesg -> ~Figure", 2)
@rule("Simplesg -> ~Amount", 3.5)
@rule("Simplesg -> ~Part", 3)
def named(_: Phrase, words: Words) -> Proper:
    return Proper(words)


@rule("Simplepl -> ~Name", 2)
@rule("Simplepl -> the ~Name", 0.3)
def plural_name(phrase: Phrase, words: Words) -> Proper:
    if not words.texts[-1].endswith("s") and "of" not in words.texts:
        raise Refusal(phrase.span[1], "this verb does not agree with its subject", "Make it singular.")
    return Proper(words, plural=True)


rule("Simplesg -> ~Name , ~Name", 2.75)(lambda phrase, *_: Proper(phrase.words))  # "Athens, Ohio"


@rule("Simplesg -> the? Nounsg called|named? ~Name", 1.75)
@rule("Simplesg -> the Nounsg called|named? ~Name", 0.5)
@rule("Simplesg -> a|an Nounsg called|named ~Name", -1)
@rule("Simplesg -> a|an|any Nounsg ~Letter", -0.5)
@rule("Simplesg -> the Territory of ~Name", -1.5)
def close_apposition(phrase: Phrase, nominal: Nominal, words: Words) -> Apposed:
    if words.texts[0] in WEEKDAYS and {"day", "called", "named"}.isdisjoint(phrase.words.texts):
        raise Refusal(words.span[0], "this day is no name of the noun before it", 'Put "on" before it.')
    if str(words) in word_list("nouns", "abbreviations"):
        raise Refusal(words.span[0], "this abbreviation is a noun", "Put a name in quotation marks.")
    if getattr(nominal.head, "text", "") in _BEFORE_TITLES and wordnet.listed(words.texts[0], "person"):
        raise Refusal(words.span[0], "this word is part of a title", "Put the name in quotation marks.")
    return Apposed(Proper(words), Being(Determined(A, nominal), nominal.span))


shape("Letter -> LETTER")


@rule("Territory -> <city|town|village|state|province|county|island|country|kingdom|borough>")
def territory(phrase: Phrase, word: Leaf) -> Nominal:
    if word.capital:
        raise Refusal(word.position, "this word is part of a name", "Put the name in quotation marks.")
    return Nominal(word._replace(tag="Nsg"), False, phrase.span)


rule("Simplesg -> the year <NUM>", -1)(lambda _, year: Proper(Words((year,))))

# Pronouns.


@rule("Simplesg -> <he|she|it|him|her|me|himself|herself|itself|themselves|myself|yourself|ourselves|oneself>")
@rule("Simplesg -> <this|that>", 1.25)
@rule("Simplepl -> <i|we|us|you|they|them>")
@rule("Simplepl -> <these|those>", 1.5)
@rule("Simplesg -> the <former|latter>", -1)
@rule("Owner -> <my|our|your|his|her|its|their>")
def pronoun(_: Phrase, word: Leaf) -> Pronoun:
    return Pronoun(word.text, word.position)


for _words in ("each other", "one another"):
    rule(f"Simplesg -> {_words}", -2)(lambda phrase: Pronoun("each other", phrase.start))
for _words, _form in (("he or she", "they"), ("he/she", "they"), ("him or her", "them"), ("his or her", "their")):
    _symbol = "Owner" if _form == "their" else "Simplesg"
    rule(f"{_symbol} -> {_words}", -1)(lambda phrase, form=_form: Pronoun(form, phrase.start))
rule("Simplepl -> the rest|others|remainder", -0.5)(lambda phrase: Rest(phrase.start))

# Determiners.


def _determiner(row: Quantifier, words: str) -> Determiner:
    return Determiner("some") if row is SOME else Determiner("any" if words == "any" else "share", row, words)


_SINGULAR = {"every", "each", "not every", "almost every", "nearly every", "a certain"}
_EITHER = {"no", "some", "any", "all", "most", "almost no", "hardly any", "not all"}
_PARTITIVE = {"none", "almost none", "the majority", "a majority", "a minority"}
for _row in (row for row in QUANTIFIERS if row.role == "determiner"):
    for _words in _row.words:
        _node = _determiner(_row, _words)
        if _words in _SINGULAR | _EITHER:
            constant(f"Detsg -> {_words}", _node, -1 if " " in _words else 0)
        if _words not in _SINGULAR | _PARTITIVE:
            constant(f"Detpl -> {_words}", _node, -1 if " " in _words else 0)
        if _words not in _SINGULAR - {"each"} and not _words.endswith(("no", "certain")):
            constant(f"Of -> {_words} of", _node, -1.5 if _words in _PARTITIVE else 0)
constant("Det{sg,pl} -> any KIND of", _determiner(ALL, "any"), -1.5)
constant("Detpl -> any|every two", _determiner(ALL, "every"), -1)
constant("Of -> not one of", _determiner(NONE, "no"), -1)
constant("Detsg -> not one", _determiner(NONE, "no"), -1)
constant("Detsg -> not a single", _determiner(NONE, "no"), -2)
constant("Of -> all", _determiner(ALL, "all"), 0.1)
constant("Of -> every|each one of", _determiner(ALL, "every"))
constant("Of -> any one of", _determiner(ALL, "any"))
constant("Of -> either of", _determiner(ALL, "any"))
constant("Of -> one of", Determiner("some"), -0.5)
constant("Detsg -> either", _determiner(ALL, "any"), 2.5)
constant("Detsg -> a|an", A)
constant("Detsg -> another", Determiner("another"))
constant("Detsg -> such a|an?", Determiner("such"))
constant("Detpl -> such", Determiner("such"))
constant("Det{sg,pl} -> the", THE)
constant("Detsg -> this|that", Determiner("that"))
constant("Detpl -> these|those", Determiner("that"))
for _words in ("a lot of", "lots|plenty of", "much of?"):
    constant(f"Det{{sg,pl}} -> {_words}", Determiner("lots"), -1.5)
constant("Detsg -> a little", Determiner("some"), 0.5)
rule("Count -> Amount")(lambda _, amount: Determiner("count", amount))
for _words, _least, _gloss in (
    ("at? least? a few", 2, '"a few" means at least two'),
    ("several", 3, '"several" means at least three'),
):
    constant(f"Count -> {_words}", Determiner("count", Amount(((">=", Fraction(_least)),), gloss=_gloss)), -1)
same("Det{sg,pl} -> Count", cost=0.3)
same("Of -> Count of")
for _words, _cost in (("Part of", 0), ("Part", 1.5)):  # "99% availability" is no share
    rule(f"Of -> {_words}", _cost)(lambda _, amount: Determiner("share", amount))


@rule("Simple{sg,pl} -> Det{} Nom{}")
@rule("Simplepl -> Detpl Nomsg", 3)  # "All A are B"
@rule("Simplesg -> Detsg Nompl", 6.5)
@rule("Simplepl -> Of Group")
@rule("Simplesg -> Of Group", 0.5)
@rule("Simple{sg,pl} -> Det{} Owned{}", 1.5)
def determined(phrase: Phrase, determiner: Determiner, nominal: Nominal) -> Determined:
    first, *others = phrase.sentence[phrase.start : phrase.start + 2]
    if "YEAR" in first.tags and others[0].capital:
        raise Refusal(phrase.start, "this is a year, and counts nothing", 'Put "the" before it.')
    return Determined(determiner, nominal)


# After "every" a preposition narrows the noun, and not the verb: "shaves every villager in town".
@rule("Simplesg -> Sweepingsg Coresg Aftersg", -1.25)
@rule("Simplepl -> Sweepingpl Corepl Afterpl", -1.25)
def all_narrowed(phrase: Phrase, determiner: Determiner, nominal: Nominal, after: tuple[Predicate, ...]) -> Determined:
    return Determined(determiner, narrowed(phrase, nominal, after))


constant("Sweepingsg -> every|each", _determiner(ALL, "every"))
constant("Sweepingpl -> all the?", _determiner(ALL, "all"))
constant("Sweepingpl -> the", THE, 0.5)
rule("Simplepl -> Nompl", 0.2)(lambda _, nominal: Determined(BARE, nominal))


@rule("Simplesg -> Nomsg", 1)
def bare_singular(phrase: Phrase, nominal: Nominal) -> NounPhrase:
    """Each of "tin and zinc" may be a name or a mass noun."""
    listed = nominal.head
    ends_in_a_name = bool(nominal.modifiers) and all(leaf.capital for leaf in phrase.words.leaves[-2:])
    if isinstance(listed, Leaf) and ends_in_a_name and not (nominal.after or nominal.owner):  # "upstate New York"
        return Proper(Words(tuple(leaf._replace(tag="NAME") for leaf in phrase.words.leaves)))
    if isinstance(listed, Coordination) and not (nominal.after or nominal.owner or listed.parts[0].modifiers):
        return listed._replace(parts=tuple(Determined(BARE, part) for part in listed.parts))
    return Determined(BARE, nominal)


rule("Simple{sg,pl} -> Owned{}")(lambda _, nominal: Determined(THE, nominal))
rule("Simplepl -> Numbered")(lambda _, nominal: Determined(THE, nominal))
rule("Simplepl -> Those")(lambda _, nominal: Determined(_determiner(ALL, "all"), nominal))
same("Group -> the|these|those? Nompl", "Group -> Ownedpl|Those|Numbered")
same("Group -> the? Nomsg", "Group -> Ownedsg", cost=2)
rule("Those -> those Afterpl", -1)(lambda phrase, after: narrowed(phrase, anything(phrase, "one", plural=True), after))
rule("Those -> all Afterpl", 1)(lambda phrase, after: narrowed(phrase, anything(phrase, "one", plural=True), after))


@rule("Numbered -> the|these|those Figure Nompl", -1)
def numbered(phrase: Phrase, total: Figure, nominal: Nominal) -> Nominal:
    if "YEAR" in phrase.sentence[phrase.start + 1].tags:
        raise Refusal(phrase.start + 1, "this could be a year or a count", 'Write a count as "2,008".')
    return nominal._replace(total=total)


rule("Simple{sg,pl} -> Of Members", 1)(lambda _, determiner, whole: Partitive(determiner, whole))
rule("Members -> <them|us|these|those|you>")(pronoun)
rule("Named -> the? ~Name")(named)
plain_list("Members", "Named", "and", -2)
plain_list("Members", "Named", "or", -2)
same("Simplesg -> all|much of Named", cost=3)
same("Simplesg -> all Named", cost=5.5)


@rule("Simple{sg,pl} -> <both|neither> of? Group", 1.25)
@rule("Simplesg -> <neither> Nomsg", 0.5)
def the_two(_: Phrase, word: Leaf, nominal: Nominal) -> Determined:
    if word.text == "both" and getattr(nominal.head, "text", "") in ("things", "people", "ways"):
        return Determined(Determiner("that"), nominal)  # it does not say that the world has just two
    row = ALL if word.text == "both" else NONE
    return Determined(_determiner(row, word.text), nominal._replace(total=Figure(Fraction(2))))


rule("Simplepl -> both of <them|us>", -1)(pronoun)
rule("Simple{sg,pl} -> neither of Members", 0)(lambda _, whole: Partitive(_determiner(NONE, "neither"), whole))


@rule("Simple{sg,pl} -> <no|any|some>? <more|less|fewer|enough> Nom{}", 1.5)
def more_of(_: Phrase, word: Leaf | None, degree: Leaf, nominal: Nominal) -> Determined:
    further = Modifier(degree._replace(text="additional" if degree.text == "more" else degree.text), listed=True)
    determiner = _determiner(NONE, "no") if word and word.text == "no" else BARE
    return Determined(determiner, nominal._replace(modifiers=(further, *nominal.modifiers)))


@rule("Simplesg -> Measure of Nomsg|Nompl", 0.5)
@rule("Simplesg -> Measure", 1.5)
def measure_of(phrase: Phrase, amount: Amount, nominal: Nominal | None = None) -> Determined:
    nominal = nominal or anything(phrase, "amount")
    return Determined(BARE, nominal._replace(after=(*nominal.after, Measured(amount, "", phrase.span)), plural=True))


@rule("Simple{sg,pl} -> Count After{}?", 2.75)
def elided_count(phrase: Phrase, determiner: Determiner, after: tuple[Predicate, ...] | None) -> Determined:
    """ "Bo has two"."""
    return Determined(determiner, Nominal(None, True, phrase.span, after=after or ()))


rule("Simplesg -> the? <one> Aftersg?", 1)(
    lambda phrase, word, after: Determined(
        A if phrase.start == word.position else THE, Nominal(None, False, phrase.span, after=after or ())
    )
)
for _words, _node in (
    ("some", Determiner("some")),
    ("none", _determiner(NONE, "no")),
    ("any", _determiner(ALL, "any")),
    ("another", Determiner("another")),
):
    rule(f"Simple{{sg,pl}} -> {_words}", 3)(
        lambda phrase, node=_node: Determined(node, Nominal(None, False, phrase.span))
    )
rule("Simplesg -> the <other|first|second|third|last|same>", 1.5)(
    lambda phrase, word: Determined(THE, Nominal(None, False, phrase.span, (Modifier(word),)))
)
rule("Simple{sg,pl} -> the SUP|ADJ|CMP", 5)(lambda phrase, _: Whole(phrase.words))

rule("Simple{sg,pl} -> all or part|some of NP", -1)(lambda phrase, _: Whole(phrase.words))

# "Everyone" and its like.


for _before, _stem, _row in (
    ("", "every", ALL),
    ("", "any", ALL),
    ("", "some", SOME),
    ("", "no", NONE),
    ("almost|nearly", "no", quantifier_of("almost no")),
    ("hardly", "any", quantifier_of("almost no")),
    ("not", "every", quantifier_of("not all")),
    ("almost|nearly", "every", quantifier_of("almost all")),
):
    _node = _determiner(_row, "" if _before else _stem)
    for _words, _noun in (
        (f"{_stem}one|{_stem}body", "person"),
        (f"{_stem} one", "person"),
        (f"{_stem}thing", "thing"),
    ):
        constant(f"Indefinite -> {_before} {_words}", (_node, _noun), -1)
        if _row is ALL and _stem == "every":
            constant(f"Everyone -> {_before} {_words}", (_node, _noun), -1)


@rule("Simplesg -> Indefinite <else|ADJ>? Aftersg?")
@rule("Simplesg -> Everyone <else|ADJ>? Aftersg", -1.25)
@rule("Simplesg -> Indefinite <else|ADJ>? Clausalsg", -0.75)
@rule("Rival -> Indefinite <else|ADJ>? Aftersg", -1.25)
@rule("Holder -> Indefinite <else>?")
def someone(
    phrase: Phrase, indefinite: tuple[Determiner, str], word: Leaf | None, after: tuple[Predicate, ...] | None = None
) -> Determined:
    modifiers = (
        (Modifier(word._replace(text="other" if word.text == "else" else word.text), listed=True),) if word else ()
    )
    return Determined(indefinite[0], anything(phrase, indefinite[1])._replace(modifiers=modifiers, after=after or ()))


@rule("Simplesg -> <whoever|whatever> VPsg")
def whoever(phrase: Phrase, word: Leaf, predicate: Predicate) -> Determined:
    nominal = anything(phrase, "person" if word.text == "whoever" else "thing")
    return Determined(_determiner(ALL, "every"), nominal._replace(after=(predicate,)))


rule("Clausalsg -> Relativesg")(lambda _, clause: (clause,))

# Possessives.

same("Owner -> Holder 's")
rule("Holder -> the? ~Name")(named)


@rule("Holder -> Det{sg,pl} Noun{}")
def holder(phrase: Phrase, determiner: Determiner, nominal: Nominal) -> Determined:
    """In "no Acme Group's partners", "no" goes with the partners."""
    if determiner.kind == "share" and isinstance(nominal.head, Leaf) and nominal.head.capital and nominal.modifiers:
        raise Refusal(phrase.start, "this word cannot go with a name", 'Write "of" after the noun instead.')
    return Determined(determiner, nominal)


rule("Holder -> Nounpl", 0.5)(lambda _, nominal: Determined(BARE, nominal))
rule("Holder -> Nounsg", 3)(lambda _, nominal: Determined(BARE, nominal))


@rule("Owned{sg,pl} -> Owner own? Nom{}")
def owned(phrase: Phrase, owner: NounPhrase, nominal: Nominal) -> Nominal:
    if nominal.owner is not None:  # "their share of the estate"
        return nominal._replace(
            after=(*nominal.after, Being(Determined(THE, owned(phrase, owner, anything(phrase, "one"))), phrase.span)),
            span=phrase.span,
        )
    return nominal._replace(owner=owner, possessive=True, span=phrase.span)


@rule("Owned{sg,pl} -> Owner Nounsg 's Nom{}")
def owned_in_turn(phrase: Phrase, owner: NounPhrase, middle: Nominal, nominal: Nominal) -> Nominal:
    holder = owned(phrase, owner, middle)._replace(span=(phrase.start, middle.span[1]))
    return owned(phrase, Determined(THE, holder), nominal)


rule("Simplesg -> Holder 's", 2.5)(
    lambda phrase, owner: Determined(THE, owned(phrase, owner, Nominal(None, False, phrase.span)))
)
rule("Simplesg -> <mine|yours|hers|his|ours|theirs>", 2)(pronoun)

# What can follow a whole noun phrase.

same("Extended{sg,pl} -> Simple{}")
rule("Extended{sg,pl} -> only Simple{}", 0.25)(lambda _, phrase: Only(phrase))
rule("Extended{sg,pl} -> nothing|nobody|none but NP", -2)(lambda _, phrase: Only(phrase))
same("Extended{sg,pl} -> even|just|also Simple{}", cost=1.5)
for _words in ("except for?", "save for", "other than", "apart from", "excluding", "with the possible? exception of"):
    shape(f"Except -> {_words}", cost=-1)


same("Exception -> NP")
rule("Exception -> one Aftersg", -0.5)(
    lambda phrase, after: Determined(A, anything(phrase, "one")._replace(after=after))
)
rule("Exception -> the? Corepl Afterpl", -1)(
    lambda phrase, nominal, after: Determined(THE, narrowed(phrase, nominal, after))
)


@rule("Extended{sg,pl} -> Simple{} ,? Except Exception ,?")
@rule("Extended{sg,pl} -> Simple{} ( Except NP )")
def excepting(phrase: Phrase, whole: NounPhrase, _: None, exception: NounPhrase) -> Excepting:
    return Excepting(whole, exception, phrase.start)


rule("Extendedsg -> Indefinite but NP", -0.5)(
    lambda phrase, word, exception: Excepting(someone(phrase.part(0), word, None), exception, phrase.start)
)
rule("Extended{sg,pl} -> Sweeping{} Nom{} but NP", 0.75)(
    lambda phrase, word, nominal, exception: Excepting(Determined(word, nominal), exception, phrase.start)
)
for _words in (
    "such as",
    "including :?",
    "for example|instance ,?",
    "eg|namely ,?",
    "including ,? but not limited to ,?",
):
    shape(f"Like -> {_words}", cost=-1.5)
shape("Like -> like", cost=1.5)


@rule("Extended{sg,pl} -> Simple{} ,? Like Listed ,?")
@rule("Extended{sg,pl} -> Simple{} ( Like Listed )")
def exemplified(phrase: Phrase, whole: NounPhrase, _: None, examples: NounPhrase) -> Exemplified:
    if isinstance(whole, Determined) and not whole.nominal.plural and phrase.words.texts[-1] == ")":
        raise Refusal(phrase.span[1] - 1, "these examples only illustrate", "Leave them out.")
    if isinstance(whole, Determined) and whole.determiner.kind in ("the", "that") and not whole.nominal.plural:
        raise Refusal(phrase.span[1] - 1, "one thing has parts, and no examples", "Make it a sentence of its own.")
    are_parts = "including" in phrase.words.texts or _are_bare_plurals(examples)
    if isinstance(whole, Determined) and whole.determiner == A and are_parts:
        raise Refusal(phrase.span[1] - 1, "these are no examples of one thing", "Put them after their noun.")
    return Exemplified(whole, examples)


def _are_bare_plurals(phrase: NounPhrase) -> bool:
    parts = phrase.parts if isinstance(phrase, Coordination) else (phrase,)
    return all(isinstance(part, Determined) and part.determiner == BARE and part.nominal.plural for part in parts)


rule("Extendedsg -> Simplesg ,? ~Including ,?", 1.5)(lambda _, whole, parts: Apposed(whole, Whole(parts, "after noun")))
shape("Including -> Like Listed")


same("Listed -> NP ,? etc?")
same("Listed -> Commas", cost=1)
rule("Commas -> Simple , Simple ,? etc?")(lambda _, *parts: Coordination("and", parts))
rule("Commas -> Simple , Commas")(lambda _, first, others: Coordination("and", (first, *others.parts)))


@rule("Extended{sg,pl} -> Simple{} , Aside{} ,", 0)
@rule("Extended{sg,pl} -> Simple{} , Aside{}", 0.75)
@rule("Extended{sg,pl} -> Simple{} ( Aside{} )", 0)
@rule("Extended{sg,pl} -> Simple{} - Aside{} -", 0.5)
def apposed(_: Phrase, whole: NounPhrase, aside: Predicate) -> Apposed:
    return Apposed(whole, aside)


same("Aside{sg,pl} -> WhRelative{}")
same("Aside{sg,pl} -> Reduced|Related", cost=1.75)
rule("Aside{sg,pl} -> Simple{}", 2.25)(lambda phrase, other: Being(other, phrase.span))
rule("Aside{sg,pl} -> also|otherwise|better|commonly|popularly|formerly|later? known as Named", -2)(
    lambda phrase, other: Being(other, phrase.span)
)
rule("Aside{sg,pl} -> also? called|alias|aka Named", -2)(lambda phrase, other: Being(other, phrase.span))
rule("Extendedsg -> Named ( Named )", -1)(lambda phrase, name, other: Apposed(name, Being(other, phrase.span)))


@rule("Extendedsg -> the? ~JoinedName ( Named )", -1)
def abbreviated(phrase: Phrase, words: Words, short: Proper) -> Apposed:
    """The initials show that "Health and Safety Executive (HSE)" is one name."""
    initials = str(short.words)
    if (initials[0], initials[-1]) != (words.texts[0][0], words.texts[-1][0]):
        raise Refusal(short.words.leaves[0].position, "these are not its initials", "Put the name in quotation marks.")
    return Apposed(Proper(words), Being(short, phrase.span))


shape("JoinedName -> Name and Name")


@rule("Simplesg -> the ~JoinedName", 0.25)
def joined_institution(phrase: Phrase, words: Words) -> Proper:
    """ "The Health and Safety Commission" and "the Department for Work and Pensions" are one body each."""
    cut = words.texts.index("and")
    first, second = words.leaves[:cut], words.leaves[cut + 1 :]
    begins, ends = first[0].text in _INSTITUTIONS and len(first) > 2, second[-1].text in _INSTITUTIONS
    subjects = (first[-1], second[0])
    if begins == ends or first[-1].text in _INSTITUTIONS or not all(_is_a_common_word(leaf) for leaf in subjects):
        raise Refusal(phrase.start, "these are two names", "Put the name in quotation marks.")
    return Proper(words)


def _is_a_common_word(word: Leaf) -> bool:
    forms = [word.text, *morphology.singulars(word.text)]
    return word.spelling.istitle() and any(wordnet.uses(form, "noun") for form in forms)


rule("Extended{sg,pl} -> Simple{} , regardless|irrespective of NP|Embedded ,", -1)(lambda _, whole, __: whole)
rule("Extendedsg -> Named ~Parenthesis", 1)(lambda _, name, words: Apposed(name, Whole(words, "after noun")))

same(
    "NP{sg,pl} -> Extended{}",
    "NP -> Extended|NPlist",
    "Extended -> Extendedsg|Extendedpl",
    "Simple -> Simplesg|Simplepl",
)
coordinate("NPlist", "Extended", 1)
same("NPpl -> NPlist")


@rule("NPsg -> NPlist", 1)
def singular_list(phrase: Phrase, listed: Coordination) -> Coordination:
    # With "or" the verb agrees with the nearest part, but "Jo smokes or Bo coughs" is two clauses.
    is_nearest = listed.connective != "and" and phrase.words.leaves[-1].spelling.islower()
    agreeing = listed.parts[-1:] if is_nearest else listed.parts
    if any(isinstance(part, Determined) and part.nominal.plural for part in agreeing):
        raise Refusal(phrase.span[1], "this verb does not agree with its subject", "Make it plural.")
    return listed


rule("NPlist -> Extended ,? but|and? not Extended", 1.25)(lambda _, *parts: Coordination("and not", parts))
rule("NPlist -> not Extended ,? but rather? Extended", 0.5)(lambda _, *parts: Coordination("and not", parts[::-1]))
same("NPlist -> Commas", cost=4)
rule("NPlist -> Extended ,? and then|also|later Extended", 1.5)(lambda _, *parts: Coordination("and", parts))
