"""Assumptions that a relation is symmetric or transitive, or the converse of another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from reasoner.english.lexicon import inflection
from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.semantics.steps import implication
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import TRUE, Atom, Every, Predicate
from reasoner.logic.premises import Assumption


def laws(predicates: Sequence[Predicate], describer: Describer) -> Iterator[Assumption]:
    named = defaultdict(list)
    for predicate in predicates:
        if (
            len(predicate.slots) in (2, 3)
            and not predicate.manner
            and (len(predicate.slots) == 2 or predicate.slots[1] == "object")
        ):
            named[_name(predicate)].append(predicate)
    converses = word_table("verb-classes", "converses") if named else {}
    converses |= {second: first for first, second in converses.items()}

    def swapping(strong: Predicate, weak: Predicate, *, denied: bool = False) -> Assumption:
        slots = strong.slots[::-1]
        text = describer.rule(strong, weak, denied=denied, slots=slots)
        return Assumption(text, "relation", implication(strong, weak, denied=denied, slots=slots))

    for name, uses in named.items():
        others = uses if name in word_list("verb-classes", "symmetric") else named.get(converses.get(name, ""), [])
        for strong, weak in product(uses, others):
            if strong.mode == weak.mode and len(strong.slots) == len(weak.slots):
                yield swapping(strong, weak)
        for predicate in uses if name in word_list("verb-classes", "transitive") else ():
            if len(predicate.slots) == 2:
                yield _transitive(predicate, describer)
                yield from [swapping(predicate, predicate, denied=True)] if name in converses else ()


def _transitive(relation: Predicate, describer: Describer) -> Assumption:
    formula = Every(TRUE, Every(Atom(relation, (1, 0)), Every(Atom(relation, (1, 0)), Atom(relation, (2, 0)))))
    first, second, third = (
        f"{x} {describer.property(Atom(relation, (0, 1)), [y])}" for x, y in (("X", "Y"), ("Y", "Z"), ("X", "Z"))
    )
    return Assumption(f"If {first} and {second}, then {third}.", "relation", formula)


def _name(predicate: Predicate) -> str:
    """As the lists spell it: "border", "in", "cousin of", "married to", "sell to"."""
    verb, space, rest = predicate.word.partition(" ")
    word = inflection.past(verb, "participle") + space + rest if predicate.slots[0] == "object" else predicate.word
    return word if predicate.slots[-1] == "object" else f"{word} {predicate.slots[-1]}"
