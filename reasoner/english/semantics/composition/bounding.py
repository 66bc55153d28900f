"""What a modal does to a bound: "may claim up to $500" allows every smaller sum, where "claimed" speaks of one."""

from collections.abc import Callable
from dataclasses import replace

from reasoner.english.lexicon.measures import Amount
from reasoner.english.semantics.composition.context import Context
from reasoner.english.semantics.drs import Box, Negation, gloss_notes
from reasoner.english.semantics.limits import Limit

_FACTUAL = frozenset({"past", "progressive", "will"})
_MODALS = frozenset({"may", "must", "can", "could", "should", "might", "advisedly", "surely"})


def is_modal(context: Context) -> bool:
    return any(mode.partition(" ")[0].rstrip(",") in _MODALS or mode.endswith(" to") for mode in context.mode)


def is_factual(context: Context) -> bool:
    return _FACTUAL.issuperset(context.mode)


def is_permitted(context: Context) -> bool:
    return "may" in context.mode and not context.denied


def for_each(limit: Limit) -> Limit:
    """The limit as a permission for every value in its range, and not just for one."""
    return replace(limit, words=f"{limit.words} (any such {'time' if limit.times else 'amount'})", each=True)


def limited(
    amount: Amount, limit: Callable[[Amount], Limit], fact: Callable[[Limit], Box], context: Context, *, is_quota: bool
) -> Box:
    """The fact with its amount as a limit. A permitted upper bound allows every smaller amount.

    With `is_quota`, a larger amount is a benefit, so that "at most" also forbids it.
    """
    notes = gloss_notes(amount)
    relation = amount.bounds[-1][0]
    is_able = "can" in context.mode and not context.denied and is_quota and relation == "<="
    is_each = is_permitted(context) or is_able or (amount.up_to and not {"may", "can"}.isdisjoint(context.mode))
    if not is_each or relation[0] != "<" or amount.gloss:
        return (*fact(limit(amount)), *notes)
    is_ceiling = is_quota and len(amount.bounds) == 1 and relation == "<=" and not amount.up_to
    beyond = [Negation(fact(limit(amount.read_as(">"))))] if is_ceiling else []
    return (*fact(for_each(limit(amount))), *beyond)
