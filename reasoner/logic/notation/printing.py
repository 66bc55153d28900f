"""Formulas in the usual notation, as text or LaTeX. `parsing` reads both back."""

# ruff: noqa: RUF001, RUF002

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeAlias

from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Atom,
    Count,
    Degree,
    Every,
    Exceeds,
    Formula,
    Not,
    Or,
    Quantity,
    Same,
    Share,
    Some,
    Standard,
    Sum,
    Term,
    compare,
    conjoin,
    disjoin,
    negate,
    share,
)
from reasoner.logic.notation.parsing import equivalence, exclusive_or
from reasoner.logic.notation.signature import Signature, arity
from reasoner.logic.notation.topics import without_topics
from reasoner.logic.premises import StatedChance
from reasoner.logic.structure import Symbol, free_variables, symbols

Bound: TypeAlias = tuple[str, ...]  # what variables 0, 1, ... are called

_MOST_DECIMALS = 8
_LONGEST_SIDE = 50  # parts of one side of ↔ or ⊕; a longer one is written out


class Style(NamedTuple):
    signs: Mapping[str, str]  # where they differ from the text's
    word: Callable[[str], str]


def _latex_word(word: str) -> str:
    """A symbol has only letters, digits and _ . ' + -, so nothing in it can be a command."""
    if len(word) == 1 and word.isascii():
        return word
    return r"\mathrm{" + re.sub(r"[^A-Za-z0-9_]+", r"\\text{\g<0>}", word).replace("_", r"\_") + "}"


_COMMANDS = r"\land \lor \oplus \rightarrow \leftrightarrow \top \bot \neq \leq \geq".split()
_SPACED = {"∀": r"\forall ", "∃": r"\exists ", "¬": r"\neg ", " ": r"\, ", "·": r" \cdot ", "given": r"\mid"}
TEXT = Style({}, str)
LATEX = Style(dict(zip("∧∨⊕→↔⊤⊥≠≤≥", _COMMANDS, strict=True)) | _SPACED, _latex_word)


class _Printed(NamedTuple):
    text: str
    connective: str = ""  # the outermost sign that stands between two parts, if any


def write(formula: Formula, signature: Signature, style: Style = TEXT, chances: Sequence[StatedChance] = ()) -> str:
    """A sentence with its stated chances; or a property, whose free variable is x."""
    short = signature.abbreviated
    formula = short(formula)
    chances = [StatedChance(short(event), short(given), low, high) for event, given, low, high in chances]
    printer = _Printer(signature, style, [formula, *(side for chance in chances for side in chance[:2])])
    parts = [printer.sentence(formula)] * (formula != TRUE or not chances)
    parts += [bound for chance in chances for bound in printer.chance(chance)]
    return printer.joined("∧", parts).text


def number(value: Fraction) -> str:
    """In decimals if they come to an end soon, and otherwise as a fraction."""
    if 10**_MOST_DECIMALS % value.denominator:
        return str(value)
    whole, rest = divmod(abs(value) * 10**_MOST_DECIMALS, 10**_MOST_DECIMALS)
    return f"{'-' * (value < 0)}{whole}.{int(rest):0{_MOST_DECIMALS}}".rstrip("0").rstrip(".")


