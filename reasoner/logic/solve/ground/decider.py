"""Keeps a model of some sentences between questions, so that a question costs only what it changes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from reasoner.logic.formulas import Formula, Name, negate
from reasoner.logic.solve.ground.clauses import Compiler
from reasoner.logic.solve.ground.individuals import Individuals
from reasoner.logic.solve.ground.relations import Args, Clause, Relation, Unsupported
from reasoner.logic.solve.ground.search import Search, sources
from reasoner.logic.structure import universal
from reasoner.session import Session, without_collection

_LEAST_EFFORT = 300  # decisions
_EFFORT_FOR_EACH = 40  # sentence
_MOST_ROUNDS = 12  # of mending shares, each of which may break another
_MOST_KEPT = 200  # further rules


class Decider:
    """Sentences are known by position; those of a question are numbered on. Any method may raise `Unsupported`.

    `core` holds sentences that cannot all be true. Only if it is None may anything be asked.
    """

    def __init__(self, sentences: Sequence[Formula], session: Session, *, past_conflicts: bool = False) -> None:
        self.search = Search(session)
        self.search.skipped_conflicts = {} if past_conflicts else None
        self.people = Individuals(self.search)
        self.compiler = Compiler(self.people, self.search)
        self._size = len(sentences)
        self._switches: dict[Formula, Relation] = {}
        self._supposition = Clause(())
        self._conflicts: list[tuple[list[Formula], list[int]]] = []  # kept rules, and the rest of their core
        self._met: set[Formula] = set()
        with self._working(session):
            self.core = self.add(enumerate(sentences))

    @contextmanager
    def _working(self, session: Session) -> Iterator[None]:
        self.search.session, self.search.effort = session, _LEAST_EFFORT + _EFFORT_FOR_EACH * self._size
        with without_collection():
            yield

    def add(self, sentences: Iterable[tuple[int, Formula]]) -> list[int] | None:
        """Adds sentences, and gives a core if there is one.

        An unsupported sentence is skipped, since the rest may conflict anyway. If they do not, it raises `Unsupported`.
        """
        is_whole = True
        inhabited: list[tuple[Relation, int, Formula]] = []
        for position, sentence in sentences:
            if not position % 256:
                self.search.tick()
            try:
                if members := self.compiler.class_of(sentence):
                    inhabited.append((members, position, sentence))
                else:
                    self.compiler.state(sentence, position)
            except Unsupported:
                is_whole = False
        # Most classes get a member from a fact, or from the witness of a class that no rule leads to.
        for members, position, sentence in sorted(inhabited, key=lambda entry: bool(entry[0].triggers[False])):
            if not self.search.settle():
                break
            if (member := next(filter(members.holds, members.assigned), None)) is None:
                self.compiler.state(sentence, position)
            else:
                self.search.add_fact((members, member, True), Clause((), position))
        if not self.people.names:
            self.people.named(Name("", proper=False))  # the population is never empty
        if not self._settle():
            assert self.search.conflict is not None
            return sources(self.search.conflict)
        if not is_whole:
            raise Unsupported
        return None

    def _settle(self) -> bool:
        for _ in range(_MOST_ROUNDS):
            if not self.search.settle():
                return False
            skipped_conflicts = self.search.skipped_conflicts
            if not (broken := [limit for limit in self.compiler.inequalities if limit.is_broken(self.people)]):
                return True
            for inequality in broken:
                if inequality.is_broken(self.people) and self.search.settle():
                    inequality.repair(self.people, self.search)
            if skipped_conflicts:
                return self.search.settle()
        raise Unsupported

    def breaches(self) -> list[list[int]]:
        """After a search past conflicts, a core for each that it met."""
        return [sources(clash) for clash in (self.search.skipped_conflicts or {}).values()]

    def refute(self, further: Sequence[Formula], supposed: Sequence[Formula], session: Session) -> list[int] | None:
        """A core among the first sentences, the further ones and the supposed ones; None if there is a model.

        Further rules, such as assumptions, come again with the next question, so the model goes on obeying them.
        """
        with self._working(session):
            self._keep(further)
            with self.search.scope():
                return self._suppose([*further, *supposed])

    def _keep(self, sentences: Sequence[Formula]) -> None:
        """Compiles the universal rules among the sentences for good, each behind a switch, so that none is redone."""
        rules = (sentence for sentence in sentences if universal(sentence) is not None and self.core is None)
        fresh = [rule for rule in dict.fromkeys(rules) if rule not in self._met][: _MOST_KEPT - len(self._met)]
        self._met.update(fresh)
        with suppress(Unsupported):
            with self.search.scope() as scope:
                switches = {rule: self.compiler.switch(rule, 0) for rule in fresh}
                if switches and self._settle():
                    scope.keeps = "everything"
                    self._switches |= switches
            self._switch_on([rule for rule in fresh if rule in self._switches])

    def _switch_on(self, rules: list[Formula]) -> None:
        """Makes the model obey the rules, leaving out the last rule of each conflict among them."""
        while rules:
            with self.search.scope() as scope:
                if (core := self._suppose(rules)) is None:
                    scope.keeps = "the model"
                    return
            rules.pop(max(core) - self._size)

    def _suppose(self, sentences: Sequence[Formula]) -> list[int] | None:
        places = {sentence: position for position, sentence in enumerate(sentences, self._size)}
        for rules, rest in self._conflicts:
            if all(rule in places for rule in rules):
                return [*rest, *map(places.__getitem__, rules)]
        for sentence, position in places.items():
            if sentence in self._switches:
                self.search.add_fact((self._switches[sentence], (), True), Clause((), position))
        core = self.add((position, sentence) for sentence, position in places.items() if sentence not in self._switches)
        rules = [sentences[position - self._size] for position in core or () if position >= self._size]
        if core and all(rule in self._switches for rule in rules):
            self._conflicts.append((rules, [position for position in core if position < self._size]))
        return core

    def possible(
        self, further: Sequence[Formula], held: Formula, names: Sequence[Name | None], session: Session
    ) -> list[bool]:
        """Whether each could have the property, given the further sentences. None is anyone with no proper name."""
        with self._supposing(further, held, 1, session) as switch:
            named = {name: self.people.named(name) for name in names if name}
            return [self._could(switch, (named[name] if name else self.people.witness(1, None),)) for name in names]

    def proved(self, further: Sequence[Formula], held: Formula, arity: int, session: Session) -> list[tuple[Name, ...]]:
        """The names that must have the property; for a relation, rows of them with variable 0 first."""
        with self._supposing(further, negate(held), arity, session) as switch:
            same = self.people.same
            copies = {pair[0] for pair in same.assigned if same.holds(pair) and pair[1] in self.people.proper}
            names = {found: name for name, found in self.people.names.items() if name.text and found not in copies}
            matches = dict.fromkeys(self.compiler.matches(held, arity)([()]))
            rows = [row for row in matches if all(member in names for member in row)]
            return [tuple([names[member] for member in row]) for row in rows if not self._could(switch, row)]

    @contextmanager
    def _supposing(self, further: Sequence[Formula], held: Formula, arity: int, session: Session) -> Iterator[Relation]:
        with self._working(session), self.search.scope():
            switch = self.compiler.switch(held, arity)
            if self.core is not None or self._suppose(further) is not None:
                raise Unsupported
            self.search.effort *= 4
            yield switch

    def _could(self, switch: Relation, args: Args) -> bool:
        if not self.search.settle():
            raise Unsupported
        with self.search.scope():
            for literal in (*((self.people.domain, (member,), True) for member in args), (switch, args, True)):
                self.search.add_fact(literal, self._supposition)
            return self._settle()
