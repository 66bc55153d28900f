"""Rebuilds reasoner/english/lexicon/data/senses.tsv.gz from the database files of WordNet 3.0.

usage: python tools/build_senses.py WORDNET_FOLDER    (Debian: wordnet-base and wordnet-sense-index)

The lines are sorted. "n dog" has that noun's senses; a sense has those that it implies, and then its antonyms; and
"d smoker" has the verb whose doer that noun names.
"""

import gzip
import re
import sys
from collections import defaultdict
from pathlib import Path

from build_lexicon import PERSON_FILE, synsets

PARTS = {"n": ("noun", "1"), "v": ("verb", "2"), "a": ("adj", "35")}
MOST_SENSES = 8


def main(folder):
    data = {part: synsets(folder, name) for part, (name, _) in PARTS.items()}
    common = [
        (part, at) for part in data for at, (*_, links) in data[part].items() if all(one[0] != "@i" for one in links)
    ]
    numbers = {key: f"{number:x}" for number, key in enumerate(common)}
    listed = defaultdict(list)
    for line in (folder / "index.sense").read_text().splitlines():
        key, offset, rank, _ = line.split()
        word, code = key.split("%")
        for part, (_, codes) in PARTS.items():
            if code[0] in codes and (part, offset) in numbers and re.fullmatch(r"[a-z]+([_-][a-z]+)?", word):
                listed[f"{part} {re.sub('[_-]', ' ', word)}"].append((int(rank), numbers[part, offset]))
    rows = {key: " ".join(sense for _, sense in sorted(found)[:MOST_SENSES]) for key, found in listed.items()}
    for (part, offset), number in numbers.items():
        file, words, links = data[part][offset]
        is_head = any(symbol == "!" for symbol, *_ in links)
        implied = ("@", "*") if part != "a" or is_head else ("&",)
        cells = [
            " ".join(
                numbers[part, target] for symbol, target, *_ in links if symbol in kind and (part, target) in numbers
            )
            for kind in (implied, ("!",))
        ]
        if any(cells):
            rows[number] = "\t".join(cells).rstrip()
        for symbol, target, other, ends in links if part == "n" and file == PERSON_FILE else ():
            if symbol == "+" and other == "v":
                noun, verb = words[int(ends[:2], 16) - 1], data["v"][target][1][int(ends[2:], 16) - 1]
                if re.fullmatch(r"[a-z]+[eo]r", noun) and noun.startswith(verb[:-1]) and len(noun) > len(verb):
                    rows.setdefault(f"d {noun}", verb)
    text = "".join(sorted(f"\n{key}\t{row}" for key, row in rows.items())) + "\n"
    target = Path(__file__).parent.parent / "reasoner" / "english" / "lexicon" / "data" / "senses.tsv.gz"
    target.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(len(rows), "rows")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
