"""Fills in what a sentence leaves out, from what was said before it: verb phrases, verbs and nouns."""

from typing import Any, NamedTuple, TypeGuard

from reasoner.english.lexicon import wordnet
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    Argument,
    Clause,
    Copula,
    Determined,
    Determiner,
    Elided,
    Gapped,
    Leaf,
    Modal,
    Modifier,
    Negated,
    Nominal,
    Pronoun,
    Refusal,
    Span,
    Verb,
)
from reasoner.english.trees import find, map_children, rewrite, walk

_OF_AUXILIARIES = frozenset("past can could will would may must should might advisedly surely formerly".split())
_REMEMBERED = 12  # nouns
_NEAR = 5


class Antecedents(NamedTuple):
    """The latest clause's predicate, and the latest nouns, newest first."""

    predicate: nodes.Predicate | None = None
    nominals: tuple[Nominal, ...] = ()
    roles: tuple[tuple[Span, str], ...] = ()  # of those among them that were a subject or an object
    subject: nodes.NounPhrase | None = None  # of that clause


def fill(tree: nodes.Sentence, before: Antecedents) -> tuple[nodes.Sentence, Antecedents]:
    predicate, nominals, roles, subject = before

    def visit(node: Any) -> Any:
        nonlocal predicate, nominals, roles, subject
        kind = type(node)
        if kind is Leaf or kind is nodes.Words or kind is Determiner:
            return node
        if kind is Elided:
            if node.gapped:
                raise Refusal(node.position, "no verb around this says what is left out", "Write the verb out.")
            core = _core(predicate, node)
            return _with_remnants(core, Gapped(None, node.remnants, node.position)) if node.remnants else core
        if kind is Verb and find(node.complements, Elided):
            node = _with_contained_ellipsis(node)
        if kind is Determined and node.determiner.kind == "such":
            node = _such(node, nominals)
        if kind is Clause and node is tree and _continues_a_rule(node, before):
            node = node._replace(subject=before.subject)
        if kind is Clause and type(node.subject) is Determined:
            roles = ((node.subject.nominal.span, "subject"), *roles[:_REMEMBERED])
        elif kind is Argument and node.slot == "object" and type(node.phrase) is Determined:
            roles = ((node.phrase.nominal.span, "object"), *roles[:_REMEMBERED])
        if kind is Nominal and node.head is None:
            # The noun comes from a phrase in the same role: "Her neighbour has a steel one".
            role = roles[0][1] if roles and roles[0][0] == node.span else "object"
            parallel = [nominal for nominal in nominals[:_NEAR] if (nominal.span, role) in roles]
            node = _with_noun(node, (*parallel, *nominals))
        if (
            kind is nodes.Coordination
            and type(node.parts[-1]) is nodes.Conditional
            and type(node.parts[0]) is not Clause
        ):
            predicate = node.parts[0]  # "either sings or, if he does not, ..."
        node = map_children(node, visit)
        if kind is Gapped:
            if node.subject is None and not isinstance(subject, nodes.Proper | Pronoun):
                raise Refusal(node.position, "this phrase has no sentence to go on with", "Write the sentence out.")
            node = Clause(node.subject or subject, _with_remnants(predicate, node))
        if type(node) is Clause:
            subject, predicate = node.subject, node.predicate
        elif kind is Nominal and type(node.head) is Leaf and node.head.text not in ("person", "thing", "one"):
            nominals = (node, *nominals[:_REMEMBERED])
        return node

    return visit(tree), Antecedents(predicate, nominals, roles, subject)


def _with_contained_ellipsis(verb: Verb) -> Verb:
    """ "Spoke to everyone that Bo did" is "spoke to everyone that Bo spoke to"."""

    def filled(part: Any) -> Any:
        def change(node: Any) -> Any:
            if type(node) is not Elided or not node.gapped:
                return node
            gap = part._replace(phrase=nodes.Gap(node.position))
            return verb._replace(complements=tuple(gap if other is part else other for other in verb.complements))

        return rewrite(part, change) if type(part) is Argument else part

    return verb._replace(complements=tuple(map(filled, verb.complements)))


