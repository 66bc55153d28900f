"""Lists joined by and, or and nor, for any kind of phrase."""

from collections.abc import Callable
from typing import Any

from reasoner.english.syntax.grammar import rule, same
from reasoner.english.syntax.nodes import Connective, Coordination
from reasoner.english.syntax.phrases import Phrase

_WORDS: tuple[Connective, ...] = "and", "or"

same("Exclusive -> ,? but not|never <both>", "Exclusive -> ( but? not|never <both> )", cost=-1.5)
same("Inclusive -> ,? but|though not necessarily|always <both>", "Inclusive -> ( but not necessarily <both> )", cost=-2)
same("Inclusive -> ,? or <both>", "Inclusive -> ( or <both> )", "Inclusive -> ,? or maybe|possibly <both>", cost=-1.5)


def _joining(connective: Connective, *, bracketed: bool = False) -> Callable[..., Coordination]:
    def action(_: Phrase, *parts: Any) -> Coordination:
        items = [item for part in parts for item in (part if isinstance(part, list) else [part])]
        return Coordination(connective, tuple(items), bracketed)

    return action


def _closed(connective: Connective) -> Callable[..., Coordination]:
    """For a list that ends in "but not both" or "or both"."""
    return lambda phrase, *parts: _joining(connective, bracketed=connective == "xor")(phrase, *parts[:-1])


def _tail(name: str, word: str, item: str) -> str:
    """The rest of a list after its first item."""
    rule(f"{name} -> ,? {word} {item}")(lambda _, last: [last])
    rule(f"{name} -> ,? {word} {item} {name}")(lambda _, first, others: [first, *others])
    rule(f"{name} -> , {item} {name}", 0.1)(lambda _, first, others: [first, *others])
    return name


def plain_list(whole: str, item: str, word: Connective, cost: float, later: str = "") -> None:
    """Rules for "A, B and C". `later` is the symbol of the items after the first, if that differs."""
    later = later or item
    rule(f"{whole} -> {item} {_tail(f'{later}_{word}', 'and|but' if word == 'and' else word, later)}", cost)(
        _joining(word)
    )


def coordinate(whole: str, item: str, cost: float, later: str = "", unlike: str = "") -> None:
    """Lists of `item`, and brackets around them. Inside a bracket, a later item can be an `unlike` phrase.

    With no bracket and no comma, "A and B or C" gets two trees of the same cost, and so two readings.
    """
    later = later or item
    first, other, loose = f"{whole}_first", f"{whole}_other", f"{whole}_loose"
    bracket, both, pair, choice = (f"{whole}_{name}" for name in ("bracket", "both", "pair", "choice"))
    same(
        f"{first} -> {item}|{bracket}", f"{other} -> {later}|{bracket}", f"{loose} -> {other}", f"{whole} -> {bracket}"
    )
    if unlike:
        same(f"{loose} -> {unlike}", cost=2)
    for word in _WORDS:
        plain_list(whole, first, word, cost, other)
    rule(f"{whole} -> {first} {other}_or Exclusive", cost)(_closed("xor"))
    rule(f"{whole} -> {first} {other}_or Inclusive", cost)(_closed("or"))
    rule(f"{pair} -> {first} and|but {other}", cost)(_joining("and"))
    rule(f"{choice} -> {first} or {other}", cost)(_joining("or"))
    for word, inner in zip(_WORDS, (choice, pair), strict=True):
        for items in (f"{inner} ,? {word} {other}", f"{first} ,? {word} {inner}"):
            rule(f"{whole} -> {items}", cost + 0.25)(_joining(word))
        rule(f"{whole} -> {inner} ,? {word} {inner}", cost - 0.5)(_joining(word))
    rule(f"{both} -> {first} ,? and {loose}", cost)(_joining("and"))
    either = cost - 1
    for start, rest in (
        (first, _tail(f"{loose}_or", "or", loose)),
        (both, _tail(f"{both}_or", "or", f"{loose}|{both}")),
    ):
        rule(f"{bracket} -> either {start} {rest}", either)(_joining("or", bracketed=True))
        rule(f"{bracket} -> either {start} {rest} Exclusive", either)(_closed("xor"))
        rule(f"{bracket} -> either {start} {rest} Inclusive", either)(_closed("or"))
    rule(f"{bracket} -> either {first} ,|; or {both}", either)(_joining("or", bracketed=True))
    rule(f"{bracket} -> both {first} {_tail(f'{loose}_and', 'and', loose)}", either)(_joining("and", bracketed=True))
    rule(f"{bracket} -> neither {first} {_tail(f'{loose}_nor', 'nor', loose)}", either)(_joining("nor", bracketed=True))
    rule(f"{bracket} -> neither {first} nor {pair}", either)(_joining("nor", bracketed=True))
    rule(f"{bracket} -> neither {first} {loose}_or", either + 2)(_joining("nor", bracketed=True))
    rule(f"{bracket} -> not only {first} ,? but also? {loose}", either - 1)(_joining("and", bracketed=True))
    rule(f"{whole} -> {first} ,? as well as {other} ,?", cost - 2)(_joining("and"))
    for words in ("rather than", "instead of"):
        rule(f"{whole} -> {first} ,? {words} {other}", cost - 2)(_joining("and not"))
