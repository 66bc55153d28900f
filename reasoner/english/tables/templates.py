"""One sentence of a template as a formula with slots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from reasoner.english.lexicon.measures import TIME
from reasoner.english.lexicon.times import Time
from reasoner.english.reader import Line, ReadText
from reasoner.english.semantics import drs
from reasoner.english.semantics.interpretation import Interpretation
from reasoner.english.semantics.limits import Limit, bounds_in_words
from reasoner.english.semantics.premises import premise_of
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.tables.slots import Slot
from reasoner.english.trees import find
from reasoner.english.writing.advice import misreading
from reasoner.errors import BadInput, Unreadable
from reasoner.logic.formulas import (
    Atom,
    Count,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Predicate,
    Share,
    Some,
    compare,
    negate,
)
from reasoner.logic.premises import Premise
from reasoner.logic.structure import leaves, symbols, walk

Values: TypeAlias = Sequence[Any]  # for each slot: text for a name or a class, a number or a time
Builder: TypeAlias = Callable[[Values], Any]

_PRONOUNS = frozenset({"he", "she", "it", "they", "i", "we", "you"})


class Probe(NamedTuple):
    """A sentence of a template with stand-ins, read on its own with the text's use of words."""

    line: Line
    meaning: Interpretation
    words: Vocabulary

    @staticmethod
    def of(line: Line, reading: ReadText) -> "Probe":
        known = reading.vocabulary
        words = Vocabulary(known.lexicon, dimensions=dict(known.dimensions), durations=dict(known.durations))
        try:
            meaning = reading.interpreter.alone(-3, line.text)[0]
            for _, box in meaning.readings:
                words.note(box)
        except (Refusal, RecursionError) as error:
            raise Unreadable([misreading(line, error, reading.usage.clues, "Premise")]) from None
        return Probe(line, meaning, words)

    def premise(self, reading: ReadText) -> Premise:
        try:
            return premise_of(self.line, self.meaning, reading.conventions, Vocabulary(self.words.lexicon))
        except Refusal as error:
            raise Unreadable([misreading(self.line, error, reading.usage.clues, "Premise")]) from None


def require_plain(premise: Premise, text: str, slots: Sequence[Slot]) -> None:
    """Each row must say something definite, and of its own cells."""
    unknown = [name for name in symbols(premise.formula) if isinstance(name, Name) and name.text in _PRONOUNS]
    subjects = [leaf.name for leaf in leaves(premise.formula) if isinstance(leaf, Of)]
    if premise.readings or premise.evidence:
        reason = "can be read in several ways" if premise.readings else "is hedged"
        raise BadInput(f'the template "{text}" {reason}; write it as shorter, plain sentences')
    if unknown or (subjects and not any(slot.kind == "name" or slot.probe in repr(subjects) for slot in slots)):
        raise BadInput(f'the template "{text}" must name who it is about with a column, as in "{{name}} is a {{job}}."')


