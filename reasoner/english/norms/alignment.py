"""Sets the individuals of two norms side by side."""

from collections.abc import Sequence

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.lists import word_table
from reasoner.english.norms.lemmas import CASE, lemmas, uncovered
from reasoner.english.norms.norms import Norm
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.demands import Demand, renamed
from reasoner.logic.formulas import Atom, Name, Not, Predicate
from reasoner.logic.structure import symbols

_CONTRASTS = {word: other for pair in word_table("norms", "contrasts").items() for word, other in (pair, pair[::-1])}
_PLACES = frozenset({"in", "on", "at", "within"})


def shared_slots(first: Norm, second: Norm) -> list[tuple[str, str]]:
    """The slots that hold the same individual in the two.

    One who is exempt may be the object of the duty, and a bell that rings is the object of ringing it.
    """
    for lone, other in ((first, second), (second, first)):
        if "subject" in lone.terms and ("object" not in lone.terms or (other.verb and not lone.verb)):
            own = lone.head_of(lone.terms["subject"])
            slots = {
                slot for slot, name in other.terms.items() if not uncovered(own, other.with_terms(other.words_of(name)))
            }
            if own and "object" in slots and not ("subject" in slots and own == other.head_of(other.terms["subject"])):
                return [("subject", "object") if lone is first else ("object", "subject")]
    places = [[slot for slot in norm.terms if slot in _PLACES] for norm in (first, second)]
    same = [(slot, slot) for slot in first.terms if slot in second.terms]
    return same + [(own, other) for own, other in zip(*places, strict=False) if own not in second.terms]


def may_overlap(wide: Norm, narrow: Norm, open_slots: Sequence[str], vocabulary: Vocabulary) -> bool:
    """One person can be many things, but a dog is no cat. Allowances for different groups are just different."""
    if wide.force == narrow.force == "permission" or (wide.is_plain and narrow.is_plain):
        return False
    if (wide.force, narrow.force) == ("prohibition", "duty") and any(
        isinstance(part, Not) for part in wide.demand.conditions
    ):
        return False  # who must do it can meet the condition on doing it
    for slots in shared_slots(wide, narrow):
        own, theirs = (_raw_words(norm, slot) for norm, slot in zip((wide, narrow), slots, strict=True))
        if not theirs.isdisjoint(
            other for word in own - theirs for other in _opposites(word)
        ):  # "senior staff" and "junior staff"
            return False
        nouns = [
            head_noun(norm, norm.terms[slot], vocabulary) for norm, slot in zip((wide, narrow), slots, strict=True)
        ]
        names = [norm.terms[slot] for norm, slot in zip((wide, narrow), slots, strict=True)]
        particular = [name for name in names if not name.text.startswith(CASE)]
        is_one_of_them = not particular or not uncovered(lemmas(nouns), wide.with_terms(lemmas([particular[0].text])))
        if any(nouns) and slots[0] == "subject" and not is_one_of_them:
            return False  # the caretaker is not taken for a resident
        heads = [lemmas([noun.rpartition(" ")[2]]) for noun in nouns]
        words = [wide.with_terms(lemmas([noun])) for noun in nouns]
        differ = all(uncovered(head, others) for head, others in zip(heads, reversed(words), strict=True)) and all(
            nouns
        )
        if differ and any(map(vocabulary.lexicon.is_thing, nouns)) and slots[0] not in open_slots:
            return False
    return True


def _opposites(word: str) -> tuple[str | None, str | None]:
    return _CONTRASTS.get(word), wordnet.opposite(word)


def _raw_words(norm: Norm, slot: str) -> set[str]:
    described = (part for part in norm.description(norm.terms[slot]) if not isinstance(part, Not))
    used = (symbol for part in described for symbol in symbols(part) if isinstance(symbol, Predicate))
    return {word for predicate in used for word in predicate.word.split()}


def head_noun(norm: Norm, name: Name, vocabulary: Vocabulary) -> str:
    """Of a variable; "" if it has none."""
    atoms = (part for part in norm.description(name) if isinstance(part, Atom) and part.terms == (name,))
    nouns = [
        atom.predicate.word for atom in atoms if vocabulary.predicates.get(atom.predicate) in ("noun", "bare", "mass")
    ]
    return min(nouns, key=len, default="")


def aligned(wide: Norm, narrow: Norm, vocabulary: Vocabulary) -> tuple[Demand, Demand] | None:
    """The two demands, said of one case: by slot, and else by noun. None if they are of different individuals."""
    names: dict[Name, Name] = {}
    own = {*wide.demand.variables, *wide.demand.witnesses}
    theirs = {*narrow.demand.variables, *narrow.demand.witnesses}
    for slot in shared_slots(wide, narrow):
        first, second = wide.terms[slot[0]], narrow.terms[slot[1]]
        if first in own:
            names[first] = second
        elif second in theirs:
            names[second] = first
        elif first != second and slot == ("subject", "subject"):
            shorter, longer = sorted((lemmas([first.text]), lemmas([second.text])), key=len)
            if not shorter or (
                uncovered(shorter, wide.with_terms(longer)) and uncovered(longer, wide.with_terms(shorter))
            ):
                return None
    nouns = {head_noun(narrow, name, vocabulary): name for name in narrow.demand.variables}
    for name in (name for name in wide.demand.variables if name not in names):
        if other := nouns.get(head_noun(wide, name, vocabulary)):
            names[name] = names.get(other, other)
    return renamed(wide.demand, names), renamed(narrow.demand, names)
