"""Rebuilds reasoner/english/lexicon/data/wordnet.json.gz from the database files of WordNet 3.0.

usage: python tools/build_lexicon.py WORDNET_FOLDER    (Debian: wordnet-base and wordnet-sense-index)
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
PERSON, PEOPLE = "00007846", "07942152"
PERSON_FILE, ANIMAL_FILE, ARTIFACT_FILE = "18", "05", "06"
CONCRETE_FILES = {
    "05",
    "06",
    "08",
    "11",
    "13",
    "14",
    "15",
    "17",
    "18",
    "20",
    "27",
    "28",
}  # with places, times and events


def synsets(folder, part):
    """Offset to (lexicographer file, words, pointers)."""
    found = {}
    for line in (folder / f"data.{part}").read_text().splitlines():
        if not line.startswith(" "):
            fields = line.split("|")[0].split()
            after_words = 4 + 2 * int(fields[3], 16)
            words = [word.split("(")[0] for word in fields[4:after_words:2]]
            starts = range(after_words + 1, after_words + 1 + 4 * int(fields[after_words]), 4)
            found[fields[0]] = fields[1], words, [fields[start : start + 4] for start in starts]
    return found


def main(folder):
    data = {part: synsets(folder, part) for part in PARTS}
    senses = {part: defaultdict(list) for part in PARTS}
    for line in (folder / "index.sense").read_text().splitlines():
        key, offset, rank, uses = line.split()
        word, code = key.split("%")
        part = next(part for part, codes in PARTS.items() if code[0] in codes)
        senses[part][word].append((int(rank), offset, int(uses)))
    for by_word in senses.values():
        for listed in by_word.values():
            listed.sort()

    @cache
    def above(offset):
        parents = [target for symbol, target, _, _ in data["noun"][offset][2] if symbol in ("@", "@i")]
        return frozenset([offset]).union(*map(above, parents))

    def is_instance(offset):
        return any(symbol == "@i" for symbol, *_ in data["noun"][offset][2])

    def is_person(offset):
        return data["noun"][offset][0] == PERSON_FILE or bool({PERSON, PEOPLE} & above(offset))

    lexicon = {
        "noun": {},
        "thing": [],
        "person": [],
        "animal": [],
        "proper": [],
        "concrete": [],
        "idiom": [],
        "compound": [],
        "phrasal": [],
        "opposite": {},
    }
    for word, listed in senses["noun"].items():
        if re.fullmatch(r"[a-z]+", word):
            common = [sense for sense in listed if not is_instance(sense[1])]
            if not any(word in data["noun"][offset][1] for _, offset, _ in listed):
                lexicon["proper"].append(word)
            if common:
                lexicon["noun"][word] = sum(uses for *_, uses in common)
                if data["noun"][common[0][1]][0] == ANIMAL_FILE or any(
                    data["noun"][offset][0] == ANIMAL_FILE and rank == 2 for rank, offset, _ in common
                ):
                    lexicon["animal"].append(word)
                if data["noun"][common[0][1]][0] in CONCRETE_FILES:
                    lexicon["concrete"].append(word)
                as_person = [uses for rank, offset, uses in common if is_person(offset) and (uses or rank <= 2)]
                if not as_person or (data["noun"][common[0][1]][0] == ANIMAL_FILE and sum(as_person) <= common[0][2]):
                    lexicon["thing"].append(word)
                elif is_person(common[0][1]) and (
                    common[0][2] >= 5 or all(data["noun"][offset][0] != ARTIFACT_FILE for _, offset, _ in common)
                ):
                    lexicon["person"].append(word)  # not "server" or "printer"
        elif re.fullmatch(r"[a-z]+_[a-z]+", word):
            modifier, head = word.split("_")
            if modifier.endswith("ing") and modifier in senses["adj"]:  # these could pass for a verb and its object
                lexicon["compound"].append(f"{modifier} {head}")
            heads = {offset for rank, offset, uses in senses["noun"].get(head, ()) if uses or rank == 1}
            common = any(word in data["noun"][offset][1] for _, offset, _ in listed)  # not "the Good Book"
            if (
                common
                and modifier in senses["adj"]
                and heads
                and not any(heads & above(offset) for _, offset, _ in listed)
            ):
                lexicon["idiom"].append(f"{modifier} {head}")
    for part in ("verb", "adj", "adv"):
        lexicon[part] = {
            word: sum(uses for *_, uses in listed)
            for word, listed in senses[part].items()
            if re.fullmatch(r"[a-z-]+", word)
        }
    lexicon["phrasal"] = [word.replace("_", " ") for word in senses["verb"] if re.fullmatch(r"[a-z]+_[a-z]+", word)]

    def antonyms(word):
        """Of the word's first sense, if that names a value of an attribute, as tall does of stature."""
        _, words, pointers = data["adj"][senses["adj"][word][0][1]]
        if not any(symbol == "=" for symbol, *_ in pointers):
            return []
        direct = [(target, ends) for symbol, target, _, ends in pointers if symbol == "!"]
        own = [(target, ends) for target, ends in direct if words[int(ends[:2], 16) - 1] == word]
        return [data["adj"][target][1][int(ends[2:], 16) - 1] for target, ends in own]

    for word in lexicon["adj"]:
        if len(found := antonyms(word)) == 1 and found[0] in lexicon["adj"] and antonyms(found[0]) == [word]:
            lexicon["opposite"][word] = found[0]
    for part in ("noun", "verb"):
        rows = (line.split() for line in (folder / f"{part}.exc").read_text().splitlines())
        lexicon[f"irregular {part}"] = {form: bases for form, *bases in rows if form.isalpha()}

    target = Path(__file__).parent.parent / "reasoner" / "english" / "lexicon" / "data"
    text = json.dumps(lexicon, separators=(",", ":"), sort_keys=True)
    (target / "wordnet.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    notice = [line for line in (folder / "data.noun").read_text().splitlines() if line.startswith(" ")]
    (target / "wordnet-licence.txt").write_text("".join(re.sub(r"^ +\d+", "", line).strip() + "\n" for line in notice))
    print({name: len(entries) for name, entries in lexicon.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
