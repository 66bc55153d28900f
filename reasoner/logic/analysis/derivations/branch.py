"""What is known under some suppositions, and all that follows from it without another."""

from copy import copy
from fractions import Fraction
from itertools import chain, permutations
from typing import Self

from reasoner.logic.analysis.derivations.amounts import Comparison, is_comparison, shown_by_chain
from reasoner.logic.analysis.derivations.inferences import MOST_USES, Deduction, Fact, Inference, Rule, grounds
from reasoner.logic.analysis.derivations.sentences import instance, key, names_in
from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Count,
    Exceeds,
    Formula,
    Name,
    Not,
    Same,
    Share,
    cached_on_node,
    disjoin,
    negate,
)
from reasoner.logic.structure import conjuncts, disjuncts, existential, map_terms, terms, universal
from reasoner.session import Session

_EFFORT = 200_000  # about a second
_EFFORT_OF_ONE_ATTEMPT = 50_000
_MOST_NAMES = 16  # past this no witness is named


class Exhausted(Exception):
    """An attempt has used up its effort."""


class Search(Deduction):
    """What all the branches of one search share. Its effort is counted, so that no result depends on the clock."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._spent, self._limit, self._session = 0, 0, session
        self._instances: dict[tuple[Formula, Name], Formula] = {}

    def begin_attempt(self) -> None:
        self._limit = min(self._spent + _EFFORT_OF_ONE_ATTEMPT, _EFFORT)

    def spend(self, effort: int = 1) -> None:
        self._spent += effort
        if self._spent > self._limit:
            raise Exhausted
        self._session.check()

    def instance(self, held: Formula, name: Name) -> Formula:
        if (found := self._instances.get((held, name))) is None:
            self.spend(10)
            found = self._instances[held, name] = instance(held, name)
        return found


class Branch:
    """Unit propagation over the instances of universal sentences. `contradiction` is set once one is found."""

    def __init__(self, search: Search, generations: int) -> None:
        self.search = search
        self.generations = generations  # of witnesses that may still be named, since each can call for another
        self.contradiction: Inference | None = None
        self.names: list[Name] = []
        self.disjunctions: list[Fact] = []  # of which no side is known yet
        self.bounds: list[Fact] = []  # on shares and counts
        self._known: dict[object, Fact] = {}
        self._universals: list[tuple[Fact, Formula, int]] = []  # with its property, and the names it has been given
        self._existentials: list[Fact] = []  # that have no witness yet
        self._quantified: list[Fact] = []
        self._literals: list[Fact] = []
        self._comparisons: list[Comparison] = []

    def supposing(self, supposition: Inference) -> Self:
        self.search.spend(10)
        branch = copy(self)
        vars(branch).update({name: copy(held) for name, held in vars(self).items() if isinstance(held, list | dict)})
        branch.mention([supposition.name] if supposition.name else [])
        branch.learn(supposition.fact)
        if (held := existential(supposition.formula)) is not None and len(self.names) < _MOST_NAMES:
            branch._name_witness(held, [supposition])
        return branch

    def mention(self, names: list[Name]) -> None:
        self.names += [name for name in names if name not in self.names]

    def learn(self, fact: Fact) -> None:
        parts = conjuncts(fact.formula)
        for part in parts:
            if self.contradiction or key(part) in self._known:
                continue
            own, held, is_open = Fact(part, fact.inference), universal(part), len(disjuncts(part)) > 1
            is_general = is_open or held is not None
            if (against := self._look_up(negate(part)) if is_general else self.shown(negate(part))) is not None:
                self.contradiction = self.search.conclude(FALSE, [*against, own])
                return
            self._known[key(part)] = own
            self.mention(names_in(part))
            if is_open:
                self.disjunctions.append(own)
            elif held is not None:
                self._universals.append((own, held, 0))
            elif existential(part) is not None:
                self._existentials.append(own)
            elif _is_bound(part):
                self.bounds.append(own)
            else:
                self._literals.append(own)
            if held is not None or existential(part) is not None:
                self._quantified.append(own)
            if is_comparison(part):
                self._comparisons.append(Comparison(own, _other_half(part) in parts))

    def _look_up(self, sentence: Formula) -> list[Fact] | None:
        return [fact] if (fact := self._known.get(key(sentence))) else None

    def shown(self, sentence: Formula) -> list[Fact] | None:
        """Facts that make the sentence true; None if it is not known to be."""
        self.search.spend()
        if found := self._look_up(sentence):
            return found
        if len(parts := conjuncts(sentence)) != 1:
            found = []
            for part in parts:
                if (facts := self.shown(part)) is None:
                    return None
                found += facts
            return found
        if len(options := disjuncts(sentence)) != 1:
            direct = (facts for option in options if (facts := self.shown(option)) is not None)
            wider = {*map(key, options)}
            narrower = ([fact] for fact in self.disjunctions if wider.issuperset(map(key, disjuncts(fact.formula))))
            return next(chain(direct, narrower), None)
        if (held := existential(sentence)) is not None:
            return self._by_example(sentence, held) or self._by_stronger(sentence)
        if universal(sentence) is not None:
            return self._by_stronger(sentence)
        match sentence:
            case Not(Same(Name(_, True), Name(_, True))):
                return []
            case Not(Same(Name() as first, Name() as second)) if found := self._difference(first, second):
                self._known[key(sentence)] = different = self.search.infer(sentence, found).fact
                return [different]
            case Exceeds(Count(body), Fraction() as limit) if found := self._members(body, int(limit) + 1):
                return [self.search.infer(sentence, found).fact]
            case Not(Exceeds(Count(body), Fraction() as limit)) if found := self._non_members(body, int(limit)):
                return [self.search.infer(sentence, found).fact]
        if not is_comparison(sentence):
            return None
        self.search.spend(3 * len(self._comparisons))
        if found := shown_by_chain(sentence, self._comparisons, self.search):
            self._known.update((key(part), Fact(part, found[0].inference)) for part in conjuncts(found[0].formula))
        return found

    def _by_example(self, sentence: Formula, held: Formula) -> list[Fact] | None:
        for name in self.names:
            if (facts := self.shown(self.search.instance(held, name))) is not None:
                self._known[key(sentence)] = found = self.search.infer(sentence, facts).fact
                return [found]
        return None

    def _by_stronger(self, sentence: Formula) -> list[Fact] | None:
        """Who owns a red car owns a car, and who owns no car owns no red one."""
        exists, wanted = _what_exists(sentence)
        for fact in self._quantified:
            known_to_exist, known = _what_exists(fact.formula)
            if known_to_exist == exists and (known >= wanted if exists else known <= wanted):
                return [fact]
        return None

    def _difference(self, first: Name, second: Name) -> list[Fact] | None:
        """A fact about one of the two, and its denial of the other."""
        for fact in self._literals:
            if isinstance(atom := fact.formula, Atom):
                for old, new in ((first, second), (second, first)):
                    if old in atom.terms and (denial := self._look_up(negate(map_terms(atom, {old: new})))):
                        return [fact, *denial]
        return None

    def _members(self, held: Formula, wanted: int) -> list[Fact] | None:
        """Facts by which so many different individuals have the property."""
        members: list[Name] = []
        found: list[Fact] = []
        for name in sorted(self.names, key=lambda name: not name.proper):
            needs = self.search.instance(held, name), *(negate(Same(name, other)) for other in members)
            if None not in (shown := [self.shown(need) for need in needs]):
                members.append(name)
                found += (fact for facts in shown for fact in facts or ())
            if len(members) == wanted:
                return found
        return None

    def _non_members(self, held: Formula, most: int) -> list[Fact] | None:
        """For a property that lists its candidates: facts that leave no more than so many of them."""
        for part in conjuncts(held):
            if all(isinstance(side, Same) and 0 in terms(side) and names_in(side) for side in disjuncts(part)):
                shown = [self.shown(negate(self.search.instance(held, name))) for name in names_in(part)]
                if shown.count(None) <= most:
                    return [fact for facts in shown for fact in facts or ()]
        return None

    def open_sides(self, disjunction: Fact) -> tuple[list[Formula], list[Fact]]:
        """The sides that may still hold, and the facts that rule out the others."""
        sides: list[Formula] = []
        against: list[Fact] = []
        for side in disjuncts(disjunction.formula):
            if (facts := self.shown(negate(side))) is None:
                sides.append(side)
            else:
                against += facts
        return sides, against

    def narrowed(self, disjunction: Fact, sides: list[Formula], against: list[Fact]) -> Inference:
        """A rule with two variables is applied to both in one step, if that is within the limit."""
        rule = disjunction.inference
        if rule.rule is Rule.INFERRED and all(universal(part) is not None for part in conjuncts(rule.formula)):
            direct = [*(parent.fact for parent in rule.parents), *against]
            if len(grounds(direct)) <= MOST_USES:
                return self.search.infer(disjoin(sides), direct)
        return self.search.conclude(disjoin(sides), [disjunction, *against])

    def advance(self) -> bool:
        """Draws one round of inferences, if there are any. Rules are used backwards only when nothing else is left."""
        for at, (fact, held, done) in enumerate(self._universals):
            self._universals[at] = fact, held, len(self.names)
            for name in self.names[done:]:
                self.learn(Fact(self.search.instance(held, name), fact.inference))
        if self.contradiction:
            return True
        return self._apply_rules(forwards=True) or self._apply_rules(forwards=False) or self._substitute()

    def _apply_rules(self, *, forwards: bool) -> bool:
        drawn = False
        for disjunction in list(self.disjunctions):
            *conditions, result = options = disjuncts(disjunction.formula)
            if any(key(option) in self._known for option in options):
                self.disjunctions.remove(disjunction)
                continue
            if forwards and any(self.shown(negate(condition)) is None for condition in conditions):
                continue
            sides, against = self.open_sides(disjunction)
            if not sides:  # the result is drawn all the same, so that the contradiction is plain to see
                sides, against = [result], self.shown(negate(disjoin(conditions))) or []
            if len(sides) == 1:
                self.disjunctions.remove(disjunction)
                self.learn(self.narrowed(disjunction, sides, against).fact)
                drawn = True
            if self.contradiction:
                break
        return drawn

    def _substitute(self) -> bool:
        """What is true of an individual under one name is true under the other."""
        before = len(self._known)
        for identity in [fact for fact in self._literals if isinstance(fact.formula, Same)]:
            for old, new in permutations(names_in(identity.formula)):
                for fact in [fact for fact in self._literals if old in names_in(fact.formula)]:
                    self.search.spend()
                    if self.shown(sentence := instance(map_terms(fact.formula, {old: 0}), new)) is None:
                        self.learn(self.search.infer(sentence, [fact, identity]).fact)
        return len(self._known) > before or self.contradiction is not None

    def name_witnesses(self) -> bool:
        """For each thing that is known to exist, unless a name has the property already (the restricted chase)."""
        if not self.generations:
            return False
        before, waiting, self._existentials = len(self.names), self._existentials, []
        for fact in waiting:
            held = existential(fact.formula)
            assert held is not None
            is_met = any(self.shown(self.search.instance(held, name)) is not None for name in self.names[:before])
            if not is_met and len(self.names) < _MOST_NAMES:
                self._name_witness(held, [fact.inference])
        if not self.names:
            self._name_witness(TRUE, [])  # the population is never empty
        self.generations -= len(self.names) > before
        return len(self.names) > before

    def _name_witness(self, held: Formula, parents: list[Inference]) -> None:
        self.mention([name := self.search.new_name()])
        self.learn(self.search.step(instance(held, name), Rule.WITNESS, parents, name=name).fact)


@cached_on_node
def _what_exists(sentence: Formula) -> tuple[bool, frozenset[object]]:
    """Whether it says that there is such a thing, or that there is none; and the parts of its description."""
    held = existential(sentence)
    described = existential(negate(sentence)) if held is None else held
    assert described is not None
    return held is not None, frozenset(map(key, conjuncts(described)))


def _is_bound(literal: Formula) -> bool:
    core = literal.body if isinstance(literal, Not) else literal
    return isinstance(core, Share) or (
        isinstance(core, Exceeds) and isinstance(core.left, Count) and isinstance(core.right, Fraction)
    )


def _other_half(comparison: Formula) -> Formula | None:
    """ "At most" for "at least"."""
    match comparison:
        case Not(Exceeds(left, right)):
            return Not(Exceeds(right, left))
    return None
