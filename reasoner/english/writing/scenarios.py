"""Says in English what a case is like, given the conditions that it meets."""

from collections.abc import Sequence
from dataclasses import replace

from reasoner.english.lexicon import wordnet
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import Atom, Formula, Name, Of, conjoin
from reasoner.logic.structure import map_terms, symbols


def scenario(conditions: Sequence[Formula], cases: Sequence[Name], vocabulary: Vocabulary) -> tuple[str, ...]:
    """One sentence for each of the `cases`, which are "someone" or "something" at first, and then go by their nouns."""
    used = [name for name in dict.fromkeys(cases) if any(name in symbols(part) for part in conditions)]
    nouns = {name: _noun(name, conditions, vocabulary) for name in used}
    later = {name: f"the {noun}" for name, noun in nouns.items()}
    describer = Describer(replace(vocabulary, names=vocabulary.names | later))
    left, sentences = list(conditions), []
    for at, name in enumerate(used):
        own = [part for part in left if name in symbols(part) and set(used[at + 1 :]).isdisjoint(symbols(part))]
        left = [part for part in left if part not in own]
        first = "Something" if _is_no_person(nouns[name], vocabulary) else "Someone"
        is_needed = len(used) == 1 or own[1:] or not at or any(name in symbols(part) for part in left)
        if own and (is_needed or not isinstance(own[0], Atom) or own[0].terms[1:]):
            said = describer.sentence(Of(name, conjoin(map_terms(part, {name: 0}) for part in own)))
            sentences.append(first + said[len(later[name]) :])
    return (*sentences, *map(describer.sentence, left))


def _is_no_person(noun: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.lexicon.is_thing(noun) or wordnet.listed(noun.rpartition(" ")[2], "animal")


def _noun(name: Name, conditions: Sequence[Formula], vocabulary: Vocabulary) -> str:
    atoms = (part for part in conditions if isinstance(part, Atom) and part.terms == (name,))
    nouns = (
        atom.predicate.word for atom in atoms if vocabulary.predicates.get(atom.predicate) in ("noun", "bare", "mass")
    )
    return next(nouns, "person")
