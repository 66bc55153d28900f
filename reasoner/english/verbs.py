"""A verb with its objects, prepositions and adverbs."""

from dataclasses import dataclass, replace
from functools import partial

from reasoner.english import lexicon
from reasoner.english.adjectives import ENTITLEMENTS, Comparison, measure, plain, ranked
from reasoner.english.coordination import Connective, coordinate, join
from reasoner.english.determiners import members
from reasoner.english.measures import Amount
from reasoner.english.parser import constant, rule
from reasoner.english.scene import Leaf, Mode, Nominal, NounPhrase, Referent, Scene, Test, Use, VerbPhrase, Words
from reasoner.english.words import PARTICLES
from reasoner.logic.formulas import Count, Formula, Predicate, both, compare, conjoin, negate

FORMS = "{sg,pl,past,base,en,ing}"
_STEM_FORMS = {"Vsg": "third", "Vpast": "past", "Ven": "participle", "Ving": "ing"}
_SCALES = {"weigh": "heavy", "cost": "expensive"}
# These take back what the verb says, so "allegedly stole" is not inside "stole".
_UNCOMMITTED = (
    "almost|nearly|allegedly|supposedly|apparently|reportedly|seemingly|possibly|perhaps|maybe|hardly|barely|scarcely|"
    "partly|partially|formerly|previously|once|only|virtually|practically|potentially|theoretically|falsely|half|"
    "jointly|collectively"
)
_TIMES = "day|night|morning|evening|week|month|quarter|year|time|weekend|season|summer|winter"
_OBJECT_NEED_NOT_EXIST = frozenset(
    "need,want,seek,lack,require,imagine,desire,expect,fear,owe,promise,request,resemble,look for,search for,hope for,"
    "wish for,wait for,ask for,dream of,believe in,look like,afraid of".split(",")
)
_NEEDS_CLAUSE = frozenset(
    ["want", "expect", "like", "need", "allow", "prefer", "believe", "consider", "suppose", "wish", "imagine", "intend"]
)


@dataclass(frozen=True)
class Frame:
    """What follows a verb. `fixed` words are part of the verb; anything in `manner` can be dropped truthfully."""

    objects: tuple[tuple[str, NounPhrase], ...] = ()
    fixed: tuple[str, ...] = ()
    manner: tuple[Words, ...] = ()
    without: tuple[VerbPhrase, ...] = ()
    measured: tuple[str, Amount] | None = None
    compared: tuple[Comparison, NounPhrase | Amount] | None = None
    choices: tuple[tuple[Connective, list["Frame"]], ...] = ()  # "by post or by email"
    unread: tuple[Words, ...] = ()  # the words around a measure or a comparison

    def __add__(self, other: "Frame | None") -> "Frame":
        if other is None:
            return self
        return Frame(
            self.objects + other.objects,
            self.fixed + other.fixed,
            self.manner + other.manner,
            self.without + other.without,
            self.measured or other.measured,
            self.compared or other.compared,
            self.choices + other.choices,
            self.unread + other.unread,
        )


def _frame(scene: Scene, **parts: object) -> Frame:
    return Frame(unread=(scene.said(),), **parts)  # type: ignore[arg-type]


rule("Rest -> FILLER Rest?")(lambda *_: None)
rule("Frame -> Particle? Objects? Adjuncts?")(lambda _, *parts: sum(parts, Frame()))
rule("Adjuncts -> Adjunct Adjuncts?")(lambda _, first, others: first + others)
rule(f"Particle -> <{'|'.join(sorted(PARTICLES))}>")(lambda scene, word: _frame(scene, fixed=(word.text,)))
rule("Particle -> <in|on|over|around|along|through|by>", 1.5)(lambda scene, word: _frame(scene, fixed=(word.text,)))
rule("Objects -> NP")(lambda scene, phrase: _frame(scene, objects=(("object", phrase),)))
rule("Objects -> NP NP", 3)(lambda scene, to, phrase: _frame(scene, objects=(("recipient", to), ("object", phrase))))
rule("Objects -> NP Particle", 0.5)(
    lambda scene, phrase, then: _frame(scene, objects=(("object", phrase),), fixed=then.fixed)
)
rule("Objects -> ADJ", 1.75)(lambda scene, word: _frame(scene, fixed=(word.text,)))  # "tests positive"
rule("Objects -> ~Quality", 3)(lambda scene, words: _frame(scene, fixed=words.texts))


