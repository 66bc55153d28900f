"""A timeless rule holds of the past too: if every judge is a lawyer, whoever was a judge was a lawyer."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.formulas import Atom, Count, Every, Formula, Name, Of, Predicate, Share, Some
from reasoner.logic.premises import Premise
from reasoner.logic.structure import conjuncts, symbols

_PAST = ("past",)
_BINDERS = Every, Some, Share, Of, Count


def in_the_past(premises: Sequence[Premise], vocabulary: Vocabulary) -> Iterator[tuple[Formula, str]]:
    """Past-tense copies of the rules whose conditions occur in the past tense, directly or through other rules."""
    known = {predicate for predicate in vocabulary.predicates if predicate.mode == _PAST}
    waiting = [
        (shifted, premise)
        for premise in (premises if known else ())
        for rule in conjuncts(premise.formula)
        if isinstance(rule, Every) and _is_timeless(rule) and _in_past((shifted := _shifted(rule, -1)).subject)
    ]
    while reached := [pair for pair in waiting if _in_past(pair[0].subject) <= known]:
        waiting = [pair for pair in waiting if not _in_past(pair[0].subject) <= known]
        for shifted, premise in reached:
            known |= _in_past(shifted)
            yield shifted, f"{premise.place} is taken to hold of the past too"


def _is_timeless(rule: Every) -> bool:
    return all(
        isinstance(symbol, Name) or (isinstance(symbol, Predicate) and not symbol.mode) for symbol in symbols(rule)
    )


def _in_past(formula: Formula) -> set[Predicate]:
    return {symbol for symbol in symbols(formula) if isinstance(symbol, Predicate) and symbol.mode == _PAST}


def _shifted(node: Any, subject: int) -> Any:
    """With its verbs, and what it says of its subject, in the past. The noun of an object has no tense."""
    if isinstance(node, Atom):
        is_tensed = node.predicate.kind != "class" or (subject in node.terms and node.predicate.word != "person")
        return node._replace(predicate=node.predicate._replace(mode=_PAST)) if is_tensed else node
    if type(node) is tuple:
        return tuple(_shifted(part, subject) for part in node)
    if not is_dataclass(node) or isinstance(node, type):
        return node
    inside = subject + isinstance(node, _BINDERS)
    return replace(node, **{field.name: _shifted(getattr(node, field.name), inside) for field in fields(node)})
