"""Problems in TPTP, the language of first-order provers such as E and Vampire.

They are in its untyped form, FOF. Where degrees are compared they are in the typed one, TFF, with an ordered type of
amounts in the place of arithmetic, which E does not have.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count, pairwise
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from reasoner.errors import BadInput
from reasoner.logic.formulas import (
    TRUE,
    And,
    Atom,
    Count,
    Degree,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Or,
    Quantity,
    Same,
    Share,
    Some,
    Standard,
    Sum,
    Term,
    disjoin,
)
from reasoner.logic.notation.printing import number
from reasoner.logic.notation.signature import Signature, arity
from reasoner.logic.notation.topics import without_topics
from reasoner.logic.structure import counts_individuals, symbols, walk
from reasoner.session import Session

MOST_COUNTED = 20  # "at least n" takes n variables, and an inequality for each pair
MOST_DISTINCT = 500  # names, which take an inequality for each pair too
MOST_COPIES = 10_000  # of a formula inside counts

Bound: TypeAlias = tuple[str, ...]  # the variables that 0, 1, ... stand for

_ORDER = (
    "![A: amount, B: amount]: (greater(A, B) => ~greater(B, A))",
    "![A: amount, B: amount, C: amount]: (greater(A, C) => (greater(A, B) | greater(B, C)))",
)


class Sentence(NamedTuple):
    label: str
    formula: Formula
    role: str = "axiom"


class _Inexpressible(Exception):
    """Holds what the sentence has that TPTP cannot say."""


def problem(sentences: Sequence[Sentence], signature: Signature, session: Session) -> Iterator[tuple[str, str]]:
    """Annotated formulas, each after its comment, which may be empty. Raises `BadInput` for what TPTP cannot say."""
    formulas = [signature.abbreviated(sentence.formula) for sentence in sentences]
    is_typed = any(isinstance(node, Degree | Standard) for formula in formulas for node in walk(formula))
    translation, stated = _Translation(signature, is_typed), []
    for (label, _, role), formula in zip(sentences, formulas, strict=True):
        session.check()
        try:
            stated.append((label, role, translation.formula(without_topics(formula), ())))
        except _Inexpressible as error:
            raise BadInput(f"TPTP cannot say {error}, as in {label}\n  Export it as SMT-LIB instead.") from None
    stated += translation.distinct(names_that_differ(formulas))
    if is_typed:
        stated = [*translation.order(), *stated]
        stated = [*(("", "type", declaration) for declaration in translation.declarations), *stated]
    for position, (label, role, text) in enumerate(stated, 1):
        yield label, f"{'tff' if is_typed else 'fof'}({role}_{position}, {role}, {text})."


def names_that_differ(formulas: Sequence[Formula]) -> list[Name]:
    """The proper names; none where nothing is counted or equated, since it then cannot matter."""
    used = dict.fromkeys(symbol for formula in formulas for symbol in symbols(formula))
    is_counted = any(map(counts_individuals, formulas))
    names = [symbol for symbol in used if is_counted and isinstance(symbol, Name) and symbol.proper]
    if len(names) > MOST_DISTINCT:
        raise BadInput(f"this format can say of at most {MOST_DISTINCT} names that they differ; use SMT-LIB instead")
    return names


def _joined(connective: str, parts: Iterable[str], if_none: str) -> str:
    listed = list(parts)
    return f"({f' {connective} '.join(listed)})" if len(listed) > 1 else listed[0] if listed else if_none


class _Translation:
    def __init__(self, signature: Signature, is_typed: bool) -> None:
        self._signature, self._type = signature, ": $i" * is_typed
        self._words: dict[Hashable, str] = {}
        self._taken = {"amount", "greater"} if is_typed else set()
        self._copies = 1
        self.declarations = ["amount: $tType", "greater: (amount * amount) > $o"]

    def _symbol(self, key: Hashable, spelling: str, result: str, arguments: Sequence[str] = ()) -> str:
        """A lower-case ASCII word that no other symbol has, applied to individuals."""
        if key not in self._words:
            unaccented = normalize("NFKD", spelling).encode("ascii", "ignore").decode()
            word = re.sub(r"\W", "_", unaccented[:1].lower() + unaccented[1:])
            word = word if word[:1].isalpha() else f"s{word}"
            options = (word if copy == 1 else f"{word}_{copy}" for copy in count(1))
            self._words[key] = word = next(option for option in options if option not in self._taken)
            self._taken.add(word)
            domain = _joined("*", ["$i"] * len(arguments), "")
            self.declarations.append(f"{word}: {f'{domain} > ' * bool(arguments)}{result}")
        return f"{self._words[key]}({', '.join(arguments)})" if arguments else self._words[key]

    def _term(self, term: Term, bound: Bound) -> str:
        return bound[term] if isinstance(term, int) else self._symbol(term, self._signature.spelling(term), "$i")

    def _quantified(self, quantifier: str, variables: Sequence[str], body: str) -> str:
        return f"{quantifier}[{', '.join(variable + self._type for variable in variables)}]: {body}"

    def formula(self, formula: Formula, bound: Bound) -> str:
        variable = f"X{len(bound) + 1}"
        match formula:
            case Atom(predicate, terms):
                arguments = [self._term(term, bound) for term in terms[: arity(predicate)]]
                return self._symbol(predicate, self._signature.spelling(predicate), "$o", arguments)
            case Same(left, right):
                return f"({self._term(left, bound)} = {self._term(right, bound)})"
            case Not(body):
                return f"~{self.formula(body, bound)}"
            case And(parts):
                return _joined("&", (self.formula(part, bound) for part in parts), "$true")
            case Or((Not(condition), *results)):
                return self._implication(condition, disjoin(results), bound)
            case Or(parts):
                return _joined("|", (self.formula(part, bound) for part in parts), "$false")
            case Some(body):
                return self._quantified("?", [variable], self.formula(body, (variable, *bound)))
            case Every(subject, body):
                return self._quantified("!", [variable], self._implication(subject, body, (variable, *bound)))
            case Exceeds(Count(body), Fraction() as limit):
                return self._at_least(int(limit) + 1, body, bound)
            case Exceeds(left, right):
                return f"greater({self._amount(left, bound)}, {self._amount(right, bound)})"
        assert isinstance(formula, Share)
        raise _Inexpressible("a share")

    def _implication(self, condition: Formula, result: Formula, bound: Bound) -> str:
        sides = (result,) if condition == TRUE else (condition, result)
        return _joined("=>", [self.formula(side, bound) for side in sides], "")

    def _at_least(self, number: int, body: Formula, bound: Bound) -> str:
        if number > MOST_COUNTED or self._copies * number > MOST_COPIES:
            raise _Inexpressible(f"a count this large (the limit is {MOST_COUNTED}, and less inside another)")
        variables = [f"X{len(bound) + 1}_{member + 1}" for member in range(number)]
        self._copies *= number
        members = [self.formula(body, (variable, *bound)) for variable in variables]
        self._copies //= number
        apart = (f"({first} != {second})" for first, second in combinations(variables, 2))
        return self._quantified("?", variables, _joined("&", [*members, *apart], ""))

    def _amount(self, quantity: Quantity, bound: Bound) -> str:
        match quantity:
            case Degree(scale, term):
                return self._symbol(scale, self._signature.spelling(scale), "amount", [self._term(term, bound)])
            case Standard(scale, high, _):
                word = f"{'high' if high else 'low'}_{self._signature.spelling(scale)}"
                return self._symbol(quantity, word, "amount")
            case Fraction():
                return self._symbol(quantity, f"n{number(quantity)}".replace("-", "_minus_"), "amount")
        raise _Inexpressible(
            "a sum or a multiple without arithmetic"
            if isinstance(quantity, Sum)
            else "how a count compares with another"
        )

    def distinct(self, names: Sequence[Name]) -> list[tuple[str, str, str]]:
        constants = [self._term(name, ()) for name in names]
        pairs = [f"({first} != {second})" for first, second in combinations(constants, 2)]
        return [("different names are different individuals", "axiom", _joined("&", pairs, ""))] * bool(pairs)

    def order(self) -> Iterator[tuple[str, str, str]]:
        """Any order that meets these can be laid on the real numbers, so nothing is lost."""
        yield from (("amounts are in order" * (not at), "axiom", law) for at, law in enumerate(_ORDER))
        for low, high in pairwise(sorted(key for key in self._words if isinstance(key, Fraction))):
            yield "", "axiom", f"greater({self._words[high]}, {self._words[low]})"
        for scale in (word for key, word in self._words.items() if isinstance(key, str)):
            extremes = f"(~greater({scale}(Z), {scale}(X)) & ~greater({scale}(Y), {scale}(Z)))"
            label = f"in a finite population, {scale} has a greatest and a least value"
            yield label, "axiom", f"?[X: $i, Y: $i]: ![Z: $i]: {extremes}"