@rule("Objects -> NP ADJ|Ven|Ving", 2.5)
def with_result(scene: Scene, phrase: NounPhrase, result: Leaf) -> Frame:
    return _frame(scene, objects=(("object", phrase),), fixed=(result.text,))


@rule("Objects -> Measure ~OfWhat?", -1)
def measured_object(_: Scene, amount: Amount, of_what: Words | None) -> Frame:
    return Frame(measured=(str(of_what or ""), amount))


rule("OfWhat -> of Nounsg|Nounpl")(lambda *_: None)
rule("OfWhat -> a|an|per|each|every UNIT")(lambda *_: None)


@rule("Adjunct -> P Measure ~OfWhat?", -1)
def measured_adjunct(_: Scene, preposition: Leaf, amount: Amount, of_what: Words | None) -> Frame:
    return Frame(measured=(f"{preposition.text} {of_what or ''}".strip(), amount))


@rule("Objects -> <more|less> than NP", 0.5)
def more_than(_: Scene, side: Leaf, rival: NounPhrase) -> Frame:
    return Frame(compared=(Comparison("", ">" if side.text == "more" else "<"), rival))


@rule("Objects -> <ahead> of NP", -0.5)
def ahead_of(_: Scene, side: Leaf, rival: NounPhrase) -> Frame:
    return Frame(compared=(Comparison(side.text, ">"), rival))


@rule("Verb{sg,pl,base} -> rank|ranks <above|below> NP", -1)
def ranks(scene: Scene, side: Leaf, rival: NounPhrase) -> VerbPhrase:
    return ranked(scene, side._replace(text="ranked"), side, rival)


rule("Adjunct -> Comparison Rival")(lambda _, comparison, rival: Frame(compared=(comparison, rival)))
rule("Preposition -> ~Prep")(lambda _, words: Words(("in",), words.start) if words.texts == ("inside",) else words)
rule("Prep -> P")(lambda *_: None)
for _words in ("out of", "next to", "because of", "in front of", "up to", "close to", "due to", "down", "off", "up"):
    constant(f"Prep -> {_words}", None, 0 if " " in _words else 1)


@rule("{Adjunct,Prepositional} -> Preposition NP", 0.5)
def prepositional(scene: Scene, preposition: Words, phrase: NounPhrase) -> Frame:
    return _frame(scene, objects=((str(preposition), phrase),))


coordinate("Adjunct", "Prepositional", lambda _, connective, options: Frame(choices=((connective, options),)), 1)


@rule("Adjunct -> ADV", 0.5)
@rule("Adjunct -> very|so|too|really|quite ADV", 0.5)
@rule(f"Adjunct -> every|each|last|next|this|that|all other? {_TIMES}", -0.5)
@rule("Adjunct -> a lot|little|bit", 0.5)
@rule("Adjunct -> ADV and ADV", 1)
@rule("Adjunct -> as ADV|ADJ as possible")
@rule("Adjunct -> behind|above|below|around|through|about|in|on|since", 2.5)
@rule("Adjunct -> , ~VPing", 3)
@rule("Adjunct -> any more|longer")
@rule("Adjunct -> ,? not? to not? ~VPbase", 2)
@rule("Adjunct -> in order to ~VPbase")
@rule("Adjunct -> ,? so that? ~Plain", 2)
@rule("Adjunct -> P ~VPing", 1.5)
@rule("Adjunct -> ~VPing", 5)
@rule("Adjunct -> ,? because|while|before|after|until|since|as|when|where|although|though ~Rest", 3)
def manner(scene: Scene, *_: object) -> Frame:
    return _frame(scene, manner=(scene.said(),))


for _words in ("at all", "too", "either", "as well", "whatsoever", "whatever"):
    constant(f"Adjunct -> ,? {_words}", Frame())


