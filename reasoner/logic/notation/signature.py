"""Which symbol each word of a formula stands for."""

from reasoner.logic.formulas import Atom, Formula, Name, Predicate, Term
from reasoner.logic.structure import Symbol

# Every predicate is said of something, so a sentence letter is said of this. No constant has a space in it.
WORLD = Name("the world", proper=False)
KEYWORDS = frozenset("forall exists all not and or xor implies iff given true false".split())
_OF_A_LETTER = ("world",)


class Signature:
    """Each word stands for itself. Two constants may name one individual, as is usual in first-order logic."""

    def predicate(self, word: str, arity: int) -> Predicate:
        slots = ("subject", "object", *(f"argument {place}" for place in range(3, arity + 1)))
        return Predicate(word, slots=slots[:arity]) if arity else Predicate(word, "verb", _OF_A_LETTER)

    def atom(self, word: str, terms: tuple[Term, ...]) -> Formula:
        return Atom(self.predicate(word, len(terms)), terms or (WORLD,))

    def abbreviated(self, formula: Formula) -> Formula:
        """With an atom for each comparison that is written as one."""
        return formula

    def constant(self, word: str) -> Name:
        return Name(word, proper=False)

    def scale(self, word: str) -> str:
        return word

    def spelling(self, symbol: Symbol) -> str:
        return symbol.word if isinstance(symbol, Predicate) else symbol.text if isinstance(symbol, Name) else symbol

    def topic(self, predicate: Predicate) -> int:
        """The place of the argument that an atom is about."""
        return 0


def arity(predicate: Predicate) -> int:
    return 0 if predicate.slots == _OF_A_LETTER else len(predicate.slots)
