"""Assumptions that spell out a noun made from a verb: a chess player plays chess, and an Oslo-based firm is in Oslo."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reasoner.english.lexicon import morphology, senses
from reasoner.english.semantics.steps import implication
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import Atom, Every, Formula, Name, Predicate, Some, both
from reasoner.logic.premises import Assumption

_PLAIN_MODES = (), ("past",), ("progressive",)
_ALONE, _TRANSITIVE, _RELATIONAL = ("subject",), ("subject", "object"), ("subject", "of")


def paraphrases(predicates: Sequence[Predicate], vocabulary: Vocabulary, describer: Describer) -> Iterator[Assumption]:
    """Each goes both ways, and uses only words that the text has."""
    verbs: dict[str, list[Predicate]] = defaultdict(list)
    classes: dict[str, list[Predicate]] = defaultdict(list)
    for predicate in predicates:
        if predicate.kind == "verb" and predicate.mode in _PLAIN_MODES and not predicate.manner:
            verbs[predicate.word].append(predicate)
        elif predicate.kind == "class" and predicate.slots == _ALONE:
            classes[predicate.word].append(predicate)
    nouns = (predicate for predicate in predicates if predicate.kind == "class" and predicate.mode in _PLAIN_MODES)
    for noun in nouns if verbs else ():
        *modifiers, head = noun.word.split() or [""]
        acts = verbs.get(senses.agent_of(head) or "", []) if head.endswith("r") else []
        if not modifiers:
            yield from _of_agent(noun, acts, describer)
        elif noun.slots == _ALONE:
            spelled_out = [
                *_with_object(" ".join(modifiers), acts, classes, vocabulary),
                *_with_participle(noun, verbs, vocabulary),
            ]
            for meaning in spelled_out:
                for rule in (Every(Atom(noun), meaning), Every(meaning, Atom(noun))):
                    yield Assumption(describer.sentence(rule), "compound", rule)


def _of_agent(noun: Predicate, acts: Sequence[Predicate], describer: Describer) -> Iterator[Assumption]:
    """A smoker smokes, and the founder of a firm founded it."""
    for verb in acts:
        is_alone = noun.slots == verb.slots == _ALONE and not (noun.mode or verb.mode)
        if is_alone or (noun.slots, verb.slots) == (_RELATIONAL, _TRANSITIVE):
            for strong, weak in ((noun, verb), (verb, noun)):
                text = describer.rule(strong, weak, slots=strong.slots)
                yield Assumption(text, "WordNet", implication(strong, weak, slots=strong.slots))


def _with_object(
    thing: str, acts: Sequence[Predicate], classes: dict[str, list[Predicate]], vocabulary: Vocabulary
) -> Iterator[Formula]:
    for verb in (verb for verb in acts if verb.slots == _TRANSITIVE):
        if Name(thing) in vocabulary.names:
            yield Atom(verb, (0, Name(thing)))
        for kind in classes.get(thing, ()):
            yield Some(both(Atom(kind), Atom(verb, (1, 0))))


def _with_participle(noun: Predicate, verbs: dict[str, list[Predicate]], vocabulary: Vocabulary) -> Iterator[Formula]:
    words = noun.word.split()
    for at, word in enumerate(words[1:], 1):
        name, rest = Name(" ".join(words[:at])), " ".join(words[at + 1 :])
        stems = morphology.verb_stems(word).get("participle", ()) if name in vocabulary.names else ()
        for verb in (verb for stem in stems for verb in verbs.get(stem, ())):
            if len(verb.slots) == 2 and "object" in verb.slots:
                done = Atom(verb, tuple(0 if slot == "object" else name for slot in verb.slots))
                yield both(Atom(noun._replace(word=rest)), done) if rest else done
