"""What a text has spoken of so far, and which of it a pronoun or a description can stand for."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, TypeAlias

from reasoner.english.lexicon import wordnet
from reasoner.english.lexicon.lists import sections, word_list
from reasoner.english.lexicon.measures import UNITS, Amount
from reasoner.english.semantics.drs import ALL, Anaphor, Box, DegreeOf, Duplex, Fact, Inequality, Term, Traits
from reasoner.english.trees import find
from reasoner.logic.formulas import Name, Predicate

Key: TypeAlias = frozenset[Hashable]
OWNERS = frozenset({"his", "her", "its", "their"})
_GENDERS = {"he": "male", "she": "female"}
_ORDINALS = {word: at for at, word in enumerate(sections("function-words")["ordinals"])} | {"last": -1}
_OF_THINGS = word_list("adjectives", "of things")
_COLLECTIVE = word_list("nouns", "collective")
_MOST_LIVE = 3
_FARTHEST = 50  # sentences back that a pronoun can reach


class Entity(NamedTuple):
    """A possible antecedent: an individual, several `names`, or the `members` of a quantified phrase.

    `key` holds the predicates and individuals that it has been described by.
    """

    term: Term
    traits: Traits
    key: Key = frozenset()
    names: tuple[Name, ...] = ()
    members: Duplex | None = None
    rivals: tuple["Entity", ...] = ()  # all that a pronoun could have stood for
    sentence: int = -1
    presupposed: bool = False  # it is known only by its description


@dataclass
class Discourse:
    sentences: list[Iterable[Entity]] = field(default_factory=list)
    described: dict[Key, Entity] = field(default_factory=dict)
    names: set[Term] = field(default_factory=set)  # those given to descriptions
    by_noun: dict[str, list[Entity]] = field(default_factory=lambda: defaultdict(list))  # indefinites
    kinds: dict[Term, Traits] = field(default_factory=dict)  # what the text has shown of a name
    last_quantified: Duplex | None = None  # what "the rest" is the rest of

    @property
    def length(self) -> int:
        return len(self.sentences)

    def add(self, constants: Sequence[Entity], asserted: Sequence[Entity], described: Mapping[Key, Entity]) -> None:
        for entity in asserted:
            if entity.traits.noun and (entity.members is None or entity.members.counted):
                self.by_noun[entity.traits.noun.rpartition(" ")[2]].append(entity._replace(sentence=self.length))
        self.kinds |= {
            name.term: name.traits for name in constants if name.traits.animate is not None and not name.rivals
        }
        self.described |= described
        self.names.update(entity.term for entity in described.values())
        self.sentences.append([*constants, *asserted])

    def recent(self) -> Iterator[Entity]:
        return (entity for sentence in self.sentences[:-_FARTHEST:-1] for entity in reversed([*sentence]))


def membership(members: Duplex) -> tuple[Amount, Box]:
    """The share and the class that "they" stands for: after "birds fly", birds; after "most birds fly", flying ones."""
    if not members.counted and (members.amount.generic or members.amount.bounds == ALL.bounds):
        return members.amount, members.restrictor
    return ALL, (*members.restrictor, *members.scope)


def as_known_by(traits: Traits, form: str) -> Traits:
    """The traits with what a pronoun reveals: whoever is called "she" is animate and female."""
    if form in _GENDERS:
        return traits._replace(animate=True, gender=_GENDERS[form])
    return traits._replace(animate=False) if form == "it" else traits


def _fit(entity: Entity, form: str, discourse: Discourse) -> int:
    """3 if the pronoun surely fits, 2 if it may, 1 if only a careless writer would use it, and 0 if none would."""
    traits = entity.traits
    known = discourse.kinds.get(entity.term, traits) if traits.animate is None else traits
    is_name = type(entity.term) is Name and not traits.noun
    if form == "it" and (each := entity.members) is not None and each.amount == ALL and not each.traits.plural:
        return 3 * (each.traits.role == "subject" and each.traits.animate is False)  # "Every pit is ... It must ..."
    if entity.names or entity.members is not None:
        return 3 if form in ("they", "among") else 0
    if form in ("they", "among"):
        if traits.plural:
            return 3 if traits.role == "subject" or known.animate or traits.noun is None else 2
        if known.animate is not False:
            return 2 if is_name else 3
        if traits.role == "subject" and (traits.noun or "").rpartition(" ")[2] in _COLLECTIVE:
            return 2
        return int(traits.role != "oblique" or type(entity.term) is not Name)
    if form == "it":
        if known.animate:
            return int(bool(traits.noun) and not traits.gender and traits.role == "subject")
        return 1 if traits.plural else 3 if known.animate is False or (traits.noun and traits.role == "subject") else 2
    if known.animate is False:
        return (
            2
            if traits.noun and wordnet.listed(traits.noun, "animal") and traits.role == "subject"
            else int(traits.role == "subject")
        )
    if traits.plural or known.gender not in (None, _GENDERS.get(form)):
        return 1
    return 3 if known.animate or traits.role == "subject" or (is_name and traits.role != "oblique") else 2


def of_pronoun(
    anaphor: Anaphor, here: Sequence[Entity], resolved: Mapping[str, Entity], discourse: Discourse, *, in_rule: bool
) -> list[Entity]:
    """The live antecedents, best first."""
    form, role, subject = anaphor.form, anaphor.traits.role, anaphor.local_subject
    if form in ("former", "latter"):
        pair = sorted(
            (entity for entity in here or chain(*discourse.sentences[-1:]) if not entity.names), key=_position
        )[-2:]
        return pair[form == "latter" :][:1] if len(pair) == 2 else []

    def fitting(entities: Iterable[Entity], least: int) -> list[tuple[int, Entity]]:
        # An object pronoun cannot stand for its own clause's subject: that would be "himself".
        free = (entity for entity in entities if role in ("subject", "owner") or entity.names or entity.term != subject)
        return [
            (fit, entity) for entity in sorted(free, key=_position) if (fit := _fit(entity, form, discourse)) >= least
        ]

    if not anaphor.copied:
        own = [
            entity
            for fit, entity in fitting(here, 1)
            if entity.term == subject
            and not entity.names
            and entity.members is None
            and (fit > 1 or form != "it" or not in_rule)
        ]
        is_outnumbered = form == "they" and own and not own[0].traits.plural and not own[0].traits.animate
        if is_outnumbered and (
            plurals := [entity for _, entity in fitting(here, 2) if entity.traits.plural and entity.traits.animate]
        ):
            return plurals[-1:]  # "The site allows customers to add their reviews"
        if own and role == "owner" and (_fit(own[0], form, discourse) > 1 or not fitting(here, 2)):
            other = resolved.get(form)  # "their employer must not take their pay"
            return (
                [other, own[0]]
                if other and other.term != subject and other.traits.animate and own[0].traits.possessed
                else own[:1]
            )
        if (
            form in resolved
            and fitting([resolved[form]], 1)
            and (resolved[form] in here or type(resolved[form].term) is Name)
        ):
            return [resolved[form]]
    earlier = discourse.sentences[:-_FARTHEST:-1]
    searches = [
        (here, 2),
        *[(here, 1)] * in_rule,
        *((sentence, 2) for sentence in earlier),
        (here, 1),
        *((sentence, 1) for sentence in earlier[:1]),
    ]
    if anaphor.copied:  # "and so does Bo" has a sloppy reading (Bo's own) and a strict one (the same)
        strict = fitting([*(entity for entity in here if entity.term != subject), *(earlier[0] if earlier else ())], 2)
        sloppy = [entity for entity in here if entity.term == subject and role == "owner"]
        return [*sloppy[:1], *[entity for _, entity in strict if entity.traits.role == "subject" or not sloppy][:1]]
    for entities, least in searches:
        if found := fitting(entities, least):
            return _best(found, anaphor, in_rule and entities is here)
    return []


def _position(entity: Entity) -> int:
    return entity.traits.position


def _best(found: list[tuple[int, Entity]], anaphor: Anaphor, in_rule: bool) -> list[Entity]:
    """The likeliest antecedents of a pronoun, best first. `found` pairs each candidate with its `_fit`."""
    form = anaphor.form
    if chained := next((entity for _, entity in found if entity.rivals), None):
        return list(chained.rivals)
    if form in ("they", "among") and (groups := [entity for _, entity in found if entity.names]):
        return groups[:1]
    # "The clerk must shred files once they expire"
    if form == "they" and any(entity.traits.plural for _, entity in found):
        found = [
            (fit, entity)
            for fit, entity in found
            if entity.traits.plural or not (type(entity.term) is Name and entity.traits.noun)
        ]
    things = [entity for _, entity in found if entity.traits.plural and entity.traits.animate is False]
    if form == "they" and things and anaphor.traits.role == "subject" and _suits_only_things(anaphor):
        return sorted(things, key=lambda entity: entity.traits.role not in ("subject", "object"))[:1]
    subjects = [entity for _, entity in found if entity.traits.role == "subject"]
    variables = [entity for entity in subjects if type(entity.term) is not Name]
    if in_rule and variables and anaphor.traits.role != "oblique":
        # A pronoun in a rule prefers the rule's subject. "It" may stand for any of several subjects.
        return (
            _distinct(variables)[:1]
            if form != "it" or len(_distinct(variables)) == 1
            else _distinct(variables)[:_MOST_LIVE]
        )
    objects = [entity for _, entity in found if entity.traits.role == "object" and type(entity.term) is not Name]
    if in_rule and form == "it" and objects and _is_described(anaphor):  # "The desk closes an account if it is idle"
        return objects[-1:]
    if in_rule and subjects and form != "it" and subjects[0].traits.animate is not False:
        found = [(fit, entity) for fit, entity in found if entity in subjects or entity.traits.animate]
    if form == "it" and subjects and subjects[0].traits.words.startswith("its "):  # "Its lid is red. It is heavy."
        return _distinct([*(entity for _, entity in found if entity.traits.role == "owner"), subjects[0]])
    surest = max(fit for fit, _ in found)
    is_about = form == "it" and subjects and anaphor.traits.role != "object"
    if is_about and all(entity.traits.role != "object" for _, entity in found):
        return subjects[:1]
    live = [entity for fit, entity in found if fit == surest]
    if in_rule and form == "it" and anaphor.traits.role == "object":  # "who fells a tree in the park replaces it"
        live = [entity for entity in live if type(entity.term) is not Name and entity.traits.role != "oblique"] or live
    if in_rule and form == "it" and subjects[:1] and subjects[0] in live and anaphor.traits.role != "object":
        live = [entity for entity in live if entity.traits.role == "subject"]
    live = (
        [entity for entity in live if entity.traits.role != "owner"]
        if form == "it" and any(entity.traits.role != "owner" for entity in live)
        else live
    )
    return _distinct(sorted(live, key=lambda entity: entity.traits.role != "subject"))[:_MOST_LIVE]


def _is_described(anaphor: Anaphor) -> bool:
    """Whether the anaphor's clause describes it or acts on it ("it is idle"), so that it is no agent."""
    facts = [fact for fact in find(anaphor.scope, Fact) if anaphor.referent in fact.terms]
    return bool(facts) and all(
        fact.predicate.kind == "class" or fact.predicate.slots[fact.terms.index(anaphor.referent)] == "object"
        for fact in facts
    )


