"""The forms of a word that a new sentence needs."""

import re
from collections.abc import Container
from functools import cache
from typing import Literal

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.morphology import (
    IRREGULAR_COMPARISON,
    IRREGULAR_PLURALS,
    IRREGULAR_VERBS,
    SAME_IN_PLURAL,
)


@cache
def _irregular_forms(part: Literal["noun", "verb"]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for form, stems in wordnet.irregular(part).items():
        for stem in stems:
            found.setdefault(stem, []).append(form)
    return found


def _with_s(word: str) -> str:
    if re.search(r"(?:s|x|z|ch|sh)$", word):
        return f"{word}es"
    return f"{word[:-1]}ies" if re.search(r"[^aeiou]y$", word) else f"{word}s"


def _with_e(word: str, ending: str) -> str:
    """With an ending such as "ed" or "er"."""
    return f"{word[:-1]}i{ending}" if re.search(r"[^aeiou]y$", word) else word.removesuffix("e") + ending


def third_person(verb: str) -> str:
    return {"have": "has", "do": "does", "go": "goes", "be": "is"}.get(verb) or _with_s(verb)


def past(verb: str, form: Literal["past", "participle"] = "past") -> str:
    if verb in IRREGULAR_VERBS:
        return IRREGULAR_VERBS[verb][form][0]
    for prefix in ("re", "un", "mis", "out", "over", "under"):
        rest = verb.removeprefix(prefix)
        if rest in IRREGULAR_VERBS and prefix + past(rest, form) in wordnet.irregular("verb"):
            return prefix + past(rest, form)
    return next(
        (spelling for spelling in _irregular_forms("verb").get(verb, ()) if spelling.endswith("ed")),
        _with_e(verb, "ed"),
    )


def gerund(verb: str) -> str:
    regular = f"{verb[:-1] if re.search(r'..[^eoy]e$|use$', verb) else verb}ing"
    return next((form for form in _irregular_forms("verb").get(verb, ()) if form.endswith("ing")), regular)


def comparative(adjective: str) -> str:
    if irregular := [form for form, positive in IRREGULAR_COMPARISON.items() if positive == adjective != "old"]:
        return irregular[0]
    if re.fullmatch(r"[^aeiou]+[aeiou][bdgmnpt]", adjective):
        return f"{adjective}{adjective[-1]}er"
    return _with_e(adjective, "er") if re.fullmatch(r"[^aeiou]*[aeiou]+[^aeiou]*e?", adjective) else f"more {adjective}"


def plural(noun: str, in_use: Container[str] = ()) -> str:
    """The plural that the text uses, or else the likeliest."""
    before, space, last = noun.rpartition(" ")
    irregular = [last] if last in SAME_IN_PLURAL else _irregular_forms("noun").get(last, [])
    likely = [form for form in irregular if form == last or form.endswith(("ves", "oes"))]
    likely += [f"{last[:-2]}en"] if last.endswith("man") and last.casefold() not in ("human", "german", "roman") else []
    options = [IRREGULAR_PLURALS.get(last) or next(iter(likely), _with_s(last)), *irregular, _with_s(last)]
    return before + space + next((form for form in options if form in in_use and form != last), options[0])


def with_article(words: str) -> str:
    vowel = re.match(r"(?i)(?:[aeio]|u(?!ni|[kns]\b|s[aeu]|t[ei]|r[aeio])|hour|honest|heir)(?<!^o(?=ne\b))", words)
    return f"{'an' if vowel and not words.casefold().startswith('eu') else 'a'} {words}"
