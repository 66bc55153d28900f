""" "Before" and "after" between events. Comparing their times as degrees makes them transitive and converse."""

from collections.abc import Callable

from reasoner.english.lexicon import entries, inflection, wordnet
from reasoner.english.semantics.composition import attributes
from reasoner.english.semantics.composition.context import Context, Role, Scope, bind, say, state
from reasoner.english.semantics.composition.nominals import head_noun
from reasoner.english.semantics.drs import Alternatives, Box, DegreeOf, Inequality, Term
from reasoner.english.semantics.events import is_momentary, time_scale
from reasoner.english.semantics.usage import is_stative, name_key
from reasoner.english.syntax.nodes import (
    Adjective,
    Adverbial,
    Argument,
    Copula,
    Determined,
    Leaf,
    Located,
    Modal,
    NounPhrase,
    Pronoun,
    Proper,
    Sequenced,
    Verb,
    When,
    Words,
)
from reasoner.english.trees import find
from reasoner.logic.formulas import Relation

VerbMeaning = Callable[[Verb, str, Term, Context], Box]  # the meaning of a verb, given its stem
_ORDERS: dict[str, Relation] = {"before": "<", "after": ">"}


@bind.register
def _time(node: When, scope: Scope, role: Role, context: Context) -> Box:
    """A time that is the object of a noun's preposition is treated as a name."""
    return bind(Proper(Words(node.words.leaves[1:])), scope, role, context)


def located(node: Located, term: Term, context: Context) -> Box | None:
    """ "Is on Monday", "is before lunch"."""
    if isinstance(node.phrase, When):
        return say(Verb(Leaf("be", "Vbase", node.span[0]), node.span, (node.phrase,)), term, context)
    if node.preposition not in _ORDERS or not _is_one_occasion(context):
        return None
    scale, relation = time_scale(context.mode, "be"), _ORDERS[node.preposition]

    def against(other: Term) -> Box:
        return (Inequality(DegreeOf(scale, term), relation, DegreeOf(scale, other)),)

    return bind(node.phrase, against, Role("oblique", compared=True), context.in_new_phrase())


def _is_one_occasion(context: Context) -> bool:
    """Whether there is one event to order. Under a modal there is not: one may leave before Bo, and also after."""
    return context.mode in ((), ("past",), ("will",))


def ordered(verb: Verb, word: str, term: Term, context: Context, verb_meaning: VerbMeaning) -> Box | None:
    for part in verb.complements:
        rest = verb.without(part)
        if isinstance(part, Sequenced):
            return _with_clause(rest, word, part, term, context, verb_meaning)
        if isinstance(part, Argument) and part.slot in _ORDERS and part.phrase is not None:
            is_order = (
                is_momentary(word)
                and _is_particular(part.phrase, term, context)
                and not _has_other_rival(rest, context)
            )
            scale = _scale(rest, word, context) if is_order else None
            return None if scale is None else _with_rival(rest, word, scale, part, term, context, verb_meaning)
    return None


def _scale(verb: Verb, word: str, context: Context, aspect: str = "") -> str | None:
    if verb.voice in ("passive", "reduced"):
        verb = verb._replace(word=verb.word._replace(text=inflection.past(word, "participle")))
    name = attributes.name_of(verb, word, verb.complements)
    if name is None or find(verb.complements, Pronoun) or not _is_one_occasion(context):
        return None
    return time_scale(context.mode, aspect + name)


def _is_particular(phrase: NounPhrase, term: Term, context: Context) -> bool:
    """Whether it names one event. Paying after a delivery, or after lunch, allows paying before one another day."""
    if not isinstance(phrase, Determined):
        return True
    kind = phrase.determiner.kind
    return kind != "bare" if _is_peer(phrase, term, context) else kind in ("the", "that") and not phrase.nominal.plural


def _has_other_rival(verb: Verb, context: Context) -> bool:
    """In "Ann paid Bo before Cy", Cy may have paid or been paid."""
    phrases = [part.phrase for part in verb.complements if isinstance(part, Argument)]
    return any(
        not isinstance(phrase, Determined) or _is_person(head_noun(phrase.nominal, context), context)
        for phrase in phrases
    )


