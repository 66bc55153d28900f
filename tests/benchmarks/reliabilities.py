"""Fits each source of assumptions' reliability to labelled problems, and prints the tables of docs/assumptions.md.

usage: python tests/benchmarks/reliabilities.py PROBLEMS.jsonl ...
"""

import json
import sys
from math import log, prod
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from reasoner import ReasonerError, Theory
from reasoner.english.assumptions import IN_THE_BOXES, RELIABILITIES

VERDICTS = {"entailment": "entailed", "contradiction": "contradicted", "neutral": "open", "non-entailment": "open"}
GRID = [percent / 100 for percent in range(1, 100)]
PRIOR_CASES = 4  # at the figure for all sources together, so that a few cases do not give 0 or 1


class Case(NamedTuple):
    """A conditional verdict. `unaided` is the probability that the boxes give it."""

    sources: list[str]
    unaided: float
    is_right: bool

    def probability(self, reliabilities):
        weight = 0 if IN_THE_BOXES.issuperset(self.sources) else prod(reliabilities[source] for source in self.sources)
        return weight + (1 - weight) * self.unaided


def cases(path):
    for problem in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        premises, hypothesis, label = problem["premises"], problem["hypothesis"], problem.get("label")
        try:
            answer = Theory(premises, method="exact", timeout=10).ask(hypothesis) if label in VERDICTS else None
            if (
                not answer
                or not answer.conditional
                or (label, answer.conditional) == ("non-entailment", "contradicted")
            ):
                continue
            unaided = Theory(premises, assumptions="ignore", precision=0.02, timeout=10).ask(hypothesis).probability
        except ReasonerError:
            continue
        if unaided is not None:
            sources = [assumption.source for assumption in answer.assumptions]
            unaided = unaided if answer.conditional == "entailed" else 1 - unaided
            yield Case(sources, unaided, VERDICTS[label] == answer.conditional)


def log_likelihood(found, reliabilities):
    chances = ((case.probability(reliabilities), case.is_right) for case in found)
    return sum(log(max(chance if is_right else 1 - chance, 1e-9)) for chance, is_right in chances)


def fitted(found):
    """By maximum likelihood, one source at a time."""
    common = max(GRID, key=lambda figure: log_likelihood(found, dict.fromkeys(RELIABILITIES, figure)))
    reliabilities = dict.fromkeys(RELIABILITIES, common)

    def score(source, figure):
        own = [case for case in found if source in case.sources]
        prior = PRIOR_CASES * (common * log(figure) + (1 - common) * log(1 - figure))
        return prior + log_likelihood(own, reliabilities | {source: figure})

    for source in [*RELIABILITIES] * 4:
        reliabilities[source] = max((score(source, figure), figure) for figure in GRID)[1]
    return reliabilities


def report(by_file):
    found = [case for own in by_file.values() for case in own]
    reliabilities = fitted(found)
    print("| source | verdicts | right | reliability |\n|---|---|---|---|")
    for source, figure in reliabilities.items():
        own = [case.is_right for case in found if source in case.sources]
        print(f"| {source} | {len(own)} | {sum(own)} | {figure:.2f} |")
    print("\n| file | verdicts | right | mean probability | the same, fitted without the file |\n|---|---|---|---|---|")
    for name, own in ((name, own) for name, own in by_file.items() if own):
        others = fitted([case for other in by_file if other != name for case in by_file[other]] or found)
        means = (fmean(case.probability(figures) for case in own) for figures in (reliabilities, others))
        right = fmean(case.is_right for case in own)
        print(f"| {name} | {len(own)} | {right:.2f} | {' | '.join(f'{mean:.2f}' for mean in means)} |")


if __name__ == "__main__":
    report({Path(path).stem: list(cases(path)) for path in sys.argv[1:]})
