"""From a resolved discourse structure to a formula, with each quantifier as far inside as it will go."""

from collections.abc import Callable, Container, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeAlias

from reasoner.english.lexicon.measures import Amount
from reasoner.english.semantics import drs
from reasoner.english.semantics.drs import Box, Duplex, Fact, Implication, Introduction, Referent, Term, free_referents
from reasoner.english.semantics.scope import as_rule
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.trees import walk
from reasoner.logic import formulas
from reasoner.logic.formulas import (
    TRUE,
    Atom,
    Count,
    Degree,
    Every,
    Formula,
    Name,
    Of,
    Predicate,
    Quantity,
    Same,
    Share,
    Some,
    both,
    compare,
    conjoin,
    disjoin,
    implies,
    negate,
    share,
)
from reasoner.logic.premises import Presupposition, StatedChance
from reasoner.logic.structure import free_variables

PERSON = Predicate("person")
Bound: TypeAlias = tuple[Term, ...]  # innermost first
Variant: TypeAlias = Literal["stated", "rounded", "strict", "exclusive", "general"]


class Conventions(NamedTuple):
    """What the whole text settles for each of its formulas."""

    persons_apart: bool  # "everyone" leaves something out
    constants: Mapping[Term, Name]  # indefinites that later sentences pick up, and names that may be aliases
    quantified: Container[tuple[Predicate, str]]  # the slots that some subject's variable fills


class Group(NamedTuple):
    """Conditions that are tied together by the indefinites among them."""

    referents: tuple[Referent, ...]
    conditions: Box


