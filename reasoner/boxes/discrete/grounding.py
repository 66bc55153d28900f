"""Applies rules and shares to just the individuals that a question reaches, going outwards from its propositions.

What ties propositions together is found by matching, with no solver. So every rule found is true, and some are missed.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import networkx as nx

from reasoner.boxes.chance import Query
from reasoner.boxes.discrete.propositions import Key, as_literal, cuts, is_general, keys, propositional, said_of
from reasoner.boxes.shares import share_limits
from reasoner.boxes.wording import by_readings
from reasoner.logic.formulas import (
    TRUE,
    And,
    Atom,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Or,
    Some,
    conjoin,
    implies,
    negate,
)
from reasoner.logic.premises import StatedChance
from reasoner.logic.structure import conjuncts, hoist, is_categorical, leaves, map_leaves, map_terms, walk
from reasoner.session import Session, kept_in_session

MOST_PROPOSITIONS = 2000
_MOST_WITNESSES = 30
_ANYONE = Name("", proper=False)


@dataclass
class Grounded:
    """`shares` are those of classes, as chances of their members. `facts` may hold more than the question reaches."""

    question: Formula
    supposed: Formula  # what the question is conditional on, beside the facts
    facts: dict[Formula, bool]
    granted: dict[Formula, bool]  # the facts that come from the meanings of words, and so are evidence of nothing
    propositions: dict[Formula, None] = field(default_factory=dict)
    rules: dict[Formula, None] = field(default_factory=dict)
    stated: dict[StatedChance, None] = field(default_factory=dict)
    shares: dict[StatedChance, None] = field(default_factory=dict)
    grounds: dict[Formula, list[Formula]] = field(default_factory=dict)  # the named instances of each "some"
    is_whole: bool = True  # nothing was left out for being too far away

    @property
    def topic(self) -> Formula:
        return And((self.question, self.supposed))

    @property
    def chances(self) -> list[StatedChance]:
        return [*self.stated, *self.shares]


class _Index:
    """The premises by their keys."""

    def __init__(self, sentences: Sequence[Formula], stated: Sequence[StatedChance], session: Session) -> None:
        self.facts: dict[Formula, bool] = {}
        self.closed: dict[Key, list[Formula | StatedChance]] = defaultdict(list)
        self.open: dict[Key, list[Formula | StatedChance]] = defaultdict(list)  # properties of everything, and shares
        self.atoms: dict[Key, dict[Atom, None]] = defaultdict(dict)  # those that the text itself mentions
        self.inclusions = nx.DiGraph()
        self._keys: dict[Formula, list[Key]] = {}
        parts = [part for sentence in sentences for each in conjuncts(sentence) for part in by_readings(each)]
        for part in parts:
            session.check()
            self._add(part)
        for share in share_limits(parts):
            self._file_open(share, (*leaves(share.event), *leaves(share.given)))
        for chance in stated:
            chance = chance._replace(event=propositional(chance.event), given=propositional(chance.given))
            self._file(chance, (*leaves(chance.event), *leaves(chance.given)))

    def _add(self, sentence: Formula) -> None:
        if isinstance(sentence, Every) and is_categorical(sentence):  # a text can have very many of these
            subject, body = sentence.subject, sentence.body
            self.facts[Some(And((subject, negate(body))))] = False
            self._file_open(Or((Not(subject), body)), (subject, *leaves(body)))
            if isinstance(body, Atom):
                self.inclusions.add_edge(subject, body)
            return
        for part in conjuncts(propositional(sentence)):
            literal = as_literal(part)
            if literal is None:
                self._file(part, tuple(leaves(part)))
            elif literal[0] not in self.facts:
                proposition, self.facts[literal[0]] = literal
                if isinstance(proposition, Some) and not literal[1]:
                    self._file_open(negate(proposition.body), tuple(leaves(proposition.body)))
                if not is_general(proposition):
                    self._file(part, [proposition])
                    if isinstance(part, Some):
                        self._add(said_of(Name(f"witness {len(self.facts)}", proper=False), part.body))

    def _file(self, premise: Formula | StatedChance, propositions: Sequence[Formula]) -> None:
        for key in dict.fromkeys(key for proposition in propositions for key in keys(proposition)):
            self.closed[key].append(premise)
        note_atoms(propositions, self.atoms)

    def _file_open(self, premise: Formula | StatedChance, units: Sequence[Formula]) -> None:
        for unit in units:
            if unit not in self._keys:
                found = keys(map_terms(unit, {0: _ANYONE}))
                self._keys[unit] = [(word, slot, None) for word, slot, name in found if name == _ANYONE]
            for key in self._keys[unit]:
                self.open[key].append(premise)


def note_atoms(propositions: Sequence[Formula], atoms: dict[Key, dict[Atom, None]]) -> None:
    for atom in propositions:
        if isinstance(atom, Atom):
            for word, slot, name in keys(atom):
                for key in ((word, slot, name), (word, slot, None), *[("", 0, name)] * (len(atom.terms) > 1)):
                    atoms[key][atom] = None


@kept_in_session
def _index(session: Session, sentences: tuple[Formula, ...], stated: tuple[StatedChance, ...]) -> _Index:
    return _Index(sentences, stated, session)


def ground(query: Query, session: Session) -> Grounded:
    # "Given that A or B" is an observation, though as a premise it would be a rule.
    choices = [sentence for sentence in query.supposed if not all(map(as_literal, conjuncts(propositional(sentence))))]
    sentences = (
        tuple(sentence for sentence in query.sentences if sentence not in choices) if choices else query.sentences
    )
    index = _index(session, tuple(sentences), tuple(query.stated))
    granted = dict(filter(None, (as_literal(propositional(sentence)) for sentence in query.granted)))
    question, supposed = (propositional(hoist(sentence)) for sentence in (query.question, conjoin(choices)))
    return _Search(index, Grounded(question, supposed, index.facts, granted), session).run()


class _Search:
    def __init__(self, index: _Index, found: Grounded, session: Session) -> None:
        self._index, self._found, self._session = index, found, session
        self._waiting: deque[Formula] = deque()
        self._opened: set[Key] = set()
        self._applied: set[tuple[int, Name | None]] = set()
        self._instances: dict[tuple[Formula, Name], Formula] = {}
        self._existentials: dict[Key, list[Some]] = defaultdict(list)
        self._asked: dict[Key, dict[Atom, None]] = defaultdict(dict)
        note_atoms(list(leaves(found.topic)), self._asked)
        self._meet(found.topic)

    def run(self) -> Grounded:
        found = self._found
        while self._waiting and len(found.propositions) < MOST_PROPOSITIONS:
            self._session.check()
            self._visit(self._waiting.popleft())
        found.is_whole = not self._waiting
        for _, rising in cuts(found.propositions):
            found.rules.update((implies(higher.above, lower.above), None) for lower, higher in pairwise(rising))
        for proposition in found.propositions:
            if isinstance(proposition, Exceeds) and (converse := Exceeds(proposition.right, proposition.left)) in (
                found.propositions
            ):
                found.rules[implies(proposition, negate(converse))] = None
        return found

    def _meet(self, formula: Formula) -> None:
        for proposition in leaves(formula):
            if proposition not in self._found.propositions:
                self._found.propositions[proposition] = None
                self._waiting.append(proposition)

    def _add_rule(self, rule: Formula) -> None:
        if rule != TRUE:
            self._found.rules[rule] = None
            self._meet(rule)

    def _visit(self, proposition: Formula) -> None:
        is_fact = proposition in self._index.facts
        if isinstance(proposition, Some):
            self._tie(proposition)
        for key in keys(proposition):
            if is_fact:  # nothing passes through a fact, but its own chance says how much it tells
                self._open(key, only=proposition)
            elif key not in self._opened:
                self._open(key)
                self._open_neighbours(key[2])

    def _open(self, key: Key, only: Formula | None = None) -> None:
        """Applies the premises with a key; or of those, just the chances of one proposition."""
        word, slot, name = key
        self._opened.update([key] * (only is None))
        closed = (*self._index.closed.get(key, ()), *(self._index.closed.get((word, slot, None), ()) if name else ()))
        for premise in closed:
            if isinstance(premise, StatedChance):
                self._add_chance(premise, self._found.stated, only)
            elif only is None:
                (self._meet if as_literal(premise) else self._add_rule)(premise)
        for premise in self._index.open.get((word, slot, None), ()) if name else ():
            assert name is not None
            if isinstance(premise, StatedChance):
                own = premise._replace(event=self._of(name, premise.event), given=self._of(name, premise.given))
                self._add_chance(own, self._found.shares, only)
            elif only is None and (id(premise), name) not in self._applied:
                self._applied.add((id(premise), name))
                self._add_rule(map_leaves(premise, partial(self._of, name)))

    def _of(self, name: Name, held: Formula) -> Formula:
        if (held, name) not in self._instances:
            self._instances[held, name] = said_of(name, held)
        return self._instances[held, name]

    def _add_chance(self, chance: StatedChance, chances: dict[StatedChance, None], only: Formula | None) -> None:
        if only is None or only in leaves(chance.event):
            chances[chance] = None
            self._meet(chance.event)
            self._meet(chance.given)

    def _open_neighbours(self, name: Name | None) -> None:
        """A rule about whoever manages an engineer can bear on the engineer."""
        if name is not None and ("", 0, name) not in self._opened:
            self._opened.add(("", 0, name))
            for atom in list(self._index.atoms.get(("", 0, name), ()))[:_MOST_WITNESSES]:
                for key in keys(atom):
                    if key not in self._opened:
                        self._open(key)

    def _tie(self, proposition: Some) -> None:
        """To its instances, and to the like propositions that say more or less."""
        if not self._index.facts.get(proposition):
            for name in list(dict.fromkeys(self._witnesses(proposition)))[:_MOST_WITNESSES]:
                instance = said_of(name, proposition.body)
                self._add_rule(implies(instance, proposition))
                self._found.grounds.setdefault(proposition, []).append(instance)
        for other in dict.fromkeys(other for key in keys(proposition) for other in self._existentials[key]):
            for special, general in ((proposition, other), (other, proposition)):
                if self._implies(special, general):
                    self._add_rule(implies(special, general))
        for key in keys(proposition):
            self._existentials[key].append(proposition)

    def _witnesses(self, proposition: Some) -> Iterator[Name]:
        """The names that the text puts where the proposition has its variable."""
        nodes = walk(map_terms(proposition.body, {0: _ANYONE}))
        atoms = [node for node in nodes if type(node) is Atom and _ANYONE in node.terms]
        anchored = [atom for atom in atoms if len({term for term in atom.terms if type(term) is Name}) > 1]
        for atom in anchored or atoms:
            fixed = [(at, term) for at, term in enumerate(atom.terms) if type(term) is Name and term != _ANYONE]
            slot, name = fixed[0] if fixed else (0, None)
            key: Key = atom.predicate, slot, name
            for stated in (*self._asked.get(key, ()), *self._index.atoms.get(key, ())):
                witness = stated.terms[atom.terms.index(_ANYONE)]
                if isinstance(witness, Name) and all(stated.terms[at] == term for at, term in fixed):
                    yield witness

    def _implies(self, special: Formula, general: Formula) -> bool:
        if isinstance(special, Some) and isinstance(general, Some):
            had = conjuncts(special.body)
            return all(any(self._implies(part, wanted) for part in had) for wanted in conjuncts(general.body))
        graph = self._index.inclusions
        return special == general or (special in graph and general in graph and nx.has_path(graph, special, general))