@rule(f"Adjunct -> {_UNCOMMITTED}|probably|usually|often|rarely|sometimes|regularly|frequently|occasionally")
@rule("Adjunct -> in theory|principle|part|fiction", -1)
@rule("Adjunct -> together|combined")
@rule("Adjunct -> in the? case|event of ~NP", -1)
@rule("Adjunct -> according|instead to|of ~NP", -1)
def hedged(scene: Scene, *_: object) -> Frame:
    return _frame(scene, fixed=scene.said().texts)


rule("Adjunct -> without VPing")(lambda scene, verb: _frame(scene, without=(verb,)))


@rule("Adjunct -> ,? without NP", 0.5)
def lacking(scene: Scene, phrase: NounPhrase) -> Frame:
    return _frame(scene, objects=(("without", phrase),))


def relate(
    scene: Scene, predicate: Predicate, known: dict[str, Referent], objects: tuple[tuple[str, NounPhrase], ...]
) -> Formula:
    """Bind the objects in the order spoken, and list the arguments in one order whatever that was."""
    if not objects:
        slots = sorted(known, key=lambda slot: (slot != "subject", slot != "object", slot))
        return scene.atom(predicate._replace(slots=tuple(slots)), *(known[slot] for slot in slots))
    (slot, phrase), *others = objects
    if slot == "without":
        # To do it without a badge is to do it, and not with one.
        with scene.embedding(denying=True):
            with_it = relate(scene, predicate, known, (*others, ("with", phrase)))
        return both(relate(scene, predicate, known, tuple(others)), negate(with_it))
    while slot in known:
        slot += "'"
    use = Use(mode=(*predicate.mode, predicate.word) if predicate.word in _OBJECT_NEED_NOT_EXIST else predicate.mode)
    return phrase.bind(lambda one: relate(scene, predicate, {**known, slot: one}, tuple(others)), use)


def _is_phrasal(words: str) -> bool:
    return words in _OBJECT_NEED_NOT_EXIST or lexicon.listed(words, "phrasal")


def predicate_of(scene: Scene, word: str, frame: Frame, role: str = "subject", *, is_verb: bool = True) -> VerbPhrase:
    """`role` is the slot that the phrase's subject fills."""
    if frame.choices:
        (connective, options), *later = frame.choices
        rest = replace(frame, choices=tuple(later))

        def with_option(one: Referent, mode: Mode, option: Frame) -> Formula:
            return predicate_of(scene, word, rest + option, role, is_verb=is_verb).test(one, mode)

        return VerbPhrase(
            lambda one, mode: join(scene, connective, [partial(with_option, one, mode, each) for each in options])
        )
    objects, fixed = frame.objects, frame.fixed
    if (objects and not is_verb) or (objects and role == "subject" and _is_phrasal(f"{word} {objects[0][0]}")):
        fixed, objects = (
            (*fixed, objects[0][0]),
            (("object", objects[0][1]), *objects[1:]),
        )  # "looks after", "afraid of"
    if word in _NEEDS_CLAUSE:
        fixed = (*fixed, *(str(words) for words in frame.manner if words.texts[0] == "to"))
    if any(lexicon.unreal_setting(words.texts) for words in frame.unread):
        scene.vocabulary.unreal[" ".join((word, *fixed))] = None

    def test(subject: Referent, mode: Mode) -> Formula:
        if frame.measured or frame.compared:
            words = [word if role == "subject" else f"be {word}", *(str(words) for words in frame.unread)]
            words += [f"({other!r})" for unread in frame.unread for other in scene.outside(unread, subject)]
            scale = " ".join(filter(None, [*words, frame.measured and frame.measured[0]]))
            if frame.compared and frame.compared[0].word:
                return frame.compared[0].holds(scene, subject, frame.compared[1], mode, f"to {scale}")
            scale = _SCALES.get(scale, scale)
            if frame.compared:  # "earns more than Pia" is on the scale of "earns $50"
                return frame.compared[0].along(scene, " ".join((*mode, scale)), subject, frame.compared[1])
            assert frame.measured is not None
            return measure(scene, " ".join((*mode, scale)), subject, frame.measured[1])
        adverbs = tuple(sorted(str(words).removeprefix(", ") for words in frame.manner))
        pronouns = [one for words in frame.manner for one in scene.outside(words, subject)]
        known = {role: subject, **{f"pronoun {position}": one for position, one in enumerate(pronouns)}}
        predicate = Predicate(" ".join((word, *fixed)), "verb" if is_verb else "class", manner=adverbs, mode=mode)
        with scene.embedding(denying=True):
            omitted = [negate(verb.habitual(subject, mode)) for verb in frame.without]
        return conjoin([relate(scene, predicate, known, objects), *omitted])

    alone = not any(slot in ("object", "with", "from") for slot, _ in objects)
    return VerbPhrase(test, collective=role == "subject" and lexicon.is_collective(word, alone=alone))


