""" "Before" and "after" between events. They compare times as degrees, and so are transitive, and converses."""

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

Deed = Callable[[Verb, str, Term, Context], Box]  # the meaning of a verb, given its stem
_ORDERS: dict[str, Relation] = {"before": "<", "after": ">"}


@bind.register
def _time(node: When, scope: Scope, role: Role, at: Context) -> Box:
    """After a noun that keeps its preposition, a time is only a name."""
    return bind(Proper(Words(node.words.leaves[1:])), scope, role, at)


def located(node: Located, term: Term, at: Context) -> Box | None:
    """ "Is on Monday", "is before lunch"."""
    if isinstance(node.phrase, When):
        return say(Verb(Leaf("be", "Vbase", node.span[0]), node.span, (node.phrase,)), term, at)
    if node.preposition not in _ORDERS or not _is_one_occasion(at):
        return None
    scale, relation = time_scale(at.mode, "be"), _ORDERS[node.preposition]

    def against(other: Term) -> Box:
        return (Inequality(DegreeOf(scale, term), relation, DegreeOf(scale, other)),)

    return bind(node.phrase, against, Role("oblique", compared=True), at.in_new_phrase())


def _is_one_occasion(at: Context) -> bool:
    """One may be allowed to leave before another, and also after."""
    return at.mode in ((), ("past",), ("will",))


def ordered(verb: Verb, word: str, term: Term, at: Context, deed: Deed) -> Box | None:
    for part in verb.complements:
        rest = verb._replace(complements=tuple(other for other in verb.complements if other is not part))
        if isinstance(part, Sequenced):
            return _with_clause(rest, word, part, term, at, deed)
        if isinstance(part, Argument) and part.slot in _ORDERS and part.phrase is not None:
            is_order = is_momentary(word) and _is_particular(part.phrase, term, at) and not _has_other_rival(rest, at)
            scale = _scale(rest, word, at) if is_order else None
            return None if scale is None else _with_rival(rest, word, scale, part, term, at, deed)
    return None


def _scale(verb: Verb, word: str, at: Context, aspect: str = "") -> str | None:
    if verb.voice in ("passive", "reduced"):
        verb = verb._replace(word=verb.word._replace(text=inflection.past(word, "participle")))
    name = attributes.name_of(verb, word, verb.complements)
    if name is None or find(verb.complements, Pronoun) or not _is_one_occasion(at):
        return None
    return time_scale(at.mode, aspect + name)


def _is_particular(phrase: NounPhrase, term: Term, at: Context) -> bool:
    """Who pays after a delivery, or after lunch, may on another day pay before one."""
    if not isinstance(phrase, Determined):
        return True
    kind = phrase.determiner.kind
    return kind != "bare" if _is_peer(phrase, term, at) else kind in ("the", "that") and not phrase.nominal.plural


def _has_other_rival(verb: Verb, at: Context) -> bool:
    """In "Ann paid Bo before Cy", Cy may have paid or been paid."""
    phrases = [part.phrase for part in verb.complements if isinstance(part, Argument)]
    return any(not isinstance(one, Determined) or _is_person(head_noun(one.nominal, at), at) for one in phrases)


def _is_person(noun: str, at: Context) -> bool:
    return noun == "person" or at.usage.lexicon.is_person(noun)


def _with_rival(verb: Verb, word: str, scale: str, part: Argument, term: Term, at: Context, deed: Deed) -> Box:
    """Who leaves before Bo has a rival who leaves too; who leaves before the storm has not."""

    def against(other: Term) -> Box:
        as_well = deed(verb, word, other, at._replace(subject=other)) if _is_peer(part.phrase, term, at) else ()
        return (*as_well, Inequality(DegreeOf(scale, term), _ORDERS[part.slot], DegreeOf(scale, other)))

    rival = bind(part.phrase, against, Role("oblique", compared=True), at.in_new_phrase())
    return (*deed(verb, word, term, at), *rival)


def _is_peer(phrase: NounPhrase, term: Term, at: Context) -> bool:
    if isinstance(phrase, Determined):
        noun = head_noun(phrase.nominal, at)
        return noun == at.source.nouns.get(term) or _is_person(noun, at)
    if isinstance(phrase, Proper):
        name = name_key(phrase.words)
        is_word = any(wordnet.uses(text, "noun") is not None for text in phrase.words.texts)
        is_person = bool(entries.gender(name.partition(" ")[0])) or at.usage.lexicon.is_person(name)
        return is_person or (not is_word and not any(map(str.isdigit, name)))
    return isinstance(phrase, Pronoun) and phrase.form not in ("it", "this", "that")


def _is_bounded(verb: Verb, word: str) -> bool:
    objects = [part.phrase for part in verb.complements if isinstance(part, Argument) and part.slot == "object"]
    is_counted = any(not isinstance(one, Determined) or one.determiner.kind != "bare" for one in objects)
    return is_momentary(word) or (is_counted and not is_stative(word))


def _with_clause(verb: Verb, word: str, part: Sequenced, term: Term, at: Context, deed: Deed) -> Box:
    """What goes on for a while is "before" by its start, but can be "after" at any point, so that is no order."""
    outside = at._replace(mode=(), variables=False)
    other, past = part.clause.predicate, at._replace(mode=("past",))
    other = other.predicate if isinstance(other, Modal) and other.mode == "past" else None
    other = other.predicate if isinstance(other, Copula) else other
    if isinstance(other, Adjective) and other.word.tag == "Ven":
        other = Verb(other.word, other.span, (), "passive")
    scales = []
    if isinstance(other, Verb) and other.voice != "adjective" and at.mode == ("past",):
        for one, stem in ((verb, word), (other, at.usage.verb(other.word))):
            aspect = "" if _is_bounded(one, stem) else "begin to "
            scales.append(None if aspect and part.order == "after" else _scale(one, stem, past, aspect))
    if not scales or scales[0] is None or scales[1] is None or not _is_one(part.clause.subject):
        whole = deed(verb._replace(complements=(*verb.complements, Adverbial(part.words))), word, term, at)
        return (*whole, *(state(part.clause, outside) if part.order == "after" and at.mode == ("past",) else ()))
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
    return (*deed(verb, word, term, at), *rival)


def _is_one(subject: NounPhrase) -> bool:
    if isinstance(subject, Determined):
        return subject.determiner.kind in ("the", "that")
    return isinstance(subject, Proper | Pronoun)
