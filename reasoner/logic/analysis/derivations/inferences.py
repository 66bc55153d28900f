"""A natural deduction: as a graph while it is searched for, and as numbered lines in Fitch's style once it is found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from reasoner.logic.analysis.derivations.sentences import abstracted, key, names_in
from reasoner.logic.formulas import FALSE, Every, Formula, Name, conjoin
from reasoner.logic.structure import conjuncts, existential, leaves

MOST_USES = 3
MOST_LINES = 100


class Rule(StrEnum):
    GIVEN = "given"
    INFERRED = "inferred"
    WITNESS = "witness"  # names something that is known to exist
    SUPPOSED = "supposed"
    ARBITRARY = "arbitrary"  # takes any individual with a property
    REDUCTIO = "reductio"
    CONDITIONAL = "conditional"
    CASES = "cases"
    GENERALISED = "generalised"


OPENING = Rule.SUPPOSED, Rule.ARBITRARY


class Arithmetic(NamedTuple):
    """A calculation, as numbers and signs. The numbers are shares if `scale` is None."""

    tokens: tuple[Fraction | str, ...]
    scale: str | None = None


class Line(NamedTuple):
    """`uses` holds the positions of earlier lines, and `depth` counts the suppositions that are open."""

    formula: Formula
    rule: Rule
    uses: tuple[int, ...] = ()
    depth: int = 0
    source: int | None = None  # which of the given sentences it is
    name: Name | None = None  # that it introduces
    arithmetic: Arithmetic | None = None


@dataclass(frozen=True, eq=False)
class Inference:
    formula: Formula
    rule: Rule
    parents: tuple[Inference, ...] = ()
    after: tuple[Inference, ...] = ()  # those that introduce its names
    discharges: tuple[tuple[Inference, Inference], ...] = ()  # each supposition, with what it led to
    source: int | None = None
    name: Name | None = None
    arithmetic: Arithmetic | None = None

    @property
    def earlier(self) -> tuple[Inference, ...]:
        """What is given comes last, so that it stands next to its use."""
        return *self.after, *sorted(self.parents, key=lambda parent: -1 if parent.source is None else parent.source)

    @cached_property
    def suppositions(self) -> frozenset[Inference]:
        """Those that it rests on."""
        inherited = frozenset([self] * (self.rule in OPENING)).union(*(other.suppositions for other in self.earlier))
        return inherited.difference(supposition for supposition, _ in self.discharges)

    @property
    def fact(self) -> Fact:
        return Fact(self.formula, self)

    def ancestry(self) -> list[Inference]:
        """All that leads to it, and itself, each after what it needs."""
        found: dict[Inference, None] = {}

        def visit(inference: Inference) -> None:
            if inference not in found:
                for other in inference.earlier:
                    visit(other)
                found[inference] = None

        visit(self)
        return list(found)


class Fact(NamedTuple):
    """A part or an instance of what an inference says, which takes no step of its own."""

    formula: Formula
    inference: Inference


def grounds(facts: Iterable[Fact]) -> tuple[Inference, ...]:
    return tuple(dict.fromkeys(fact.inference for fact in facts))


class Deduction:
    """Makes inferences, and the new names in them."""

    def __init__(self) -> None:
        self._introductions: dict[Name, Inference] = {}
        self._names = 0

    def new_name(self) -> Name:
        self._names += 1
        return Name(f"Individual {self._names}", proper=False)

    def step(
        self,
        formula: Formula,
        rule: Rule,
        parents: Sequence[Inference] = (),
        *,
        name: Name | None = None,
        discharges: Sequence[tuple[Inference, Inference]] = (),
    ) -> Inference:
        after = tuple(self._introductions[used] for used in names_in(formula) if used in self._introductions)
        made = Inference(formula, rule, tuple(dict.fromkeys(parents)), after, tuple(discharges), name=name)
        if name:
            self._introductions[name] = made
        return made

    def infer(self, formula: Formula, facts: Sequence[Fact], arithmetic: Arithmetic | None = None) -> Inference:
        """Where there are too many facts for one step, the last ones are first put together."""
        while len(parents := grounds(facts)) > MOST_USES:
            joined = parents[-MOST_USES:]
            together = conjoin(fact.formula for fact in facts if fact.inference in joined)
            kept = [fact for fact in facts if fact.inference not in joined]
            facts = [*kept[:1], self.step(together, Rule.INFERRED, joined).fact, *kept[1:]]
        made = self.step(formula, Rule.INFERRED, self._without_witness(formula, parents))
        return replace(made, arithmetic=arithmetic) if arithmetic else made

    def _without_witness(self, formula: Formula, parents: tuple[Inference, ...]) -> Sequence[Inference]:
        """A syllogism with "some" is one step, and needs no name for the individual."""
        if formula != FALSE and existential(formula) is None:
            return parents
        dropped = {name for parent in parents for name in names_in(parent.formula)} - {*names_in(formula)}
        if len(dropped := dropped & self._introductions.keys()) != 1:
            return parents
        inner: list[Inference] = []
        outer: list[Inference] = []
        for inference in (waiting := list(parents)):
            if inference not in (*inner, *outer):
                is_inner = not dropped.isdisjoint(names_in(inference.formula))
                (inner if is_inner else outer).append(inference)
                waiting += inference.parents if is_inner and len(inner) <= 2 else ()
        is_short = len(inner) <= 2 and len(outer) <= (2 if formula == FALSE else MOST_USES)
        is_plain = all(
            step.rule is Rule.INFERRED or (step.rule is Rule.WITNESS and step.name in dropped) for step in inner
        )
        return outer if is_short and is_plain else parents

    def conclude(self, goal: Formula, facts: Sequence[Fact]) -> Inference:
        """With no step that only repeats the one before it."""
        if len(parents := grounds(facts)) == 1:
            (only,) = parents
            if key(only.formula) == key(goal):
                return only
            if only.rule is Rule.INFERRED and {*map(key, conjuncts(goal))} <= {*map(key, conjuncts(only.formula))}:
                return self.infer(goal, [parent.fact for parent in only.parents], only.arithmetic)
        return self.infer(goal, facts)

    def discharge(self, formula: Formula, rule: Rule, supposition: Inference, result: Inference) -> Inference:
        return self.step(formula, rule, (supposition, result), discharges=[(supposition, result)])

    def lifted(self, arbitrary: Inference, result: Inference) -> Inference | None:
        """A plain argument about any one member of a class, as a chain of sentences about the whole class."""
        assert arbitrary.name is not None
        inner = [inference for inference in result.ancestry() if arbitrary in inference.suppositions]
        if any(inference.rule is not Rule.INFERRED for inference in inner if inference is not arbitrary):
            return None
        for part in (leaf for inference in inner for leaf in leaves(inference.formula)):
            if self._introductions.keys() & names_in(part) != {arbitrary.name}:
                return None  # a sentence about two new individuals is easier to read as it is
        subject, general = abstracted(arbitrary.formula, arbitrary.name), dict[Inference, Inference]()
        for inference in inner:
            parents = [general.get(parent, parent).fact for parent in inference.parents if parent is not arbitrary]
            sentence = Every(subject, abstracted(inference.formula, arbitrary.name))
            general[inference] = self.conclude(sentence, parents)
        return general[result]


def as_lines(conclusion: Inference) -> list[Line]:
    """What does not rest on a supposition comes before it."""
    lines: list[Line] = []
    positions: dict[Inference, int] = {}

    def place(inference: Inference, supposed: frozenset[Inference]) -> None:
        if inference in positions:
            return
        for other in inference.ancestry()[:-1] if inference.discharges else inference.earlier:
            if other.suppositions <= supposed:
                place(other, supposed)
        for supposition, result in inference.discharges:
            place(supposition, supposed | {supposition})
            place(result, supposed | {supposition})
        positions[inference] = len(lines)
        uses = tuple(sorted(positions[parent] for parent in inference.parents))
        details = inference.source, inference.name, inference.arithmetic
        lines.append(Line(inference.formula, inference.rule, uses, len(supposed), *details))

    place(conclusion, frozenset())
    return lines