def _is_person(noun: str, context: Context) -> bool:
    return noun == "person" or context.usage.lexicon.is_person(noun)


def _with_rival(
    verb: Verb, word: str, scale: str, part: Argument, term: Term, context: Context, verb_meaning: VerbMeaning
) -> Box:
    """ "Leaves before Bo" implies that Bo leaves too; "leaves before the storm" implies no such thing."""

    def against(other: Term) -> Box:
        as_well = (
            verb_meaning(verb, word, other, context._replace(subject=other))
            if _is_peer(part.phrase, term, context)
            else ()
        )
        return (*as_well, Inequality(DegreeOf(scale, term), _ORDERS[part.slot], DegreeOf(scale, other)))

    rival = bind(part.phrase, against, Role("oblique", compared=True), context.in_new_phrase())
    return (*verb_meaning(verb, word, term, context), *rival)


def _is_peer(phrase: NounPhrase, term: Term, context: Context) -> bool:
    if isinstance(phrase, Determined):
        noun = head_noun(phrase.nominal, context)
        return noun == context.source.nouns.get(term) or _is_person(noun, context)
    if isinstance(phrase, Proper):
        name = name_key(phrase.words)
        is_word = any(wordnet.uses(text, "noun") is not None for text in phrase.words.texts)
        is_person = bool(entries.gender(name.partition(" ")[0])) or context.usage.lexicon.is_person(name)
        return is_person or (not is_word and not any(map(str.isdigit, name)))
    return isinstance(phrase, Pronoun) and phrase.form not in ("it", "this", "that")


def _is_bounded(verb: Verb, word: str) -> bool:
    is_counted = any(not isinstance(phrase, Determined) or phrase.determiner.kind != "bare" for phrase in verb.objects)
    return is_momentary(word) or (is_counted and not is_stative(word))


def _with_clause(
    verb: Verb, word: str, part: Sequenced, term: Term, context: Context, verb_meaning: VerbMeaning
) -> Box:
    """Orders two clauses. An activity is "before" by its start; "after" may mean any part of it, so gives no order."""
    outside = context._replace(mode=(), variables=False)
    other, past = part.clause.predicate, context._replace(mode=("past",))
    other = other.predicate if isinstance(other, Modal) and other.mode == "past" else None
    other = other.predicate if isinstance(other, Copula) else other
    if isinstance(other, Adjective) and other.word.tag == "Ven":
        other = Verb(other.word, other.span, (), "passive")
    scales = []
    if isinstance(other, Verb) and other.voice != "adjective" and context.mode == ("past",):
        for event, stem in ((verb, word), (other, context.usage.verb(other.word))):
            aspect = "" if _is_bounded(event, stem) else "begin to "
            scales.append(None if aspect and part.order == "after" else _scale(event, stem, past, aspect))
    if not scales or scales[0] is None or scales[1] is None or not _is_definite(part.clause.subject):
        whole = verb_meaning(verb._replace(complements=(*verb.complements, Adverbial(part.words))), word, term, context)
        return (*whole, *(state(part.clause, outside) if part.order == "after" and context.mode == ("past",) else ()))
    own, theirs = scales[0], scales[1]

    def against(rival: Term) -> Box:
        order = Inequality(DegreeOf(own, term), _ORDERS[part.order], DegreeOf(theirs, rival))
        happened = (*say(other, rival, past._replace(subject=rival)), order)
        if part.order == "after" or own == theirs:
            return happened
        # "She died before she finished it": what comes later need not come at all.
        is_doubtful = isinstance(part.clause.subject, Pronoun) or rival == term
        return (order,) if is_doubtful else (Alternatives(("before", theirs), (happened, (order,))),)

    rival = bind(part.clause.subject, against, Role("subject", "event"), outside._replace(subject=None))
    return (*verb_meaning(verb, word, term, context), *rival)


def _is_definite(subject: NounPhrase) -> bool:
    if isinstance(subject, Determined):
        return subject.determiner.kind in ("the", "that")
    return isinstance(subject, Proper | Pronoun)
