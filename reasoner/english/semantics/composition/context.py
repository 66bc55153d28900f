"""The context of a phrase, and the three functions that give it a meaning there: `bind`, `say` and `state`."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import singledispatch
from typing import Any, Literal, NamedTuple, TypeAlias

from reasoner.english.lexicon.measures import Amount
from reasoner.english.lexicon.quantifiers import GENERIC, RELATION_WORDS, Quantifier, percent
from reasoner.english.semantics import drs
from reasoner.english.semantics.drs import Box, Disjunction, Negation, Referent, Term
from reasoner.english.semantics.usage import Usage
from reasoner.english.syntax.nodes import Coordination, Force, NounPhrase, Refusal, Words

Scope: TypeAlias = Callable[[Term], Box]
Mode: TypeAlias = tuple[str, ...]  # tense and modals
UNREAL: Mode = (drs.REAL_OR_NOT,)
_DUALS = {"must": "may", "may": "must", "may at all": "must", "should": "advisedly", "advisedly": "should"}
MOST_TERMS = 10_000  # in the meaning of one sentence


@dataclass
class Source:
    """The sentence being composed. It hands out referents, and remembers the noun of each."""

    usage: Usage
    thresholds: Mapping[str, Fraction]
    number: int
    words: Words
    asking: bool = False
    is_past: bool = False  # the main verb is in the past tense
    variables: dict[str, Term] = field(default_factory=dict)  # "you", and letters such as X
    nouns: dict[Term, str] = field(default_factory=dict)
    indefinites: frozenset[str] = frozenset()  # the nouns of a rule's indefinites
    _copies: Counter[int] = field(default_factory=Counter)
    _parts: int = 0

    def referent(self, position: int) -> Referent:
        self._copies[position] += 1
        return Referent(self.number, position, self._copies[position] - 1)

    def spend(self, parts: int) -> None:
        """Counts parts of the meaning against `MOST_TERMS`, and raises `Refusal` beyond it."""
        self._parts += parts
        if self._parts > MOST_TERMS:  # each list multiplies the cases of the others
            reason = "the lists in this sentence multiply into too many cases"
            raise Refusal(0, reason, "Split it into simpler ones.", final=True)


class Context(NamedTuple):
    source: Source
    mode: Mode = ()
    unreal: Mode = ()  # the mode of nouns whose bearers need not exist, as after "wants" or "would have"
    subject: Term | None = None
    peers: NounPhrase | None = None  # the clause's subject phrase, which "each other" ranges over
    gap: Term | None = None
    embedded: bool = False  # under "not", "or" or "if"
    denied: bool = False  # where "any" means "some"
    variables: bool = False  # a subject that could be generic is the variable of a rule

    @property
    def usage(self) -> Usage:
        return self.source.usage

    def under_negation(self) -> "Context":
        return self._replace(embedded=True, denied=True)

    def negating(self) -> "Context":
        """The context for a negation that moves outside its modal, which flips: "must not" is "not may"."""
        return self.under_negation()._replace(mode=tuple(_DUALS.get(mode, mode) for mode in self.mode))

    def in_new_phrase(self) -> "Context":
        """Tense and modals stop at a noun phrase."""
        return self._replace(mode=(), variables=False) if self.mode or self.variables else self

    def amount(self, quantity: Quantifier | Amount, words: str = "") -> Amount:
        """The bounds that a quantifier sets on a share."""
        if isinstance(quantity, Amount):
            return quantity
        relation, share = quantity.bound(self.source.thresholds)
        gloss = None
        if quantity.threshold:
            name = "a bare plural" if quantity is GENERIC else f'"{words or quantity.words[0]}"'
            gloss = f"{name} means {RELATION_WORDS[relation]} {percent(share)} (threshold {quantity.threshold})"
        return Amount(((relation, share),), gloss=gloss, generic=quantity is GENERIC and share < 1)


class Habit(NamedTuple):
    """A frequency adverb that could set the subject's share. `plain` is the scope without the adverb."""

    amount: Amount
    adverb: str
    plain: Scope


class Role(NamedTuple):
    """What a noun phrase is to its verb. Only a subject has a `force`; a `proviso` narrows it."""

    function: Literal["subject", "object", "oblique", "owner"] = "object"
    force: Force | None = None
    habit: Habit | None = None
    collective: bool = False  # true of a group, and not of its members: "are a couple"
    proviso: Scope | None = None
    compared: bool = False


@singledispatch
def bind(phrase: Any, scope: Scope, role: Role, context: Context) -> Box:
    """The meaning of a noun phrase, applied to its scope: what the rest of the clause says of it."""
    raise TypeError(phrase)


@singledispatch
def say(predicate: Any, term: Term, context: Context) -> Box:
    """The meaning of a predicate, applied to an individual."""
    raise TypeError(predicate)


@singledispatch
def state(sentence: Any, context: Context) -> Box:
    """The meaning of a sentence."""
    raise TypeError(sentence)


def join(node: Coordination, meaning: Callable[[Any, Context], Box], context: Context) -> Box:
    """The meaning of a coordination, given a function for the meaning of each part."""
    context.source.spend(len(node.parts))
    match node.connective:
        case "and":
            return tuple(condition for part in node.parts for condition in meaning(part, context))
        case "and not":
            return (*meaning(node.parts[0], context), Negation(meaning(node.parts[1], context.negating())))
        case "nor":
            return (Negation((Disjunction(tuple(meaning(part, context.under_negation()) for part in node.parts)),)),)
    inside = context._replace(embedded=True)
    return (
        Disjunction(
            tuple(meaning(part, inside) for part in node.parts),
            node.connective == "xor",
            node.bracketed and node.connective == "or",
        ),
    )
