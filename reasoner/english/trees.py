"""Walks over syntax trees and discourse structures, both of which are named tuples."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from reasoner.english.lexicon.measures import Amount, Figure
from reasoner.english.lexicon.quantifiers import Quantifier
from reasoner.logic.formulas import Name, Predicate

T = TypeVar("T")
_ATOMS = frozenset({Amount, Figure, Quantifier, Name, Predicate})


def walk(node: Any) -> Iterator[Any]:
    """Every node, parents first and from left to right."""
    stack = [node]
    while stack:
        node = stack.pop()
        if type(node) is not tuple:
            yield node
        if type(node) not in _ATOMS:
            stack += [part for part in node[::-1] if isinstance(part, tuple)]


def find(node: Any, kind: type[T]) -> list[T]:
    return [part for part in walk(node) if type(part) is kind]


def map_children(node: T, change: Callable[[Any], Any]) -> T:
    """The node with each of its children changed; itself if none is."""
    if type(node) in _ATOMS:
        return node
    assert isinstance(node, tuple)
    parts = [
        part if not isinstance(part, tuple) else map_children(part, change) if type(part) is tuple else change(part)
        for part in node
    ]
    if all(new is old for new, old in zip(parts, node, strict=True)):
        return node
    return tuple.__new__(type(node), parts)


def rewrite(node: T, change: Callable[[Any], Any]) -> T:
    """Apply `change` to every node, children first."""
    changed: T = change(map_children(node, lambda child: rewrite(child, change)))
    return changed