class Lowering:
    """Lowers one reading, and collects its presuppositions, evidence and notes on the side."""

    def __init__(self, conventions: Conventions, variant: Variant = "stated") -> None:
        self._conventions, self._variant = conventions, variant
        self.presuppositions: list[Presupposition] = []
        self.evidence: list[Formula] = []
        self.chances: list[StatedChance] = []
        self.notes: list[str] = []
        self.uniqueness: list[tuple[str, Formula]] = []
        self.variants: set[Variant] = set()  # those that would read differently
        self._asides: list[Formula] = []

    def sentence(self, box: Box) -> Formula:
        if rule := as_rule(box, self._conventions.constants):
            self.variants.add("general")
            box = rule if self._variant == "general" else box
        formula = self._box(box, ())
        return _merged([*self._asides, formula], conjoin) if self._asides else formula

    def _flat(self, box: Box, referents: list[Referent]) -> list[Any]:
        """The conditions with each indefinite replaced by its description. Its referent is appended to `referents`."""
        found = []
        for condition in box:
            if type(condition) is Introduction:
                referents += [] if condition.referent in self._conventions.constants else [condition.referent]
                found += self._flat(condition.description, referents)
            elif type(condition) is drs.Note:
                self.notes += filter(None, condition)
            elif type(condition) is not drs.Mention:
                found.append(condition)
        return found

    def _box(self, box: Box, bound: Bound) -> Formula:
        referents: list[Referent] = []
        conditions = self._flat(box, referents)
        return self._exists(referents, conditions, bound)

    def _exists(self, referents: Sequence[Referent], conditions: Sequence[Any], bound: Bound) -> Formula:
        if not referents:
            return _merged([self._topical(Group((), (condition,)), bound) for condition in conditions], conjoin)
        return _merged([self._topical(group, bound) for group in _groups(referents, conditions)], conjoin)

    def _topical(self, group: Group, bound: Bound) -> Formula:
        """A name gets a binder of its own, so that what is said of it is a property like any other."""
        topic = self._topic(group)
        if topic is not None and topic not in bound and (not bound or self._is_closed(group, bound)):
            return Of(topic, self._group(group, (topic,)))
        return self._group(group, bound)

    def _is_closed(self, node: Any, bound: Bound) -> bool:
        return not any(self._resolved(part) in bound for part in walk(node) if type(part) in (Referent, Name))

    def _resolved(self, term: Term) -> Term:
        return self._conventions.constants.get(term, term)

    def _topic(self, group: Group) -> Name | None:
        """The name in the slot that the text quantifies over, or else the first: active and passive come out alike."""
        main = group.conditions[-1] if group.conditions else None
        while True:
            match main:
                case Duplex(scope=(*_, last), traits=traits) if traits.role != "subject":
                    main = last
                case drs.Negation((*_, last)) | drs.Disjunction((*_, (*_, last))) if (
                    main is not group.conditions[-1] or group.referents
                ):
                    main = last
                case drs.Inequality(drs.Cardinality(_, (*_, last))):
                    main = last
                case _:
                    break
        match main:
            case Fact(predicate, terms):
                order = (
                    [at for at, slot in enumerate(predicate.slots) if (predicate, slot) in self._conventions.quantified]
                    if len(terms) > 1
                    else []
                )
                is_owned = predicate.slots[-1] == "of" and type(self._resolved(terms[0])) is not Name
                topic = self._resolved(terms[order[0] if order else -is_owned])
            case drs.Identity(term) | drs.Sort(term) | drs.Inequality(drs.DegreeOf(_, term)):
                topic = self._resolved(term)
            case _:
                return None
        return topic if type(topic) is Name else None

    def _group(self, group: Group, bound: Bound) -> Formula:
        if not group.referents:
            return self._condition(group.conditions[0], bound)
        return Some(self._exists(group.referents[1:], group.conditions, (group.referents[0], *bound)))

    def _term(self, term: Term, bound: Bound) -> formulas.Term:
        if term in bound:
            return bound.index(term)
        name = self._resolved(term)
        if isinstance(name, Referent):
            raise Refusal(
                max(0, name.position), "this phrase is out of reach of what refers to it", "Split the sentence."
            )
        return bound.index(name) if name in bound else name

    def _quantity(self, quantity: Any, bound: Bound) -> Quantity:
        match quantity:
            case drs.DegreeOf(scale, term):
                return Degree(scale, self._term(term, bound))
            case drs.Cardinality(referent, box):
                return Count(self._box(box, (referent, *bound)))
            case drs.Total(parts, weights):
                return formulas.Sum(tuple(self._quantity(part, bound) for part in parts), weights)
        found: Quantity = quantity
        return found

    def _condition(self, condition: Any, bound: Bound) -> Formula:
        match condition:
            case Fact(predicate, terms):
                return Atom(predicate, tuple([self._term(term, bound) for term in terms]))
            case drs.Sort(term, person):
                return Atom(PERSON, (self._term(term, bound),)) if person and self._conventions.persons_apart else TRUE
            case drs.Identity(left, right):
                return Same(self._term(left, bound), self._term(right, bound))
            case drs.Inequality(left, relation, right):
                return compare(self._quantity(left, bound), relation, self._quantity(right, bound))
            case drs.Negation(box):
                return _negated(self._box(box, bound))
            case drs.Disjunction(boxes, exclusive, either):
                self.variants.update(["exclusive"] if either else [])
                exclusive = exclusive or (either and self._variant == "exclusive")
                options = [self._box(box, bound) for box in boxes]
                pairs = (_negated(_merged(pair, conjoin)) for pair in combinations(options, 2))
                return _merged([_merged(options, disjoin), *pairs], conjoin) if exclusive else _merged(options, disjoin)
            case Duplex():
                return self._duplex(condition, bound)
            case Implication():
                return self._implication(condition, bound)
        return self._projected(condition, bound)

    def _projected(self, condition: drs.Aside | drs.Presupposed | drs.Evidence, bound: Bound) -> Formula:
        """Moves an aside, a presupposition or evidence out to the top level, unless it depends on a bound variable."""
        if any(type(self._resolved(referent)) is not Name for referent in free_referents(condition.box)):
            return self._box(condition.box, bound) if type(condition) is drs.Aside else TRUE
        match condition:
            case drs.Aside(box):
                self._asides.append(self._box(box, ()))
            case drs.Presupposed(box, claim, unique, noun):
                self.presuppositions.append(Presupposition(self._box(box, ()), claim))
                self.uniqueness += [(noun, self._box(unique, ()))] if unique and noun else []
            case drs.Evidence(box, term, amount, adverb) if term is not None and amount is not None:
                # The individual is one of a class of like cases, of which that share has the property.
                name = self._resolved(term)
                assert type(name) is Name
                held = self._box(box, (name,))
                cases = Atom(Predicate(f"cases like {name.text}", "hidden", manner=(adverb, repr(held))))
                self.evidence.append(both(Of(name, cases), Some(cases), self._share(amount, cases, held)))
            case drs.Evidence(box):
                self.evidence.append(self._box(box, ()))
        return TRUE

    def _share(self, amount: Amount, subject: Formula, body: Formula) -> Formula:
        if amount.gloss:
            self.notes.append(amount.gloss)
        if amount.rounding and 0 < amount.bounds[0][1] < 1:
            self.variants.add("rounded")
            amount = amount.rounded() if self._variant == "rounded" else amount
        if amount.generic:
            self.variants.add("strict")
            amount = drs.ALL if self._variant == "strict" else amount
        if amount.bounds == drs.ALL.bounds:
            return Every(subject, body)
        if amount is drs.HOW_MANY:
            return Share(subject, body, Fraction(0))
        return conjoin([share(subject, body, relation, fraction) for relation, fraction in amount.bounds])

    def _presuppose(self, subject: Formula, words: str, *, soft: bool) -> None:
        if (type(subject) is Atom and subject.terms == (0,)) or free_variables(subject) == {0}:
            self.presuppositions.append(Presupposition(Some(subject), f'"{words}" is not empty', soft))

    def _duplex(self, node: Duplex, bound: Bound) -> Formula:
        inner: Bound = (node.referent, *bound)
        referents: list[Referent] = []
        conditions = self._flat(node.restrictor, referents)
        subject = self._exists(referents, conditions, inner)
        donkeys = [referent for referent in referents if referent in free_referents(node.scope)] if referents else []
        if not donkeys:
            body = self._box(node.scope, inner)
        else:  # "every farmer who owns a goat feeds it": all his goats; but "no farmer who ... feeds it": any
            tied = [group for group in _groups(referents, conditions) if not set(donkeys).isdisjoint(group.referents)]
            referents = [referent for group in tied for referent in group.referents]
            conditions = [condition for group in tied for condition in group.conditions]
            if node.counted or node.amount.is_upper_bound:
                body = self._exists(referents, [*conditions, *self._flat(node.scope, referents)], inner)
            else:
                body = self._for_all(
                    donkeys, referents, conditions, lambda deeper: self._box(node.scope, deeper), inner
                )
        if node.counted:
            self.notes += filter(None, [node.amount.gloss])
            return conjoin([compare(Count(both(subject, body)), *limit) for limit in node.amount.bounds])
        if node.presupposes:
            self._presuppose(subject, node.traits.words.removeprefix("the "), soft=node.presupposes == "softly")
        return self._share(node.amount, subject, body)

    def _for_all(
        self,
        variables: Sequence[Referent],
        referents: Sequence[Referent],
        conditions: Sequence[Any],
        result: Callable[[Bound], Formula],
        bound: Bound,
        rule: Implication | None = None,
    ) -> Formula:
        """Each variable's restrictor is all of the condition that needs no later variable."""
        inner, later = (variables[0], *bound), set(variables[1:])
        groups = _groups([referent for referent in referents if referent not in variables], conditions)
        now = [group for group in groups if not later or later.isdisjoint(drs.referents(group.conditions))]
        waiting = [group for group in groups if group not in now]
        subject = _merged([self._topical(group, inner) for group in now], conjoin)
        if later:
            referents = [referent for group in waiting for referent in group.referents]
            body = self._for_all(
                variables[1:],
                referents,
                [condition for group in waiting for condition in group.conditions],
                result,
                inner,
            )
        else:
            body = result(inner)
        if rule is None or rule.share is None:
            return Every(subject, body)
        self._presuppose(subject, rule.words or "the class that the chance is of", soft=False)
        return self._share(rule.share, subject, body)

    def _chance(self, node: Implication, amount: Amount, bound: Bound) -> Formula:
        """Only a chance of 0 or 1 proves anything. A question supposes its condition."""
        if bound or node.shared:
            raise Refusal(0, "it is not clear which cases this chance is of", "Name one individual or one class.")
        given, event = self._box(node.condition, ()), self._box(node.result, ())
        if amount is drs.HOW_MANY:
            self.presuppositions.append(Presupposition(given, "its condition holds", supposed=True))
            return event
        low = max([Fraction(0), *(figure for relation, figure in amount.bounds if relation[0] != "<")])
        high = min([Fraction(1), *(figure for relation, figure in amount.bounds if relation[0] != ">")])
        if low == 1 or high == 0:
            return implies(given, event if low else _negated(event))
        self.chances.append(StatedChance(event, given, low, high))
        return TRUE

    def _implication(self, node: Implication, bound: Bound) -> Formula:
        if node.is_chance and node.share is not None and (len(node.shared) != 1 or node.share is drs.HOW_MANY):
            return self._chance(node, node.share, bound)
        condition = (drs.Negation(node.condition),) if node.link == "unless" else node.condition
        directions = {
            "only if": [(node.result, condition)],
            "iff": [(node.result, condition), (condition, node.result)],
        }
        parts = []
        for premise, conclusion in directions.get(node.link, [(condition, node.result)]):
            if not node.shared:
                if node.share is not None:
                    raise Refusal(0, "this adverb has no class to give a share of", "Begin with the class.")
                parts.append(implies(self._box(premise, bound), self._box(conclusion, bound)))
                continue
            referents: list[Referent] = []
            conditions = self._flat((*node.shared, *premise), referents)
            wanted = free_referents(conclusion) | {node.shared[0].referent}
            variables = [referent for referent in referents if referent in wanted]
            parts.append(self._for_all(variables, referents, conditions, partial(self._box, conclusion), bound, node))
        return conjoin(parts)


