"""Turns formulas into rules and constraints. A part that does not fit in a clause gets a new relation (Tseitin)."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import floor, prod
from typing import Any, NamedTuple

from reasoner.logic.formulas import (
    And,
    Atom,
    Count,
    Degree,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Quantity,
    Same,
    Share,
    Some,
    Standard,
    Sum,
    Term,
    both,
    negate,
)
from reasoner.logic.solve.ground.counting import AllowedTuples, AtLeast, AtMost, CountInequality
from reasoner.logic.solve.ground.individuals import Individuals
from reasoner.logic.solve.ground.joins import Join
from reasoner.logic.solve.ground.relations import (
    DEFINITION,
    Args,
    Clause,
    Literal,
    Relation,
    Rule,
    Scale,
    Unsupported,
    binds,
    negated,
    plain,
)
from reasoner.logic.solve.ground.search import Search
from reasoner.logic.structure import conjuncts, free_variables

_MOST_DISTRIBUTED = 16  # clauses from one disjunction
_MOST_WITNESSES = 8  # that a sentence asks for one by one


class _Part(NamedTuple):
    """A formula or its negation, with the terms that its variables stand for."""

    formula: Formula
    sign: bool
    terms: Args


class Compiler:
    def __init__(self, people: Individuals, search: Search) -> None:
        self._people, self._search = people, search
        self._known: dict[Hashable, Any] = {}
        self._variables = count(-1, -1)
        self.inequalities: list[CountInequality] = []

    def state(self, sentence: Formula, source: int) -> None:
        if type(sentence) is not Of or not self._state_fact(sentence, source):
            self._require([_Part(sentence, True, ())], (), source)

    def _state_fact(self, fact: Of, source: int) -> bool:
        """A short cut for the two shapes that fill a table."""
        body, named = fact.body, self._people.named
        if type(body) is Atom:
            args = tuple([named(fact.name if term == 0 else term) for term in body.terms])  # type: ignore[arg-type]
            self._search.add_fact((self._relation(body), args, True), Clause((), source))
            return True
        if type(body) is And and (figure := _figure(body)):
            return self._search.add_value(self._scale(figure[0]), (named(fact.name),), plain(figure[1]), source)
        return False

    def class_of(self, sentence: Formula) -> Relation | None:
        """If the sentence says only that a class has a member, that class."""
        is_plain = type(sentence) is Some and type(sentence.body) is Atom and sentence.body.terms == (0,)
        return self._relation(sentence.body) if is_plain else None  # type: ignore[union-attr, arg-type]

    def switch(self, formula: Formula, arity: int) -> Relation:
        """A relation over the formula's variables, 0 first, that makes the formula true where it holds."""
        terms, relation = self._fresh(arity), self._new(arity)
        self._require([_Part(formula, True, terms)], [(relation, terms, False)], DEFINITION)
        return relation

    def matches(self, formula: Formula, arity: int) -> Join:
        """A join that finds at least the values of the formula's variables for which it is true in the model."""
        terms = self._fresh(arity)
        return Join(
            self._guarded(list(self._negated_conjuncts(_Part(formula, True, terms))), terms),
            (),
            terms,
            self._search.tick,
        )

    def _fresh(self, number: int) -> Args:
        return tuple([next(self._variables) for _ in range(number)])

    def _new(self, arity: int) -> Relation:
        return self._people.register(Relation(arity))

    def _remember(self, key: Hashable, value: Any) -> Any:
        self._known[key] = value
        self._search.on_scope_exit(partial(self._known.pop, key))
        return value

    @property
    def vocabulary(self) -> Mapping[Hashable, Any]:
        """Among others, the relation of each (predicate, arity), and the scale of each word and standard."""
        return self._known

    def _relation(self, atom: Atom) -> Relation:
        key = atom.predicate, len(atom.terms)
        found: Relation = self._known.get(key) or self._remember(key, self._new(key[1]))
        return found

    def _scale(self, key: str | Standard) -> Scale:
        found: Scale | None = self._known.get(key)
        return found or self._remember(key, self._people.register(Scale(int(isinstance(key, str)))))

    def _args(self, terms: Iterable[Term], bound: Args) -> Args:
        return tuple([bound[term] if isinstance(term, int) else self._people.named(term) for term in terms])

    def _require(self, parts: Sequence[_Part], given: Sequence[Literal], source: int) -> None:
        """Asserts the disjunction of the parts and the literals."""
        literals, conjunctions = list(given), list[_Part]()
        self._flatten(parts, literals, conjunctions)
        while len(conjunctions) > 1 and prod(map(_width, conjunctions)) > _MOST_DISTRIBUTED:
            literals.append(self._define(widest := max(conjunctions, key=_width)))
            conjunctions.remove(widest)
        if not conjunctions:
            self._emit(literals, source)
            return
        (formula, sign, terms), *rest = conjunctions
        assert isinstance(formula, And | Or)
        for conjunct in formula.parts:
            self._require([_Part(conjunct, sign, terms), *rest], literals, source)

    def _flatten(self, parts: Iterable[_Part], literals: list[Literal], conjunctions: list[_Part]) -> None:
        """Sorts the parts of a disjunction into `literals`, and `conjunctions` that are still to be distributed."""
        has_universal = False
        for part in map(self._unwrapped, parts):
            formula, sign, terms = part
            if (literal := self._literal(part)) is not None:
                literals.append(literal)
            elif isinstance(formula, And | Or) and isinstance(formula, And) == sign:
                conjunctions.append(part)
            elif isinstance(formula, Or) and _rows(formula):
                literals.append(self._define(part))
            elif isinstance(formula, And | Or):
                self._flatten((_Part(option, sign, terms) for option in formula.parts), literals, conjunctions)
            elif (inside := _counterexample(part)) is None:
                literals.append(self._define(part))
            elif any(terms[index] >= 0 for index in free_variables(formula)):
                literals.append(self._define(part, positively=True))  # one rule then serves every such fact
            elif has_universal:
                literals.append(self._define(part))  # two in one rule would be joined with each other
            else:
                has_universal = True
                self._flatten([_Part(inside, False, (next(self._variables), *terms))], literals, conjunctions)

    def _unwrapped(self, part: _Part) -> _Part:
        formula, sign, terms = part
        while True:
            if isinstance(formula, Not):
                formula, sign = formula.body, not sign
            elif isinstance(formula, Of):
                terms, formula = (self._people.named(formula.name), *terms), formula.body
            else:
                return _Part(formula, sign, terms)

    def _literal(self, part: _Part) -> Literal | None:
        formula, sign, terms = part
        if isinstance(formula, Atom):
            return self._relation(formula), self._args(formula.terms, terms), sign
        if isinstance(formula, Same):
            return self._people.same, self._args((formula.left, formula.right), terms), sign
        if not isinstance(formula, Exceeds):
            return None
        weights, limit = _linear(formula)
        if any(isinstance(quantity, Count) for quantity in weights):
            return None
        scales = [self._scale(key.scale if isinstance(key, Degree) else key) for key in weights]
        args = self._args((key.term for key in weights if isinstance(key, Degree)), terms)
        return self._people.exceeds(zip(scales, weights.values(), strict=True), limit), args, sign

    def _emit(self, literals: Sequence[Literal], source: int) -> None:
        same = self._people.same
        for literal in literals:
            if literal[0] is same and not literal[2] and (min(literal[1]) < 0 or literal[1][0] == literal[1][1]):
                old, new = sorted(literal[1])
                others = [other for other in literals if other != literal]
                changed = [(of, tuple(new if at == old else at for at in args), sign) for of, args, sign in others]
                self._emit(changed, source)
                return
        literals = list(dict.fromkeys(literals))
        variables = [term for _, terms, _ in literals for term in terms if term < 0]
        if variables:
            self._search.add_rule(Rule(self._guarded(literals, variables), source))
        elif len(literals) == 1 and literals[0][0] is not same:
            self._search.add_fact(literals[0], Clause((), source))
        else:
            self._search.add_clause(literals, source)

    def _guarded(self, literals: list[Literal], variables: Iterable[int]) -> list[Literal]:
        """With a literal to draw the values of each variable from."""
        bound = {term for literal in literals if binds(literal) for term in literal[1]}
        loose = [term for term in dict.fromkeys(variables) if term not in bound]
        return [*literals, *((self._people.domain, (term,), False) for term in loose)]

    def _define(self, part: _Part, *, positively: bool = False) -> Literal:
        """A literal of a new relation that implies the part.

        If the part holds while all atoms are false, the literal is negative, so that it too holds with no search.
        """
        formula, sign, terms = part
        free = sorted(free_variables(formula))
        key = formula, sign, positively
        if key not in self._known:
            own = self._fresh(free[-1] + 1 if free else 0)
            is_table = sign and isinstance(formula, Or) and bool(_rows(formula))
            is_clausal = not is_table and (isinstance(formula, And | Or) or _counterexample(part) is not None)
            name = self._new(len(free)), tuple(own[index] for index in free), True
            if is_clausal:
                name = name if positively or not _holds_by_default(formula, sign) else negated(name)
                self._require([_Part(formula, sign, own)], [negated(name)], DEFINITION)
            elif isinstance(formula, Or):
                AllowedTuples(name[0], [self._args(row, ()) for row in _rows(formula)], self._people, self._search)
            else:
                self._count(_Part(formula, sign, own), name)
            self._remember(key, name)
        relation, _, polarity = self._known[key]
        return relation, tuple([terms[index] for index in free]), polarity

    def _count(self, part: _Part, guard: Literal) -> None:
        formula, sign, terms = part
        if isinstance(formula, Some | Every):
            inside = _counterexample(part._replace(sign=not sign))
            assert inside is not None
            self._at_least(inside, 1, terms, guard)
            return
        assert isinstance(formula, Share | Exceeds)
        weights, limit = _linear(formula)
        if not all(isinstance(quantity, Count) for quantity in weights):
            raise Unsupported
        (counted, weight), *others = weights.items() or [(Count(formula), Fraction(0))]
        most = floor(limit / weight) if weight else 0
        if not others and weight > 0 and most >= 0 and not sign:
            members = self._members(counted.body, terms, guard, holds=False, exact=False)
            AtMost(guard[0], members, most, self._people, self._search).watch()
            self._exclude_opposite_bounds(counted.body, guard, most, sign)
        elif not others and weight > 0 and most >= 0 and (guard[1] or most < _MOST_WITNESSES):
            self._at_least(counted.body, most + 1, terms, guard)
            self._exclude_opposite_bounds(counted.body, guard, most, sign)
        elif guard[1]:
            raise Unsupported
        else:
            way = 1 if sign else -1
            classes = [(self._members(key.body, terms, guard), way * weight) for key, weight in weights.items()]
            self.inequalities.append(CountInequality(guard[0], classes, way * limit, sign))
            self._search.on_scope_exit(self.inequalities.pop)

    def _exclude_opposite_bounds(self, body: Formula, guard: Literal, limit: int, exceeds: bool) -> None:
        """States outright that "more than nine" excludes "at most nine". By search, that is the pigeonhole problem."""
        earlier = self._known.get((Count, body)) or self._remember((Count, body), [(guard[0], limit, exceeds)])
        for other, own, is_lower in earlier:
            if is_lower != exceeds and (limit >= own if exceeds else own >= limit):
                self._emit([negated(guard), (other, guard[1], False)], DEFINITION)
        earlier.append((guard[0], limit, exceeds))
        self._search.on_scope_exit(earlier.pop)

    def _members(self, body: Formula, terms: Args, guard: Literal, holds: bool = True, exact: bool = True) -> Relation:
        """A new relation for the individuals to count.

        With `holds`, each member satisfies the body. With `exact`, or without `holds`, the converse is true.
        """
        own = next(self._variables)
        member = self._new(len(guard[1]) + 1), (*guard[1], own), True
        if holds:
            self._require([_Part(body, True, (own, *terms))], [negated(member)], DEFINITION)
            self._emit([negated(member), (self._people.domain, (own,), True)], DEFINITION)
        if exact or not holds:
            # A class is counted whatever the guard, so that the members are known when the guard is in question.
            needed = [negated(guard)] * bool(guard[1])
            self._require([_Part(body, False, (own, *terms))], [member, *needed], DEFINITION)
        return member[0]

    def _at_least(self, body: Formula, least: int, terms: Args, guard: Literal) -> None:
        members = self._members(body, terms, guard, exact=False)
        own = next(self._variables)
        negations = list(self._negated_conjuncts(_Part(body, True, (own, *terms))))
        is_bound = any(binds(literal) and own in literal[1] for literal in negations)
        variables = [term for _, args, _ in negations for term in args if term < 0 and term not in guard[1]]
        candidates = Join(self._guarded(negations, variables), guard[1], [own], self._search.tick) if is_bound else None
        atoms = [(members, (*guard[1], own), True), *(negated(literal) for literal in negations if binds(literal))]
        AtLeast(guard[0], members, least, self._people, self._search).watch(candidates, Rule(atoms, DEFINITION))

    def _negated_conjuncts(self, part: _Part) -> Iterator[Literal]:
        """The negations of the literals that the part requires, as patterns for a join that finds where it may hold."""
        formula, sign, terms = part = self._unwrapped(part)
        if not isinstance(formula, Same) and (literal := self._literal(part)) is not None:
            yield negated(literal)
        elif isinstance(formula, And | Or) and isinstance(formula, And) == sign:
            for conjunct in formula.parts:
                yield from self._negated_conjuncts(_Part(conjunct, sign, terms))
        elif (inside := _counterexample(part._replace(sign=not sign))) is not None:
            yield from self._negated_conjuncts(_Part(inside, True, (next(self._variables), *terms)))