def _continues_a_rule(clause: Clause, before: Antecedents) -> bool:
    """ "A guest who loses a key must say so. The guest must also pay": any such guest."""
    own, earlier = clause.subject, before.subject
    if type(own) is not Determined or type(earlier) is not Determined or earlier.determiner.kind not in ("a", "any"):
        return False
    is_bare = not (own.nominal.modifiers or own.nominal.after or own.nominal.owner)
    heads = {getattr(phrase.nominal.head, "text", None) for phrase in (own, earlier)}
    are_rules = all(
        any(modal.force == "rule" for modal in find(part, Modal)[:1]) for part in (clause.predicate, before.predicate)
    )
    is_plain = all(type(node) is not nodes.Whole and getattr(node, "kind", "") != "the" for node in walk(earlier))
    return own.determiner.kind in ("the", "that") and is_bare and len(heads) == 1 and are_rules and is_plain


def _copied(predicate: nodes.Predicate) -> nodes.Predicate:
    return rewrite(predicate, lambda node: node._replace(copied=True) if type(node) is Pronoun else node)


def _core(predicate: nodes.Predicate | None, elided: Elided) -> nodes.Predicate:
    """The antecedent without its auxiliaries and negation, since the new clause supplies its own."""
    while _is_not(predicate) or (isinstance(predicate, Modal) and predicate.mode in _OF_AUXILIARIES):
        predicate = predicate.predicate
    if isinstance(predicate, Copula) and elided.after_be:
        inner = predicate.predicate
        return _copied(inner.predicate if _is_not(inner) else inner)
    if predicate is None or elided.after_be:
        raise Refusal(elided.position, "nothing before this says what is left out here", "Write the verb phrase out.")
    if isinstance(predicate, nodes.Coordination):
        return predicate._replace(parts=tuple(_untensed(part) for part in _copied(predicate).parts))
    return _copied(predicate)


def _is_not(predicate: nodes.Predicate) -> TypeGuard[Negated]:
    return isinstance(predicate, Negated) and not predicate.lexical


def _untensed(predicate: nodes.Predicate) -> nodes.Predicate:
    return predicate.predicate if isinstance(predicate, Modal) and predicate.mode == "past" else predicate


def _with_remnants(predicate: nodes.Predicate | None, gapped: Gapped) -> nodes.Predicate:
    """Each remnant takes the place of the complement that is like it."""

    def kind(complement: nodes.Complement) -> object:
        return complement.slot if isinstance(complement, Argument) else type(complement)

    new = set(map(kind, gapped.remnants))
    verbs = [
        verb
        for verb in find(predicate or (), Verb)[:1]
        if gapped.subject is None or not new.isdisjoint(map(kind, verb.complements))
    ]
    if predicate is None or (new and not verbs):
        raise Refusal(gapped.position, "this clause has no verb", "Write its verb out.")

    def change(node: Any) -> Any:
        if not verbs or node is not verbs[0]:
            return node
        kept = tuple(_copied(part) for part in node.complements if kind(part) not in new)
        objects = [part for part in (*kept, *gapped.remnants) if kind(part) == "object"]
        return node._replace(
            complements=(*objects, *(part for part in (*kept, *gapped.remnants) if part not in objects))
        )

    return rewrite(predicate, change) if verbs else _copied(predicate)


def _with_noun(nominal: Nominal, earlier: tuple[Nominal, ...]) -> Nominal:
    """ "A blue one" has the earlier noun but not its adjectives; plain "one" has those too."""
    if not earlier:
        raise Refusal(nominal.span[0], "nothing before this says which noun is left out here", "Write the noun out.")
    model = earlier[0]
    kept = tuple(
        modifier
        for modifier in model.modifiers
        if not nominal.modifiers or (type(modifier) is Modifier and wordnet.uses(modifier.word.text, "adj") is None)
    )
    return nominal._replace(head=model.head, modifiers=(*nominal.modifiers, *kept))


def _such(phrase: Determined, earlier: tuple[Nominal, ...]) -> Determined:
    nominal = phrase.nominal
    determiner = Determiner("bare" if nominal.plural else "a")
    stem = nominal.head.text.removesuffix("s") if type(nominal.head) is Leaf else None
    for model in earlier:
        assert type(model.head) is Leaf
        if model.head.text.removesuffix("s") == stem and (model.modifiers or model.after or model.owner):
            whole = model._replace(plural=nominal.plural, modifiers=(*nominal.modifiers, *model.modifiers))
            return Determined(determiner, whole._replace(after=(*model.after, *nominal.after)))
    such = Modifier(Leaf("such", "ADJ", nominal.span[0] - 1, "such"), listed=True)
    return Determined(determiner, nominal._replace(modifiers=(such, *nominal.modifiers)))
