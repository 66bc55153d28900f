"""The terms that a text defines by a list or by times: "Common parts" means the hall, the stairs and the yard."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any, NamedTuple

from reasoner.english.lexicon.entries import Lexicon
from reasoner.english.norms.lemmas import Lemmas, are_covered, lemma, lemmas
from reasoner.english.reader import ReadText
from reasoner.english.semantics.interpretation import Interpretation
from reasoner.english.semantics.limits import Interval
from reasoner.english.syntax import nodes
from reasoner.english.trees import find, walk

_ITEM_END = re.compile(r" , | and | or ")
_LISTING = frozenset({"mean", "include", "comprise", "consist", "cover", "contain"})


class Term(NamedTuple):
    words: Lemmas
    members: tuple[Lemmas, ...]
    hours: tuple[Interval, ...]


Glossary = tuple[Term, ...]


def glossary(reading: ReadText) -> Glossary:
    trees = (meaning.tree for meaning in reading.meanings if isinstance(meaning, Interpretation))
    plain = (tree for tree in trees if not any(modal.force == "rule" for modal in find(tree, nodes.Modal)))
    found = (term for tree in plain for term in _terms(tree))
    return tuple(term for term in found if term.words and (term.members or term.hours))


def _terms(tree: Any) -> Iterator[Term]:
    match tree:
        case nodes.Conditional(
            "if" | "iff", nodes.Clause(subject), nodes.Clause(_, nodes.Copula(nodes.Located()) as state)
        ):
            yield Term(_words(state), (_core(subject),), ())  # "It is in safe mode when its battery is low"
        case nodes.Definition(narrow, nodes.Determined(_, kind)) | nodes.Clause(
            nodes.Determined(_, narrow), nodes.Copula(nodes.Being(nodes.Determined(_, kind)))
        ) if kind.after and not any(isinstance(node, nodes.Coordination | nodes.When) for node in walk(kind)):
            yield Term(_core(kind), (_words(narrow),), ())  # "A junior is a member who ..."
            yield Term(_words(narrow), (_words(kind),), ())
        case _:
            yield from (Term(_words(term), (*_members(said),), (*_hours(said),)) for term, said in _defining(tree))


def _defining(tree: Any) -> Iterator[tuple[Any, Any]]:
    yield from ((definition.term, definition.phrase) for definition in find(tree, nodes.Definition))
    for subject, predicate, _ in find(tree, nodes.Clause)[:1]:
        is_listing = any(lemma(leaf.text) in _LISTING for leaf in find(predicate, nodes.Leaf)[:1])
        if is_listing or isinstance(predicate, nodes.Copula) or find(predicate, nodes.When):
            yield subject, predicate


def _words(node: Any) -> Lemmas:
    return lemmas(leaf.text for leaf in find(node, nodes.Leaf))


def _core(phrase: Any) -> Lemmas:
    """Of "the courtyard of the building", the courtyard."""
    nominals = [phrase] if isinstance(phrase, nodes.Nominal) else find(phrase, nodes.Nominal)[:1]
    return _words((nominals[0].head, nominals[0].modifiers) if nominals else phrase)


def _members(said: Any) -> Iterator[Lemmas]:
    parts = [part for listed in find(said, nodes.Coordination) for part in listed.parts]
    parts += [phrase.examples for phrase in find(said, nodes.Exemplified)]
    for whole in find(said, nodes.Whole):
        if lemma(whole.words.texts[0]) in _LISTING:
            yield from (lemmas([item]) - _LISTING for item in _ITEM_END.split(str(whole.words)))
    if isinstance(said, nodes.Verb) and lemma(said.word.text) in _LISTING:
        parts += [argument.phrase for argument in find(said, nodes.Argument)[:1]]
    yield from filter(None, (_core(part) - _LISTING for part in parts if not isinstance(part, nodes.Verb)))


def _hours(said: Any) -> Iterator[Interval]:
    times = [time for when in find(said, nodes.When) for _, _, time in when.bounds if time.cycle == "day"]
    ends = [span[0] for time in times if (span := time.span("day"))]
    for start, end in zip(ends[::2], ends[1::2], strict=False):
        if start < end:
            yield Interval((start, 1), (end, -1))
        else:  # overnight
            yield from (Interval((start, 1)), Interval(high=(end, -1)))


def terms_for(words: Lemmas, hours: Iterable[Interval], terms: Glossary) -> Lemmas:
    """The words of each term that has a member among the words, or that takes in one of the hours named."""
    ends = [Interval(end, end) for interval in hours for end in interval if abs(end[0]) != inf]
    return frozenset().union(
        *(
            term.words.union(Lexicon({}).pole(word).scale for word in term.words)  # "quiet" is on the scale "loud"
            for term in terms
            if any(member and are_covered(member, words) for member in term.members)
            or any(end.within(period) for period in term.hours for end in ends)
        )
    )
