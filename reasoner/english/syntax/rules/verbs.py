"""A verb with its objects, prepositions and adverbs."""

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.lists import sections, word_table
from reasoner.english.lexicon.measures import Amount
from reasoner.english.lexicon.quantifiers import QUANTIFIERS
from reasoner.english.syntax.grammar import constant, rule, same, shape
from reasoner.english.syntax.nodes import (
    Adverbial,
    Aiming,
    Argument,
    Comparison,
    Complement,
    Coordination,
    Copula,
    Determined,
    Determiner,
    Frequency,
    Implying,
    Leaf,
    Located,
    Measure,
    Modal,
    Negated,
    Nominal,
    NounPhrase,
    Outnumbering,
    Predicate,
    Proper,
    Refusal,
    Verb,
    Whole,
    Without,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.amounts import BOUNDS
from reasoner.english.syntax.rules.coordination import coordinate
from reasoner.english.trees import find, rewrite

FORMS = "{sg,pl,past,base,en,ing}"
Frame = tuple[Complement, ...]
_FREQUENCIES = {words: row for row in QUANTIFIERS if row.role == "adverb" for words in row.words}
_HAVE = frozenset({"have", "has", "had", "having"})
_WITH_WHAT_IS_HAD = frozenset({"in", "on", "at", "near", "from", "under", "with", "without"})
_SAME_PREPOSITIONS = word_table("function-words", "same prepositions")


def _preposition(phrase: Phrase, *_: object) -> str:
    words = str(phrase.words)
    return _SAME_PREPOSITIONS.get(words, words)


rule("Preposition -> P")(_preposition)
rule("Preposition -> RAREP", 1.25)(_preposition)
for _words in sections("function-words")["complex prepositions"]:
    rule(f"Preposition -> {_words}", -1)(_preposition)
rule("Preposition -> P or|and P", 1)(_preposition)


def _fixed(phrase: Phrase, *_: object) -> Frame:
    return (Adverbial(phrase.words, fixed=True),)


def _manner(phrase: Phrase, *_: object) -> Frame:
    return (Adverbial(phrase.words),)


def _in_order(_: Phrase, *parts: Frame | None) -> Frame:
    return tuple(complement for part in parts for complement in part or ())


rule("Frame -> Particle? Object?")(_in_order)
rule("Frame -> Particle? Adjuncts")(_in_order)
rule("Frame -> Particle? Object Adjuncts", 0.25)(_in_order)  # "knows someone who lives in Leeds"
rule("Frame -> Object Particle Adjuncts?", 0.5)(_in_order)
rule("Frame -> Adjunct Object Adjuncts?", 4)(_in_order)
same("Adjuncts -> Adjunct")
rule("Adjuncts -> Adjunct Adjuncts", 0.25)(_in_order)
rule("Particle -> PARTICLE")(_fixed)
rule("Particle -> PARTICLEP", 1.75)(_fixed)
rule("Object -> NP")(lambda _, phrase: (Argument("object", phrase),))
rule("Object -> : NP", 2)(lambda _, phrase: (Argument("object", phrase),))
rule("Object -> ADJ", 3)(_fixed)
rule("Object -> so", 1)(_fixed)


@rule("Object -> Count", 1)
def counted(phrase: Phrase, determiner: Determiner) -> Frame:
    """ "Bo has two" leaves out a noun, but "Bo scored 2" need not."""
    if phrase.words.texts[0][0].isdigit():
        raise Refusal(phrase.start, "this figure has no noun", "Say what it counts.")
    return (Argument("object", Determined(determiner, Nominal(None, True, phrase.span))),)


@rule(f"Verb{FORMS} -> Numbers{{}} Amount Adjuncts?", -0.5)
def plain_number(phrase: Phrase, verb: Leaf, amount: Amount, more: Frame | None) -> Verb:
    return Verb(verb, phrase.span, (Measure(amount, "", phrase.part(1).words), *(more or ())))


@rule(f"Verb{FORMS} -> <together|combined> Adds{{}} Frame", -1)
def in_total(phrase: Phrase, adverb: Leaf, verb: Leaf, frame: Frame) -> Modal:
    return Modal(adverb.text, None, Verb(verb, phrase.span, frame), phrase.span)


@rule("Object -> Measure ~OfWhat?", -1)
@rule("Adjunct -> <P> Measure ~OfWhat?", -1)
def measured(phrase: Phrase, *parts: Leaf | Amount | Words | None) -> Frame:
    *before, amount, after = parts
    assert isinstance(amount, Amount)
    respect = [leaf.text for leaf in before if isinstance(leaf, Leaf)] + [str(after)] * bool(after)
    if respect and respect[0] in BOUNDS:
        raise Refusal(phrase.start, f'"{respect[0]}" bounds the figure here', "Give the figure alone.")
    return (Measure(amount, " ".join(respect), phrase.words),)


shape("OfWhat -> of Nounsg|Nounpl", "OfWhat -> a|an|per|each|every UNIT|TIME", "OfWhat -> ago|early|late|earlier|later")
shape("OfWhat -> of the Nounsg", "OfWhat -> of Name")
shape("OfWhat -> of the Nounsg of Simple", cost=-0.5)
shape("OfWhat -> of Nounsg|Nounpl per|a|each TIME", cost=-1)
shape("OfWhat -> 's Nounsg|Nounpl", "OfWhat -> per Nounsg")


@rule("Object -> <more|less> than Rival", 0.5)
@rule("Object -> <ahead> of Rival", -1.5)
def more_than(_: Phrase, side: Leaf, rival: NounPhrase | Amount) -> Frame:
    return (Comparison(side.text if side.text == "ahead" else "", "<" if side.text == "less" else ">", rival),)


rule("Adjunct -> Compared", 0.5)(lambda _, comparison: (comparison,))
rule("Prepositional -> Preposition NP", 0.5)(lambda _, word, phrase: Argument(word, phrase))
rule("Prepositional -> <from|by> ~YEAR", -0.5)(
    lambda phrase, word, year: Argument(
        _preposition(phrase.part(0)), Proper(Words((year.leaves[0]._replace(tag="NUM"),)))
    )
)
rule("Prepositional -> without NP", 0.5)(lambda _, phrase: Argument("without", phrase))
rule("Prepositional -> between NPlist", -1)(lambda phrase, _: Adverbial(phrase.words))
rule("Prepositional -> Preposition ADJ", 3)(
    lambda phrase, word, noun: Argument(
        word, Determined(Determiner("bare"), Nominal(noun._replace(tag="Nsg"), False, phrase.part(1).span))
    )
)
same("Circumstance -> Prepositional")
rule("Circumstance -> ADV|PLAINADV", 0.5)(lambda phrase, _: Adverbial(phrase.words))
for _words in ("for free", "on time|purpose|demand|request", "in person|public|private|writing|advance|full"):
    rule(f"Circumstance -> {_words}", -1)(lambda phrase: Adverbial(phrase.words))
coordinate("Circumstances", "Circumstance", 1.25)
rule("Circumstances -> Circumstance ,? but|and not Circumstance", 0.5)(lambda _, *parts: Coordination("and not", parts))
rule("Adjunct -> Circumstance|Circumstances")(lambda _, complement: (complement,))
rule("Adjunct -> , Prepositional ,?", 2)(lambda _, complement: (complement,))
rule("Adjunct -> P", 3.25)(lambda phrase, _: (Argument(_preposition(phrase), None),))
rule("Clausal -> without VPing", -0.5)(lambda phrase, predicate: (Without(predicate, phrase.words),))
for _words, _cost in (
    ("INTENSIFIER|DOWNTONER|more|most|less|much ADV|PLAINADV", 0.5),
    ("every|each|last|next|this|that|all other? TIME", -1.5),
    ("every NUM UNIT|Npl", -1),
    ("all|every|each hours|day|days|week|weeks|month|months of the TIME", -1.5),
    ("from Figure to Figure", 1),
    ("once|twice a|an|per|each|every TIME", -2),
    ("at least|most once|twice", -2),
    ("at least|most once|twice a|an|per|each|every TIME", -3),
    ("a lot|little|bit", -1.5),
    ("for good|sure|real|long", -1),
    ("as ADV|ADJ|PLAINADV as possible", -1),
    ("Preposition PLAINADV", 2.5),
    ("at least|once|first|last|all", 1),
    ("behind|above|below|around|through|about|since", 2.75),
    ("any more|longer", 0),
    ("Preposition Preposition NP", 3),
    ("called|named|titled|entitled Name", 2),
):
    rule(f"Adjunct -> {_words}", _cost)(_manner)
# What follows a clause or a verb phrase is more likely part of it.
same("Adjuncts -> Clausal")
rule("Adjuncts -> Clausal Adjuncts", 1.5)(_in_order)
for _words, _cost in (
    (", VPing", 2.5),
    ("VPing", 3.5),
    (",? not? to not? VPbase", 1.75),
    (",? in order not? to VPbase", -1),
    (",? so as not? to VPbase", -1),
    (",? so that? Sentence", 2),
    (",? Preposition|while|when Gerund", 1),
    ("Preposition Embedded", 1),
    (",? while|before|after|until|since|as|where|once|wherever Sentence", 2),
    (",? as soon as Sentence", 0),
    (",? in case Sentence", -1),
    (",? as|when|while|once|until|where Passive|Quality|Place", 2.5),
    (",? even though Sentence", -0.5),
    (", which VPsg", 3),
):
    rule(f"Clausal -> {_words}", _cost)(_manner)
constant("Adjunct -> himself|herself|itself|themselves|yourself", (), 2)
for _words in ("at all", "too", "either", "as well", "whatsoever", "also", "instead"):
    constant(f"Adjunct -> ,? {_words}", (), 0.25)
for _words in sections("adverbs")["non-committal phrases"]:
    rule(f"Adjunct -> ,? {_words}", -2)(_fixed)
for _words in sections("adverbs")["non-committal prepositions"]:
    rule(
        f"Adjunct -> ,? {_words} NP|Gerund|Embedded|Prepositional",
        -1.5 if _words.startswith(("in ", "according", "dep", "subj", "comp")) else 0.5,
    )(_fixed)
rule("Adjunct -> HEDGE|often|rarely|occasionally")(_fixed)
rule("Adjunct -> regularly|frequently", -0.5)(_fixed)  # "who smoke regularly cough"
rule("Adjunct -> probably|usually|sometimes", 0.5)(_fixed)  # "who smoke usually cough"
rule("Adjunct -> only Circumstance", 0.25)(_fixed)
rule("Adjuncts -> only before|after|by|for|on Gerund|Sentence", 1)(_fixed)
rule("Adjunct -> ,? but ~Restriction", 0.25)(lambda _, words: (Adverbial(words, fixed=True),))
shape("Restriction -> only Circumstance")
rule("Adjunct -> Parenthesis", 2)(_fixed)
rule("Adjunct -> , less|minus|plus NP ,?", 0.5)(_fixed)
rule("Adjuncts -> , Including", 4)(_fixed)  # examples of something further back
shape("Gerund -> not? VPing", "Embedded -> what|whether|how|why|who|which|where|when Sentence|VPsg")
shape("Embedded -> what|whether|how|who|which|where|when to VPbase", "Embedded -> whether or not Sentence")
shape(
    "Embedded -> what|which|whose Nomsg|Nompl Sentence|VPsg|VPpl",
    "Embedded -> how much|many|ADJ|ADV|often Nounsg|Nounpl? Sentence|VPsg|VPpl",
)
shape("Embedded -> what|which Nounsg|Nounpl to VPbase")


@rule(f"Verb{FORMS} -> V{{}} Frame?")
@rule(f"Verb{FORMS} -> Seems{{}} Complemented")
@rule(f"Verb{FORMS} -> Gives{{}} TwoObjects")
@rule(f"Verb{FORMS} -> V{{}} TwoObjects", 4)
def active(phrase: Phrase, verb: Leaf, frame: Frame | None) -> Predicate:
    """ "Swims regularly" is "regularly swims"."""
    if frame and verb.text in ("lack", "lacks", "lacked", "lacking") and getattr(frame[0], "slot", "") == "object":
        return Negated(active(phrase, verb._replace(text="have", tag="Vbase"), frame), lexical=True)
    if verb.text in ("do", "does", "did") and all(getattr(part, "slot", "object") != "object" for part in frame or ()):
        raise Refusal(verb.position, "nothing before this says what is left out here", "Write the verb phrase out.")
    if not frame and verb.tag == "Vpl" and wordnet.is_known(verb.text) and wordnet.uses(verb.text, "verb") is None:
        raise Refusal(verb.position, "there is no verb here", "Write the sentence out.")
    for part in frame or ():
        if isinstance(part, Adverbial) and str(part.words) in _FREQUENCIES:
            if verb.text in ("own", "owns") or (verb.text in _HAVE and part.words.span[1] < len(phrase.sentence)):
                raise Refusal(part.words.span[0], "this adverb belongs to another verb", "Put it before that verb.")
            others = tuple(other for other in frame or () if other is not part)
            if (row := _FREQUENCIES[str(part.words)]).relation[0] == "<":
                return Frequency(row, str(part.words), active(phrase, verb, others))
            return Modal(str(part.words), None, active(phrase, verb, others), phrase.span)
    match frame:
        case (Argument("object", Determined(determiner, nominal) as had), Argument(slot, place), *rest) if (
            verb.text in _HAVE
        ):
            if slot in _WITH_WHAT_IS_HAD and place is not None and (nominal.plural or determiner.kind != "bare"):
                # In "has an office in Oslo", the place belongs to the noun.
                placed = nominal._replace(after=(*nominal.after, Located(slot, place, phrase.span)))
                return active(phrase, verb, (Argument("object", had._replace(nominal=placed)), *rest))
    return Verb(verb, phrase.span, frame or ())


@rule(f"Verb{FORMS} -> V{{}} Object ,? but not Circumstance", 0.5)
def but_not(phrase: Phrase, verb: Leaf, frame: Frame, circumstance: Complement) -> Coordination:
    """ "Attends the course, but not in person"."""
    return Coordination("and not", (active(phrase, verb, frame), active(phrase, verb, (*frame, circumstance))))


@rule(f"Verb{FORMS} -> either V{{}} Frame", 1)
def either_early(phrase: Phrase, verb: Leaf, frame: Frame) -> Predicate:
    """ "Either owns a cat or a dog"."""
    if not any(listed.connective in ("or", "xor") and _are_alike(listed.parts) for listed in find(frame, Coordination)):
        raise Refusal(phrase.start, 'this "either" has no "or"', "Give the other option, or leave it out.")
    return active(
        phrase, verb, rewrite(frame, lambda node: node._replace(bracketed=True) if type(node) is Coordination else node)
    )


rule("Complemented -> ~Quality Adjuncts?", 1.25)(lambda _, words, more: (Adverbial(words, fixed=True), *(more or ())))
rule("TwoObjects -> Extended NP Adjuncts?", 1.5)(
    lambda _, to, thing, more: (Argument("recipient", to), Argument("object", thing), *(more or ()))
)


@rule(f"Verb{FORMS} -> Informs{{}} Extended <of> NP Adjuncts?", -1)
@rule(f"Verb{FORMS} -> Sends{{}} Extended <to> NP Adjuncts?", 0.25)
def with_own_preposition(
    phrase: Phrase, verb: Leaf, thing: NounPhrase, word: Leaf, other: NounPhrase, more: Frame | None
) -> Predicate:
    return active(phrase, verb, (Argument("object", thing), Argument(word.text, other), *(more or ())))


def _are_alike(parts: tuple[object, ...]) -> bool:
    return len({(type(part), isinstance(part, Determined) and part.determiner.kind == "bare") for part in parts}) == 1


@rule("Passive -> either Ven Frame", -1)
def either_early_passive(phrase: Phrase, verb: Leaf, frame: Frame) -> Predicate:
    found = either_early(phrase, verb, frame)
    return found._replace(voice="passive") if isinstance(found, Verb) else passive(phrase, verb, frame)


@rule("Passive -> Ven <and|or> Ven Frame", 0.25)
def sharing_an_agent(phrase: Phrase, first: Leaf, word: Leaf, second: Leaf, frame: Frame) -> Coordination:
    """ "Written and directed by Bo", but not "tired and annoyed with Bo"."""
    if not (isinstance(frame[0], Argument) and frame[0].slot == "by"):
        raise Refusal(word.position, "these verbs share no agent", "Repeat what they share.")
    return Coordination(
        "and" if word.text == "and" else "or", (passive(phrase, first, frame), passive(phrase, second, frame))
    )


@rule(f"Verb{FORMS} -> Calls{{}} Extended ~Quality Adjuncts?", 0.75)
@rule(f"Verb{FORMS} -> Calls{{}} Extended ~NP Adjuncts?", 2)
@rule(f"Verb{FORMS} -> V{{}} Extended ~Resulting Adjuncts?", 3)
def with_result(phrase: Phrase, verb: Leaf, thing: NounPhrase, result: Words, more: Frame | None) -> Verb:
    return Verb(verb, phrase.span, (Argument("object", thing), Adverbial(result, fixed=True), *(more or ())))


shape("Resulting -> ADJ|Ven")


@rule(f"Verb{FORMS} -> Gets{{}} Definite <Ven> Adjuncts?", 0)
def getting_done(phrase: Phrase, verb: Leaf, thing: NounPhrase, done: Leaf, more: Frame | None) -> Verb:
    """ "Got the car repaired in Leeds"."""
    return with_result(phrase, verb, thing, Words((done,)), more)


rule(f"Verb{FORMS} -> Gets{{}} Passive", -0.5)(lambda _, __, done: Copula(done))
rule("Definite -> the Nounsg|Nounpl")(lambda _, nominal: Determined(Determiner("the"), nominal))


@rule(f"Verb{FORMS} -> Asks{{}} NP ~Infinitive", -0.25)
@rule(f"Verb{FORMS} -> Lets{{}} NP ~VPbase", 1.5)
@rule(f"Verb{FORMS} -> Says{{}}|Asks{{}} NP ~Embedded", 2)
@rule(f"Verb{FORMS} -> V{{}} NP ~Embedded", 3.5)
@rule(f"Verb{FORMS} -> Says{{}}|Informs{{}} NP ~ThatClause", 0.5)
def with_clause(phrase: Phrase, verb: Leaf, thing: NounPhrase, clause: Words) -> Verb:
    return with_result(phrase, verb, thing, clause, None)


shape("Infinitive -> not? to not? VPbase", "ThatClause -> that Sentence")


@rule(f"Verb{FORMS} -> ADV|PLAINADV V{{}} Frame?", 1)
def adverb_first(phrase: Phrase, adverb: Leaf, verb: Leaf, frame: Frame | None) -> Verb:
    return Verb(verb, phrase.span, (*(frame or ()), Adverbial(Words((adverb,)))))


@rule(f"Verb{FORMS} -> ADV and ADV V{{}} Frame?", 1)
def two_adverbs_first(phrase: Phrase, first: Leaf, second: Leaf, verb: Leaf, frame: Frame | None) -> Verb:
    return adverb_first(phrase, second, verb, (*(frame or ()), Adverbial(Words((first,)))))


rule("Passive -> ADV|PLAINADV Ven Frame?", 0.75)(lambda *parts: adverb_first(*parts)._replace(voice="passive"))


@rule(f"Verb{FORMS} -> V{{}} <and|or|/> V{{}} Object Adjuncts?", 1.25)
def sharing_an_object(phrase: Phrase, first: Leaf, word: Leaf, second: Leaf, *frame: Frame | None) -> Coordination:
    verbs = tuple(Verb(verb, phrase.span, _in_order(phrase, *frame)) for verb in (first, second))
    return Coordination("and" if word.text == "and" else "or", verbs)


@rule("Verb{base,ing} -> V{} <or> V{} Adjuncts", 0.6)
def sharing_a_setting(phrase: Phrase, first: Leaf, word: Leaf, second: Leaf, frame: Frame) -> Coordination:
    """Both verbs get the adjuncts: "must not eat or drink in the hall" allows eating elsewhere."""
    return sharing_an_object(phrase, first, word, second, frame)


@rule(f"Verb{FORMS} -> V{{}} , V{{}} ,? <and|or> V{{}} Object Adjuncts?", 1)
def three_sharing(
    phrase: Phrase, first: Leaf, second: Leaf, word: Leaf, third: Leaf, *frame: Frame | None
) -> Coordination:
    two = sharing_an_object(phrase, second, word, third, *frame)
    return two._replace(parts=(two.parts[0]._replace(word=first), *two.parts))


@rule("Passive -> Ven Frame", 0.25)
@rule("Passive -> Givesen Object Adjuncts?", 0.1)
def passive(phrase: Phrase, verb: Leaf, *frame: Frame | None) -> Verb:
    return Verb(verb, phrase.span, _in_order(phrase, *frame), "passive")


@rule("Passive -> Ven ~Infinitive", 0.25)
@rule("Passive -> Saysen ~ThatClause", 0.5)
@rule("Passive -> Callsen ~Quality", 1)
@rule("Passive -> Callsen ~NP", 0)
def passive_with_clause(phrase: Phrase, verb: Leaf, clause: Words) -> Verb:
    return passive(phrase, verb, (Adverbial(clause, fixed=True),))


@rule("Passive -> HEDGE Ven Frame?", 0)
def hedged_passive(phrase: Phrase, adverb: Leaf, verb: Leaf, frame: Frame | None) -> Verb:
    return passive(phrase, verb, frame, (Adverbial(Words((adverb,)), fixed=True),))


@rule(f"Verb{FORMS} -> Enjoys{{}} Ving", 0)
def with_activity(phrase: Phrase, verb: Leaf, activity: Leaf) -> Predicate:
    """A gerund with no complement is read as a noun, since it could equally be one."""
    noun = Nominal(activity._replace(tag="Nsg"), False, phrase.part(1).span)
    return active(phrase, verb, (Argument("object", Determined(Determiner("bare"), noun)),))


@rule(f"Verb{FORMS} -> HEDGE Verb{{}}", -0.25)
def hedged(phrase: Phrase, adverb: Leaf, plain: Predicate) -> Predicate:
    whole = Modal(adverb.text, None, Whole(phrase.part(1).words, "verb"), phrase.span)
    if adverb.text in ("almost", "nearly", "barely") and phrase.words.leaves[1].tag.endswith("past"):
        return Implying(whole, plain if adverb.text == "barely" else Negated(plain), "same subject")
    return whole


same(f"Verb{FORMS} -> very Verb{{}}", cost=2)
same("Verbpast -> only just Verbpast", cost=-1)
same("Verbpast -> once Verbpast", "Attribute -> once Passive", cost=-0.5)


@rule(f"Verb{FORMS} -> V{{}} Particle? Infinitive", 0.75)
@rule(f"Verb{FORMS} -> Enjoys{{}} Gerund", 0.25)
@rule(f"Verb{FORMS} -> V{{}} Particle? Gerund", 2.5)
@rule(f"Verb{FORMS} -> Says{{}} Prepositional? ThatClause", 0)
@rule(f"Verb{FORMS} -> V{{}} Particle? ThatClause", 1.5)
@rule(f"Verb{FORMS} -> Says{{}} Sentence", 1.75)
@rule(f"Verb{FORMS} -> V{{}} Particle? Embedded", 0.75)
@rule(f"Verb{FORMS} -> Checks{{}} if Sentence", -0.5)
@rule(f"Verb{FORMS} -> Lets{{}} VPbase", 3)
@rule(f"Verb{FORMS} -> Helps{{}} VPbase", 1)
@rule(f"Verb{FORMS} -> make|makes|made|making sure|certain that? Sentence", -1)
@rule(f"Verb{FORMS} -> Calls{{}} it ADJ Infinitive|ThatClause", 0)
@rule(f"Verb{FORMS} -> Calls{{}} it ADJ for NP Infinitive", 0)
def with_content(phrase: Phrase, *_: object) -> Whole:
    """ "Failed to finish", "said that it rains": nothing follows about what is inside."""
    return Whole(phrase.words, "verb")


@rule(f"Verb{FORMS} -> Aims{{}} to VPbase", -0.5)
def aiming(phrase: Phrase, verb: Leaf, goal: Predicate) -> Aiming:
    return Aiming(verb, goal, phrase.span)


@rule(f"Verb{FORMS} -> V{{}} <more|fewer|less> Nounpl|Nounsg than Rivalry", -1)
def outnumbering(
    _: Phrase, verb: Leaf, side: Leaf, nominal: Nominal, rival: tuple[NounPhrase, Leaf | None]
) -> Outnumbering:
    return Outnumbering(verb, ">" if side.text == "more" else "<", nominal, *rival)


rule("Rivalry -> NP did|does|do|has|have?")(lambda _, phrase: (phrase, None))
rule("Rivalry -> NP Vpast|Vsg|Vpl", 1)(lambda _, phrase, verb: (phrase, verb))
rule(f"Verb{FORMS} -> V{{}} a|an? Comparative Nounsg|Nounpl than NP", 0)(with_content)
rule(f"Verb{FORMS} -> V{{}} the same Nounsg|Nounpl as NP", -1)(with_content)


@rule("Place -> Preposition NP")
@rule("Place -> <without> NP")
def place(phrase: Phrase, word: str | Leaf, whole: NounPhrase) -> Located:
    return Located(word if isinstance(word, str) else word.text, whole, phrase.span)


rule("Place -> between NPlist", -1)(lambda phrase, _: Whole(phrase.words, "be"))


@rule("Place -> <within> Measure ~OfWhat", -1)
def within_distance(phrase: Phrase, word: Leaf, amount: Amount, after: Words) -> Verb:
    return Verb(Leaf("be", "Vbase", phrase.start), phrase.span, measured(phrase, word, amount, after))


@rule("Attribute -> Measure ~Rate", -1)
def at_a_rate(phrase: Phrase, amount: Amount, rate: Words) -> Verb:
    return Verb(Leaf("be", "Vbase", phrase.start), phrase.span, measured(phrase, amount, rate))


@rule("Place -> with Measure ~OfWhat?", -1)
def with_measure(phrase: Phrase, amount: Amount, after: Words | None) -> Verb:
    return Verb(Leaf("have", "Vbase", phrase.start), phrase.span, measured(phrase, amount, after))
