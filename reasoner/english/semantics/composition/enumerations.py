"""A count with a list of as many items: "three birds: an owl, a crow and a wren". Each item is an individual."""

from collections.abc import Callable
from itertools import chain, combinations
from math import comb

from reasoner.english.lexicon.lists import sections
from reasoner.english.lexicon.measures import CONVERSE
from reasoner.english.semantics.composition.context import Context, Role, Scope
from reasoner.english.semantics.composition.nominals import describe, head_noun, is_a
from reasoner.english.semantics.drs import (
    Aside,
    Box,
    Disjunction,
    Identity,
    Implication,
    Mention,
    Negation,
    Presupposed,
    Term,
    Traits,
)
from reasoner.english.semantics.usage import item_name
from reasoner.english.syntax.nodes import PLACED, ROW, Determined, Exemplified, NounPhrase, Proper, Refusal, Superlative
from reasoner.logic.formulas import Name, Relation

_MOST_CHOICES = 500
_ORDINALS = sections("function-words")["ordinals"]
_SIDES = {
    f"most {ROW}": "from the right",
    f"least {ROW}": "from the left",
    f"most {PLACED}": "to finish",
    f"least {PLACED}": "from last to finish",
}


def listed_with(term: Term, context: Context) -> tuple[Name, ...]:
    """The items of the latest counted list that includes the individual."""
    return next((names for names in reversed(context.usage.enumerations) if term in names), ())


def ranked_in_list(
    node: Superlative, term: Term, against: Callable[[Term, Relation], Box], context: Context
) -> Box | None:
    """Defines a rank by listing which items could be ahead, which avoids counting. None if no list is meant."""
    names = listed_with(term, context)
    among = node.among and (node.among.modifiers or node.among.after or head_noun(node.among, context))
    if not names or among not in (None, context.usage.enumerations[names]):
        return None
    others = [name for name in names if name != term]
    if comb(len(others), node.rank - 1) > _MOST_CHOICES:
        raise Refusal(
            0, "this list is too long for a rank so far from its ends", "Compare the items in pairs.", final=True
        )
    choices = tuple(
        tuple(
            chain(*(against(other, CONVERSE[node.relation] if other in ahead else node.relation) for other in others))
        )
        for ahead in combinations(others, node.rank - 1)
    )
    if node.rank == 1:
        return choices[0]
    side = f"{'most' if node.relation == '>' else 'least'} {node.word}"
    words = f"{_ORDINALS[node.rank - 1]} {_SIDES.get(side, side)}"
    rank = is_a(f"the {words}", term, context.mode, "adjective")
    definition = Implication("iff", rank, (Disjunction(choices),))
    return (Presupposed((definition,), f'"{words}" counts among the {len(names)} that are listed'), *rank)


def listed_item(phrase: NounPhrase, context: Context, *, compared: bool) -> Name | None:
    """The listed item that "the owl" names. A plural, "the plums", is one item only where it is compared."""
    if not context.usage.enumerations or type(phrase) is not Determined or phrase.determiner.kind != "the":
        return None
    name = item_name(phrase)
    return name if name and listed_with(name, context) and (compared or not phrase.nominal.plural) else None


def enumerated(node: Exemplified, names: tuple[Name, ...], scope: Scope, role: Role, context: Context) -> Box:
    """Says that the items differ, and what each is. The scope applies to each item that is not a plural."""
    inner, kind = context.in_new_phrase(), node.phrase.nominal
    facts: Box = tuple(
        Negation((Identity(*pair),)) for pair in combinations(names, 2) if not pair[0].proper or not pair[1].proper
    )
    said: Box = ()
    for part, name in zip(node.examples.parts, names, strict=True):
        if type(part) is Proper:
            spelling = " ".join(leaf.spelling for leaf in part.words.leaves)
            said += (Mention((name,), Traits(spelling, role=role.function, position=part.words.span[0])),)
        elif part.nominal.plural:
            continue
        else:
            facts += describe(part.nominal, name, inner)
        facts += describe(kind, name, inner)
        said += scope(name)
    together = Mention(names, Traits(plural=True, role=role.function, position=kind.span[0]))
    return (together, Aside(facts), *said)
