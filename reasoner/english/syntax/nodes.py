"""The nodes of a syntax tree. They are plain values: what they mean is worked out in `semantics/`."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

from reasoner.english.lexicon.measures import Amount, Figure
from reasoner.english.lexicon.quantifiers import ALL, Quantifier
from reasoner.english.lexicon.times import Time
from reasoner.logic.formulas import Name, Relation

Span: TypeAlias = tuple[int, int]
Force: TypeAlias = Literal["habit", "kind", "rule", "event"]  # what a predicate says of a bare plural
Connective: TypeAlias = Literal["and", "or", "nor", "xor", "and not"]
Link: TypeAlias = Literal["if", "unless", "only if", "iff"]


LOOSELY = "loosely"  # the words of a "the" whose description is not taken for granted
ROW = "far to be to the right"  # the scale of places in a row
PLACED = "high to finish"  # and that of places in a contest
CHANCE = "with probability"  # how the adverb of a stated chance begins
TRUTHFUL, LIAR = "always truthful", "never truthful"
SITUATION = Name("it", proper=False)  # what "it rains" is said of


class Refusal(Exception):
    """A tree that fits the grammar but has no safe meaning. Unless that is `final`, the next tree is tried."""

    def __init__(self, position: int, reason: str, advice: str, *, final: bool = False) -> None:
        self.position, self.reason, self.advice, self.final = position, reason, advice, final


class Leaf(NamedTuple):
    text: str
    tag: str
    position: int
    spelling: str = ""
    capital: bool = False


class Words(NamedTuple):
    """A phrase as its bare words."""

    leaves: tuple[Leaf, ...]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple([leaf.text for leaf in self.leaves])

    @property
    def span(self) -> Span:
        return self.leaves[0].position, self.leaves[-1].position + 1

    def __str__(self) -> str:
        return " ".join(self.texts)


class Coordination(NamedTuple):
    """Of sentences, noun phrases, nominals, predicates, modifiers or complements."""

    connective: Connective
    parts: tuple[Any, ...]
    bracketed: bool = False  # by "both", "either" or "neither"


class Whole(NamedTuple):
    """A sentence, noun phrase or predicate whose inside is not analysed."""

    words: Words
    role: Literal["verb", "be", "after noun", "link", "other"] = "other"


class Elided(NamedTuple):
    """A predicate that was left out: "Bo did too"."""

    position: int
    after_be: bool = False
    remnants: tuple[Complement, ...] = ()  # "Bo did on Friday"
    gapped: bool = False  # it holds the gap of a relative clause: "everyone that Bo did"


# Noun phrases.


class Proper(NamedTuple):
    words: Words
    plural: bool = False


class Pronoun(NamedTuple):
    form: str
    position: int
    copied: bool = False  # from the antecedent of an ellipsis


class Known(NamedTuple):
    """Stands for an individual that has been introduced already."""

    term: Any


class Gap(NamedTuple):
    """Where the noun of a relative clause belongs."""

    position: int


class Determiner(NamedTuple):
    """A "share" or a "count" has a quantity."""

    kind: Literal["share", "count", "any", "a", "some", "another", "bare", "the", "that", "such", "lots"]
    quantity: Quantifier | Amount | None = None
    words: str = ""


EVERY = Determiner("share", ALL, "every")


class Modifier(NamedTuple):
    word: Leaf
    degree: str = ""
    listed: bool = False  # set off by a comma, which only adjectives are


class Nominal(NamedTuple):
    """A noun with all that narrows it. With no `head` it is elided, as in "a blue one"."""

    head: Leaf | Coordination | None
    plural: bool
    span: Span
    modifiers: tuple[Modifier | Coordination, ...] = ()
    owner: NounPhrase | None = None
    possessive: bool = False  # the owner comes first, and not after "of"
    after: tuple[Predicate, ...] = ()
    negated: bool = False
    total: Figure | None = None  # "the five judges"


class Determined(NamedTuple):
    determiner: Determiner
    nominal: Nominal


class Partitive(NamedTuple):
    """ "Exactly one of Ann, Bo and Cy", "some of them"."""

    determiner: Determiner
    whole: NounPhrase


class Apposed(NamedTuple):
    """With something said of it in passing: an appositive, or a non-restrictive clause."""

    phrase: NounPhrase
    aside: Predicate


class Only(NamedTuple):
    phrase: NounPhrase


class Excepting(NamedTuple):
    phrase: NounPhrase
    exception: NounPhrase
    position: int


class Exemplified(NamedTuple):
    """With members after "such as", "including" or a colon."""

    phrase: NounPhrase
    examples: NounPhrase


class Rest(NamedTuple):
    position: int


# What follows a verb.


class Argument(NamedTuple):
    """`slot` is "object", "to" for a recipient, or a preposition. With no phrase, the preposition is stranded."""

    slot: str
    phrase: NounPhrase | None


class Adverbial(NamedTuple):
    """A `fixed` one is part of the verb, and cannot be dropped."""

    words: Words
    fixed: bool = False


class Measure(NamedTuple):
    amount: Amount
    respect: str  # the words around the figure: "for", "of service"
    words: Words


class When(NamedTuple):
    """Each bound has a role: "" for when it happens, or "from", "until" or "since"."""

    bounds: tuple[tuple[str, Relation, Time], ...]
    words: Words


class Sequenced(NamedTuple):
    """ "Before" or "after" with a clause."""

    order: str
    clause: Clause
    words: Words


class Margin(NamedTuple):
    """By how much one thing outdoes another: "5 cm" more, or as a `multiple`, "twice" as much."""

    amount: Amount
    multiple: bool = False


class Comparison(NamedTuple):
    """ "Taller than Bo". With no word, the verb gives the scale: "earns more than Bo"."""

    word: str
    relation: Relation
    rival: NounPhrase | Amount
    kind: Nominal | None = None  # "a better cook than Bo"
    span: Span = (0, 0)
    margin: Margin | None = None


class Without(NamedTuple):
    predicate: Predicate
    words: Words


# Predicates.


class Verb(NamedTuple):
    """An adjective or a noun with complements has this form too. A `reduced` passive shows no tense."""

    word: Leaf
    span: Span
    complements: tuple[Complement, ...] = ()
    voice: Literal["active", "passive", "reduced", "adjective"] = "active"

    @property
    def objects(self) -> list[NounPhrase]:
        return [part.phrase for part in self.complements if type(part) is Argument and part.slot == "object"]

    def without(self, complement: Complement) -> Verb:
        return self._replace(complements=tuple(part for part in self.complements if part is not complement))


class Adjective(NamedTuple):
    word: Leaf
    span: Span
    degree: str = ""
    among: Nominal | None = None  # "tall for a jockey"


class Being(NamedTuple):
    """ "Is" with a noun phrase."""

    phrase: NounPhrase
    span: Span


class Located(NamedTuple):
    preposition: str
    phrase: NounPhrase
    span: Span


class Measured(NamedTuple):
    """With no adjective, the unit or the subject tells the scale."""

    amount: Amount
    adjective: str
    span: Span


class Superlative(NamedTuple):
    word: str
    relation: Relation
    among: Nominal | None
    rank: int = 1


class Outnumbering(NamedTuple):
    """ "Won more orders than Bo (lost)"."""

    verb: Leaf
    relation: Relation
    nominal: Nominal
    rival: NounPhrase
    rival_verb: Leaf | None
    margin: Margin | None = None


class Negated(NamedTuple):
    predicate: Predicate
    never: bool = False
    lexical: bool = False  # a word such as "unable" holds it, so an ellipsis copies it too


class Modal(NamedTuple):
    """A tense, a modal, an aim or a setting."""

    mode: str
    force: Force | None
    predicate: Predicate
    span: Span = (0, 0)


class Aiming(NamedTuple):
    verb: Leaf
    goal: Predicate
    span: Span


class Implying(NamedTuple):
    """A predicate that, where it is so, makes a clause or another predicate so: "knew that", "refused to"."""

    predicate: Predicate
    implied: Sentence | Predicate
    kind: Literal["factive", "veridical", "event", "same subject", "reported", "quoted"]


class Frequency(NamedTuple):
    quantity: Quantifier | Amount
    adverb: str
    predicate: Predicate


class Subordinated(NamedTuple):
    """A predicate with a clause that is so too: "left because it rained". `words` are those of the whole."""

    predicate: Predicate
    clause: Sentence | None
    words: Words | None


class Relative(NamedTuple):
    """A clause that says something of its gap."""

    clause: Sentence


class Copula(NamedTuple):
    """Marks where an ellipsis after "be" finds its antecedent."""

    predicate: Predicate


# Sentences.


class Clause(NamedTuple):
    subject: NounPhrase
    predicate: Predicate
    asked: bool = False


class Existence(NamedTuple):
    phrase: NounPhrase
    position: int
    mode: str = ""


class Denial(NamedTuple):
    sentence: Sentence


class Conditional(NamedTuple):
    link: Link
    condition: Sentence
    result: Sentence
    words: Words  # of the condition
    trailing: bool = False


class Chanced(NamedTuple):
    """A sentence with its chance, which a question leaves out. If `trailing`, the condition is said after it."""

    amount: Amount | None
    sentence: Sentence
    position: int
    given: Sentence | None = None
    trailing: bool = True


class Binding(NamedTuple):
    """ "For every poet, ...": the phrase is in reach of the sentence's pronouns."""

    phrase: NounPhrase
    sentence: Sentence


class Variables(NamedTuple):
    """ "For any teams A and B, ..."."""

    letters: tuple[Leaf, ...]
    nominal: Nominal | None
    sentence: Sentence


class Gapped(NamedTuple):
    """A clause that leaves out its verb: "and Bo tennis"."""

    subject: NounPhrase
    remnants: tuple[Complement, ...]
    position: int


class Definition(NamedTuple):
    term: Nominal
    phrase: NounPhrase


class CountComparison(NamedTuple):
    first: Nominal
    relation: Relation
    second: Nominal


class Arithmetic(NamedTuple):
    left: Figure
    relation: Relation
    right: Figure


class HowMany(NamedTuple):
    nominal: Nominal
    predicate: Predicate


NounPhrase: TypeAlias = Any
Complement: TypeAlias = Any
Predicate: TypeAlias = Any
Sentence: TypeAlias = Any
