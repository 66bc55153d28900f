"""Assumptions that a sentence is meant in a less likely or looser way, for which the text has the words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from reasoner.english.lexicon import morphology, quantifiers
from reasoner.english.lexicon.lists import word_list
from reasoner.english.reader import Question, ReadText
from reasoner.english.semantics.interpretation import Interpretation
from reasoner.english.semantics.readings import is_switch
from reasoner.english.syntax.nodes import (
    LOOSELY,
    Argument,
    Determined,
    Determiner,
    Leaf,
    Modal,
    Negated,
    Nominal,
    Verb,
)
from reasoner.english.syntax.parser import Parsed
from reasoner.english.trees import find, rewrite
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import TRUE, Formula, Name, Predicate
from reasoner.logic.premises import Assumption
from reasoner.logic.structure import Symbol, symbols

_MOST_PREMISES = 20  # that get a second look
_PORTIONS = word_list("nouns", "of portions")
_OF_KINDS = word_list("verbs", "take a whole kind")
_EVERY = Determiner("share", quantifiers.ALL, "every")


def for_question(asked: Question) -> Iterator[Assumption]:
    reading = asked.reading
    if asked.parsed is None or len(reading.stated) > _MOST_PREMISES:
        return
    stated = {formula for premise in reading.stated for formula in (premise.formula, *premise.readings)}
    own = _meanings(asked.parsed, (_without_portions, _loosely), reading)
    own = [found for found in own if found[1] not in (asked.premise.formula, *asked.premise.readings)]
    for at, (words, formula) in enumerate((*own, *reading.once(_of_premises))):
        if formula not in stated and _has_known_words(formula, asked):
            text = f'"{words}" means: {Describer(asked.vocabulary).sentence(formula)}'
            yield Assumption(text, "other reading", *((TRUE, formula) if at < len(own) else (formula,)))


def _of_premises(reading: ReadText) -> list[tuple[str, Formula]]:
    return [
        found
        for line, meaning, premise in zip(reading.lines, reading.meanings, reading.stated, strict=True)
        if isinstance(meaning, Interpretation) and not meaning.antecedents and not premise.chances
        for found in _meanings(reading.parsed(line.text), (_without_portions, _of_whole_kinds), reading)
    ]


def _meanings(parsed: Parsed, changes: Sequence[Callable[[Any], Any]], reading: ReadText) -> list[tuple[str, Formula]]:
    found = [reading.reworded(other) for other in parsed.runners_up()]
    found += [reading.reworded(parsed, change) for change in changes if change(parsed.best) != parsed.best]
    return [
        (parsed.text, (premise.readings or (premise.formula,))[0])
        for premise, meaning in filter(None, found)
        if not meaning.antecedents
    ]


def _has_known_words(formula: Formula, asked: Question) -> bool:
    known = asked.vocabulary

    def is_known(symbol: Symbol) -> bool:
        if isinstance(symbol, Name):
            return is_switch(symbol) or symbol in known.names or symbol._replace(proper=True) in known.names
        return not isinstance(symbol, Predicate) or symbol in known.predicates

    return all(map(is_known, symbols(formula)))


def _without_portions(tree: Any) -> Any:
    """ "A slice of bread" as "some bread", and "a group of boys" as "some boys"."""

    def change(node: Any) -> Any:
        match node:
            case Determined(Determiner("a" | "the" | "some" | "bare"), Nominal(Leaf(head)) as portion):
                is_portion = not _PORTIONS.isdisjoint([head, *morphology.singulars(head)]) and not portion.possessive
                if is_portion and isinstance(portion.owner, Determined) and portion.owner.determiner.kind == "bare":
                    inner = portion.owner.nominal
                    return Determined(Determiner("some"), inner._replace(after=(*inner.after, *portion.after)))
        return node

    return rewrite(tree, change)


def _loosely(tree: Any) -> Any:
    """ "Does not like that old film" as not liking that film, whether or not it is old."""

    def change(node: Any) -> Any:
        is_definite = isinstance(node, Determined) and node.determiner.kind in ("the", "that")
        return node._replace(determiner=node.determiner._replace(words=LOOSELY)) if is_definite else node

    return rewrite(tree, change)


def _of_whole_kinds(tree: Any) -> Any:
    """ "Likes dogs" and "can be played on a phone", as said of every one."""

    def every(part: Any, kinds: tuple[str, ...]) -> Any:
        phrase = part.phrase if isinstance(part, Argument) else None
        if not isinstance(phrase, Determined) or phrase.determiner.kind not in kinds:
            return part
        return part._replace(phrase=phrase._replace(determiner=_EVERY))

    def change(node: Any) -> Any:
        if isinstance(node, Verb) and not _OF_KINDS.isdisjoint((node.word.text, node.word.text.removesuffix("s"))):
            return node._replace(complements=tuple(every(part, ("bare",)) for part in node.complements))
        if isinstance(node, Modal) and node.mode in ("can", "may"):
            last = [verb.complements[-1] for verb in find(node, Verb)[:1] if verb.complements]
            return rewrite(node, lambda part: every(part, ("bare", "a")) if last and part is last[0] else part)
        return node

    return tree if find(tree, Negated) else rewrite(tree, change)
