"""Resolves pronouns and definite descriptions, in one pass from left to right.

A referent is accessible to what follows it in its own box, and in the boxes inside that. The indefinites of a condition
are accessible in its result, and those of a restrictor in its scope. Names and definites are accessible everywhere.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from typing import Any, Literal

from reasoner.english.semantics import antecedents
from reasoner.english.semantics.antecedents import Discourse, Entity, Key
from reasoner.english.semantics.drs import (
    ALL,
    PERHAPS_REAL,
    Alternatives,
    Anaphor,
    Aside,
    Box,
    Cardinality,
    Disjunction,
    Duplex,
    Evidence,
    Fact,
    Identity,
    Implication,
    Inequality,
    Introduction,
    Mention,
    Negation,
    Note,
    Presupposed,
    Referent,
    Remainder,
    Term,
    Traits,
    free_referents,
    group_of,
)
from reasoner.english.semantics.readings import Chooser
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.trees import map_children, rewrite, walk
from reasoner.logic.formulas import Name, Standard

_NO_REFERENT = Referent(-1, -1)


def substituted(box: Box, old: Term, new: Term) -> Box:
    return rewrite(box, lambda node: new if type(node) is type(old) and node == old else node)


def _key(box: Box, own: Referent) -> Key:
    """The predicates and individuals in a description. Descriptions are matched by these, whatever their wording."""
    found: set[Hashable] = set(free_referents(box) - {own})
    for node in walk(box):
        match node:
            case Fact(predicate):
                found.add(predicate._replace(mode=()) if predicate.mode in (("past",), (PERHAPS_REAL,)) else predicate)
            case Name():
                found.add(node)
            case Inequality(left, relation, right):
                found.add(
                    (getattr(left, "scale", ""), relation, None if isinstance(right, tuple | Standard) else right)
                )
            case Negation() | Disjunction():
                found.add(type(node).__name__)
            case Duplex(amount):
                found.add(amount)
    return frozenset(found)


class Resolution:
    """One reading of one sentence. `choose` picks among antecedents that are equally live."""

    def __init__(self, discourse: Discourse, choose: Chooser, *, asking: bool) -> None:
        self.discourse, self._choose, self._asking = discourse, choose, asking
        self.constants: list[Entity] = []
        self.described: dict[Key, Entity] = {}
        self.last_quantified = discourse.last_quantified
        self.asserted: list[Entity] = []
        self.is_anaphoric = False
        self._said: dict[Term, set[Hashable]] = defaultdict(set)
        self._resolved: dict[str, Entity] = {}  # what each form of pronoun last stood for
        self._depth = self._rules = 0
        self._negation_is_open = False  # indefinites under "not" stay accessible, for a trailing condition

    def resolve(self, box: Box) -> Box:
        accessible: list[Entity] = []
        box = self._box(box, accessible)
        self.asserted = [self._with_facts(entity) for entity in accessible]
        return box

    def _with_facts(self, entity: Entity) -> Entity:
        return entity._replace(key=entity.key.union(self._said[entity.term])) if entity.term in self._said else entity

    def _box(self, box: Box, accessible: list[Entity]) -> Box:
        return tuple(resolved for condition in box for resolved in self._condition(condition, accessible))

    def _inner(self, box: Box, accessible: list[Entity]) -> Box:
        self._depth += 1
        box = self._box(box, accessible)
        self._depth -= 1
        return box

    def _closed(self, box: Box, accessible: list[Entity]) -> Box:
        """Resolves a box whose referents are not accessible outside it."""
        was_open, self._negation_is_open = self._negation_is_open, False
        box = self._inner(box, list(accessible))
        self._negation_is_open = was_open
        return box

    def _condition(self, condition: Any, accessible: list[Entity]) -> Sequence[Any]:
        match condition:
            case Fact(_, terms):
                for term in terms if len(terms) > 1 or self._depth == 0 else ():
                    self._said[term] |= _key((condition,), _NO_REFERENT) - {term}
            case Mention(names, traits):
                self.constants.append(Entity(names[0], traits, names=names if len(names) > 1 else ()))
                return (condition,) if len(names) == 1 else ()
            case Introduction():
                return (self._introduce(condition, accessible),)
            case Negation(box):
                # "You cannot return an item if it is damaged" is about any item.
                return (
                    Negation(self._inner(box, accessible) if self._negation_is_open else self._closed(box, accessible)),
                )
            case Disjunction(boxes):
                return (condition._replace(boxes=tuple(self._closed(box, accessible) for box in boxes)),)
            case Alternatives(about, boxes):
                return self._box(boxes[self._choose(about, len(boxes))], accessible)
            case Implication():
                return (self._implication(condition, accessible),)
            case Duplex():
                return (self._duplex(condition, accessible),)
            case Anaphor(description=(), form=form) if form not in ("the", "that", "another", "predicated"):
                return self._pronoun(condition, accessible)
            case Anaphor():
                return self._description(condition, accessible)
            case Remainder():
                return self._remainder(condition, accessible)
            case Aside(box) | Evidence(box) | Presupposed(box):
                return (condition._replace(box=self._inner(box, list(accessible))),)
            case Inequality(Cardinality()):
                return (self._counts(condition, accessible),)
        return (condition,)

    def _counts(self, node: Any, accessible: list[Entity]) -> Any:
        if type(node) is Cardinality:
            return node._replace(box=self._inner(node.box, list(accessible)))
        return map_children(node, lambda part: self._counts(part, accessible))

    def _introduce(self, node: Introduction, accessible: list[Entity]) -> Introduction:
        """A possessed thing becomes accessible only after its description, so that it cannot be its own owner."""
        if not node.traits.possessed:
            accessible.append(Entity(node.referent, node.traits))
        description = self._box(node.description, accessible)
        accessible[:] = [entity for entity in accessible if entity.term != node.referent]
        accessible.append(Entity(node.referent, node.traits, _key(description, node.referent)))
        return node._replace(description=description)

    def _duplex(self, node: Duplex, accessible: list[Entity], *, resolved: bool = False) -> Duplex:
        inside, was_open, self._negation_is_open = list(accessible), self._negation_is_open, False
        self._depth += 1
        self._rules += 1
        variable = Introduction(node.referent, node.restrictor, node.traits)
        if resolved:
            inside.append(Entity(node.referent, node.traits, _key(node.restrictor, node.referent)))
        else:
            node = node._replace(restrictor=self._introduce(variable, inside).description)
        node = node._replace(scope=self._box(node.scope, inside))
        self._depth -= 1
        self._rules -= 1
        self._negation_is_open = was_open
        if self._depth == 0:
            self.last_quantified = node if node.traits.role == "subject" and not node.counted else self.last_quantified
            if not node.amount.is_upper_bound or node.amount.bounds[0][1]:
                accessible.append(
                    Entity(
                        node.referent,
                        node.traits._replace(plural=True),
                        _key(node.restrictor, node.referent),
                        members=node,
                    )
                )
        return node

    def _implication(self, node: Implication, accessible: list[Entity]) -> Implication:
        inside = [
            *accessible,
            *(Entity(variable.referent, variable.traits) for variable in node.shared if variable.traits.words != "you"),
        ]
        before = len(inside)
        first, second = (node.result, node.condition) if node.trailing else (node.condition, node.result)
        was_open, self._negation_is_open = self._negation_is_open, node.trailing
        first = self._inner(first, inside)
        self._negation_is_open = False
        is_rule = any(entity.traits.role == "subject" for entity in inside[before:])
        self._rules += is_rule
        second = self._inner(second, inside)
        self._rules -= is_rule
        self._negation_is_open = was_open
        subjects = {part.referent for part in first if type(part) is Introduction and part.traits.role == "subject"}
        first, shared = _lifted(first, free_referents(second) | (subjects if node.general else set()))
        condition, result = (second, first) if node.trailing else (first, second)
        return node._replace(condition=condition, result=result, shared=(*node.shared, *shared))

    def _pronoun(self, node: Anaphor, accessible: list[Entity]) -> Box:
        self.is_anaphoric = True
        here = [*accessible, *self.constants]
        live = antecedents.of_pronoun(node, here, self._resolved, self.discourse, in_rule=self._depth > 0)
        if not live:
            if self._rules and not node.lenient and node.form != "it" and not self.discourse.sentences:
                reason = f'"{node.traits.words}" has nothing to stand for in this rule'
                raise Refusal(node.traits.position, reason, "Repeat the name or the noun.", final=True)
            unknown = Entity(Name(node.form, proper=False), node.traits._replace(plural=node.form == "they"))
            note = (
                ()
                if node.form == "it" and self._depth
                else (Note(f'"{node.traits.words}" stands for an unknown individual'),)
            )
            self.constants.append(unknown._replace(traits=antecedents.as_known_by(unknown.traits, node.form)))
            return (*note, *self._box(substituted(node.scope, node.referent, unknown.term), accessible))
        entity = live[self._choose((node.form, *(candidate.term for candidate in live)), len(live))]
        self._resolved[node.form] = entity
        if type(entity.term) is Name or entity not in accessible:
            rivals = tuple(live) if len(live) > 1 else ()
            traits = antecedents.as_known_by(entity.traits, node.form)._replace(
                role=node.traits.role, position=node.traits.position
            )
            self.constants.append(entity._replace(traits=traits, rivals=rivals))
        return self._bound(node, entity, accessible)

    def _bound(self, node: Anaphor, entity: Entity, accessible: list[Entity]) -> Box:
        """The anaphor's scope, applied to its antecedent: to one individual, to each name, or to all the members."""
        members, names = entity.members, entity.names
        if node.form == "among" and members is not None:  # "some of them"
            identity: Identity = node.scope[0]
            return substituted(antecedents.membership(members)[1], members.referent, identity.left)
        if node.form == "among" and not names and type(entity.term) is not Name and not entity.traits.plural:
            raise Refusal(node.traits.position, f'"{node.traits.words}" stands for no group', "Repeat the noun.")
        if node.form == "among" and names:
            return (Disjunction(tuple(substituted(node.scope, node.referent, name) for name in names)),)
        if node.collective and (names or members is not None):
            group = group_of(names) if names else Name(f"the {entity.traits.words.removeprefix('the ')}", proper=False)
            return self._box(substituted(node.scope, node.referent, group), accessible)
        if members is not None:
            amount, restrictor = antecedents.membership(members)
            scope = substituted(node.scope, node.referent, members.referent)
            duplex = Duplex(amount, members.referent, restrictor, scope, members.traits._replace(role=node.traits.role))
            return (self._duplex(duplex, accessible, resolved=True),)
        copies = (substituted(node.scope, node.referent, term) for term in names or (entity.term,))
        return tuple(condition for scope in copies for condition in self._box(scope, accessible))

    def _description(self, node: Anaphor, accessible: list[Entity]) -> Box:
        if node.form == "predicated":
            return self._predicated(node, accessible)
        outer = len(accessible)
        description = self._box(node.description, accessible)
        key, here = _key(description, node.referent), [self._with_facts(entity) for entity in accessible[:outer]]
        key |= {"together"} if node.collective else set()
        if node.form == "another":
            return self._another(node, description, here, accessible)
        known = self.described.get(key) or self.discourse.described.get(key)
        live = antecedents.of_description(node, key, here, known, self.discourse)
        if live:
            self.is_anaphoric = True
            entity = live[self._choose((key, *(candidate.term for candidate in live)), len(live))]
            if entity not in here:
                self.constants.append(
                    entity._replace(traits=entity.traits._replace(role=node.traits.role, position=node.traits.position))
                )
                if len(live) == 1 and entity.members is None:
                    self.described[key] = entity._replace(sentence=self.discourse.length)
            again = self._presupposed(node, description, entity.term) if entity is known and entity.presupposed else ()
            return (*again, *self._bound(node, entity, accessible))
        if (
            node.amount is not None
            and (node.traits.role != "subject" or node.form == "that")
            and not node.traits.modified
        ):
            # To wash the cups is not to wash every cup, so "the cups" is read as one group.
            return self._description(node._replace(amount=None, collective=True), accessible)
        if node.amount is not None:
            presupposes: Literal["firmly", "softly"] = (
                "softly" if node.traits.modified and node.amount == ALL else "firmly"
            )
            del accessible[outer:]
            duplex = Duplex(node.amount, node.referent, description, node.scope, node.traits, False, presupposes)
            return (self._duplex(duplex, accessible, resolved=True),)
        variables = {entity.term for entity in accessible[:outer]} if self._depth else set()
        is_dependent = any(
            referent in variables or referent.position < 0 for referent in free_referents(description) - {node.referent}
        )
        is_bound = (
            node.traits.possessed
            and node.traits.role != "subject"
            and node.traits.words.split()[0] in antecedents.OWNERS
        )
        if is_dependent or is_bound or node.ordinal == "same":
            return self._local(node, description, key, accessible)
        if self._asking and (
            alike := antecedents.alike(node, self.discourse, denied=self._depth > 0 and not node.lenient)
        ):
            self.is_anaphoric = True
            return (*substituted(description, node.referent, alike.term), *self._bound(node, alike, accessible))
        del accessible[outer:]
        entity = Entity(self._new_name(node, key), node.traits, key, sentence=self.discourse.length, presupposed=True)
        self.described[key] = entity
        self.constants.append(entity)
        return (
            *self._presupposed(node, description, entity.term),
            *self._bound(node._replace(collective=False), entity, accessible),
        )

    def _local(self, node: Anaphor, description: Box, key: Key, accessible: list[Entity]) -> Box:
        """A description that depends on a variable: "Every student uses her desk". The desk exists even under "not"."""
        accessible.append(Entity(node.referent, node.traits, key))
        introduction = Introduction(node.referent, description, node.traits, specific=True)
        match node.scope:
            case (Negation(inner),):
                return (Negation((introduction, *self._inner(inner, list(accessible)))),)
        return (introduction, *self._box(node.scope, accessible))

    def _presupposed(self, node: Anaphor, description: Box, name: Term) -> Box:
        if node.collective:
            return (
                Presupposed(
                    (Introduction(node.referent, description, node.traits),), f'"{node.traits.words}" is not empty'
                ),
            )
        only = Duplex(ALL, node.referent, description, (Identity(node.referent, name),), Traits())
        claim = f'"{node.traits.words}" is what it is called'
        return (
            Presupposed(
                substituted(description, node.referent, name),
                claim,
                (only,) if node.traits.possessed else (),
                node.traits.noun,
            ),
        )

    def _new_name(self, node: Anaphor, key: Key) -> Name:
        first, _, rest = node.traits.words.partition(" ")
        owners = sorted(part.text for part in key if isinstance(part, Name))
        text = f"{owners[0]}'s {rest}" if first in antecedents.OWNERS and len(owners) == 1 else node.traits.words
        taken = {entity.term for entity in self.described.values()}
        return next(name for name in _numbered(text) if name not in taken and name not in self.discourse.names)

    def _predicated(self, node: Anaphor, accessible: list[Entity]) -> Box:
        """ "Mira is the mayor of Veldt" says who is meant by "the mayor of Veldt"."""
        assert node.local_subject is not None
        description = self._box(node.description, accessible)
        key = _key(description, node.referent)
        known = self.described.get(key) or self.discourse.described.get(key)
        box = substituted(description, node.referent, node.local_subject)
        if known is not None and known.presupposed:
            return (*self._presupposed(node, description, known.term), Identity(node.local_subject, known.term))
        if known is None and self._depth == 0:
            self.described[key] = Entity(node.local_subject, node.traits, key, sentence=self.discourse.length)
        return box

    def _another(self, node: Anaphor, description: Box, here: list[Entity], accessible: list[Entity]) -> Box:
        earlier = [*reversed(here), *reversed(self.constants), *self.discourse.recent()]
        alike = (
            entity
            for entity in earlier
            if entity.traits.noun == node.traits.noun and entity.members is None and not entity.names
        )
        first = next((entity for entity in alike if node.traits.noun or entity.traits.animate is not False), None)
        self.is_anaphoric |= first is not None
        differs = (Negation((Identity(node.referent, first.term),)),) if first else ()
        accessible.append(Entity(node.referent, node.traits, _key(description, node.referent)))
        return (Introduction(node.referent, (*description, *differs), node.traits), *self._box(node.scope, accessible))

    def _remainder(self, node: Remainder, accessible: list[Entity]) -> Box:
        """Resolves "the rest" to the members of the last quantified subject that its scope was not said of."""
        whole = self.last_quantified
        if whole is None or self._rules:
            advice = 'Give a share first: "40% of voters rent, and the rest own."'
            raise Refusal(node.position, "the rest of what?", advice)
        self.is_anaphoric = True
        scope = self._inner(substituted(node.scope, node.referent, whole.referent), list(accessible))
        rest = Duplex(ALL, whole.referent, (*whole.restrictor, Negation(whole.scope)), scope, Traits(role="subject"))
        others = rest._replace(restrictor=(*whole.restrictor, *whole.scope), scope=(Negation(scope),))
        # Implied, but not asserted.
        return (rest,) if self._depth or self._asking else (rest, Evidence((others,)))


def _numbered(text: str) -> Iterator[Name]:
    yield Name(text, proper=False)
    yield from (Name(f"{text} ({number})", proper=False) for number in count(2))


def _lifted(box: Box, wanted: set[Referent]) -> tuple[Box, list[Introduction]]:
    """Takes the wanted indefinites, and any that they depend on, out of the box. Returns the rest, and them."""
    introductions = [node for node in walk(box) if type(node) is Introduction]
    size = -1
    while size < len(wanted):
        size = len(wanted)
        for node in introductions:
            declared = {inner.referent for inner in walk(node) if type(inner) is Introduction}
            if not wanted.isdisjoint(declared):
                wanted = wanted | {node.referent} | free_referents(node)
    shared: list[Introduction] = []

    def without(node: Any) -> Any:
        if type(node) is Introduction and node.referent in wanted:
            shared.append(node)
            return Note("")
        return map_children(node, without) if type(node) is Negation else node

    return map_children(box, without), shared