def _width(part: _Part) -> int:
    assert isinstance(part.formula, And | Or)
    return len(part.formula.parts)


def _counterexample(part: _Part) -> Formula | None:
    """If the part says that nothing has some property, that property."""
    formula, sign, _ = part
    if isinstance(formula, Every) and sign:
        return And((formula.subject, negate(formula.body)))
    return formula.body if isinstance(formula, Some) and not sign else None


def _holds_by_default(formula: Formula, sign: bool) -> bool:
    match formula:
        case Not(body):
            return _holds_by_default(body, not sign)
        case Of(_, body):
            return _holds_by_default(body, sign)
        case And(parts) | Or(parts):
            return (all if isinstance(formula, And) == sign else any)(_holds_by_default(part, sign) for part in parts)
    return isinstance(formula, Every) == sign and not isinstance(formula, Exceeds)


def _figure(body: And) -> tuple[str, Fraction] | None:
    """The scale and the value, if the property is that a degree is exactly so much."""
    match body.parts:
        case Not(Exceeds(Fraction() as low, Degree(scale, 0))), Not(Exceeds(Degree(other, 0), Fraction() as high)):
            return (scale, low) if scale == other and (low is high or low == high) else None
    return None


def _rows(options: Or) -> list[tuple[Name, ...]]:
    """If it says that its variables are one of some rows of names, those rows, in the order of the variables."""
    rows, free = [], None
    for option in options.parts if len(options.parts) > 2 else ():
        cells = {}
        for part in conjuncts(option):
            if not (isinstance(part, Same) and isinstance(part.left, int) and isinstance(part.right, Name)):
                return []
            cells[part.left] = part.right
        free = free or sorted(cells)
        if sorted(cells) != free or len(cells) != len(conjuncts(option)) or not cells:
            return []
        rows.append(tuple([cells[index] for index in free]))
    return rows


def _linear(formula: Exceeds | Share) -> tuple[dict[Any, Fraction], Fraction]:
    """The weights of a sum, and the limit that it exceeds."""
    weights: dict[Any, Fraction] = defaultdict(Fraction)

    def add(quantity: Quantity, weight: Fraction) -> None:
        if isinstance(quantity, Sum):
            for part, factor in zip(quantity.parts, quantity.weights, strict=True):
                add(part, weight * factor)
        elif isinstance(quantity, Fraction):
            weights[None] -= weight * quantity
        else:
            weights[quantity] += weight

    if isinstance(formula, Exceeds):
        add(formula.left, Fraction(1))
        add(formula.right, Fraction(-1))
    else:
        add(Count(both(formula.subject, formula.body)), 1 - formula.above)
        add(Count(both(formula.subject, negate(formula.body))), -formula.above)
    limit = weights.pop(None, Fraction(0))
    return {quantity: weight for quantity, weight in weights.items() if weight}, limit