def stem(scene: Scene, verb: Leaf) -> str:
    return scene.vocabulary.verb(verb.text, _STEM_FORMS.get(verb.tag))


@rule(f"Verb{FORMS} -> V{{}} Frame?")
def active(scene: Scene, verb: Leaf, frame: Frame | None) -> VerbPhrase:
    return predicate_of(scene, stem(scene, verb), frame or Frame())


@rule("Passive -> Ven Frame", 0.25)
def passive(scene: Scene, verb: Leaf, frame: Frame) -> VerbPhrase:
    role = "recipient" if any(slot == "object" for slot, _ in frame.objects) else "object"
    # "By air" is a means, and "by a courier" an agent.
    objects = tuple(("subject" if slot == "by" and not _is_means(one) else slot, one) for slot, one in frame.objects)
    phrase = predicate_of(scene, stem(scene, verb), replace(frame, objects=objects), role)
    return replace(phrase, force="rule" if verb.text in ENTITLEMENTS else "habit")


def _is_means(phrase: NounPhrase) -> bool:
    return phrase.kind == "name" and phrase.nominal is not None and phrase.nominal.words.start == phrase.start


@rule("Quality -> ADJ Adjuncts", 0.3)
def related(scene: Scene, word: Leaf, frame: Frame) -> VerbPhrase:
    """The first thing after an adjective is part of it: to be free of sugar is not to be free."""
    if not frame.objects and frame.manner[:1] and frame.manner[0].texts[0] in ("to", "of", "at", "for", "in"):
        frame = replace(frame, fixed=frame.manner[0].texts, manner=frame.manner[1:])
    if frame == Frame():
        return plain(scene, word)
    return replace(
        predicate_of(scene, word.text, frame, is_verb=False), force="rule" if word.text in ENTITLEMENTS else "habit"
    )


@rule("Quality -> Intensifier ~ADJ Adjuncts", 1)
def very_related(scene: Scene, degree: Leaf, word: Words, frame: Frame) -> VerbPhrase:
    return related(scene, Leaf(f"{degree.text} {word}", "ADJ", word.start), frame)


@rule("Place -> Preposition NP")
def place(scene: Scene, preposition: Words, phrase: NounPhrase) -> VerbPhrase:
    if str(preposition) == "with":
        return predicate_of(scene, "have", Frame(objects=(("object", phrase),)))
    return VerbPhrase(
        lambda one, mode: relate(scene, Predicate(str(preposition), mode=mode), {"subject": one}, (("object", phrase),))
    )


@rule("Place -> worth NP")
def worth(scene: Scene, phrase: NounPhrase) -> VerbPhrase:
    return place(scene, Words(("worth",), 0), phrase)


@rule("Place -> with Measure ~OfWhat?", -1)
def with_measure(scene: Scene, amount: Amount, of_what: Words | None) -> VerbPhrase:
    return predicate_of(scene, "have", measured_object(scene, amount, of_what))


@rule("Place -> without NP")
def without(scene: Scene, phrase: NounPhrase) -> VerbPhrase:
    return denial(scene, predicate_of(scene, "have", Frame(objects=(("object", phrase),))))


