"""Noun phrases that quantify: shares, counts, indefinites and bare plurals."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from reasoner.english.adjectives import is_a, modify
from reasoner.english.coordination import Connective, coordinate, join
from reasoner.english.measures import Amount, Figure
from reasoner.english.nouns import anything, as_test, narrowed
from reasoner.english.parser import constant, rule, same
from reasoner.english.quantifiers import ALL, GENERIC, NONE, QUANTIFIERS, SOME, Quantifier
from reasoner.english.scene import (
    Leaf,
    Mode,
    Nominal,
    NounPhrase,
    Referent,
    Refusal,
    Scene,
    Test,
    Use,
    VerbPhrase,
    Words,
)
from reasoner.logic.formulas import (
    TRUE,
    Count,
    Every,
    Formula,
    Name,
    Same,
    Some,
    both,
    compare,
    conjoin,
    negate,
    share,
)
from reasoner.logic.premises import Presupposition
from reasoner.logic.structure import free_variables, symbols

_ABOUT_FACTS = frozenset({"past", "progressive", "can", "could", "may", "must", "will", "should", "advisedly"})


def noun_mode(mode: Mode) -> Mode:
    """What one wants or would have need not exist, so the nouns there are not those of the population."""
    return () if _ABOUT_FACTS.issuperset(mode) else mode


def members(scene: Scene, nominal: Nominal, use: Use, *, incidental: bool = False) -> Formula:
    """The restrictor. An `incidental` noun, like that of "reads music", does not narrow what "everyone" covers."""
    if nominal.animate is False and (nominal.noun or use.verb is None) and not incidental:
        scene.vocabulary.things[nominal.noun or "thing"] = None
    mode = noun_mode(use.mode) if use.mode else ()
    if use.proviso is None:
        return scene.abstract(lambda one: nominal.test(one, mode), nominal.animate)
    proviso = use.proviso
    return scene.abstract(lambda one: both(nominal.test(one, mode), proviso(one)), nominal.animate)


def portion(scene: Scene, amount: Amount, nominal: Nominal, scope: Test, use: Use) -> Formula:
    """A share of the nominal, which is presupposed to have members."""
    (relation, fraction), *_ = amount.bounds
    downward, universal = relation in ("<", "<="), len(amount.bounds) == 1 and fraction in (0, 1)
    scene.denied += universal
    subject = members(scene, nominal, use)
    scene.denied += downward - universal
    body = scene.abstract(scope, nominal.animate)
    scene.denied -= downward
    if (nominal.noun or nominal.modified or not universal) and not (use.verb is None and fraction == 0):
        scene.presuppose_some(subject, nominal.words, soft=universal and (nominal.modified or use.proviso is not None))
    if use.verb is not None and scene.depth == 0:
        scene.vocabulary.last_divided = subject, body
    if universal and relation == ">=" and fraction:
        return Every(subject, body)
    return conjoin([share(subject, body, relation, fraction) for relation, fraction in amount.bounds])


def some(scene: Scene, nominal: Nominal, scope: Test, use: Use, *, incidental: bool = False) -> Formula:
    if scene.asking and use.verb is not None and nominal.noun:
        head = scene.abstract(lambda one: is_a(scene, nominal.noun or "", one, ()))
        scene.presuppose_some(head, Words((nominal.noun,), 0))
    return Some(both(members(scene, nominal, use, incidental=incidental), scene.abstract(scope, nominal.animate)))


def _frequency(scene: Scene, use: Use) -> Amount | None:
    return scene.amount(use.verb.frequency, use.verb.adverb) if use.verb and use.verb.frequency else None


def quantified(scene: Scene, quantity: Quantifier | Amount, nominal: Nominal, words: str = "") -> NounPhrase:
    def bind(scope: Test, use: Use) -> Formula:
        if phrase.lifted is not None:  # "if anyone smokes, they ..."
            return both(nominal.test(phrase.lifted, ()), scope(phrase.lifted))
        free_choice = use.compared or (not scene.denied and ("can" in use.mode or "may" in use.mode))
        if words == "any" and (scene.denied if use.verb else not free_choice):
            return some(scene, nominal, scope, use)
        amount, often = scene.amount(quantity, words), _frequency(scene, use)
        if use.compared and amount.bare:  # "taller than 80 percent of people"
            amount = Amount(((">=", amount.bounds[0][1]),))
        if often is not None and quantity is ALL:
            amount = often
        elif often is not None and use.verb is not None:
            (relation, fraction), more = amount.bounds[0], amount.bounds[1:] + often.bounds
            if len(more) == 1 and relation in (">", ">=") and more[0][0] == ">=" and fraction:
                amount = Amount(((relation, fraction * more[0][1]),))  # most of them, on most occasions
            else:
                scope = use.habit
        return portion(scene, amount, nominal, scope, use)

    if quantity is SOME:
        return indefinite(scene, nominal, specific=True)
    phrase = NounPhrase(
        bind, nominal, "other" if quantity is ALL else "none" if quantity is NONE else "share", scene.span[0]
    )
    if words == "any":
        phrase.kind = "any"
        scene.indefinites.append(phrase)
    return phrase


_SINGULAR = {"every", "each", "not every", "almost every", "nearly every", "a certain"}
_EITHER = {"no", "some", "any", "all", "most", "almost no", "hardly any", "not all"}
_PARTITIVE = {"none", "almost none", "the majority", "a majority", "a minority"}
for _row in (row for row in QUANTIFIERS if row.role == "determiner"):
    for _words in _row.words:
        if _words in _SINGULAR | _EITHER:
            constant(f"Detsg -> {_words}", (_row, _words))
        if _words not in _SINGULAR | _PARTITIVE:
            constant(f"Detpl -> {_words}", (_row, _words), -0.5 if " " in _words else 0)
        if _words not in _SINGULAR - {"each"} and not _words.endswith(("no", "certain")):
            constant(f"Of -> {_words} of", (_row, _words), -1 if _words in _PARTITIVE else 0)
        if _row is not SOME and _words not in _PARTITIVE:
            constant(f"Strong{'sg' if _words in _SINGULAR else 'pl'} -> {_words}", (_row, _words))
constant("Strongsg -> no", (NONE, "no"))
constant("Det{sg,pl} -> any kind|sort|type of", (ALL, "any"), -1)
constant("Of -> all", (ALL, "all"), 0.1)
constant("Of -> every one of", (ALL, "every"))
constant("Of -> one of", (SOME, "one"), -0.5)


@rule("Simple{sg,pl} -> Det{} Nom{}")
@rule("Simplepl -> Detpl Nomsg", 3)  # "All A are B"
@rule("Simple{sg,pl} -> Of Group")
@rule("Simple{sg,pl} -> Det{} Owned{}", 1)
@rule("Simple{sg,pl} -> Strong{} Joined{}")
def determined(scene: Scene, determiner: tuple[Quantifier, str], nominal: Nominal) -> NounPhrase:
    return quantified(scene, determiner[0], nominal, determiner[1])


# After "every" a preposition narrows the noun: "shaves every villager in town".
@rule("Simplesg -> every|each Coresg Aftersg", -0.8)
@rule("Simplepl -> all|the the? Corepl Afterpl", -0.8)
def every_one_narrowed(scene: Scene, nominal: Nominal, extra: Test) -> NounPhrase:
    return quantified(scene, ALL, narrowed(scene, nominal, extra))


same("Group -> the|these|those? Nompl", "Group -> Ownedpl", "Group -> Those")
same("Group -> the Nomsg", "Group -> Ownedsg", cost=2)


@rule("Those -> those Afterpl")
def those(scene: Scene, extra: Test) -> Nominal:
    return narrowed(scene, anything(scene, scene.said(), animate=False), extra)


@rule("Simplepl -> the|these|those Nompl|Joinedpl")
@rule("Simplepl -> Ownedpl|Those")
def the_group(scene: Scene, nominal: Nominal) -> NounPhrase:
    return _or_as_one(scene, quantified(scene, ALL, nominal), scene.said().texts)


def _or_as_one(scene: Scene, each: NounPhrase, words: tuple[str, ...]) -> NounPhrase:
    """With a collective verb, the group is an individual of its own, and nothing follows about its members."""
    said = scene.said()

    def bind(scope: Test, use: Use) -> Formula:
        if use.verb and use.verb.collective and not scene.depth and use.proviso is None:
            scene.vocabulary.things["group"] = None
            each.bind(lambda _: TRUE, Use())  # for what it presupposes, and to settle whose "his friends" are
            owners = [f"({one.text})" for one in scene.outside(said) if isinstance(one, Name)]
            group = scene.name(Words((*words, *owners), 0), proper=False)
            scene.groups[group] = each
            return scene.individual(group, scope, use)
        return each.bind(scope, use)

    return replace(each, bind=bind)


@rule("Group -> the Figure Nompl", -1)
@rule("Numbered -> the Figure Nompl", -1)
def numbered(scene: Scene, figure: Figure, nominal: Nominal) -> Nominal:
    """ "The five judges" presupposes that there are just five."""
    claim = f'there are exactly {figure.value} of "{nominal.words}"'

    def test(referent: Referent, mode: Mode) -> Formula:
        held = scene.abstract(lambda one: nominal.test(one, mode))
        if free_variables(held) <= {0}:
            scene.presuppositions.append(Presupposition(compare(Count(held), "=", figure.value), claim))
        return nominal.test(referent, mode)

    return replace(nominal, test=test)


rule("Simplepl -> Numbered")(the_group)


@rule("Simplepl -> Part of? Group")
@rule("Simplesg -> Part of? Group", 1)
def proportion(scene: Scene, amount: Amount, nominal: Nominal) -> NounPhrase:
    return quantified(scene, amount, nominal)


def _generalises(scene: Scene, nominal: Nominal, verb: VerbPhrase, use: Use) -> bool:
    """ "A penguin is a bird" is about all penguins, but "a friend of Ann is a poet" is about one friend."""
    if verb.force == "kind":
        return not any(isinstance(symbol, Name) for symbol in symbols(members(scene, nominal, Use())))
    return verb.force == "rule" or verb.frequency is not None or use.proviso is not None


@rule("Simplesg -> a|an|another Nomsg")
def indefinite(scene: Scene, nominal: Nominal, *, specific: bool = False) -> NounPhrase:
    def bind(scope: Test, use: Use) -> Formula:
        if phrase.lifted is not None:
            return both(nominal.test(phrase.lifted, ()), scope(phrase.lifted))
        if use.verb and not specific and _generalises(scene, nominal, use.verb, use):
            return portion(scene, _frequency(scene, use) or scene.amount(ALL), nominal, scope, use)
        return some(scene, nominal, use.habit if use.verb else scope, use)

    phrase = NounPhrase(bind, nominal, "indefinite", scene.span[0])
    scene.indefinites.append(phrase)
    return phrase


@rule("Simplepl -> Nompl", 0.2)
def bare(scene: Scene, nominal: Nominal) -> NounPhrase:
    def bind(scope: Test, use: Use) -> Formula:
        often = _frequency(scene, use)
        if use.compared:
            return portion(scene, scene.amount(GENERIC), nominal, scope, use)
        if use.verb is None or (use.verb.force == "event" and often is None):
            return some(scene, nominal, scope, use, incidental=use.verb is None and not nominal.modified)
        strict = use.verb.force != "habit" or use.proviso is not None
        return portion(scene, often or scene.amount(ALL if strict else GENERIC), nominal, scope, use)

    return NounPhrase(bind, nominal, "bare", scene.span[0])


@rule("Simplesg -> such a|an? Nomsg", 0.5)
@rule("Simplepl -> such Nompl", 0.5)
def such(scene: Scene, nominal: Nominal) -> NounPhrase:
    return bare(scene, modify(scene, "such", nominal))


@rule("Simple{sg,pl} -> <no|any|some>? more Nom{}", 2)
def more_of(scene: Scene, word: Leaf | None, nominal: Nominal) -> NounPhrase:
    further = modify(scene, "additional", nominal)
    return quantified(scene, NONE, further) if word and word.text == "no" else bare(scene, further)


@rule("Simplesg -> Nomsg", 1.5)
def stuff(scene: Scene, nominal: Nominal) -> NounPhrase:
    """A singular with no article is a mass noun, unless it is a subject that the text never uses as one."""
    as_stuff, words = bare(scene, nominal), scene.said()

    def bind(scope: Test, use: Use) -> Formula:
        known = use.compared or use.verb is not None or Name(str(words)) in scene.vocabulary.names
        if not known or nominal.noun in scene.vocabulary.clues.stuffs:
            return as_stuff.bind(scope, use)
        return scene.individual(scene.name(words), scope, use)

    return NounPhrase(bind, nominal, "name", words.start)


@rule("Simple{sg,pl} -> a lot of Nom{}", -1)
@rule("Simple{sg,pl} -> lots|plenty of Nom{}", -1)
def a_lot(scene: Scene, nominal: Nominal) -> NounPhrase:
    many = next(row for row in QUANTIFIERS if row.threshold == "many")
    as_subject, as_object = quantified(scene, many, nominal), bare(scene, modify(scene, "much", nominal))
    return NounPhrase(lambda scope, use: (as_subject if use.verb else as_object).bind(scope, use), nominal)


def counted(scene: Scene, amount: Amount, nominal: Nominal) -> NounPhrase:
    """A bare number is a lower bound: whoever has three children has two."""
    if any(value.denominator != 1 for _, value in amount.bounds) and amount.gloss is None:
        raise Refusal(scene.span[0], "individuals come in whole numbers", 'For a share, write "40 percent of".')

    def bind(scope: Test, use: Use) -> Formula:
        bounds = ((">=", amount.bounds[0][1]),) if amount.bare and amount.bounds[0][1] else amount.bounds
        count = Count(
            both(members(scene, nominal, use), scene.abstract(use.habit if use.verb else scope, nominal.animate))
        )
        scene.assumptions += filter(None, [amount.gloss])
        return conjoin([compare(count, relation, value) for relation, value in bounds])

    return NounPhrase(bind, nominal)


same("Number -> Amount")
constant("Number -> at? least? a few", Amount(((">=", Fraction(2)),), gloss='"a few" means at least two'), -1)
constant("Number -> several", Amount(((">=", Fraction(3)),), gloss='"several" means at least three'))
rule("Simple{sg,pl} -> Number Nom{}", 0.3)(counted)
rule("Simple{sg,pl} -> Number of Group")(counted)


@rule("Simple{sg,pl} -> <both|neither> of? Group")
@rule("Simplesg -> <neither> Nomsg")
def the_two(scene: Scene, word: Leaf, nominal: Nominal) -> NounPhrase:
    return quantified(scene, ALL if word.text == "both" else NONE, numbered(scene, Figure(Fraction(2)), nominal))


for _stem, _row in (("every", ALL), ("any", ALL), ("some", SOME), ("no", NONE)):
    for _end in ("one", "body", "thing"):
        _word = "no one" if _stem + _end == "noone" else _stem + _end
        constant(f"Pronoun -> {_word}", (_row, _stem, _end != "thing"), -1)
constant("Pronoun -> no-one", (NONE, "no", True))
constant("Pronoun -> every one", (ALL, "every", True))
_ALMOST_NO = next(row for row in QUANTIFIERS if "almost no" in row.words)
constant("Pronoun -> almost nobody", (_ALMOST_NO, "", True))
constant("Pronoun -> almost no one", (_ALMOST_NO, "", True), -1)
constant("Pronoun -> hardly anyone|anybody", (_ALMOST_NO, "", True))
constant("Pronoun -> almost nothing", (_ALMOST_NO, "", False))
_NOT_ALL = next(row for row in QUANTIFIERS if "not all" in row.words)
_ALMOST_ALL = next(row for row in QUANTIFIERS if "almost all" in row.words)
for _before, _row in (("not", _NOT_ALL), ("almost|nearly", _ALMOST_ALL)):
    constant(f"Pronoun -> {_before} everyone|everybody", (_row, "", True))
    constant(f"Pronoun -> {_before} everything", (_row, "", False))


@rule("Simplesg -> Pronoun ADJ? Aftersg?")
@rule("Simplesg -> Pronoun ADJ? Aftersg", -0.8)  # "faster than anyone on the team"
def someone(scene: Scene, pronoun: tuple[Quantifier, str, bool], word: Leaf | None, extra: Test | None) -> NounPhrase:
    nominal = anything(scene, scene.said(), animate=pronoun[2])
    nominal = modify(scene, word.text, nominal) if word else nominal
    return quantified(scene, pronoun[0], narrowed(scene, nominal, extra) if extra else nominal, pronoun[1])


@rule("Simplesg -> <whoever|whatever> VPsg")
def whoever(scene: Scene, word: Leaf, verb: VerbPhrase) -> NounPhrase:
    nominal = anything(scene, scene.said(), animate=word.text == "whoever")
    return quantified(scene, ALL, narrowed(scene, nominal, as_test(scene, verb)))


@rule("Simplepl -> the rest|others|remainder", -0.25)
def the_rest(scene: Scene) -> NounPhrase:
    start = scene.span[0]

    def bind(scope: Test, use: Use) -> Formula:
        if scene.vocabulary.last_divided is None or scene.depth:
            raise Refusal(start, "the rest of what?", 'Give a share first: "40% of voters rent, and the rest own."')
        subject, body = scene.vocabulary.last_divided
        said = scene.abstract(use.habit if use.verb else scope)
        if not scene.embedded and not scene.asking:
            scene.evidence.append(Every(both(subject, body), negate(said)))  # suggested, though not said
        return Every(both(subject, negate(body)), said)

    return NounPhrase(bind)


def is_among(scene: Scene, phrase: NounPhrase, referent: Referent) -> Formula:
    """That an individual is one of those a phrase picks out, as after "only" and "except"."""
    if phrase.alternatives:
        return join(scene, "or", [partial(is_among, scene, one, referent) for one in phrase.alternatives])
    if phrase.nominal is not None and phrase.kind != "name":
        return phrase.nominal.test(referent, ())
    return phrase.bind(lambda other: Same(scene.term(referent), scene.term(other)), Use())


@rule("NP{sg,pl} -> only NP{}", 0.5)
@rule("NP{sg,pl} -> nothing|nobody|none but NP{}", -2)
def only(scene: Scene, phrase: NounPhrase) -> NounPhrase:
    def bind(scope: Test, use: Use) -> Formula:
        with scene.embedding(denying=True):
            doers = scene.abstract(use.habit if use.verb else scope)
        no_others = Every(doers, scene.abstract(lambda one: is_among(scene, phrase, one)))
        return both(phrase.bind(scope, use) if phrase.kind == "name" else TRUE, no_others)

    return NounPhrase(bind)


@rule("NP{sg,pl} -> Simple{} ,? Except NP ,?")
def excepting(scene: Scene, phrase: NounPhrase, _: None, exception: NounPhrase) -> NounPhrase:
    """Nothing is claimed of the exceptions."""
    start = scene.span[0]
    if phrase.nominal is None or phrase.kind in ("name", "indefinite"):
        raise Refusal(start, '"except" needs a class to take from', 'Write, say, "Every employee except the interns".')

    def bind(scope: Test, use: Use) -> Formula:
        def proviso(one: Referent) -> Formula:
            return both(negate(is_among(scene, exception, one)), use.proviso(one) if use.proviso else TRUE)

        return phrase.bind(scope, replace(use, proviso=proviso))

    return NounPhrase(bind)


for _words in ("except for?", "other than", "apart from", "excluding"):
    constant(f"Except -> {_words}", None)
rule("NP{sg,pl} -> Sweeping <but> NP", 0.5)(excepting)
rule("Sweeping -> Pronoun ADJ? Aftersg?")(someone)
rule("Sweeping -> Strong{sg,pl} Nom{}")(determined)


@rule("NP{sg,pl} -> Simple{} ,? such as NP ,?")
@rule("NP{sg,pl} -> Simple{} , including NP ,?")
def for_example(scene: Scene, phrase: NounPhrase, examples: NounPhrase) -> NounPhrase:
    return listed(scene, "and", [phrase, examples])


def listed(scene: Scene, connective: Connective, parts: list[NounPhrase]) -> NounPhrase:
    def bind(scope: Test, use: Use) -> Formula:
        return join(scene, connective, [partial(part.bind, scope, use) for part in parts])

    return NounPhrase(bind, alternatives=tuple(parts))


def listed_plural(scene: Scene, connective: Connective, parts: list[NounPhrase]) -> NounPhrase:
    each, said = listed(scene, connective, parts), scene.said()
    if connective != "and" or said.texts[0] == "both" or any(part.kind != "name" for part in parts):
        return each
    names = sorted(filter(None, map(str.strip, re.split(r",|\band\b", str(said)))))
    return _or_as_one(scene, each, (" and ".join(names),))


same("NP{sg,pl} -> Simple{}", "NP -> NPsg|NPpl", "Simple -> Simplesg|Simplepl")
coordinate("NPpl", "Simple", listed_plural, 1)
coordinate("NPsg", "Simple", listed, 1.1, only="or")
coordinate("NPsg", "Simplesg", listed, 4, only="and")
rule("NPpl -> not only Simple ,? but also? Simple")(lambda scene, *parts: listed(scene, "and", list(parts)))
