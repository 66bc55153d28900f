"""The other scopes that an indefinite can have: under a later "every", or over everything, as in a rule."""

from collections.abc import Container
from typing import Any

from reasoner.english.semantics.drs import (
    ALL,
    Box,
    Disjunction,
    Duplex,
    Fact,
    Implication,
    Introduction,
    Note,
    Presupposed,
    Referent,
    Term,
    Traits,
    referents,
)
from reasoner.english.semantics.readings import Chooser
from reasoner.english.trees import find, map_children, rewrite
from reasoner.logic.formulas import Name


def scoped(box: Box, choose: Chooser) -> Box:
    """The box with the scopes that `choose` picks, wherever an indefinite comes just before a universal."""

    def visit(node: Any) -> Any:
        if type(node) is Fact:
            return node
        parts = [_inverted(map_children(part, visit), choose) if _is_box(part) else part for part in node]
        return tuple.__new__(type(node), parts) if any(map(_is_box, node)) else map_children(node, visit)

    return _inverted(map_children(box, visit), choose)


def as_rule(box: Box, picked_up: Container[Term]) -> Box:
    """The generic reading of "a dog barks" or "if the form is late, it is refused"; empty if there is none."""
    match box:
        case (Introduction(referent, description, traits, specific), *scope) if traits.role == "subject" and scope:
            is_choice = any(choice.either for choice in find(tuple(scope), Disjunction))
            facts = find(box, Fact)
            is_timeless = not any({"past", "progressive"}.intersection(fact.predicate.mode) for fact in facts)
            # No scene description.
            is_timeless &= is_choice or traits.modified or all(len(fact.terms) == 1 for fact in facts)
            if (
                is_timeless
                and not traits.plural
                and referent not in picked_up
                and (not specific or (is_choice and not traits.noun))
            ):
                return (Duplex(ALL, referent, description, tuple(scope), traits),)
        case (Implication("if" | "unless", (Presupposed((Fact(noun, (Name() as name,)),)), *condition)) as rule,) if (
            not rule.is_chance
        ):
            referent = Referent(-1, -1)
            about_any = rule._replace(condition=tuple(condition))
            about_any = rewrite(about_any, lambda node: referent if type(node) is Name and node == name else node)
            about_any = rewrite(about_any, lambda node: Note("") if type(node) is Presupposed else node)
            return () if name.proper else (Duplex(ALL, referent, (Fact(noun, (referent,)),), (about_any,), Traits()),)
    return ()


def _is_box(part: object) -> bool:
    return type(part) is tuple and all(
        type(condition) is not tuple and isinstance(condition, tuple) for condition in part
    )


def _inverted(box: Box, choose: Chooser) -> Box:
    for at in range(len(box) - 1):
        indefinite, universal = box[at], box[at + 1]
        if type(indefinite) is not Introduction or type(universal) is not Duplex or indefinite.specific:
            continue
        is_every = universal.amount == ALL and not (
            universal.counted or (universal.traits.plural and universal.traits.words.startswith("the "))
        )
        if not is_every or universal.traits.role == "subject" or universal.traits.possessed:
            continue
        elsewhere = referents((universal.restrictor, box[at + 2 :]))
        if indefinite.referent in elsewhere or indefinite.referent not in referents(universal.scope):
            continue
        words = tuple(fact.predicate.word for fact in find((indefinite, universal), Fact))
        if choose(words, 2):
            inverse = universal._replace(scope=(indefinite, *universal.scope))
            return _inverted((*box[:at], inverse, *box[at + 2 :]), choose)
    return box
