"""Discourse representation structures (Kamp and Reyle 1993), with unresolved anaphors as in van der Sandt (1992).

A box is a tuple of conditions, read from left to right. A referent introduced by one is accessible to the rest.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from reasoner.english.lexicon.measures import Amount
from reasoner.english.semantics.limits import Limit
from reasoner.english.syntax.nodes import Link
from reasoner.english.trees import walk
from reasoner.logic.formulas import Name, Predicate, Relation, Standard


class Referent(NamedTuple):
    """A discourse referent, identified by its place. `copy` tells apart the uses of a phrase in a list or ellipsis."""

    sentence: int
    position: int
    copy: int = 0


Term: TypeAlias = Referent | Name
Box: TypeAlias = tuple[Any, ...]


class Traits(NamedTuple):
    """The features by which a pronoun or a description chooses its antecedent."""

    words: str = ""
    noun: str | None = None
    plural: bool = False
    animate: bool | None = None
    gender: str | None = None
    role: Literal["subject", "object", "oblique", "owner"] = "object"
    position: int = 0
    possessed: bool = False
    modified: bool = False


class Fact(NamedTuple):
    """`part` is how a class was worded. A "bare" noun has no determiner, and names no kind of thing by itself."""

    predicate: Predicate
    terms: tuple[Term, ...]
    part: Literal["noun", "bare", "mass", "adjective", "other"] = "other"
    unlicensed: tuple[str, ...] = ()  # the adverbs and prepositions that are not known to be droppable
    limits: tuple[Limit, ...] = ()  # its amounts and times


class Sort(NamedTuple):
    """ "Person" or "thing". It restricts nothing unless the text speaks of both."""

    term: Term
    person: bool
    predicated: bool = False


class Identity(NamedTuple):
    left: Term
    right: Term


class DegreeOf(NamedTuple):
    scale: str
    term: Term


class Cardinality(NamedTuple):
    referent: Referent
    box: Box


class Total(NamedTuple):
    """Each part times its weight, added up."""

    parts: tuple[Fraction | DegreeOf | Cardinality, ...]
    weights: tuple[Fraction, ...]


class Inequality(NamedTuple):
    """`dimension` is that of a figure in it, and `adjective` the word that is compared, with its pole."""

    left: Fraction | DegreeOf | Cardinality
    relation: Relation
    right: Fraction | DegreeOf | Cardinality | Standard | Total
    dimension: str = ""
    adjective: str = ""
    calendar: bool = False  # the figure was in months or years


class Negation(NamedTuple):
    box: Box


class Disjunction(NamedTuple):
    boxes: tuple[Box, ...]
    exclusive: bool = False
    either: bool = False  # it may be meant as exclusive


class Introduction(NamedTuple):
    """An indefinite. One that is `specific` takes no narrower scope than where it stands."""

    referent: Referent
    description: Box
    traits: Traits
    specific: bool = False


class Implication(NamedTuple):
    """`shared` holds the indefinites that both halves speak of, which makes them the variables of a rule."""

    link: Link
    condition: Box
    result: Box
    trailing: bool = False
    shared: tuple[Introduction, ...] = ()
    share: Amount | None = None  # of the first variable, for "then they usually ..."
    words: str = ""
    general: bool = False  # the subject of the result is a variable, whatever the condition speaks of
    is_chance: bool = False  # with no variables, `share` is the chance of the result, given the condition


class Duplex(NamedTuple):
    """A generalised quantifier: `amount` of the restrictor, as a share or a count, satisfies the scope."""

    amount: Amount
    referent: Referent
    restrictor: Box
    scope: Box
    traits: Traits
    counted: bool = False
    presupposes: Literal["", "firmly", "softly"] = ""  # that the restrictor has members


class Anaphor(NamedTuple):
    """A pronoun, or a definite with its `description`. `local_subject` is the subject of its own clause."""

    referent: Referent
    form: str
    traits: Traits
    scope: Box
    description: Box = ()
    local_subject: Term | None = None
    amount: Amount | None = None  # the share of a plural that is meant, if it has no antecedent
    collective: bool = False
    copied: bool = False
    lenient: bool = False  # it may well stand for nothing, or for something that lacks its description
    ordinal: str = ""


class Mention(NamedTuple):
    """A name, or a group of names, that a later pronoun can refer to."""

    names: tuple[Name, ...]
    traits: Traits


class Remainder(NamedTuple):
    """ "The rest"."""

    referent: Referent
    scope: Box
    position: int


class Aside(NamedTuple):
    """Said in passing, and so outside any "not" or "if" around it."""

    box: Box


class Presupposed(NamedTuple):
    """A presupposition. `unique` says that a possessed thing is the only one, and is added only if a rule needs it."""

    box: Box
    claim: str
    unique: Box = ()
    noun: str | None = None


class Evidence(NamedTuple):
    """Moves probabilities and proves nothing. With a `share`, that many cases like `term` are as the box says."""

    box: Box
    term: Term | None = None
    share: Amount | None = None
    adverb: str = ""


class Alternatives(NamedTuple):
    """Live readings of one phrase, the best first. Those with the same `about` are read alike."""

    about: tuple[str, ...]
    boxes: tuple[Box, ...]


class Note(NamedTuple):
    text: str


ALL = Amount(((">=", Fraction(1)),))
NONE = Amount((("<=", Fraction(0)),))
HOW_MANY = Amount(((">", Fraction(-1)),))  # no bound: the share is what is asked
# The modes of nouns whose bearers need not exist, as after "seek"; and after a verb of which that is not known.
REAL_OR_NOT, PERHAPS_REAL = "real or not", "if real"
_BINDERS = Introduction, Duplex, Cardinality, Anaphor, Remainder


def referents(node: Any) -> set[Referent]:
    return {part for part in walk(node) if type(part) is Referent}


def free_referents(node: Any) -> set[Referent]:
    parts = list(walk(node))
    return {part for part in parts if type(part) is Referent} - {
        part.referent for part in parts if type(part) in _BINDERS
    }


def group_of(names: tuple[Name, ...]) -> Name:
    """With a collective verb, the group is an individual of its own, and nothing follows about its members."""
    return Name(" and ".join(sorted(name.text for name in names)), proper=False)


def gloss_notes(amount: Amount) -> Box:
    """A note on how the amount's vague word was read, if it has one."""
    return (Note(amount.gloss),) if amount.gloss else ()
