"""Gives an indefinite narrow scope where a later "every" could outrank it: "A guard stands at every door"."""

from typing import Any

from reasoner.english.semantics.drs import ALL, Box, Duplex, Fact, Introduction, referents
from reasoner.english.semantics.readings import Chooser
from reasoner.english.trees import find, map_children


def scoped(box: Box, choose: Chooser) -> Box:
    def visit(node: Any) -> Any:
        if type(node) is Fact:
            return node
        parts = [_inverted(map_children(part, visit), choose) if _is_box(part) else part for part in node]
        return tuple.__new__(type(node), parts) if any(map(_is_box, node)) else map_children(node, visit)

    return _inverted(map_children(box, visit), choose)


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
