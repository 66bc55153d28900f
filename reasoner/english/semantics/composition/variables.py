"""Letters as the variables of a rule: "If X reports to Y, ..."."""

from typing import Any

from reasoner.english.semantics.composition.context import Context
from reasoner.english.semantics.composition.nominals import describe
from reasoner.english.semantics.drs import Introduction, Traits
from reasoner.english.semantics.usage import name_key
from reasoner.english.syntax.nodes import (
    Apposed,
    Being,
    Conditional,
    Determined,
    Leaf,
    Nominal,
    Proper,
    Sentence,
    Variables,
    Words,
)
from reasoner.english.trees import find, rewrite


def declared(tree: Sentence, context: Context) -> tuple[Sentence, list[Introduction]]:
    """The sentence without its declarations, and its variables, each with the noun that it was given."""
    nouns: dict[str, tuple[Leaf, Nominal | None]] = {}
    if isinstance(tree, Variables):
        nouns, tree = {letter.text: (letter, tree.nominal) for letter in tree.letters}, tree.sentence

    def undeclared(node: Any) -> Any:
        match node:
            case Apposed(Proper(Words((letter,))) as name, Being(Determined(_, nominal))) if _is_letter(letter.text):
                is_repeated = context.source.words.texts.count(letter.text) > 1
                if is_repeated and letter.text not in context.usage.stated_names:  # "a person P"
                    nouns[letter.text] = letter, nominal
                    return name
        return node

    tree = rewrite(tree, undeclared)
    for words in _undeclared(tree, context):
        *before, letter = words.leaves
        noun = Nominal(before[0]._replace(tag="Nsg"), False, (before[0].position, letter.position)) if before else None
        nouns.setdefault(letter.text, (letter, noun))
    found = []
    for letter, nominal in nouns.values():
        referent = context.source.referent(letter.position)
        keys = [key for key in _lettered(tree) if key[-1] == letter.text and key not in context.usage.stated_names]
        context.source.variables |= dict.fromkeys((letter.text, *keys), referent)
        description = describe(nominal, referent, context) if nominal else ()
        found.append(Introduction(referent, description, Traits(letter.text.upper(), role="owner")))
    return tree, sorted(found, key=lambda variable: variable.referent)


def _undeclared(tree: Sentence, context: Context) -> list[Words]:
    """The letters that link a rule's condition to its result and are no names elsewhere; "Team A" before "A"."""
    for rule in find(tree, Conditional)[:1]:
        before, after = _lettered(rule.condition), _lettered(rule.result)
        letters = {key: words for key, words in (after | before).items() if key not in context.usage.stated_names}
        is_shared = any(key[-1] == other[-1] for key in before for other in after if key in letters)
        if is_shared and (all(key[-1] in "xyzw" for key in letters) or len({key[-1] for key in letters}) > 1):
            return sorted(letters.values(), key=lambda words: -len(words.leaves))
    return []


def _lettered(node: object) -> dict[str, Words]:
    found = (name.words for name in find(node, Proper))
    return {name_key(words): words for words in found if len(words.leaves) <= 2 and _is_letter(words.texts[-1])}


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isalpha()
