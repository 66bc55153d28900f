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
from reasoner.english.trees import find, walk
from reasoner.logic.formulas import Name, Predicate

_ROW = re.compile(
    r"(?:[Ii]f ([^,]+) , (?:then )?)?([^,]+) with (?:a )?probability (?:of )?([\d.]+)( %| percent)?(?: \.)?"
)
_PLAIN = frozenset({drs.Mention, drs.Traits, drs.Fact, drs.Negation, Name, Predicate})


class Row(NamedTuple):
    text: str
    clauses: tuple[Parsed, ...]  # the conditions, and last the event
    amount: Amount


class Rows:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._parsed: dict[str, Parsed | None] = {}
        self._boxes: dict[Parsed, drs.Box | None] = {}

    @property
    def trees(self) -> list[Any]:
        return [parsed.best for parsed in self._parsed.values() if parsed]

    def row(self, text: str, spelled: Sequence[str]) -> Row | None:
        found = _ROW.fullmatch(" ".join(spelled)) if "probability" in spelled and len(spelled) <= MOST_WORDS else None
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
        boxes = [box for clause in row.clauses if (box := self._box(clause, vocabulary)) is not None]
        if len(boxes) < len(row.clauses):
            return None
        self._interpreter.skip(number, row.text, row.clauses[-1].text)
        given = tuple(condition for box in boxes[:-1] for condition in box)
        chance = drs.Implication("if", given, boxes[-1], share=row.amount, is_chance=True)
        return Interpretation(nodes.Chanced(row.amount, row.clauses[-1].best, 0), (((), (chance,)),), (), False, False)

    def _clause(self, text: str) -> Parsed | None:
        key = text.lower()
        if key not in self._parsed:
            self._parsed[key] = None
            with suppress(nodes.Refusal, RecursionError):
                parsed = Parsed(text, "Premise", self._interpreter.usage.clues)
                self._parsed[key] = parsed if len(parsed.live) == 1 and _is_about_names(parsed.best) else None
        return self._parsed[key]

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
    if type(tree) is not nodes.Clause or find(tree, nodes.Pronoun) or find(tree, nodes.Coordination):
        return False
    return type(tree.subject) is nodes.Proper or is_bare_singular(tree.subject)
