"""Plural subjects whose predicate holds of them together, and not of each."""

from itertools import permutations

from reasoner.english.lexicon.lists import word_list
from reasoner.english.semantics.composition.attributes import summed
from reasoner.english.semantics.composition.context import Context, Role, bind, join, state
from reasoner.english.semantics.composition.noun_phrases import are_members, is_among
from reasoner.english.semantics.composition.predicates import force_of, is_collective
from reasoner.english.semantics.drs import (
    Alternatives,
    Box,
    Negation,
    Term,
)
from reasoner.english.semantics.usage import bare_words
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    EVERY,
    Clause,
    Coordination,
    Determined,
    Determiner,
    Modifier,
    Negated,
    Pronoun,
    Proper,
)
from reasoner.english.trees import find, rewrite


def plural_clause(clause: Clause, context: Context) -> Box | None:
    """The meaning of a reciprocal, a total, "the same" or a list of members; None for any other clause."""
    subject, predicate, _ = clause
    is_group = subject.connective == "and" if isinstance(subject, Coordination) else subject.nominal.plural
    if isinstance(subject, Determined) and subject.determiner.kind == "bare":
        match predicate:
            case nodes.Verb(nodes.Leaf("includes"), _, (nodes.Argument("object", examples),)) if not is_group:
                if subject.nominal.after or str(bare_words(subject)) in context.usage.mass_nouns:
                    return are_members(examples, subject.nominal, context, of_kind=True)
            case Coordination("and", parts) if is_group and not context.embedded:
                # A habit allows exceptions and a kind or a rule does not, so each part gets its own share.
                if {"habit"} < {force_of(part) for part in parts} <= {"habit", "kind", "rule"}:
                    return join(predicate, lambda part, inner: state(Clause(subject, part), inner), context)
    if not is_group:
        return None
    if isinstance(subject, Coordination) and any(pronoun.form == "each other" for pronoun in find(predicate, Pronoun)):
        pairs = permutations(subject.parts, 2)
        return join(
            Coordination(
                "and", tuple(Clause(member, _with_reciprocal_as(other, predicate)) for member, other in pairs)
            ),
            state,
            context,
        )
    if (total := summed(clause, context)) is not None:
        return total
    core = predicate.predicate if isinstance(predicate, nodes.Copula) else predicate
    if isinstance(subject, Coordination) or subject.determiner.kind == "the":
        if (
            isinstance(core, Coordination)
            and core.connective == "and"
            and len({is_collective(part, context) for part in core.parts}) == 2
        ):
            # "are poets and a couple"
            return join(core, lambda part, inner: state(Clause(subject, part), inner), context)
        for same in find(predicate, Determined):
            first = same.nominal.modifiers[:1]
            if first and type(first[0]) is Modifier and first[0].word.text == "same":  # "live in the same town"
                return _with_same(clause, same, context)
    if not isinstance(subject, Determined) or subject.determiner.kind not in ("the", "bare"):
        return None
    first = subject.nominal.modifiers[:1]
    if first and type(first[0]) is Modifier and first[0].word.text == "only":  # "The only pets here are cats and dogs"
        kinds = core.parts if isinstance(core, Coordination) else (core,)
        if all(isinstance(kind, nodes.Being) for kind in kinds):
            listed = Coordination("or", tuple(kind.phrase for kind in kinds))
            whole = Determined(EVERY, _instances(subject.nominal._replace(modifiers=subject.nominal.modifiers[1:])))
            return bind(whole, lambda term: is_among(listed, term, context), Role("subject", "kind"), context)
    match core.phrase.nominal.head if isinstance(core, nodes.Being) and isinstance(core.phrase, Determined) else core:
        case Coordination("and", (_, _, _, *_) as parts, False) as listed if subject.determiner.kind == "bare":
            if all(isinstance(part, nodes.Being | nodes.Nominal) for part in parts):
                return _each_or_kinds(clause, listed, context)
    match core:
        case nodes.Verb(word, _, (nodes.Argument("object", examples),), "active") if word.text == "include":
            return are_members(examples, subject.nominal, context, of_kind=subject.determiner.kind == "bare")
        case Coordination("and", parts) | nodes.Being(Coordination("and", parts)) if subject.determiner.kind == "the":
            names = tuple(part.phrase if isinstance(part, nodes.Being) else part for part in parts)
            if all(isinstance(name, Proper) for name in names):  # "The winners are Ann and Bo"
                listed = Coordination("and", names)
                no_others = bind(
                    Determined(EVERY, subject.nominal), lambda term: is_among(listed, term, context), Role(), context
                )
                return (*are_members(listed, subject.nominal, context, of_kind=False), *no_others)
    return None


def _instances(nominal: nodes.Nominal) -> nodes.Nominal:
    """Reduces "the kinds of birds that swim" to "the birds that swim"."""
    match nominal:
        case nodes.Nominal(nodes.Leaf(head), modifiers=(), owner=Determined(Determiner("bare"), inner)):
            if head.removesuffix("s") in word_list("nouns", "kinds"):
                return inner._replace(after=(*inner.after, *nominal.after))
    return nominal


def _each_or_kinds(clause: Clause, listed: Coordination, context: Context) -> Box:
    """ "Vehicles are cars, vans and buses" may list the kinds, and not what each one is."""

    def reading(other: Coordination) -> Box:
        return state(rewrite(clause, lambda node: other if node is listed else node), context)

    boxes = reading(listed._replace(bracketed=True)), reading(listed._replace(connective="or"))
    return (Alternatives(bare_words(listed).texts, boxes),)


def _with_reciprocal_as(other: nodes.NounPhrase, predicate: nodes.Predicate) -> nodes.Predicate:
    return rewrite(predicate, lambda node: other if type(node) is Pronoun and node.form == "each other" else node)


def _with_same(clause: Clause, same: Determined, context: Context) -> Box:
    def with_it(term: Term) -> Box:
        return state(rewrite(clause, lambda node: nodes.Known(term) if node is same else node), context)

    indefinite = Determined(Determiner("some"), same.nominal._replace(modifiers=same.nominal.modifiers[1:]))
    is_identity = (
        isinstance(clause.predicate, nodes.Copula) and getattr(clause.predicate.predicate, "phrase", None) is same
    ) and isinstance(clause.predicate.predicate, nodes.Being)
    if is_identity and isinstance(clause.subject, Coordination):  # "Flu and influenza are the same disease"
        first, *others = clause.subject.parts
        said = (*(nodes.Being(other, (0, 0)) for other in others), nodes.Being(indefinite, (0, 0)))
        return state(Clause(first, Coordination("and", said)), context)
    if find(clause.predicate, Negated):
        positive = rewrite(clause, lambda node: node.predicate if type(node) is Negated else node)
        return (Negation(state(positive, context.under_negation())),)
    return bind(indefinite, with_it, Role(), context)
