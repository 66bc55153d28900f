"""The rows of a probability table, such as "If A and B, then C with probability 0.3", have few clauses among them.

Each clause is read once, and a row's meaning is put together from those. Any other sentence goes to the grammar.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from reasoner.english.lexicon.measures import Amount, bounded, figure
from reasoner.english.semantics import drs
from reasoner.english.semantics.interpretation import Interpretation, Interpreter
from reasoner.english.semantics.usage import is_bare_singular
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax import nodes
from reasoner.english.syntax.parser import MOST_WORDS, Parsed
from reasoner.english.trees import walk
from reasoner.logic.formulas import Name, Predicate

_ROW = re.compile(
    r"(?:[Ii]f ([^,]+) , (?:then )?)?([^,]+) with (?:a )?probability (?:of )?([\d.]+)( %| percent)?(?: \.)?"
)
_PLAIN = frozenset({drs.Mention, drs.Traits, drs.Fact, drs.Negation, Name, Predicate})


class _Clause(NamedTuple):
    text: str
    parsed: Parsed
    denied: bool = False  # "is false" has the parse of "is true"


class Row(NamedTuple):
    text: str
    clauses: tuple[_Clause, ...]  # the conditions, and last the event
    amount: Amount | None  # None where it is observed


class Rows:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._clauses: dict[str, _Clause | None] = {}
        self._boxes: dict[Parsed, drs.Box | None] = {}

    @property
    def trees(self) -> list[Any]:
        return [clause.parsed.best for clause in self._clauses.values() if clause and not clause.denied]

    def row(self, text: str, spelled: Sequence[str]) -> Row | None:
        if "probability" not in spelled:
            observed = self._clauses and self._clauses.get(" ".join(spelled).removesuffix(" .").lower())
            return Row(text, (observed,), None) if observed else None
        found = _ROW.fullmatch(" ".join(spelled)) if len(spelled) <= MOST_WORDS else None
        number = found and figure(found[3])
        if not found or not number:
            return None
        number = number.times(Fraction(1, 100)) if found[4] else number
        texts = [*(found[1].split(" and ") if found[1] else ()), found[2]]
        clauses = tuple(filter(None, map(self._clause, texts)))
        is_whole = len(clauses) == len(texts) and number.value <= 1
        return Row(text, clauses, bounded("=", number, bare=True)) if is_whole else None

    def meaning(self, row: Row, number: int, vocabulary: Vocabulary) -> Interpretation | None:
        """None unless each clause only states facts about names, and so means the same wherever it stands."""
        boxes: list[drs.Box] = []
        for clause in row.clauses:
            if (box := self._box(clause.parsed, vocabulary)) is None:
                return None
            boxes.append((drs.Negation(box),) if clause.denied else box)
        self._interpreter.skip(number, row.text, clause.text)
        given = tuple(condition for box in boxes[:-1] for condition in box)
        said = (drs.Implication("if", given, boxes[-1], share=row.amount, is_chance=True),) if row.amount else boxes[0]
        return Interpretation(nodes.Chanced(row.amount, clause.parsed.best, 0), (((), said),), (), False, False)

    def _clause(self, text: str) -> _Clause | None:
        key, usage = text.lower(), self._interpreter.usage
        if key not in self._clauses:
            subject, _, word = text.rpartition(" is ")
            self._clauses[key] = None
            if subject and (base := usage.lexicon.complement(word.lower())):
                plain = self._clause(f"{subject} is {base}")
                self._clauses[key] = plain and _Clause(text, plain.parsed, denied=True)
            else:
                with suppress(nodes.Refusal, RecursionError):
                    parsed = Parsed(text, "Premise", usage.clues)
                    if len(parsed.live) == 1 and _is_about_names(parsed.best):
                        self._clauses[key] = _Clause(text, parsed)
        return self._clauses[key]

    def _box(self, clause: Parsed, vocabulary: Vocabulary) -> drs.Box | None:
        if clause not in self._boxes:
            self._boxes[clause] = None
            with suppress(nodes.Refusal):
                (_, box), *others = self._interpreter.apart(clause, -1)[0].readings
                if not others and _PLAIN.issuperset(map(type, walk(box))):
                    self._boxes[clause] = box
                    vocabulary.note(box)
        return self._boxes[clause]


def _is_about_names(tree: Any) -> bool:
    if type(tree) is not nodes.Clause or any(type(part) in (nodes.Pronoun, nodes.Coordination) for part in walk(tree)):
        return False
    return type(tree.subject) is nodes.Proper or is_bare_singular(tree.subject)
