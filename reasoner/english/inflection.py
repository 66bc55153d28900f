"""The forms of a word that a new sentence needs."""

import re
from collections.abc import Container

from reasoner.english import lexicon

_IRREGULAR = dict(
    pair.split(">")
    for pair in "person>people child>children mouse>mice goose>geese foot>feet tooth>teeth ox>oxen".split()
)


def _with_s(word: str) -> str:
    if re.search(r"(?:s|x|z|ch|sh)$", word):
        return f"{word}es"
    return f"{word[:-1]}ies" if re.search(r"[^aeiou]y$", word) else f"{word}s"


def third_person(verb: str) -> str:
    return {"have": "has", "do": "does", "go": "goes"}.get(verb) or _with_s(verb)


def plural(noun: str, in_use: Container[str] = ()) -> str:
    """The plural that the text uses, or else the likeliest."""
    before, space, last = noun.rpartition(" ")
    irregular = lexicon.irregular_plurals(last)
    likely = [form for form in irregular if form == last or form.endswith(("ves", "oes"))]
    likely += [f"{last[:-2]}en"] if last.endswith("man") and last.casefold() not in ("human", "german", "roman") else []
    options = [_IRREGULAR.get(last) or next(iter(likely), _with_s(last)), *irregular, _with_s(last)]
    return before + space + next((form for form in options if form in in_use and form != last), options[0])


def with_article(words: str) -> str:
    vowel = re.match(r"(?i)(?:[aeio]|u(?!ni|s[eu]|t[ei]|r[aeio])|hour|honest|heir)(?<!^o(?=ne\b))", words)
    return f"{'an' if vowel and not words.casefold().startswith('eu') else 'a'} {words}"
