"""A derivation in numbered steps of plain English."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reasoner.answers.display import Section
from reasoner.english.semantics.readings import is_switch
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.derivations import PlainDescriber, calculation, can_be_said, plainly, with_letters
from reasoner.errors import Undecided
from reasoner.logic.analysis.derivations import derivations
from reasoner.logic.analysis.derivations.inferences import OPENING, Line, Rule
from reasoner.logic.analysis.derivations.sentences import abstracted, inlined, key, names_in, with_subjects
from reasoner.logic.formulas import FALSE, TRUE, Formula, Name, Not, Of, Share, conjoin, negate
from reasoner.logic.premises import Assumption, Premise, Presupposition
from reasoner.logic.solve.claims import is_fact
from reasoner.logic.structure import (
    conjuncts,
    disjuncts,
    existential,
    free_variables,
    is_categorical,
    leaves,
    substitute,
    symbols,
    universal,
)
from reasoner.session import Session

_LONGEST_SEARCH = 10  # seconds
_MOST_WORDS = 60  # in a step that is not in the text's own words
_CASE = "the case in which they clash"
_WIDEST = 60  # characters of text, past which a step's reason is not lined up with the others


@dataclass(frozen=True)
class Step:
    """It follows from the steps whose numbers are in `uses`, and from its `premises`: three in all, at most.

    `depth` counts the suppositions that it stands under, and `rule` is its rule of natural deduction.
    """

    number: int
    text: str
    reason: str
    uses: tuple[int, ...]
    premises: tuple[Premise, ...] = field(repr=False)
    depth: int
    rule: str
    formula: Formula = field(repr=False)

    def __str__(self) -> str:
        return f"{self.number}. {'| ' * self.depth}{self.text}  ({self.reason})"

    def to_json(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("number", "text", "reason", "uses", "depth", "rule")}
        return plain | {"premises": [premise.to_json() for premise in self.premises]}


def table(steps: Sequence[Step]) -> list[str]:
    """A line for each step, with the reasons in a column."""
    digits = len(str(len(steps)))
    texts = [f"{step.number:{digits}}. {'| ' * step.depth}{step.text}" for step in steps]
    width = max((len(text) for text in texts if len(text) <= _WIDEST), default=0)
    return [f"{text:{width}}   {step.reason}" for text, step in zip(texts, steps, strict=True)]


def in_steps(steps: Sequence[Step]) -> Section:
    return Section("In steps:", table(steps)) if steps else Section("No short derivation was found.")


class Given(NamedTuple):
    """What a derivation may start from. With no `text`, its formula is put into words."""

    formula: Formula
    reason: str
    text: str = ""
    premise: Premise | None = None
    is_cited: bool = False  # by its place, with no step of its own
    claim: str = ""  # for a presupposition whose formula is too long to spell out
    is_needed: bool = False  # as is known of the premises of a minimal proof


def steps_to_answer(
    proved: Formula,
    question: Premise,
    premises: Sequence[Premise],
    assumptions: Sequence[Assumption],
    vocabulary: Vocabulary,
    timeout: float,
) -> tuple[Step, ...]:
    given = [*_given(premises, assumptions), *(_presupposed(taken, None) for taken in question.presuppositions)]
    return _steps(given, proved, question, vocabulary, timeout)


def steps_to_conflict(
    premises: Sequence[Premise],
    vocabulary: Vocabulary,
    timeout: float,
    assumptions: Sequence[Assumption] = (),
    case: Sequence[Formula] = (),
    individuals: Sequence[Name] = (),
) -> tuple[Step, ...]:
    """`case` holds what is supposed of some `individuals` that the text does not name."""
    supposed = inlined(conjoin(case))
    given = [Given(with_subjects(supposed), _CASE, is_needed=True)] * bool(case) + [*_given(premises, assumptions)]
    kinds = {name: conjoin(abstracted(part, name) for part in conjuncts(supposed)) for name in individuals}
    return _steps(given, FALSE, None, with_letters(vocabulary, kinds), timeout)


def _given(premises: Sequence[Premise], assumptions: Sequence[Assumption]) -> Iterator[Given]:
    """What is stated comes first, so that it is preferred to what is only presupposed."""
    for premise in premises:
        parts = conjuncts(premise.formula)
        if premise.background:
            yield _granted(premise.formula, premise.text)
        elif all(isinstance(leaf, Share) for leaf in leaves(premise.formula)):
            yield Given(premise.formula, premise.place, "", premise, is_needed=True)  # with a figure for "most"
        else:
            is_rule = any(universal(part) is not None or len(disjuncts(part)) > 1 for part in parts)
            yield Given(premise.formula, premise.place, premise.text, premise, is_cited=is_rule, is_needed=True)
    for assumption in assumptions:
        yield Given(assumption.formula, f"assumed ({assumption.source})", assumption.text, is_needed=True)
    presupposed = (_presupposed(taken, premise) for premise in premises for taken in premise.presuppositions)
    yield from sorted(presupposed, key=lambda given: len(symbols(given.formula)))


def _presupposed(taken: Presupposition, premise: Premise | None) -> Given:
    if taken.background:
        return _granted(taken.formula, taken.claim)
    if taken.supposed:
        return Given(taken.formula, "given in the question")
    return Given(
        taken.formula, f"presupposed by {premise.place if premise else 'the question'}", "", premise, claim=taken.claim
    )


def _granted(formula: Formula, claim: str) -> Given:
    """What the meanings of words add. The simplest such claims are plainer as sentences of the text's own kind."""
    is_simple = isinstance(formula, Of) and len(symbols(formula)) == 2
    return Given(formula, "taken for granted", "" if is_simple or is_categorical(formula) else _as_sentence(claim))


