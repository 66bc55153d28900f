"""Takes the norms out of a text: those that it states, and those that it implies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Literal

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.lists import word_list, word_table
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.norms import bounds
from reasoner.english.norms.glossary import Glossary, glossary, terms_for
from reasoner.english.norms.lemmas import CASE, Lemmas, are_alike, lemma, lemmas, lemmas_in, uncovered
from reasoner.english.reader import ReadText
from reasoner.english.semantics.limits import Interval
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.demands import Demand, about, demands
from reasoner.logic.formulas import Atom, Exceeds, Formula, Name, Not, Predicate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import symbols, walk

Force = Literal["duty", "permission", "prohibition", "exemption"]

ANY_ACT = ""
_DUTIES = frozenset({"must", "should"})
_PERMISSIONS = frozenset({"may", "may at all", "advisedly", "can"})
_DENIED: dict[Force, Force] = {
    "duty": "exemption",
    "exemption": "duty",
    "permission": "prohibition",
    "prohibition": "permission",
}
STANDINGS = {word: force for force in _DENIED for word in word_list("norms", f"words of {force}")}
OF_THINGS = word_list("norms", "said of things")
_ENDING = word_list("norms", "ending")
_GRANTING = word_list("norms", "granting")
_LIGHT = word_list("norms", "light verbs")
_LINKING = re.compile(rf"^(?:{'|'.join(word_list('norms', 'linking verbs'))}) ")
_PHRASES = word_table("norms", "phrases")
_OPPOSITE_ACTS = word_table("norms", "opposite acts")
_OPPOSITE_STATES = word_table("norms", "opposite states")
_PASSIVE_STANDINGS = {"exclude": "excluded", "allow": "allowed"}
_RAISED = {"object": "subject", "from": "object", "to": "object"}
_MOST_SEARCHED = 1000  # premises
_CONVERSE = {"subject": "object", "object": "subject"}
_PREPOSITION = re.compile(r" (?:of|for|in|on|to|from|with) ")
_SINCE = re.compile(r" (?:of|after|before|from) ")
_QUALIFIER = re.compile(r"\b(without|until|except|only|subject to|notwithstanding|despite)\b")


@dataclass(frozen=True)
class Norm:
    """`position` is that of its premise. One that `is_plain` has no modal: "Members pay no fee".

    `words` are those of the act, less its verb, its amounts and its arguments. `qualifiers` has what follows
    "without", "until", "except", "only" and the like.
    """

    position: int
    demand: Demand
    force: Force
    is_plain: bool
    verb: str
    words: Lemmas
    terms: dict[str, Name]
    bounds: bounds.Bounds
    qualifiers: dict[str, str] = field(default_factory=dict)
    standing: str = ""  # such as "exempt"
    is_implied: bool = False
    glossary: Glossary = field(default=(), repr=False)

    def description(self, name: Name) -> list[Formula]:
        return about(name, (*self.demand.conditions, *self.demand.described))

    def words_of(self, name: Name) -> Lemmas:
        if name not in (*self.demand.variables, *self.demand.witnesses):
            return lemmas([name.text])
        return lemmas_in(part for part in self.description(name) if not isinstance(part, Not))

    def head_of(self, name: Name) -> Lemmas:
        """The last word of its noun, or of the name."""
        atoms = (part for part in self.description(name) if isinstance(part, Atom) and part.predicate.kind == "class")
        text = next((atom.predicate.word for atom in atoms), "") if name.text.startswith(CASE) else name.text
        return lemmas([_PREPOSITION.split(text)[0].rpartition(" ")[2]])

    def act_words(self, *, with_subject: bool) -> Lemmas:
        names = (name for slot, name in self.terms.items() if slot != "subject" or with_subject)
        return self.words.union(*map(self.words_of, names))

    @property
    def object_words(self) -> Lemmas:
        return self.with_terms(self.words | (self.words_of(self.terms["object"]) if "object" in self.terms else set()))

    def with_terms(self, words: Lemmas) -> Lemmas:
        """With those of the defined terms that take them in."""
        return words | terms_for(words, filter(None, [self.bounds.get("day")]), self.glossary)

    @property
    def _doer(self) -> Name | None:
        return self.terms.get("subject") if self.verb or self.standing else None

    @cached_property
    def _circumstances(self) -> list[Formula]:
        return [part for part in self.demand.conditions if self._doer not in symbols(part)]

    @cached_property
    def all_words(self) -> Lemmas:
        """Of the act and its circumstances. Who does it is no part of it, though what is measured is."""
        circumstances = lemmas_in(part for part in self._circumstances if not isinstance(part, Not))
        arguments = (self.words_of(name) for name in self.terms.values() if name != self._doer or len(self.terms) == 1)
        limited = lemmas([self.qualifiers.get("only", "")])
        return self.with_terms(self.words.union(circumstances, limited, *arguments, filter(None, [self.verb])))

    @cached_property
    def _case_words(self) -> Lemmas:
        return self.all_words | lemmas_in(part for part in self.demand.conditions if not isinstance(part, Not))

    @cached_property
    def _denied_words(self) -> list[Lemmas]:
        parts = (part for part in self.demand.conditions if isinstance(part, Not))
        # The solver compares amounts, and words cannot.
        parts = (part for part in parts if not any(type(node) is Exceeds for node in walk(part)))
        denied = (
            lemmas_in([part]).union(*(self.words_of(name) for name in symbols(part) if isinstance(name, Name))) - _LIGHT
            for part in parts
        )
        return [words for found in denied if len(words := found - self.act_words(with_subject=True)) > 1]

    def leaves_out(self, other: "Norm") -> bool:
        """Whether the other is, in other words, about a case that this excepts: "unless you live on the top floor"."""
        return any(2 * len(uncovered(words, other._case_words)) < len(words) for words in self._denied_words)

    @cached_property
    def provisos(self) -> list[Lemmas]:
        """The words of each case that it leaves alone."""
        kinds = ("except", "without", "until") if self.force == "prohibition" else ("except",)
        stated = (lemmas([self.qualifiers.get(kind, "")]) - _LIGHT for kind in kinds)
        return [words for words in stated if words]


def _force(predicate: Predicate) -> Force | None:
    if not _DUTIES.isdisjoint(predicate.mode):
        return "duty"
    if not _PERMISSIONS.isdisjoint(predicate.mode):
        return "permission"
    return STANDINGS.get(_standing(predicate))


def _standing(predicate: Predicate) -> str:
    first, *others = _LINKING.sub("", predicate.word).split() or [""]
    if "subject" not in predicate.slots:
        first = _PASSIVE_STANDINGS.get(first, first)
    is_a_noun = predicate.kind == "class" and not CLOSED.issuperset(others)  # "prohibited items"
    return first if first in STANDINGS and not is_a_noun else ""


def is_normative(predicate: Predicate) -> bool:
    return _force(predicate) is not None or "must, or else another" in predicate.mode


def norms(premises: Sequence[Premise], reading: ReadText, vocabulary: Vocabulary, first: int = 0) -> list[Norm]:
    """None for a text that lays nothing down: there "can" is about ability."""
    is_addressed = any(premise.text.startswith("You can ") for premise in reading.stated[:_MOST_SEARCHED])
    if not (is_addressed or any(map(_lays_down, vocabulary.predicates))):
        return []
    found: list[Norm] = []
    for position, premise in enumerate(premises, first):
        if premise.background or premise.columns:
            continue
        formula = premise.strict or premise.general or premise.formula
        formula = premise.readings[0] if premise.readings and formula is premise.formula else formula
        is_plain = not any(isinstance(symbol, Predicate) and is_normative(symbol) for symbol in symbols(formula))
        atoms = [node.predicate for node in walk(formula) if isinstance(node, Atom) and node.predicate.kind != "hidden"]
        for demand in demands(formula, f"{CASE}{position}", partial(_is_last, atoms) if is_plain else _has_force):
            stated = replace(_norm(position, demand, is_plain, vocabulary), glossary=reading.once(glossary))
            found += [stated, *(replace(norm, is_implied=True) for norm in _implied(stated))]
    return found


def _lays_down(predicate: Predicate) -> bool:
    """Whether it marks a text as rules. The nouns "bar" and "permit" do not."""
    if _force(predicate) is None or "can" in predicate.mode:
        return False
    return bool(predicate.mode) or predicate.kind != "class" or wordnet.uses(predicate.word, "noun") is None


def _is_last(predicates: list[Predicate], predicate: Predicate) -> bool:
    return predicates[-1:] == [predicate] and predicate.kind != "class"


def _has_force(predicate: Predicate) -> bool:
    return _force(predicate) is not None


def _verb_and_rest(text: str) -> tuple[str, str]:
    words = _LINKING.sub("", text).split() or [""]
    length = 2 if " ".join([lemma(words[0]), *words[1:2]]) in _PHRASES or " ".join(words[:2]) in _PHRASES else 1
    said = " ".join([lemma(words[0]), *words[1:length]])
    verb = _PHRASES.get(" ".join(words[:length])) or _PHRASES.get(said) or said
    return ANY_ACT if verb in _LIGHT or words[0] in STANDINGS else verb, " ".join(words[length:])


def _norm(position: int, demand: Demand, is_plain: bool, vocabulary: Vocabulary) -> Norm:
    predicate = demand.atom.predicate
    limits = vocabulary.limits.get(predicate, ())
    force = _force(predicate) or "duty"
    if not demand.affirmed:
        force = "prohibition" if is_plain or demand.more_than is not None else _DENIED[force]
    particles = [word for word in predicate.manner if word in ("on", "off")]
    verb, rest = _verb_and_rest(" ".join([predicate.word, *particles]))
    verb = ANY_ACT if (standing := _standing(predicate)) else verb
    force = "permission" if is_plain and force == "duty" and verb in _GRANTING else force
    texts = [
        rest,
        *(words for words in predicate.manner if all(words != limit.words for limit in limits)),
        *(mode for mode in predicate.mode if mode not in _DUTIES | _PERMISSIONS and " " in mode),
        *(text for limit in limits for text in _SINCE.split(limit.role, maxsplit=1)[1:]),
    ]
    pieces = [_QUALIFIER.split(text, maxsplit=1) for text in texts]
    terms = {
        slot: term for slot, term in zip(predicate.slots, demand.atom.terms, strict=True) if isinstance(term, Name)
    }
    terms = {slot: name for slot, name in terms.items() if "/" not in slot}  # those stand inside a phrase kept whole
    ranges = bounds.of_limits(limits, is_ending=verb in _ENDING)
    if demand.more_than is not None:
        least = demand.more_than + 1, 0
        ranges[bounds.COUNT] = Interval(high=least) if force == "permission" else Interval(low=least)
    for name in (name for slot, name in terms.items() if slot != "subject"):
        ranges |= bounds.of_measures(about(name, (*demand.conditions, *demand.described)), name, vocabulary.dimensions)
    if verb in _ENDING and "old" in ranges:
        age = ranges.pop("old")
        ranges[bounds.DURATION] = Interval(high=age.low if age.low[0] > 0 else age.high)
    if predicate.word in ("accompany", "support"):  # to be accompanied by a fee is to have one
        terms = {_CONVERSE.get(slot, slot): name for slot, name in terms.items()}
    elif standing and "subject" not in terms:  # "is excused from"
        terms = {_RAISED.get(slot, slot): name for slot, name in terms.items()}
    if standing in OF_THINGS and "object" in terms and predicate.word.endswith((" for", " by")):
        terms = {_CONVERSE.get(slot, slot): name for slot, name in terms.items()}  # "Hats are optional for guests"
        standing = next(word for word, own in STANDINGS.items() if own == STANDINGS[standing] and word not in OF_THINGS)
    return Norm(
        position,
        demand,
        force,
        is_plain,
        "keep" if verb in _ENDING and bounds.DURATION in ranges else verb,
        lemmas(piece[0] for piece in pieces),
        terms,
        ranges,
        {piece[1]: piece[2].strip() for piece in pieces if piece[1:]},
        standing,
    )


def _implied(norm: Norm) -> Iterator[Norm]:
    """What a reader takes a rule to say besides."""
    doer = {slot: name for slot, name in norm.terms.items() if slot == "subject"}
    if (lacking := norm.qualifiers.get("without")) and norm.force in ("permission", "prohibition"):
        # Who may enter without paying need not pay.
        verb, rest = _verb_and_rest(lacking) if lacking.partition(" ")[0].endswith("ing") else (ANY_ACT, lacking)
        force: Force = "exemption" if norm.force == "permission" else "duty"
        occasion = norm.act_words(with_subject=False) | {norm.verb} if force == "duty" else frozenset()
        qualifiers = {"except": norm.qualifiers.get("except", "")}
        if force == "exemption":
            qualifiers["only"] = " ".join(norm.all_words)
        words = lemmas([rest]) | occasion
        yield replace(norm, force=force, verb=verb, words=words, terms=doer, bounds={}, qualifiers=qualifiers)
    if (allowed := norm.qualifiers.get("only")) is not None and norm.force in ("permission", "duty"):
        core = {slot: name for slot, name in norm.terms.items() if allowed or slot in ("subject", "object")}
        allowed += " ".join(word for slot in norm.terms.keys() - core for word in norm.words_of(norm.terms[slot]))
        if allowed:
            yield replace(norm, force="prohibition", terms=core, bounds={}, qualifiers={"except": allowed})
    if norm.force != "duty" or norm.bounds or not norm.verb:
        return
    is_state = "subject" not in norm.terms or _LINKING.match(norm.demand.atom.predicate.word) or len(norm.terms) == 1
    for act, opposite in (*_OPPOSITE_ACTS.items(), *(_OPPOSITE_STATES.items() if is_state else ())):
        if are_alike(act, norm.verb) and not norm.is_plain:
            yield replace(norm, force="prohibition", verb=opposite)