def _groups(referents: Sequence[Referent], conditions: Sequence[Any]) -> list[Group]:
    """Connected components, in the order of their first conditions."""
    if not referents:
        return [Group((), (condition,)) for condition in conditions]
    own = set(referents)
    components: list[tuple[set[Referent], list[int]]] = []
    for at, condition in enumerate(conditions):
        used, places = own.intersection(condition.terms if type(condition) is Fact else drs.referents(condition)), [at]
        for tied in [component for component in components if not used.isdisjoint(component[0])]:
            components.remove(tied)
            used, places = used | tied[0], tied[1] + places
        components.append((used, sorted(places)))
    return [
        Group(
            tuple(referent for referent in dict.fromkeys(referents) if referent in used),
            tuple(conditions[at] for at in places),
        )
        for used, places in sorted(components, key=lambda component: component[1][0])
    ]


def _negated(formula: Formula) -> Formula:
    return Of(formula.name, negate(formula.body)) if type(formula) is Of else negate(formula)


def _merged(parts: Sequence[Formula], join: Callable[[Sequence[Formula]], Formula]) -> Formula:
    """Joins formulas. If all are about the same name, they become one property of that name."""
    if len(parts) == 1:
        return parts[0]
    whole = join(parts)
    joined = whole.parts if isinstance(whole, formulas.And | formulas.Or) else ()
    named = [part for part in joined if type(part) is Of]
    if joined and len(named) == len(joined) and len({part.name for part in named}) == 1 and whole not in parts:
        return Of(named[0].name, join([part.body for part in named]))
    return whole
