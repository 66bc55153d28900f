"""Generates what follows from a sentence, and has the reasoner judge it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from random import Random

import networkx as nx

from reasoner import extras
from reasoner.errors import BadInput, ReasonerError
from reasoner.logic.analysis.questions import Verdict
from reasoner.settings import require_count
from reasoner.theory import Theory

extras.require("generate", "generating")

from reasoner.generation import ranking, storage, trees  # noqa: E402

MOST_WORDS = 60
MOST_SENTENCES = 500  # in a network
_SECONDS_TO_JUDGE = 2.0  # seconds for the reasoner on each pair


@dataclass(frozen=True)
class Inference:
    """`verdict` is the reasoner's, and None if it cannot read or decide the pair. A higher `score` ranks first."""

    text: str
    verdict: Verdict | None
    score: float

    def __str__(self) -> str:
        return f"{self.text}  [{self.verdict or 'no verdict'}]"


class Generator:
    """The shipped model, or one from `reasoner train`. The seed is for the paper's model, which draws trees."""

    def __init__(self, model: str | PathLike[str] | None = None, *, seed: int = 0) -> None:
        trees.pipeline(trees.PARSER)
        self.model = storage.load_model(storage.SHIPPED if model is None else model)
        self._seed = seed

    def generate(self, sentence: str, n: int = 5, like: str | None = None) -> list[Inference]:
        """Up to `n`, the best first and none that the reasoner refutes; or the one with the tree of a template."""
        require_count("n", n)
        premise = _tree(sentence)
        if like is None:
            candidates = ranking.best_first(self.model, premise, n, Random(f"{self._seed} {sentence}"))
        else:
            (proposal,) = self.model.propose(premise, [_tree(like).shape])
            candidates = [proposal]
        judge, assuming_judge = _Judge(sentence, "ignore"), _Judge(sentence, "accept")
        found: list[Inference] = []
        for words, score in candidates:
            text = trees.sentence_of(words, premise)
            if (verdict := judge.verdict(text)) is Verdict.ENTAILED or not assuming_judge.refutes(text):
                found.append(Inference(text, verdict, score))
            if len(found) == n:
                break
        return found

    def chain(self, sentence: str, steps: int = 3) -> list[Inference]:
        """Each is generated from the one before. It ends early where only sentences already in it come out."""
        require_count("steps", steps)
        found: list[Inference] = []
        seen = [sentence]
        while len(found) < steps and (
            fresh := [inference for inference in self.generate(seen[-1]) if inference.text not in seen]
        ):
            found.append(fresh[0])
            seen.append(fresh[0].text)
        return found

    def network(
        self, sentences: str | Iterable[str], steps: int = 3, n: int = 1, like: str | None = None
    ) -> nx.DiGraph:
        """An edge, with its `inference`, from each sentence to `n` that follow; each node has its `step`."""
        require_count("steps", steps)
        graph = nx.DiGraph()
        graph.add_nodes_from([sentences] if isinstance(sentences, str) else sentences, step=0)
        for step in range(steps):
            for sentence in [node for node, reached in graph.nodes(data="step") if reached == step]:
                for inference in self.generate(sentence, n, like):
                    if inference.text not in graph:
                        graph.add_node(inference.text, step=step + 1)
                    if inference.text != sentence:
                        graph.add_edge(sentence, inference.text, inference=inference)
                if len(graph) > MOST_SENTENCES:
                    raise BadInput(f"a network may have at most {MOST_SENTENCES} sentences; take fewer steps")
        return graph

    def substitutions(
        self, sentence: str, swaps: Mapping[str, Iterable[str]], like: str | None = None
    ) -> dict[str, Inference | None]:
        """The sentence, and each variant with one word or phrase replaced, all decoded into the same tree."""
        variants = [sentence]
        for word, others in swaps.items():
            pattern = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.IGNORECASE)
            if not word or not (found := pattern.search(sentence)):
                raise BadInput(f"the sentence has no {word!r} to replace")
            listed = [others] if isinstance(others, str) else others
            variants += [sentence[: found.start()] + other + sentence[found.end() :] for other in listed]
        template = like or next((inference.text for inference in self.generate(sentence, 1)), sentence)
        return {variant: next(iter(self.generate(variant, 1, template)), None) for variant in variants}


def _tree(sentence: str) -> trees.Tree:
    if not isinstance(sentence, str) or not trees.count_words(sentence):
        raise BadInput(f"a sentence must be a string with words in it, not {sentence!r}")
    tree = trees.parse(sentence) if len(sentence) <= 20 * MOST_WORDS else None
    if tree is None or trees.count_words(sentence) > MOST_WORDS or len(tree.words) > 3 * MOST_WORDS:
        raise BadInput(f"a sentence may have at most {MOST_WORDS} words; split it into shorter ones")
    return tree


class _Judge:
    def __init__(self, premise: str, assumptions: str) -> None:
        try:
            self._theory: Theory | None = Theory([premise], timeout=_SECONDS_TO_JUDGE, assumptions=assumptions)
        except ReasonerError:
            self._theory = None

    def refutes(self, hypothesis: str) -> bool:
        return self.verdict(hypothesis) is Verdict.CONTRADICTED

    def verdict(self, hypothesis: str) -> Verdict | None:
        try:
            return self._theory.verdict(hypothesis) if self._theory else None
        except ReasonerError:
            return None