def denial(scene: Scene, verb: VerbPhrase) -> VerbPhrase:
    def test(referent: Referent, mode: Mode) -> Formula:
        with scene.embedding(denying=True):
            return negate(verb.test(referent, mode))

    return replace(verb, test=test)


@rule(f"Verb{FORMS} -> V{{}} ~Content", 1)
def unanalysed(scene: Scene, verb: Leaf, content: Words) -> VerbPhrase:
    """ "Failed to finish", "said that it rains": nothing follows about what is inside."""
    words = Words((stem(scene, verb), *(word for at, word in enumerate(content.texts) if at or word != "that")), 0)
    return VerbPhrase(lambda referent, mode: scene.phrase(words, referent, mode))


for _form, _cost in (
    ("not? to not? VPbase", 0),
    ("VPing", 1),
    ("NP? that Sentence", 0),
    ("Sentence", 3),
    ("NP VPbase", 3.5),
    ("NP? what|whether|how|why|who|which|where|when|if Rest", 1),
):
    rule(f"Content -> {_form}", _cost)(lambda *_: None)


@rule(f"Verb{FORMS} -> <{_UNCOMMITTED}> V{{}} ~Frame?", -0.5)
def uncommitted(scene: Scene, adverb: Leaf, verb: Leaf, rest: Words | None) -> VerbPhrase:
    words = Words((adverb.text, stem(scene, verb), *(rest.texts if rest else ())), 0)
    return VerbPhrase(lambda referent, mode: scene.phrase(words, referent, mode))


@rule(f"Verb{FORMS} -> ADV V{{}} Frame?", 1.5)
def adverb_first(scene: Scene, adverb: Leaf, verb: Leaf, frame: Frame | None) -> VerbPhrase:
    words = Words((adverb.text,), adverb.position)
    return active(scene, verb, Frame(manner=(words,), unread=(words,)) + frame)


@rule(f"Verb{FORMS} -> V{{}} <more|fewer|less> Nompl|Nomsg than Rivalry", -1)
def outnumbering(
    scene: Scene, verb: Leaf, side: Leaf, nominal: Nominal, rival: tuple[NounPhrase, Leaf | None]
) -> VerbPhrase:
    """ "Won more orders than APCOM (lost)"."""

    def test(subject: Referent, mode: Mode) -> Formula:
        def count(doer: Referent, doing: Leaf) -> Count:
            relation = Predicate(stem(scene, doing), "verb", ("subject", "object"), mode=mode)
            return Count(
                both(members(scene, nominal, Use()), scene.abstract(lambda one: scene.atom(relation, doer, one)))
            )

        def against(other: Referent) -> Formula:
            return compare(count(subject, verb), ">" if side.text == "more" else "<", count(other, rival[1] or verb))

        return rival[0].bind(against, Use(compared=True))

    return VerbPhrase(test)


rule("Rivalry -> NP did|does|do?")(lambda _, phrase: (phrase, None))
rule("Rivalry -> NP Vpast|Vsg|Vpl", 1)(lambda _, phrase, verb: (phrase, verb))


@rule("Gapped -> NP Helper? Vsg|Vpl|Vpast|Ven P? Adjuncts?")
def gapped(
    scene: Scene,
    subject: NounPhrase,
    helper: tuple[Mode, bool] | None,
    verb: Leaf,
    stranded: Leaf | None,
    frame: Frame | None,
) -> Test:
    """ "(that) John owns": the noun is the missing object."""
    mode, denied = helper or (("past",) if verb.tag in ("Vpast", "Ven") else (), False)

    def test(gap: Referent) -> Formula:
        filled = Frame(objects=((stranded.text if stranded else "object", NounPhrase(lambda scope, _: scope(gap))),))
        doing = active(scene, verb, filled + frame)
        doing = denial(scene, doing) if denied else doing
        return subject.bind(lambda doer: doing.test(doer, mode), Use())

    return test


for _words, _mode in (
    ("do|does", ()),
    ("did|has|have", ("past",)),
    ("can", ("can",)),
    ("may", ("may",)),
    ("will", ("will",)),
):
    constant(f"Helper -> {_words}", (_mode, False))
    constant(f"Helper -> {_words} not", (_mode, True))
