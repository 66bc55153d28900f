"""Verbs that give an attribute, such as a weight or a salary. It has one value, which is a degree on a scale."""

from fractions import Fraction
from typing import Any

from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.lexicon.measures import UNITS, Amount
from reasoner.english.semantics.composition.bounding import is_modal
from reasoner.english.semantics.composition.context import Context, Role, bind
from reasoner.english.semantics.drs import Box, DegreeOf, Inequality, Term, Total, gloss_notes
from reasoner.english.semantics.limits import bounds_in_words
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    Adverbial,
    Argument,
    Clause,
    Comparison,
    Complement,
    Coordination,
    Determined,
    Leaf,
    Located,
    Measure,
    Modal,
    Nominal,
    NounPhrase,
    Pronoun,
    Verb,
)
from reasoner.english.trees import rewrite, walk

SCALES = word_table("verbs", "measures")
_ALWAYS = word_list("amounts", "attribute verbs")
_IN_THE_PRESENT = word_list("amounts", "attribute verbs in the present")
_IN_ONE_DIMENSION = {
    (verb, UNITS[unit].dimension)
    for verb, unit in map(str.split, word_list("amounts", "attribute verbs in one dimension"))
}
_ADDITIVE = word_list("amounts", "additive verbs")
_IN_TOTAL = word_list("amounts", "in total")
_OWNERS = ("his", "her", "its", "their", "your")


def is_attribute(word: str, amount: Amount, context: Context) -> bool:
    is_current = word in _IN_THE_PRESENT or (word, amount.dimension) in _IN_ONE_DIMENSION
    return word in _ALWAYS or (is_current and (is_modal(context) or {"past", "will"}.isdisjoint(context.mode)))


def name_of(verb: Verb, word: str, others: tuple[Complement, ...]) -> str | None:
    """The name of the verb phrase's scale, such as "work here". None if a complement depends on its context."""
    for node in walk(others):
        if isinstance(node, nodes.Gap | nodes.Known | nodes.Sequenced | Coordination | Measure) or (
            isinstance(node, Pronoun) and node.form not in _OWNERS
        ):
            return None
    said = word if verb.voice == "active" else f"be {verb.word.text}"
    return " ".join([said, *(leaf.text for part in others for leaf in spelled(part))])


def scale_of(name: str, context: Context) -> str:
    return " ".join((*context.mode, SCALES.get(name, name)))


def spelled(node: object) -> tuple[Leaf, ...]:
    """Canonical words for a complement, so that it gives the same name in every sentence."""
    found = []
    for part in walk(rewrite(node, _head_last)):
        match part:
            case Leaf():
                found.append(part)
            case Argument(slot) | Located(slot) if slot != "object":
                found.append(Leaf(slot, "P", 0))
            case Pronoun(form, position):
                found.append(Leaf("their" if form in _OWNERS else form, form, position))
            case nodes.Determiner(kind, quantity, words) if kind != "bare":
                figures = bounds_in_words(quantity) if isinstance(quantity, Amount) else kind
                found.append(Leaf(words or figures, kind, 0))
            case Comparison(word, relation, rival, margin=margin):
                by = f"{bounds_in_words(margin.amount)} {'times' * margin.multiple}" if margin else ""
                side = {">": "more {} than", "<": "less {} than"}.get(relation, "as {} as").format(word)
                found.append(Leaf(" ".join(f"{by} {side}".split()), "P", 0))
                found += [Leaf(bounds_in_words(rival), "NUM", 0)] if isinstance(rival, Amount) else []
            case nodes.Measured(amount, adjective):
                found.append(Leaf(f"{bounds_in_words(amount)} {adjective}".strip(), "NUM", 0))
            case nodes.Negated():
                found.append(Leaf("not", "not", 0))
    return tuple(found)


def _head_last(node: Any) -> Any:
    return (node.modifiers, node.head, node.owner, node.after) if type(node) is Nominal else node


def summed(clause: Clause, context: Context) -> Box | None:
    """ "The lid and the pot together weigh 2 kg" gives the sum of their weights."""
    subject, verb = clause.subject, clause.predicate
    marks: list[str] = []
    while isinstance(verb, Modal) and (verb.mode == "past" or verb.mode in _IN_TOTAL):
        marks, verb = [*marks, verb.mode], verb.predicate
    if not (
        isinstance(subject, Coordination)
        and all(map(_is_name_or_singular_definite, subject.parts))
        and isinstance(verb, Verb)
    ):
        return None
    marks += [str(part.words) for part in verb.complements if isinstance(part, Adverbial)]
    others = [part for part in verb.complements if not isinstance(part, Adverbial)]
    word, context = context.usage.verb(verb.word), context._replace(mode=(*context.mode, *["past"] * ("past" in marks)))
    if word not in _ADDITIVE or not set() < set(marks) - {"past"} <= _IN_TOTAL or is_modal(context):
        return None
    if (
        len(others) != 1
        or not isinstance(measure := others[0], Measure)
        or not is_attribute(word, measure.amount, context)
    ):
        return None
    scale = scale_of(f"{word} {measure.respect}".strip(), context)

    def total(terms: tuple[Term, ...]) -> Box:
        if len(terms) < len(subject.parts):
            return bind(
                subject.parts[len(terms)], lambda term: total((*terms, term)), Role("subject", "habit"), context
            )
        rest = [DegreeOf(scale, term) for term in terms[1:]]
        weights = (*[Fraction(-1)] * len(rest), Fraction(1))
        own, amount = DegreeOf(scale, terms[0]), measure.amount
        bounds = (
            Inequality(own, side, Total((*rest, value), weights), amount.dimension) for side, value in amount.bounds
        )
        return (*bounds, *gloss_notes(amount))

    return total(())


def _is_name_or_singular_definite(phrase: NounPhrase) -> bool:
    if isinstance(phrase, Determined):
        return phrase.determiner.kind == "the" and not phrase.nominal.plural
    return isinstance(phrase, nodes.Proper)
