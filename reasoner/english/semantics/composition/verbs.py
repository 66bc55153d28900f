"""A verb and its complements as one relation."""

from collections.abc import Callable
from functools import partial

from reasoner.english.lexicon import licences, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import Amount
from reasoner.english.semantics.composition import adjectives, events, order
from reasoner.english.semantics.composition.attributes import spelled
from reasoner.english.semantics.composition.context import UNREAL, Context, Role, bind, join, say
from reasoner.english.semantics.composition.nominals import VAGUE_NOUNS, head_noun, possession
from reasoner.english.semantics.composition.noun_phrases import members
from reasoner.english.semantics.composition.unanalysed import fill, hole_slots, wording
from reasoner.english.semantics.drs import PERHAPS_REAL, Box, Cardinality, Disjunction, Fact, Negation, Term
from reasoner.english.semantics.steps import in_slot_order
from reasoner.english.semantics.usage import bare_words, is_bare_singular, is_stative
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    EVERY,
    Adverbial,
    Argument,
    Coordination,
    Determined,
    Leaf,
    Located,
    NounPhrase,
    Verb,
)
from reasoner.logic.formulas import Predicate

Arguments = tuple[tuple[str, NounPhrase], ...]
_OF_SETTING = word_list("function-words", "prepositions of setting")
_OF_CONTENT = word_list("function-words", "prepositions of content")
_CONDITIONAL_MODES = frozenset({"must", "may", "should", "promise to"})
_TIMES = word_list("nouns", "times")
_INTENSIONAL = word_list("verbs", "object need not exist")
_PHRASAL = word_list("verbs", "phrasal")
_OF_RULING = word_list("verbs", "of ruling on a case")
OF_ENABLING = frozenset({"allow", "enable", "permit"})
_DATIVE = word_list("verbs", "dative")
_OF_LOCATION = word_list("verbs", "of location")


@say.register
def _verb(verb: Verb, term: Term, context: Context) -> Box:
    # "by post or by email"
    if listed := next((part for part in verb.complements if isinstance(part, Coordination)), None):
        index = verb.complements.index(listed)
        before, after = verb.complements[:index], verb.complements[index + 1 :]
        return join(
            listed, lambda part, inner: _verb(verb._replace(complements=(*before, part, *after)), term, inner), context
        )
    lexicon, text = context.usage.lexicon, verb.word.text
    is_adjective = lexicon.adjective_class(text) or (
        lexicon.complement(text) and not wordnet.uses(context.usage.verb(verb.word), "verb")
    )
    if lexicon.adjective_class(text) == "non-committal" and _has_an_agent(verb):  # "was proposed by Bo"
        verb, is_adjective = verb._replace(word=verb.word._replace(tag="Ven"), voice="passive"), False
    if verb.voice == "active" or (verb.voice != "adjective" and not is_adjective):
        return _tensed(verb, context.usage.verb(verb.word), term, context)
    verb = verb._replace(voice="adjective")
    if (base := lexicon.complement(text)) is not None and not events.is_extended(verb):
        return (Negation(_verb(verb._replace(word=verb.word._replace(text=base)), term, context.negating())),)
    if (stem := context.usage.participle(verb.word.text)) is not None:
        return _tensed(verb._replace(voice="passive"), stem, term, context)
    return _relation(verb, verb.word.text.replace("-", " "), term, context)


def _has_an_agent(verb: Verb) -> bool:
    is_participle = verb.voice != "active" and verb.word.text.endswith("ed")
    return is_participle and any(getattr(part, "slot", "") == "by" for part in verb.complements)


def _tensed(verb: Verb, word: str, term: Term, context: Context) -> Box:
    """A participle with no "is" or "was" has the tense in which the text uses its verb."""
    tenses = context.usage.tenses.get(word, set())
    if context.mode[-1:] == ("progressive",) and is_stative(word):
        context = context._replace(mode=context.mode[:-1])
    if context.source.asking and tenses == {""} and context.mode == ("past",):
        context = context._replace(mode=())
    if verb.voice != "reduced" or context.mode or "past" not in tenses:
        return _relation(verb, word, term, context)
    past = _relation(verb, word, term, context._replace(mode=("past",)))
    return (Disjunction((past, _relation(verb, word, term, context))),) if "present" in tenses else past


