"""What the grammar's rules build, and the state that they share while one sentence is read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from reasoner.english.measures import Amount
from reasoner.english.parser import Rule, Tree
from reasoner.english.quantifiers import ALWAYS, GENERIC, RELATION_WORDS, Quantifier, percent
from reasoner.english.vocabulary import Vocabulary
from reasoner.english.words import Word
from reasoner.logic.formulas import TRUE, Atom, Formula, Name, Of, Predicate, Some, Term, conjoin, negate, share
from reasoner.logic.premises import Presupposition
from reasoner.logic.structure import free_variables

Referent: TypeAlias = Name | int  # a number counts binders from the outside, so that it stays put under new ones
Test: TypeAlias = Callable[[Referent], Formula]
Mode: TypeAlias = tuple[str, ...]  # tense and modals

MOST_TERMS = 10_000  # in the formula of one sentence
THIRD_PERSON = frozenset(["he", "she", "it", "they", "him", "her", "them", "his", "its", "their"])


class Refusal(Exception):
    """A sentence that fits the grammar but has no safe meaning."""

    def __init__(self, position: int, reason: str, advice: str) -> None:
        self.position, self.reason, self.advice = position, reason, advice


class Leaf(NamedTuple):
    text: str
    tag: str
    position: int


class Words(NamedTuple):
    texts: tuple[str, ...]
    start: int

    def __str__(self) -> str:
        return " ".join(self.texts)


@dataclass(slots=True)
class Nominal:
    """A noun with its modifiers. `noun` is None for "things" and "people", which narrow nothing down."""

    test: Callable[[Referent, Mode], Formula]
    noun: str | None
    words: Words
    modified: bool = False
    animate: bool | None = None
    split: tuple[Nominal, Test] | None = None  # without its last modifier, and that modifier
    adjectives: tuple[tuple[str, str], ...] = ()  # each after its intensifier, if any


@dataclass(slots=True)
class VerbPhrase:
    test: Callable[[Referent, Mode], Formula]
    frequency: Quantifier | Amount | None = None
    adverb: str = ""
    force: Literal["habit", "kind", "rule", "event"] = "habit"  # what it says of a bare plural
    collective: bool = False  # true of a group, and not of its members: "are a couple"

    def habitual(self, referent: Referent, mode: Mode) -> Formula:
        """Where a frequency cannot set a share, it is part of the predicate: "who regularly swims"."""
        return self.test(referent, mode if self.frequency in (None, ALWAYS) else (*mode, self.adverb))


@dataclass(slots=True)
class Use:
    """Where a noun phrase stands. `verb` is what a subject is said to do; `proviso` narrows a subject."""

    verb: VerbPhrase | None = None
    mode: Mode = ()
    proviso: Test | None = None
    compared: bool = False
    habit: Test = lambda _: TRUE  # the subject's scope, with the verb's frequency as part of the predicate


@dataclass(slots=True)
class NounPhrase:
    bind: Callable[[Test, Use], Formula]
    nominal: Nominal | None = None
    kind: Literal["name", "pronoun", "indefinite", "bare", "any", "none", "share", "other"] = "other"
    start: int = 0
    lifted: Referent | None = None  # an indefinite that an "if" has made universal
    alternatives: tuple[NounPhrase, ...] = ()  # the items of a list


class Mention(NamedTuple):
    referent: Referent
    animate: bool | None


@dataclass(slots=True)
class Scene:
    words: list[Word]
    vocabulary: Vocabulary
    thresholds: Mapping[str, Fraction]
    asking: bool = False
    variant: Literal["stated", "rounded", "strict"] = "stated"
    variants: set[str] = field(default_factory=set)  # those that would read differently
    presuppositions: list[Presupposition] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    evidence: list[Formula] = field(default_factory=list)
    indefinites: list[NounPhrase] = field(default_factory=list)
    pronouns: list[Leaf] = field(default_factory=list)
    in_scope: list[Mention] = field(default_factory=list)
    named: list[Mention] = field(default_factory=list)
    subjects: list[Referent] = field(default_factory=list)
    standing_for: dict[Referent, Name] = field(default_factory=dict)  # variables that are bound to a name
    groups: dict[Name, NounPhrase] = field(default_factory=dict)  # each with the phrase for its members
    terms: int = 0
    depth: int = 0
    embedded: int = 0  # under "not", "or" or "if"
    denied: int = 0  # where "any" means "some"
    span: tuple[int, int] = (0, 0)
    phrases: list[tuple[Nominal | VerbPhrase, Tree]] | None = None  # kept only if a list is given

    def read(self, tree: Tree) -> Any:
        if not isinstance(tree.rule, Rule):
            return Leaf(self.words[tree.start].text, tree.rule, tree.start)
        parts = [
            None if child is None else self._words(tree.children[child]) if raw else self.read(tree.children[child])
            for child, raw in tree.rule.arguments
        ]
        self.span = tree.start, tree.end
        meaning = tree.rule.action(self, *parts)
        if self.phrases is not None and isinstance(meaning, Nominal | VerbPhrase):
            self.phrases.append((meaning, tree))
        return meaning

    def _words(self, tree: Tree) -> Words:
        self.span = tree.start, tree.end
        return self.said()

    def said(self) -> Words:
        """The words of the phrase that the running rule covers."""
        return Words(tuple([word.text for word in self.words[slice(*self.span)]]), self.span[0])

    def term(self, referent: Referent) -> Term:
        self.terms += 1
        if self.terms > MOST_TERMS:  # each list multiplies the cases of the others
            raise Refusal(0, "the lists in this sentence multiply into too many cases", "Split it into simpler ones.")
        return referent if isinstance(referent, Name) else self.depth - 1 - referent

    def atom(self, predicate: Predicate, *referents: Referent) -> Atom:
        self.vocabulary.predicates[predicate] = None
        return Atom(predicate, tuple(map(self.term, referents)))

    def phrase(self, words: Words, referent: Referent, mode: Mode) -> Atom:
        """Words kept whole as one predicate. Whatever a pronoun in them could stand for is an argument."""
        others = self.outside(words, referent)
        slots = ("subject", *["pronoun"] * len(others))
        return self.atom(Predicate(str(words), "phrase", slots, mode=mode), referent, *others)

    def outside(self, words: Words, *inside: Referent) -> list[Referent]:
        if THIRD_PERSON.isdisjoint(words.texts):
            return []
        known = {*inside, *(self.standing_for.get(one) for one in inside)}
        return list(dict.fromkeys(one for one, _ in (*self.in_scope, *self.named) if one not in known))

    def abstract(self, test: Test, animate: bool | None = None) -> Formula:
        """The test, as said of a new variable."""
        self.in_scope.append(Mention(self.depth, animate))
        self.depth += 1
        formula = test(self.depth - 1)
        self.depth -= 1
        self.in_scope.pop()
        return formula

    def about(self, referent: Referent, test: Test) -> Formula:
        """A name gets a binder of its own, so that what is said of it is a property like any other."""
        if not isinstance(referent, Name):
            return test(referent)
        self.standing_for[self.depth] = referent
        self.depth += 1
        formula = test(self.depth - 1)
        self.depth -= 1
        del self.standing_for[self.depth]
        return Of(referent, formula)

    def name(self, words: Words, *, proper: bool = True) -> Name:
        name = Name(" ".join(word.replace(".", "") for word in words.texts), proper)
        self.vocabulary.names[name] = None
        return name

    def individual(self, referent: Referent, scope: Test, use: Use, animate: bool | None = None) -> Formula:
        """What is said of one individual. A hedge on a name is evidence, and proves nothing."""
        if isinstance(referent, Name) and all(referent != known for known, _ in self.named):
            self.named.append(Mention(referent, animate))
        verb = use.verb
        if verb is None:
            return scope(referent)
        if verb.frequency in (None, ALWAYS) or self.embedded or not isinstance(referent, Name):
            return self.about(referent, use.habit)
        assert verb.frequency is not None
        bounds, said = self.amount(verb.frequency, verb.adverb).bounds, self.about(referent, scope)
        assert isinstance(said, Of)
        if self.asking:
            self.assumptions.append(f'"{verb.adverb}" is left out of the question: the probability takes its place')
            return negate(said) if bounds[0][0] in ("<", "<=") else said
        # The individual is one of a class of like cases, of which that share has the property.
        cases = Atom(Predicate(f"cases like {referent.text}", "hidden", manner=(verb.adverb, repr(said.body))))
        shares = (share(cases, said.body, relation, fraction) for relation, fraction in bounds)
        self.evidence.append(conjoin([Of(referent, cases), Some(cases), *shares]))
        return TRUE

    @contextmanager
    def embedding(self, *, denying: bool = False) -> Iterator[None]:
        self.embedded += 1
        self.denied += denying
        yield
        self.embedded -= 1
        self.denied -= denying

    @contextmanager
    def overlooking(self, referent: Referent | None) -> Iterator[None]:
        """No pronoun inside stands for it."""
        whole, self.in_scope = self.in_scope, [one for one in self.in_scope if one.referent != referent]
        yield
        self.in_scope = whole

    def presuppose_some(self, held: Formula, words: Words, *, soft: bool = False) -> None:
        if (isinstance(held, Atom) and held.terms == (0,)) or free_variables(held) == {0}:
            self.presuppositions.append(Presupposition(Some(held), f'"{words}" is not empty', soft))

    def amount(self, quantity: Quantifier | Amount, words: str = "") -> Amount:
        """The bounds that a quantifier or a figure sets on a share, in this variant of the sentence."""
        if isinstance(quantity, Amount):
            if quantity.gloss:
                self.assumptions.append(quantity.gloss)
            if quantity.rounding and 0 < quantity.bounds[0][1] < 1:
                self.variants.add("rounded")
                return quantity.rounded() if self.variant == "rounded" else quantity
            return quantity
        relation, share = quantity.bound(self.thresholds)
        if quantity.threshold:
            name = "a bare plural" if quantity is GENERIC else f'"{words or quantity.words[0]}"'
            bound = f"{RELATION_WORDS[relation]} {percent(share)}"
            self.assumptions.append(f"{name} means {bound} (threshold {quantity.threshold})")
        if quantity is GENERIC and share < 1:
            self.variants.add("strict")
            share = Fraction(1) if self.variant == "strict" else share
        return Amount(((relation, share),))
