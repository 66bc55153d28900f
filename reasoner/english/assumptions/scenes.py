"""The assumption that a question describes the scene that the premises do, and so speaks of the same individuals."""

from collections.abc import Container, Iterator
from functools import partial
from typing import Any

from reasoner.english.reader import Question
from reasoner.english.syntax.nodes import Argument, Clause, Copula, Determined, Determiner, Located, Modal, Sentence
from reasoner.english.trees import find, rewrite
from reasoner.logic.formulas import TRUE, both, conjoin
from reasoner.logic.premises import Assumption

_THE = Determiner("the")
_MOST_PREMISES = 3  # more describe more than a scene


def one_scene(asked: Question) -> Iterator[Assumption]:
    reading, meaning = asked.reading, asked.meaning
    if (
        meaning is None
        or asked.parsed is None
        or len(reading.stated) > _MOST_PREMISES
        or not isinstance(meaning.tree, Clause)
    ):
        return
    is_placed = any(isinstance(copula.predicate, Located) for copula in find(meaning.tree.predicate, Copula))
    if not (is_placed or any(modal.mode in ("progressive", "past") for modal in find(meaning.tree, Modal))):
        return
    text = f'"{asked.premise.text}" speaks of the same individuals as the premises.'
    if meaning.presupposes and (loose := reading.reworded(asked.parsed, _indefinite)):
        yield Assumption(text, "one scene", TRUE, question=loose[0].formula)
    nouns = {predicate.word for predicate in reading.vocabulary.predicates}
    for change in (_definite_subject, partial(_definite, nouns)):
        found = reading.reworded(asked.parsed, change) if change(meaning.tree) != meaning.tree else None
        if found and found[1].is_anaphoric and found[1].presupposes <= meaning.presupposes:
            named = conjoin(taken.formula for taken in found[0].presuppositions if taken.background)
            yield Assumption(text, "one scene", named, question=both(asked.premise.formula, found[0].formula))


def _indefinite(tree: Sentence) -> Sentence:
    """Makes "the person" indefinite, so that with no antecedent it can be any person of the premises."""

    def change(node: Any) -> Any:
        phrase = node[-1] if isinstance(node, Argument) else node[0] if isinstance(node, Clause) else None
        if not isinstance(phrase, Determined) or phrase.determiner.kind != "the" or phrase.nominal.possessive:
            return node
        some = phrase._replace(determiner=Determiner("some"))
        return (
            node._replace(subject=some)
            if isinstance(node, Clause)
            else node
            if phrase.nominal.plural
            else node._replace(phrase=some)
        )

    return rewrite(tree, change)


def _is_indefinite(node: Any) -> bool:
    if not isinstance(node, Determined):
        return False
    kind, quantity, _ = node.determiner
    return getattr(quantity, "bare", False) if kind == "count" else kind in ("a", "some") and not node.nominal.plural


def _definite_subject(tree: Sentence) -> Sentence:
    if not isinstance(tree, Clause) or not _is_indefinite(tree.subject):
        return tree
    return tree._replace(subject=tree.subject._replace(determiner=_THE))


def _definite(nouns: Container[str], tree: Sentence) -> Sentence:
    """Makes each indefinite definite, if the premises have its noun."""

    def change(node: Any) -> Any:
        is_known = _is_indefinite(node) and getattr(node.nominal.head, "text", "") in nouns
        return node._replace(determiner=_THE) if is_known else node

    return rewrite(tree, change)