def _slots(verb: Verb, word: str, context: Context) -> tuple[str, Arguments, list[str]]:
    """The slot of the phrase's subject, the other arguments, and prepositions that are part of the verb."""
    recipient = "to" if word in _DATIVE else "for" if word in word_list("verbs", "benefactive") else "recipient"
    given = [part for part in verb.complements if isinstance(part, Argument)]
    arguments = [(recipient if slot == "recipient" else slot, phrase) for slot, phrase in given if phrase is not None]
    stranded = [slot for slot, phrase in given if phrase is None]
    own = "subject"
    if verb.voice in ("passive", "reduced"):
        own = recipient if any(slot == "object" for slot, _ in arguments) else "object"
        # "By air" is a means, and "by a courier" an agent.
        arguments = [
            ("subject" if slot == "by" and not _is_means(phrase, context) else slot, phrase)
            for slot, phrase in arguments
        ]
        if stranded and not _is_phrasal(f"{word} {stranded[0]}"):
            own = stranded.pop(0)
    elif arguments and all(slot != "object" for slot, _ in arguments):
        # "Looks after", "afraid of". "Went by car to Rome" is "went to Rome by car".
        bound = [slot for slot, _ in arguments if _is_phrasal(f"{word} {slot}")]
        slot = "to" if "to" in bound and verb.voice != "adjective" else arguments[0][0]
        if slot != "without" and (verb.voice == "adjective" or slot in bound):
            stranded.insert(0, slot)
            index = [name for name, _ in arguments].index(slot)
            arguments.insert(0, ("object", arguments.pop(index)[1]))
    return own, tuple(arguments), stranded


def _is_phrasal(words: str) -> bool:
    return words in _INTENSIONAL or words in _PHRASAL or wordnet.listed(words, "phrasal")


def _is_means(phrase: NounPhrase, context: Context) -> bool:
    if isinstance(phrase, nodes.Proper):  # "by Friday" is a time
        leaves = phrase.words.leaves
        return (
            leaves[0].text in _TIMES or leaves[0].tag in ("NUM", "CLOCK") or any(leaf.tag == "MONTH" for leaf in leaves)
        )
    return is_bare_singular(phrase) and str(bare_words(phrase)) not in context.usage.names