def _as_sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def _steps(
    given: Sequence[Given], goal: Formula, question: Premise | None, vocabulary: Vocabulary, timeout: float
) -> tuple[Step, ...]:
    given = sorted(given, key=lambda source: 0 if source.is_needed else 1 if is_fact(source.formula) else 2)
    needed, optional = ([source.formula for source in given if source.is_needed == part] for part in (True, False))
    with suppress(Undecided):
        for lines in derivations(needed, optional, goal, Session(min(timeout, _LONGEST_SEARCH)), is_switch):
            with suppress(_Unsayable):
                return _Narration(lines, given, question, vocabulary).steps()
    return ()


class _Unsayable(Exception):
    """There is no sentence of readable length that means just what a line does."""


class _Narration:
    def __init__(
        self, lines: Sequence[Line], given: Sequence[Given], question: Premise | None, vocabulary: Vocabulary
    ) -> None:
        self._lines, self._question = lines, question
        self._given: Mapping[int, Given] = {
            at: given[line.source] for at, line in enumerate(lines) if line.source is not None
        }
        self._introduced = {line.name: abstracted(line.formula, line.name) for line in lines if line.name}
        self._vocabulary = with_letters(vocabulary, self._introduced)
        texts = [source.premise.text if source.premise else source.text for source in self._given.values()] + [
            question.text if question else ""
        ]
        self._describer = PlainDescriber(self._vocabulary, texts)
        shown = (at for at in range(len(lines)) if not self._is_cited(at))
        self._numbers = {at: number for number, at in enumerate(shown, 1)}

    def _is_cited(self, at: int) -> bool:
        """Rules are cited by their lines, and so is a presupposition that only serves to name an individual."""
        if (given := self._given.get(at)) is None or at == len(self._lines) - 1:
            return False
        users = [line for line in self._lines if at in line.uses]
        if not given.text and any(map(is_switch, names_in(given.formula))):
            return True  # it is put into words under each reading
        is_named = not given.text and existential(given.formula) is not None
        return given.is_cited or (is_named and all(line.rule is Rule.WITNESS for line in users))

    def steps(self) -> tuple[Step, ...]:
        found = []
        for at, number in self._numbers.items():
            line = self._lines[at]
            uses = tuple(self._numbers[used] for used in line.uses if used in self._numbers)
            cited = [
                self._given[used]
                for used in (*line.uses, at)
                if used in self._given and (used == at or used not in self._numbers)
            ]
            premises = tuple(given.premise for given in cited if given.premise)
            reason = self._given[at].reason if at in self._given else self._reason(at)
            found.append(
                Step(number, self._text(at), reason, uses, premises, line.depth, line.rule.value, line.formula)
            )
        return tuple(found)

    def _text(self, at: int) -> str:
        line = self._lines[at]
        if at in self._given and self._given[at].text:
            return " ".join(self._given[at].text.split())
        if own := self._in_own_words(at):
            return own
        text = self._described(at) if can_be_said(line.formula) or line.rule is Rule.SUPPOSED else ""
        if text and len(text.split()) <= _MOST_WORDS:
            return text
        if at in self._given and self._given[at].claim:
            return _as_sentence(self._given[at].claim)
        raise _Unsayable

    def _described(self, at: int) -> str:
        line = self._lines[at]
        if line.name:
            held = self._sayable(self._introduced[line.name])
            kind = self._describer.individual(held, "any" if line.rule is Rule.ARBITRARY else "")
            return plainly(f"Let {self._describer.name(line.name)} be {kind}.")
        if line.rule is Rule.SUPPOSED or (at in self._given and self._given[at].reason == _CASE):
            return plainly(f"Suppose {self._reading(at) or self._clause(line.formula)}.")
        if line.formula == FALSE:
            return "That is a contradiction."
        return self._sentence(line.formula)

    def _in_own_words(self, at: int) -> str:
        """For the question, or its denial, where a description would be harder to read or would say less."""
        formula, question = self._lines[at].formula, self._question
        if question is None or key(inlined(formula))[1] != key(inlined(question.formula))[1]:
            return ""
        if (
            self._lines[at].rule in OPENING
            or self._lines[at].name
            or (at < len(self._lines) - 1 and can_be_said(formula))
        ):
            return ""
        text, is_affirmed = " ".join(question.text.split()), key(inlined(formula)) == key(inlined(question.formula))
        if is_affirmed and not text.endswith("?"):
            return _as_sentence(text)
        described = self._sentence(formula) if can_be_said(formula) else ""
        if (
            described
            and not re.search(r"[(\[]| either .*\b(?:can)?not\b", described)
            and len(described) < 2 * len(text)
        ):
            return ""
        if text.endswith("?"):
            return f'The answer to "{text}" is {"yes" if is_affirmed else "no"}.'
        return f'"{text.rstrip(".")}" is false.'

    def _sayable(self, formula: Formula) -> Formula:
        if not can_be_said(formula):
            raise _Unsayable
        return inlined(formula) if free_variables(formula) else with_subjects(inlined(formula))

    def _sentence(self, formula: Formula) -> str:
        return plainly(self._describer.sentence(self._sayable(formula)))

    def _clause(self, formula: Formula) -> str:
        return self._describer.clause(self._sayable(formula))

    def _reading(self, at: int) -> str:
        """Words for a supposition that chooses between the readings of a sentence."""
        if not (switches := {name for name in names_in(self._lines[at].formula) if is_switch(name)}):
            return ""
        chosen: dict[Formula, Formula] = {}
        for depth in range(1, self._lines[at].depth + 1):
            supposed = inlined(self._lines[self._opening(at, depth)].formula)
            chosen |= {negate(supposed): FALSE} if isinstance(supposed, Not) else {supposed: TRUE}
        for premise in filter(None, (*(given.premise for given in self._given.values()), self._question)):
            left = [
                str(n) for n, guard in enumerate(premise.switches, 1) if substitute(inlined(guard), chosen) != FALSE
            ]
            if left and switches.intersection(names_in(premise.formula)):
                return f"{premise.place if premise.line else 'the question'} has reading {' or '.join(left)}"
        return ""

    def _opening(self, at: int, depth: int) -> int:
        """The supposition at some depth that a line stands under."""
        return next(
            up for up in range(at, -1, -1) if self._lines[up].depth == depth and self._lines[up].rule in OPENING
        )

    def _cite(self, uses: Sequence[int]) -> list[str]:
        numbers = [str(self._numbers[used]) for used in uses if used in self._numbers]
        rules = (self._given[used] for used in uses if used not in self._numbers)
        in_order = sorted(rules, key=lambda given: (given.premise and given.premise.line) or 0)
        return [*numbers, *dict.fromkeys(given.reason for given in in_order)]

    def _span(self, end: int) -> str:
        """The steps from the supposition that a line stands under, to that line."""
        start = self._opening(end, self._lines[end].depth)
        return "–".join(dict.fromkeys(self._cite([start, end])))

    def _reason(self, at: int) -> str:
        line = self._lines[at]
        cited = self._cite(line.uses)
        match line.rule:
            case Rule.SUPPOSED | Rule.ARBITRARY:
                return self._purpose(at)
            case Rule.WITNESS if not cited:
                return "there is at least one thing"
            case Rule.WITNESS:
                return f"there is one, {cited[0] if cited[0].startswith('presupposed') else f'by {cited[0]}'}"
            case Rule.REDUCTIO:
                return f"since {cited[0]} leads to a contradiction ({cited[-1]})"
            case Rule.CONDITIONAL:
                return f"from {self._span(line.uses[-1])}"
            case Rule.GENERALISED:
                name = self._lines[line.uses[0]].name
                return f"from {self._span(line.uses[-1])}, since {name and self._describer.name(name)} could be any"
            case Rule.CASES:
                either = f" of {self._cite(line.uses[:1])[0]}" * (len(line.uses) > 2)
                return f"in both cases{either} ({self._span(line.uses[-2])} and {self._span(line.uses[-1])})"
        if not cited:
            return "by logic alone"
        cited = [re.sub("^presupposed by (.*)", r"what \1 presupposes", source) for source in cited]
        listed = " and ".join(filter(None, [", ".join(cited[:-1]), cited[-1]]))
        worked = f": {calculation(*line.arithmetic, self._vocabulary)}" if line.arithmetic else ""
        return f"from {listed}{worked}"

    def _purpose(self, at: int) -> str:
        """Why something is supposed, which the line that ends the supposition shows."""
        depth = self._lines[at].depth
        end = next(later for later in range(at + 1, len(self._lines)) if self._lines[later].depth < depth)
        closing = self._lines[end]
        if closing.rule is Rule.CASES:
            return "first case" if at <= closing.uses[-2] else "second case"
        return {Rule.REDUCTIO: "to show that it cannot be", Rule.CONDITIONAL: "to see what follows"}.get(
            closing.rule, "to show it of them all"
        )