class _Printer:
    def __init__(self, signature: Signature, style: Style, formulas: Sequence[Formula]) -> None:
        self._signature, self._style = signature, style
        self._taken = {signature.spelling(symbol) for formula in formulas for symbol in symbols(formula)}

    def sentence(self, formula: Formula) -> _Printed:
        plain = without_topics(formula)
        return self._formula(plain, self._binding(()) if 0 in free_variables(plain) else ())

    def chance(self, chance: StatedChance) -> Iterator[_Printed]:
        event, given, low, high = chance
        condition = "" if given == TRUE else f" {self._sign('given')} {self.sentence(given).text}"
        form = f"{self._style.word('chance')}[{self.sentence(event).text}{condition}]"
        bounds = [("=", low)] if low == high else [("≥", low)] * (low > 0 or high == 1) + [("≤", high)] * (high < 1)
        return (self._compared(form, sign, number(figure)) for sign, figure in bounds)

    def joined(self, connective: str, parts: Sequence[_Printed]) -> _Printed:
        """Only ∧ and ∨ inside an arrow go without brackets."""
        if len(parts) == 1:
            return parts[0]
        bare = {"", "=", *("∧∨" if connective in "→↔" else "∧" if connective == "∧" else "")}
        texts = (text if inner in bare else f"({text})" for text, inner in parts)
        return _Printed(f" {self._sign(connective)} ".join(texts), connective)

    def _sign(self, sign: str) -> str:
        return self._style.signs.get(sign, sign)

    def _symbol(self, symbol: Symbol) -> str:
        return self._style.word(self._signature.spelling(symbol))

    def _term(self, term: Term, bound: Bound) -> str:
        return self._style.word(bound[term]) if isinstance(term, int) else self._symbol(term)

    def _binding(self, bound: Bound) -> Bound:
        names = (f"{letter}{round_ or ''}" for round_ in count() for letter in "xyz")
        return next(name for name in names if name not in bound and name not in self._taken), *bound

    def _compared(self, left: str, sign: str, right: str) -> _Printed:
        return _Printed(f"{left} {self._sign(sign)} {right}", "=")

    def _prefixed(self, prefix: str, body: _Printed) -> _Printed:
        return _Printed(f"{prefix}({body.text})" if body.connective else prefix + body.text)

    def _formula(self, formula: Formula, bound: Bound) -> _Printed:
        match formula:
            case Atom(predicate, terms):
                arguments = f"({', '.join(self._term(term, bound) for term in terms)})" if arity(predicate) else ""
                return _Printed(self._symbol(predicate) + arguments)
            case Same(left, right) | Not(Same(left, right)):
                sign = "≠" if isinstance(formula, Not) else "="
                return self._compared(self._term(left, bound), sign, self._term(right, bound))
            case (Share() as core) | Not(Share() as core):
                return self._share(core, core is not formula, bound)
            case (Exceeds() as comparison) | Not(Exceeds() as comparison):
                return self._comparison(comparison, comparison is not formula, bound)
            case Not(body):
                return self._prefixed(self._sign("¬"), self._formula(body, bound))
            case And(()) | Or(()):
                return _Printed(self._sign("⊥" if formula == FALSE else "⊤"))
            case And(parts):
                return self.joined("∧", list(self._conjuncts(parts, bound)))
            case Or((Not(condition), *results)):
                return self._binary("→", condition, disjoin(results), bound)
            case Or(parts):
                return self.joined("∨", [self._formula(part, bound) for part in parts])
        return self._quantified(formula, self._binding(bound))

    def _binary(self, connective: str, left: Formula, right: Formula, bound: Bound) -> _Printed:
        return self.joined(connective, [self._formula(left, bound), self._formula(right, bound)])

    def _quantified(self, formula: Formula, inner: Bound) -> _Printed:
        assert isinstance(formula, Some | Every)
        if isinstance(formula, Every) and formula.subject != TRUE:
            body = self._binary("→", formula.subject, formula.body, inner)
        elif isinstance(formula, Every) and isinstance(formula.body, Or) and formula.body.parts:
            # An arrow here would be read back as the end of the class that is spoken of.
            body = self.joined("∨", [self._formula(part, inner) for part in formula.body.parts])
        else:
            body = self._formula(formula.body, inner)
        quantifier = self._sign("∃" if isinstance(formula, Some) else "∀")
        return self._prefixed(f"{quantifier}{self._term(0, inner)}{self._sign(' ')}", body)

    def _conjuncts(self, parts: Sequence[Formula], bound: Bound) -> Iterator[_Printed]:
        at = 0
        while at < len(parts):
            pair = self._pair(parts[at], parts[at + 1], bound) if at + 1 < len(parts) else None
            yield pair or self._formula(parts[at], bound)
            at += 2 if pair else 1

    def _pair(self, first: Formula, second: Formula, bound: Bound) -> _Printed | None:
        """Two conjuncts as one =, ↔ or ⊕, if that is what they are."""
        pair = And((first, second))
        match second:
            case Not(Share(subject, body, figure)) if share(subject, body, "=", figure) == pair:
                return self._compared(self._aggregate("share", (subject, body), bound), "=", number(figure))
            case Not(Exceeds(left, right)) if compare(left, "=", right) == pair:
                return self._compared(self._quantity(left, bound), "=", self._quantity(right, bound))
            case Not(And(parts)) if isinstance(first, Or):
                for left_side, right_side in _splits(parts, conjoin):
                    if exclusive_or(left_side, right_side) == pair:
                        return self._binary("⊕", left_side, right_side, bound)
            case Or() if isinstance(first, Or):
                for denied, right_side in _splits(first.parts, disjoin):
                    if equivalence(negate(denied), right_side) == pair:
                        return self._binary("↔", negate(denied), right_side, bound)
        return None

    def _share(self, formula: Share, denied: bool, bound: Bound) -> _Printed:
        body, figure, sign = formula.body, formula.above, "≤" if denied else ">"
        if isinstance(body, Not):
            body, figure, sign = body.body, 1 - figure, "≥" if denied else "<"
        return self._compared(self._aggregate("share", (formula.subject, body), bound), sign, number(figure))

    def _comparison(self, formula: Exceeds, denied: bool, bound: Bound) -> _Printed:
        left, right, sign = formula.left, formula.right, "≤" if denied else ">"
        if isinstance(left, Count) and isinstance(right, Fraction) and not denied:
            right, sign = right + 1, "≥"
        elif isinstance(left, Fraction | Standard | Sum) and isinstance(right, Degree | Count):
            left, right, sign = right, left, "≥" if denied else "<"
        return self._compared(self._quantity(left, bound), sign, self._quantity(right, bound))

    def _bound_in(self, formulas: Sequence[Formula], bound: Bound) -> str:
        inner = self._binding(bound)
        return f"{self._term(0, inner)}: {', '.join(self._formula(part, inner).text for part in formulas)}"

    def _aggregate(self, word: str, formulas: Sequence[Formula], bound: Bound) -> str:
        stated = formulas[1:] if len(formulas) == 2 and formulas[0] == TRUE else formulas
        return f"{self._style.word(word)}({self._bound_in(stated, bound)})"

    def _quantity(self, quantity: Quantity, bound: Bound) -> str:
        match quantity:
            case Degree(scale, term):
                return f"{self._symbol(scale)}({self._term(term, bound)})"
            case Count(body):
                return self._aggregate("count", (body,), bound)
            case Standard(scale, high, among):
                within = "" if among == TRUE else f", {self._bound_in([without_topics(among)], bound)}"
                return f"{self._style.word('high' if high else 'low')}[{self._symbol(scale)}{within}]"
            case Sum():
                return self._sum(quantity, bound)
        return number(quantity)

    def _sum(self, total: Sum, bound: Bound) -> str:
        words: list[str] = []
        for part, weight in zip(total.parts, total.weights, strict=True):
            factor = weight * part if isinstance(part, Fraction) else weight
            if words:
                words.append("-" if factor < 0 else "+")
                factor = abs(factor)
            if isinstance(part, Fraction):
                words.append(number(factor))
            else:
                is_plain = factor == 1 and len(total.parts) > 1
                words.append(("" if is_plain else number(factor) + self._sign("·")) + self._quantity(part, bound))
        return " ".join(words)


def _splits(
    parts: Sequence[Formula], join: Callable[[Sequence[Formula]], Formula]
) -> Iterator[tuple[Formula, Formula]]:
    return ((join(parts[:cut]), join(parts[cut:])) for cut in range(1, min(len(parts), _LONGEST_SIDE + 1)))