def _relation(verb: Verb, word: str, term: Term, context: Context) -> Box:
    complements = verb.complements
    # "may enter without a pass" does not forbid having one.
    if not {"may", "may at all", "can"}.isdisjoint(context.mode):
        complements = tuple(
            Adverbial(nodes.Words(spelled(part)))
            if getattr(part, "slot", "") == "without"
            else Adverbial(part.words)
            if type(part) is nodes.Without
            else part
            for part in complements
        )
        verb = verb._replace(complements=complements)
    match complements if word in _OF_LOCATION and verb.voice != "active" else ():
        case (Argument(slot, place),) if place is not None and slot not in ("object", "by"):
            return say(Located(slot, place, verb.span), term, context)
    if (measured := events.measured(verb, word, term, context, _relation)) is not None:
        return measured
    own, arguments, prepositions = _slots(verb, word, context)
    if word in _OF_RULING and "must" in context.mode and not (context.denied or context.source.asking):
        arguments = tuple((slot, _as_any(phrase) if slot == "object" else phrase) for slot, phrase in arguments)
    if word in OF_ENABLING and context.mode in (("must",), ("will",)) and not (context.denied or context.source.asking):
        is_an_act = any(isinstance(part, Adverbial) and part.words.texts[0] == "to" for part in complements)
        arguments = tuple((slot, _as_each(phrase) if is_an_act else phrase) for slot, phrase in arguments)
    adverbials = [part for part in complements if isinstance(part, Adverbial)]
    if verb.voice == "adjective" and adverbials and adverbials[0] is complements[0]:
        # The first thing after an adjective is part of it: to be fit to serve is not to be fit.
        adverbials[0] = adverbials[0]._replace(fixed=adverbials[0].fixed or len(adverbials[0].words.leaves) > 1)
    worded = [
        (*wording(part.words, context), part.fixed or licences.is_non_committal(str(part.words))) for part in adverbials
    ]
    fixed = [text for text, _, is_fixed in worded if is_fixed]
    name = " ".join((word, *fixed, *prepositions))
    manner = tuple(sorted(text for text, _, is_fixed in worded if not is_fixed))
    unlicensed = _unlicensed(name, arguments, manner, context)
    predicate = Predicate(name, "class" if verb.voice == "adjective" else "verb", manner=manner, mode=context.mode)
    slots = [slot for text, _, _ in worded for slot in hole_slots(text)]
    inner = context
    if name in _INTENSIONAL:
        inner = context._replace(unreal=UNREAL)
    elif not (context.unreal or prepositions or verb.voice == "adjective" or licences.object_exists(word)):
        inner = context._replace(unreal=(PERHAPS_REAL,))
    inner = inner._replace(variables=False) if inner.variables else inner

    def with_objects(known: dict[str, Term]) -> Box:
        def filled(terms: tuple[Term, ...]) -> Box:
            return (
                _fact(predicate, known | dict(zip(slots, terms, strict=True)), context)._replace(unlicensed=unlicensed),
            )

        return fill([hole for _, holes, _ in worded for hole in holes], filled, context)

    omitted = (
        Negation(say(part.predicate, term, context.negating()))
        for part in complements
        if isinstance(part, nodes.Without)
    )
    return (*_bind_all(arguments, {own: term}, with_objects, inner, context.unreal), *omitted)


def _as_any(phrase: NounPhrase) -> NounPhrase:
    """ "Must suspend a driver who has ten points" applies to each such driver."""
    is_described = isinstance(phrase, Determined) and phrase.determiner.kind in ("a", "bare") and phrase.nominal.after
    has_a_clause = is_described and not isinstance(phrase.nominal.after[0], Located | nodes.Measured | nodes.Whole)
    return phrase._replace(determiner=EVERY) if has_a_clause else phrase


def _as_each(phrase: NounPhrase) -> NounPhrase:
    """ "Must allow a user to log in" applies to each user."""
    if isinstance(phrase, Coordination) and phrase.connective == "and":
        return phrase._replace(parts=tuple(map(_as_each, phrase.parts)))
    is_general = isinstance(phrase, Determined) and phrase.determiner.kind in ("a", "bare")
    return phrase._replace(determiner=EVERY) if is_general else phrase


def _unlicensed(verb: str, arguments: Arguments, manner: tuple[str, ...], context: Context) -> tuple[str, ...]:
    """The adjuncts that cannot safely be dropped: "must drive slowly" does not imply "must drive"."""
    found = [adverb for adverb in manner if " " not in adverb and not licences.is_droppable(adverb)]
    for slot, phrase in arguments:
        if " " in slot and wordnet.listed(f"{verb} {slot.split()[0]}", "phrasal"):  # "ran out of flour"
            found.append(slot)
        elif (slot in _OF_SETTING or (slot == "object" and verb.endswith(" in"))) and isinstance(phrase, Determined):
            noun = head_noun(phrase.nominal, context)
            is_role = (
                slot in ("for", "as", "like")
                and phrase.determiner.kind == "a"
                and context.usage.lexicon.is_person(noun)
            )
            found += [slot] * (is_role or not (noun in VAGUE_NOUNS or licences.is_real_setting(noun)))
    if not _CONDITIONAL_MODES.isdisjoint(context.mode) and not (context.denied or context.source.asking):
        conditions = [*manner, *(slot for slot, _ in arguments if slot not in ("subject", "object", "to", "recipient"))]
        found += [f"{context.mode} {adjunct}" for adjunct in conditions]
    return tuple(found)


