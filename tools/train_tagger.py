"""Fits the tagger's weights, and writes reasoner/english/lexicon/data/tagger.tsv.gz.

usage: python tools/train_tagger.py TREEBANK.conllu.gz    (the Universal Dependencies English Web Treebank)
"""

import gzip
import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from reasoner.english.lexicon.tokens import fold
from reasoner.english.syntax import tagger
from reasoner.english.syntax.tags import entry
from reasoner.english.syntax.words import cases

PENN = "NN NNS NNP JJ JJR JJS RB VB VBP VBZ VBD VBN VBG".split()
LABELS = {tag: at for at, tag in enumerate(PENN)} | {"NNPS": 2, "RBR": 4, "RBS": 5}
LEAST_USES, EPOCHS, RATE, DECAY = 4, 6, 0.25, 2e-3
HIDDEN = 0.35  # how often a word is hidden, so that the other features learn to stand in for words never seen


def sentences(path):
    for block in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        rows = [(row[1], row[4]) for row in rows if row[0].isdigit()]
        while rows and rows[-1][0] in ".!?":
            rows.pop()
        if len(rows) > 1:
            yield rows


def examples(treebank):
    for rows in treebank:
        spelled = [word for word, _ in rows]
        entries = [entry(fold(word)) for word in spelled]
        seen = [known.features._replace(case=case) for known, case in zip(entries, cases(spelled), strict=True)]
        for at, (_, tag) in enumerate(rows):
            if entries[at].open and tag in LABELS:
                yield tagger.features(seen, at), LABELS[tag]


def fit(data):
    uses = Counter(feature for features, _ in data for feature in features)
    index = {feature: at for at, feature in enumerate(sorted(name for name, n in uses.items() if n >= LEAST_USES))}
    weights, squares = np.zeros((len(index), len(PENN))), np.ones((len(index), len(PENN)))
    draw = random.Random(0)
    for _ in range(EPOCHS):
        draw.shuffle(data)
        for features, label in data:
            hidden = ("w ", "w- ", "w+ ") if draw.random() < HIDDEN else ()
            rows = [index[name] for name in features if name in index and not name.startswith(hidden)]
            scores = weights[rows].sum(0)
            slope = np.exp(scores - scores.max())
            slope /= slope.sum()
            slope[label] -= 1
            squares[rows] += slope * slope
            weights[rows] -= RATE * (slope + DECAY * weights[rows]) / np.sqrt(squares[rows])
    rounded = np.rint(weights * tagger.SCALE).astype(int)
    return {name: rounded[at] for name, at in index.items() if np.abs(rounded[at]).max() >= 4}


def main(path):
    treebank = list(sentences(path))
    table = fit(list(examples(rows for at, rows in enumerate(treebank) if at % 20)))
    held_out = list(examples(treebank[::20]))
    right = sum(sum(table[name] for name in names if name in table).argmax() == label for names, label in held_out)
    print(f"{len(table)} features; {right / len(held_out):.3f} of {len(held_out)} held-out open-class words right")
    text = "".join(f"{name}\t{' '.join(map(str, row))}\n" for name, row in table.items())
    target = Path(__file__).parent.parent / "reasoner/english/lexicon/data/tagger.tsv.gz"
    target.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
