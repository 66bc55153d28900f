"""What a modal does to a bound: "may claim up to $500" allows every smaller sum, where "claimed" speaks of one."""

from collections.abc import Callable
from dataclasses import replace

from reasoner.english.lexicon.measures import Amount
from reasoner.english.semantics.composition.context import Context
from reasoner.english.semantics.drs import Box, Negation, Note
from reasoner.english.semantics.limits import Limit

_FACTUAL = frozenset({"past", "progressive", "will"})
_MODALS = frozenset({"may", "must", "can", "could", "should", "might", "advisedly", "surely"})


def is_modal(at: Context) -> bool:
    return any(one.partition(" ")[0].rstrip(",") in _MODALS or one.endswith(" to") for one in at.mode)


def is_factual(at: Context) -> bool:
    return _FACTUAL.issuperset(at.mode)


def is_permitted(at: Context) -> bool:
    return "may" in at.mode and not at.denied


def for_each(limit: Limit) -> Limit:
    return replace(limit, words=f"{limit.words} (any such {'time' if limit.times else 'amount'})", each=True)


def limited(
    amount: Amount, limit: Callable[[Amount], Limit], fact: Callable[[Limit], Box], at: Context, *, is_quota: bool
) -> Box:
    """`is_quota` says that more would be better, so that "at most" rules more out."""
    notes = [Note(amount.gloss)] if amount.gloss else []
    relation = amount.bounds[-1][0]
    is_able = "can" in at.mode and not at.denied and is_quota and relation == "<="
    is_each = is_permitted(at) or is_able or (amount.up_to and not {"may", "can"}.isdisjoint(at.mode))
    if not is_each or relation[0] != "<" or amount.gloss:
        return (*fact(limit(amount)), *notes)
    is_ceiling = is_quota and len(amount.bounds) == 1 and relation == "<=" and not amount.up_to
    beyond = [Negation(fact(limit(amount.read_as(">"))))] if is_ceiling else []
    return (*fact(for_each(limit(amount))), *beyond)