def _bind_all(
    arguments: Arguments,
    known: dict[str, Term],
    then: Callable[[dict[str, Term]], Box],
    context: Context,
    unreal: tuple[str, ...],
) -> Box:
    """Bind the arguments in the order spoken. Only the object can be one that need not exist."""
    if not arguments:
        return then(known)
    (slot, phrase), others = arguments[0], arguments[1:]
    if slot == "without":
        # To do it without a badge is to do it, and not with one.
        with_it = _bind_all((*others, ("with", phrase)), known, then, context.under_negation(), unreal)
        return (*_bind_all(others, known, then, context, unreal), Negation(with_it))
    while slot in known:
        slot += "'"
    role = Role("object" if slot in ("object", "subject") else "oblique")
    later = context.under_negation() if is_negative(phrase) else context
    here = context if slot == "object" else context._replace(unreal=UNREAL if slot in _OF_CONTENT else unreal)
    return bind(phrase, lambda term: _bind_all(others, {**known, slot: term}, then, later, unreal), role, here)


def is_negative(phrase: NounPhrase) -> bool:
    """Whether "any" in its scope means "some"."""
    match phrase:
        case nodes.Determined(nodes.Determiner("share", quantity)) if quantity is not None:
            return (quantity.bounds[0][0] if isinstance(quantity, Amount) else quantity.relation)[0] == "<"
        case nodes.Excepting(inner):
            return is_negative(inner)
    return isinstance(phrase, nodes.Only) or (isinstance(phrase, Coordination) and phrase.connective == "nor")


def _fact(predicate: Predicate, known: dict[str, Term], context: Context) -> Fact:
    context.source.spend(len(known))
    slots = in_slot_order(known)
    if predicate.word == "have" and slots == ("subject", "object") and not predicate.manner:
        return possession(context.source.nouns.get(known["object"]), known["object"], known["subject"], context)
    return Fact(predicate._replace(slots=slots), tuple([known[slot] for slot in slots]))


@say.register
def _located(node: Located, term: Term, context: Context) -> Box:
    if (timed := order.located(node, term, context)) is not None:
        return timed
    is_company = isinstance(node.phrase, Determined) and context.peers is not None
    is_company = is_company and context.usage.lexicon.is_person(head_noun(node.phrase.nominal, context))
    if node.preposition == "without" or (node.preposition == "with" and not is_company):  # "is with an adult"
        having = Verb(Leaf("have", "Vbase", node.span[0]), node.span, (Argument("object", node.phrase),))
        return say(having if node.preposition == "with" else nodes.Negated(having), term, context)
    predicate = Predicate(node.preposition, slots=("subject", "object"), mode=context.mode)
    return bind(node.phrase, lambda other: (Fact(predicate, (term, other)),), Role("oblique"), context.in_new_phrase())


@say.register
def _outnumbering(node: nodes.Outnumbering, term: Term, context: Context) -> Box:
    def count(doer: Term, verb: Leaf) -> Cardinality:
        is_real = licences.object_exists(context.usage.verb(verb))
        referent, restrictor, _ = members(
            node.nominal, Role(), context if is_real else context._replace(unreal=(PERHAPS_REAL,))
        )
        relation = Predicate(context.usage.verb(verb), "verb", mode=context.mode)
        return Cardinality(referent, (*restrictor, _fact(relation, {"subject": doer, "object": referent}, context)))

    def against(other: Term) -> Box:
        own, rival = (partial(count, *pair) for pair in ((term, node.verb), (other, node.rival_verb or node.verb)))
        return adjectives.compare_with_margin(own, node.relation, rival, node.margin)

    return bind(node.rival, against, Role("oblique", compared=True), context.in_new_phrase())