class Template:
    """Builds the formula of each row, by putting its values where the probes stand in the sentence's formula.

    `others` are the same sentence, each with a second value in one slot of a number or a time. The predicates that
    the cells bring are added to `words`.
    """

    def __init__(
        self,
        text: str,
        slots: Sequence[Slot],
        probe: Probe,
        others: Mapping[int, Probe],
        reading: ReadText,
        words: Vocabulary,
    ) -> None:
        self._text, self._slots, self._probe, self._others, self._words = text, slots, probe, others, words
        self._constants = reading.conventions.constants
        self.premise = probe.premise(reading)
        variants = {at: other.premise(reading) for at, other in others.items()}
        self.formula = self._builder(self.premise.formula, {at: other.formula for at, other in variants.items()})
        self.presuppositions = self._builder(
            self.premise.presuppositions, {at: other.presuppositions for at, other in variants.items()}
        )
        self.has_own_presuppositions = self.presuppositions(self.second_values()) != self.premise.presuppositions
        lengths = {at: _durations(other) for at, other in others.items()}
        self._durations = self._builder(_durations(probe), lengths) if any(lengths.values()) else None

    def second_values(self) -> list[Any]:
        """A made-up row that differs from the probe in every slot."""
        return [
            f"{slot.probe.lower()} other" if at not in self._others else slot._replace(probe=slot.other_probe).value
            for at, slot in enumerate(self._slots)
        ]

    def note(self, values: Values) -> None:
        """Raises `Refusal` where a length of time cannot be compared with one in the text."""
        if self._durations:
            self._words.note(self._durations(values))

    def _builder(self, node: Any, variants: Mapping[int, Any]) -> Builder:
        return self._compiled(node, variants)[0]

    def _compiled(self, node: Any, variants: Mapping[int, Any]) -> tuple[Builder, set[int]]:
        """A function that builds the node from a row's values, and the slots that it depends on."""
        differing = {at: other for at, other in variants.items() if other != node}
        if any(type(other) is not type(node) for other in differing.values()) or (differing and type(node) is Share):
            raise self._misplaced()
        if isinstance(node, str):
            return self._string(node, differing)
        if isinstance(node, Fraction | Time):
            return (self._figure(node, differing), set(differing)) if differing else (lambda _: node, set())
        if isinstance(node, Predicate) and differing and node in self._probe.words.limits:
            build, used = self._dated(node, differing)
        elif isinstance(node, tuple) or is_dataclass(node):
            build, used = self._compound(node, differing)
        else:
            return lambda _: node, set()
        if not used:
            return lambda _: node, used
        is_shared = len(used) < len(self._slots) or isinstance(node, Predicate)
        return _remembering(build, used) if is_shared and type(node) is not tuple else build, used

    def _misplaced(self) -> BadInput:
        return BadInput(f'the template "{self._text}" has a number or a date where no column can stand')

    def _string(self, text: str, differing: Mapping[int, str]) -> tuple[Builder, set[int]]:
        if differing:
            raise self._misplaced()
        pattern, used = text.replace("{", "{{").replace("}", "}}"), set()
        for at, slot in enumerate(self._slots):
            if at not in self._others and slot.probe.lower() in text.lower():
                pattern = pattern.replace(slot.probe, f"{{{at}}}").replace(slot.probe.lower(), f"{{{at}}}")
                used.add(at)
        return lambda values: pattern.format(*values), used

    def _figure(self, node: Fraction | Time, differing: Mapping[int, Any]) -> Builder:
        """The formula may hold a cell in other units. The conversion is linear, so the two probes determine it."""
        (at, other), *more = differing.items()
        first, second = self._slots[at].value, self.second_values()[at]
        if more or (isinstance(first, Time) and node != first):
            raise self._misplaced()
        if (node, other) == (first, second):
            return itemgetter(at)
        scale = (other - node) / (second - first)
        zero = node - scale * first
        return lambda values: values[at] * scale + zero

    def _compound(self, node: Any, differing: Mapping[int, Any]) -> tuple[Builder, set[int]]:
        own, theirs = _parts(node), {at: _parts(other) for at, other in differing.items()}
        if any(len(parts) != len(own) for parts in theirs.values()):
            raise self._misplaced()
        compiled = [self._compiled(part, {at: theirs[at][place] for at in theirs}) for place, part in enumerate(own)]
        builders, used = [build for build, _ in compiled], {at for _, slots in compiled for at in slots}
        make = self._maker(node)
        return lambda values: make(*[build(values) for build in builders]), used

    def _maker(self, node: Any) -> Callable[..., Any]:
        match node:
            case Name():
                return lambda *parts: self._constants.get(name := Name(*parts), name)
            case Predicate():
                return lambda *parts: self._noted(Predicate(*parts), node)
            case Exceeds(Count(), _):
                return lambda left, right: compare(left, ">", right)
            case Not():
                return negate
        return (lambda *parts: parts) if type(node) is tuple else type(node)

    def _noted(self, predicate: Predicate, model: Predicate) -> Predicate:
        self._words.predicates.setdefault(predicate, self._probe.words.predicates.get(model, "noun"))
        return predicate

    def _dated(self, model: Predicate, differing: Mapping[int, Predicate]) -> tuple[Builder, set[int]]:
        """Builds a predicate whose amounts or times come from cells. Each value makes a different predicate."""
        known = self._probe.words
        limits = known.limits[model]
        variants = {at: _unworded(self._others[at].words.limits[other]) for at, other in differing.items()}
        figures, used = self._compiled(_unworded(limits), variants)
        unlicensed = [key for key in known.unlicensed if key[0] == model.word]

        def build(values: Values) -> Predicate:
            made, manner, keys = [], model.manner, unlicensed
            for old, new in zip(limits, figures(values), strict=True):
                words = old.words
                for before, after in zip(_wordings(old), _wordings(new), strict=True):
                    words = words.replace(before, after)
                made.append(replace(new, words=words))
                manner = tuple(words if part == old.words else part for part in manner)
                keys = [(verb, adjunct.replace(old.words, words)) for verb, adjunct in keys]
            predicate = model._replace(manner=manner)
            self._words.limits[predicate] = tuple(made)
            self._words.unlicensed.update(dict.fromkeys(keys))
            return self._noted(predicate, model)

        return build, used


def _remembering(build: Builder, used: set[int]) -> Builder:
    """Rows with the same cells share a part, which saves making it, hashing it and compiling it again."""
    key_of, made = itemgetter(*used), dict[Any, Any]()

    def recall(values: Values) -> Any:
        found = made.get(key := key_of(values))
        return made.setdefault(key, build(values)) if found is None else found

    return recall


def _parts(node: Any) -> Sequence[Any]:
    return node if isinstance(node, tuple) else [getattr(node, field.name) for field in fields(node)]


def _unworded(limits: Sequence[Limit]) -> tuple[Limit, ...]:
    return tuple(replace(limit, words="") for limit in limits)


def _wordings(limit: Limit) -> list[str]:
    if limit.amount is None:
        return [str(time) for _, time in limit.times]
    return [bounds_in_words(limit.amount._replace(bounds=(("=", value),))) for _, value in limit.amount.bounds]


def _durations(probe: Probe) -> tuple[drs.Inequality, ...]:
    return tuple(
        node._replace(left=node.left._replace(term=Name("")))
        for node in find(probe.meaning.readings[0][1], drs.Inequality)
        if node.dimension == TIME and isinstance(node.left, drs.DegreeOf) and isinstance(node.right, Fraction)
    )


def outline(formula: Formula) -> list[object]:
    """Its names and its quantifiers, which the words of a class must leave as they are."""
    names = [name for name in symbols(formula) if isinstance(name, Name)]
    relations = [node for node in walk(formula) if isinstance(node, Atom) and len(node.terms) > 1]
    return [*names, len(relations), *(type(node) for node in walk(formula) if isinstance(node, Some | Every | Or))]