def _suits_only_things(anaphor: Anaphor) -> bool:
    """ "They are damaged", "they have expired", "they are 6 months old"."""
    states = [fact.predicate for fact in find(anaphor.scope, Fact) if fact.terms == (anaphor.referent,)]
    ages = [
        part.right
        for part in find(anaphor.scope, Inequality)
        if part.left == DegreeOf("old", anaphor.referent) and isinstance(part.right, Fraction)
    ]
    return any(state.word in _OF_THINGS for state in states) or any(age < UNITS["year"].size for age in ages)


def _distinct(entities: Sequence[Entity]) -> list[Entity]:
    first: dict[Hashable, Entity] = {}
    for entity in entities:
        first.setdefault((entity.term, entity.names), entity)
    return list(first.values())


def of_description(
    anaphor: Anaphor, key: Key, here: Sequence[Entity], known: Entity | None, discourse: Discourse
) -> list[Entity]:
    """The antecedents of a definite: matching indefinites, or what the same words stood for before (`known`)."""
    traits, noun = anaphor.traits, anaphor.traits.noun
    if anaphor.ordinal:
        key = frozenset(
            part for part in key if not (isinstance(part, Predicate) and part.word.startswith(f"{anaphor.ordinal} "))
        )

    def fits(entity: Entity) -> bool:
        other = entity.traits
        if (entity.members is not None and not traits.plural) or (traits.plural and not other.plural):
            return False
        if noun is None:  # "that person"
            return (
                key <= entity.key
                and bool(traits.animate) == bool(other.animate)
                and (bool(key) or traits.animate is not None)
            )
        is_head = bool(other.noun) and f" {other.noun}".endswith(f" {noun}")
        return is_head and key - {Predicate(noun)} <= entity.key

    found = [entity for entity in here if fits(entity)]
    if not found and not noun and not known:  # "A person came in. The person sat down."
        last = [
            entity
            for entity in chain(*discourse.sentences[-1:])
            if type(entity.term) is not Name and entity.members is None
        ]
        found = [
            entity
            for entity in last
            if fits(entity) and entity.traits.noun is None and entity.traits.plural == traits.plural
        ]
    if not found and noun:
        since = known.sentence if known else -1
        earlier = discourse.by_noun.get(noun.rpartition(" ")[2], ())[-_FARTHEST:]
        found = [entity for entity in earlier if fits(entity) and (entity.sentence > since or anaphor.ordinal)]
        # A bare noun introduces no individual for a definite to refer to: "drinks water" and "the water".
        found = [
            entity
            for entity in found
            if traits.plural == entity.traits.plural and (entity.members is not None or not traits.plural)
        ]
        if known and not anaphor.ordinal:
            return [known, *found[-1:]]
    if anaphor.ordinal in _ORDINALS:
        at = _ORDINALS[anaphor.ordinal]
        return [found[at]] if len(found) > max(at, 1) else [known] if known else []
    if anaphor.ordinal == "other":
        return found[-1:] if len(found) == 2 else [known] if known else []
    return found[::-1][:_MOST_LIVE] or ([known] if known else [])


def alike(anaphor: Anaphor, discourse: Discourse, *, denied: bool) -> Entity | None:
    """Matches a question's definite to the premises' only one with that noun: "the big door" with "the door"."""
    traits = anaphor.traits
    found = [
        entity for entity in discourse.described.values() if entity.traits.noun == traits.noun and entity.presupposed
    ]
    if len(found) != 1 or not traits.noun or traits.possessed or found[0].traits.plural != traits.plural:
        return None
    return found[0] if found[0].traits.modified != traits.modified and not (traits.modified and denied) else None
