"""Puts the lines of a derivation into words, each with its reason."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reasoner.answers.steps.step import Step
from reasoner.english.notation.lines import looks_like_formula
from reasoner.english.notation.symbols import FormalVocabulary, signature_of
from reasoner.english.semantics.lowering import PERSON
from reasoner.english.semantics.readings import is_switch
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.derivations import PlainDescriber, calculation, can_be_said, plainly, with_letters
from reasoner.logic.analysis.derivations.inferences import OPENING, Line, Rule
from reasoner.logic.analysis.derivations.sentences import abstracted, inlined, key, names_in, with_subjects
from reasoner.logic.formulas import FALSE, TRUE, Formula, Name, Not, Predicate, negate
from reasoner.logic.notation import printing
from reasoner.logic.premises import Premise
from reasoner.logic.structure import existential, free_variables, map_terms, substitute, symbols

_MOST_WORDS = 60  # in a step that is not in the text's own words
CASE = "the case in which they clash"
_PURPOSES = {
    Rule.REDUCTIO: "to show that it cannot be",
    Rule.CONDITIONAL: "to see what follows",
    Rule.GENERALISED: "to show it of them all",
}


class Given(NamedTuple):
    """What a derivation may start from. With no `text`, its formula is put into words."""

    formula: Formula
    reason: str
    text: str = ""
    premise: Premise | None = None
    is_cited: bool = False  # by its place, with no step of its own
    claim: str = ""  # for a presupposition whose formula is too long to spell out
    is_needed: bool = False  # as is known of the premises of a minimal proof


def as_sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


class Unsayable(Exception):
    """There is no sentence of readable length that means just what a line does."""


class Narration:
    def __init__(
        self, lines: Sequence[Line], given: Sequence[Given], question: Premise | None, vocabulary: Vocabulary
    ) -> None:
        self._lines, self._question = lines, question
        self._given: Mapping[int, Given] = {
            at: given[line.source] for at, line in enumerate(lines) if line.source is not None
        }
        self._introduced = {line.name: abstracted(line.formula, line.name) for line in lines if line.name}
        self._vocabulary = with_letters(vocabulary, self._introduced)
        texts = [(source.premise or source).text for source in self._given.values()]
        texts += [question.text] if question else []
        self._describer = PlainDescriber(self._vocabulary, texts)
        self._has_formulas = any(map(looks_like_formula, texts))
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
        if self._needs_notation(line.formula):
            return self._as_formula(at)
        if own := self._in_own_words(at):
            return own
        text = self._described(at) if can_be_said(line.formula) or line.rule is Rule.SUPPOSED else ""
        if text and len(text.split()) <= _MOST_WORDS:
            return text
        if at in self._given and self._given[at].claim:
            return as_sentence(self._given[at].claim)
        raise Unsayable

    def _needs_notation(self, formula: Formula) -> bool:
        """In a theory in logic, and where a formula among English sentences has symbols of its own."""
        if formula == FALSE or any(map(is_switch, names_in(formula))):
            return False
        own = {symbol for symbol in symbols(formula) if isinstance(symbol, Predicate)} - {PERSON}
        has_own_symbols = self._has_formulas and not own <= self._vocabulary.predicates.keys()
        return has_own_symbols or isinstance(self._vocabulary, FormalVocabulary)

    def _as_formula(self, at: int) -> str:
        line, names = self._lines[at], self._vocabulary.names
        letters = {name: Name(names[name]) for name in self._introduced}
        formula = map_terms(line.formula, letters)
        text = printing.write(formula, signature_of(self._vocabulary, [formula]))
        if line.name:
            kind = "anything" if line.rule is Rule.ARBITRARY else "something"
            return f"Let {names[line.name]} be {kind}" + (f" such that {text}" if symbols(formula) else "")
        return f"Suppose {text}" if line.rule is Rule.SUPPOSED else text

    def _described(self, at: int) -> str:
        line = self._lines[at]
        if line.name:
            held = self._sayable(self._introduced[line.name])
            kind = self._describer.individual(held, "any" if line.rule is Rule.ARBITRARY else "")
            return plainly(f"Let {self._describer.name(line.name)} be {kind}.")
        if line.rule is Rule.SUPPOSED or (at in self._given and self._given[at].reason == CASE):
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
            return text if looks_like_formula(text) else as_sentence(text)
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
            raise Unsayable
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
        return _PURPOSES[closing.rule]
