"""From the text of a formula to what it means."""

# ruff: noqa: RUF001

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    Count,
    Degree,
    Every,
    Formula,
    Quantity,
    Relation,
    Same,
    Share,
    Some,
    Standard,
    Sum,
    Term,
    both,
    compare,
    conjoin,
    disjoin,
    implies,
    negate,
    share,
)
from reasoner.logic.notation.grammar import Malformed, syntax_tree
from reasoner.logic.notation.signature import Signature
from reasoner.logic.notation.topics import with_topics
from reasoner.logic.premises import StatedChance
from reasoner.logic.structure import free_variables

MOST_CHARACTERS = 20_000
MOST_LEVELS = 50
MOST_ATOMS = 10_000  # with each side of ↔ and ⊕ written twice
MOST_ARGUMENTS = 10
MOST_DIGITS = 30

Syntax: TypeAlias = Any  # one of lark's trees or tokens

VARIABLE = re.compile(r"[xyz]\d?'*")  # never a constant, so that a missing bracket or quantifier is noticed
_MARKUP = re.compile(r"\\math(?:rm|it)|\\text|[\\{}]")
_RELATIONS: dict[str, Relation | Literal["!="]] = {
    "<": "<",
    ">": ">",
    "=": "=",
    "==": "=",
    **dict.fromkeys(("<=", "≤", r"\le", r"\leq"), "<="),
    **dict.fromkeys((">=", "≥", r"\ge", r"\geq"), ">="),
    **dict.fromkeys(("!=", "≠", r"\ne", r"\neq"), "!="),
}
_CONVERSES: dict[Relation, Relation] = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}
_SPLIT = "Split it into several formulas."
_FORMS = {
    "count": "count(x: Poet(x)) ≥ 3",
    "share": "share(x: Poet(x), Sings(x)) > 0.5",
    "chance": "chance[Wet(lawn) given Rain] = 0.9",
    "high": "tall(ann) > high[tall]",
}


class Statement(NamedTuple):
    """A question for a share has a `Share` as its formula, and one for a chance may have a condition, `given`."""

    formula: Formula
    chances: tuple[StatedChance, ...] = ()
    asks_share: bool = False
    given: Formula = TRUE


def parse(text: str, signature: Signature) -> Statement:
    """A premise. Raises `Malformed`."""
    tree = _tree(text)
    builder, formulas = _Builder(tree, signature), []
    chances: dict[tuple[Formula, Formula], tuple[Fraction, Fraction]] = {}
    for part in tree.children if _kind(tree) == "conjunction" else [tree]:
        if _kind(part) == "comparison" and any(_is_form(side, "chance") for side in part.children):
            event, given, low, high = builder.chance(part)
            earlier = chances.get((event, given), (low, high))
            chances[event, given] = low, high = max(low, earlier[0]), min(high, earlier[1])
            if low > high:
                raise Malformed(_offset(part), "no chance lies within these bounds", "Give a figure from 0 to 1.")
        else:
            formulas.append(builder.formula(part, _Scope()))
    stated = [StatedChance(*key, *bounds) for key, bounds in chances.items()]
    certain = [chance for chance in stated if chance.low == 1 or chance.high == 0]
    formulas += [implies(given, event if low else negate(event)) for event, given, low, _ in certain]
    uncertain = [
        chance._replace(event=builder.finished(chance.event), given=builder.finished(chance.given))
        for chance in stated
        if chance not in certain
    ]
    return Statement(builder.finished(conjoin(formulas)), tuple(uncertain))


def parse_question(text: str, signature: Signature) -> Statement:
    """A formula, or a share or a chance with no figure."""
    tree = _tree(text)
    builder = _Builder(tree, signature)
    if _is_form(tree, "share"):
        subject, body = map(builder.finished, builder.classes(tree, _Scope()))
        return Statement(Share(subject, body, Fraction(0)), asks_share=True)
    if _is_form(tree, "chance"):
        event, given = map(builder.finished, builder.events(tree))
        return Statement(event, given=given)
    return Statement(builder.finished(builder.formula(tree, _Scope())))


def parse_property(text: str, signature: Signature) -> Formula:
    """A formula with one free variable."""
    tree = _tree(text)
    builder = _Builder(tree, signature)
    for variable in dict.fromkeys(_word(token) for token in _tokens(tree) if VARIABLE.fullmatch(_word(token))):
        if variable not in builder.variables:
            return builder.finished(builder.formula(tree, _Scope((variable,))))
    raise Malformed(_offset(tree), "this needs a free variable", 'Write it with x, as in "Poet(x) ∧ ∃y Owns(x, y)".')


def equivalence(left: Formula, right: Formula) -> Formula:
    return both(implies(left, right), implies(right, left))


def exclusive_or(left: Formula, right: Formula) -> Formula:
    return both(disjoin((left, right)), negate(both(left, right)))


def _tree(text: str) -> Syntax:
    if len(text) > MOST_CHARACTERS:
        raise Malformed(0, f"a formula may have at most {MOST_CHARACTERS:,} characters", _SPLIT)
    return syntax_tree(text)


def _kind(node: Syntax) -> str:
    return str(node.type if isinstance(node, str) else node.data)  # type: ignore[attr-defined]


def _tokens(node: Syntax) -> Iterator[Syntax]:
    stack = [node]
    while stack:
        if isinstance(node := stack.pop(), str):
            yield node
        else:
            stack += reversed(node.children)


def _offset(node: Syntax) -> int:
    return int(next(_tokens(node)).start_pos)


def _word(token: Syntax) -> str:
    return _MARKUP.sub("", token) if token[0] == "\\" else str(token)


def _is_form(node: Syntax, *words: str) -> bool:
    kind = _kind(node)
    if kind not in ("aggregate", "bracketed") or (word := _word(node.children[0])) not in words:
        return False
    return (kind == "aggregate") == (word in ("count", "share"))


def _number(token: Syntax) -> Fraction:
    text = token.replace("−", "-").rstrip(" \\%")
    if len(text) > MOST_DIGITS:
        raise Malformed(token.start_pos, f"a number may have at most {MOST_DIGITS} characters", "Round it.")
    numerator, _, denominator = text.partition("/")
    if denominator and not int(denominator):
        raise Malformed(token.start_pos, "this divides by zero", "Write a number such as 2, 0.5, 1/3 or 40%.")
    return Fraction(numerator) / int(denominator or (100 if token.endswith("%") else 1))


class _Scope(NamedTuple):
    variables: tuple[str, ...] = ()  # innermost first
    level: int = 0
    copies: int = 1  # how often ↔ and ⊕ repeat what stands here

    def binding(self, variable: Syntax) -> _Scope:
        return _Scope((_word(variable), *self.variables), self.level + 1, self.copies)


class _Builder:
    """Gives the parts of one tree their meanings, and keeps count of its atoms."""

    def __init__(self, tree: Syntax, signature: Signature) -> None:
        self._signature, self._atoms = signature, 0
        self.variables: set[str] = set()  # that are bound anywhere in the formula
        for node in () if isinstance(tree, str) else tree.iter_subtrees_topdown():
            if node.data == "variables":
                self.variables.update(map(_word, node.children))
            elif node.data == "aggregate":
                self.variables.add(_word(node.children[1]))

    def finished(self, formula: Formula) -> Formula:
        return with_topics(formula, self._signature.topic)

    def formula(self, node: Syntax, scope: _Scope) -> Formula:
        if scope.level >= MOST_LEVELS:
            raise Malformed(_offset(node), f"a formula may be nested at most {MOST_LEVELS} deep", _SPLIT)
        inner = _Scope(scope.variables, scope.level + 1, scope.copies)
        match _kind(node):
            case "group":
                return self.formula(node.children[0], scope if _kind(node.children[0]) != "group" else inner)
            case "negation":
                return self._negation(node, inner)
            case "conjunction":
                return conjoin([self.formula(part, inner) for part in node.children])
            case "alternatives":
                return self._alternatives(node, inner)
            case "implication":
                return implies(*[self.formula(part, inner) for part in node.children])
            case "equivalence":
                return self._equivalence(node, inner)
            case "quantified":
                return self._quantified(node.children[0], node.children[1].children, node.children[2], scope)
        self._atoms += scope.copies
        if self._atoms > MOST_ATOMS:
            reason = f"a formula may have at most {MOST_ATOMS:,} atoms, with each side of ↔ and ⊕ counted twice"
            raise Malformed(_offset(node), reason, _SPLIT)
        return self._atomic(node, scope)

    def _negation(self, node: Syntax, scope: _Scope) -> Formula:
        sign, body = node.children
        if sign == "-" and _kind(body) == "comparison":
            raise Malformed(sign.start_pos, 'this "-" could be "not" or a minus sign', "Write ¬(…), or -1·… .")
        return negate(self.formula(body, scope))

    def _alternatives(self, node: Syntax, scope: _Scope) -> Formula:
        parts, signs = node.children[::2], node.children[1::2]
        if other := next((sign for sign in signs if sign.type != signs[0].type), None):
            raise Malformed(other.start_pos, "∨ and ⊕ together can be grouped in two ways", "Add brackets.")
        if signs[0].type == "OR":
            return disjoin([self.formula(part, scope) for part in parts])
        found = self.formula(parts[0], scope._replace(copies=scope.copies << len(signs)))
        for done, part in enumerate(parts[1:]):
            found = exclusive_or(found, self.formula(part, scope._replace(copies=scope.copies << len(signs) - done)))
        return found

    def _equivalence(self, node: Syntax, scope: _Scope) -> Formula:
        if len(node.children) > 3:
            advice = "Write (A ↔ B) ∧ (B ↔ C), or add brackets."
            raise Malformed(node.children[3].start_pos, "a chain of ↔ can be read in two ways", advice)
        return equivalence(
            *[self.formula(part, scope._replace(copies=2 * scope.copies)) for part in node.children[::2]]
        )

    def _quantified(self, quantifier: Syntax, variables: list[Syntax], body: Syntax, scope: _Scope) -> Formula:
        inner = scope.binding(variables[0])
        is_universal = quantifier == "∀" or quantifier.endswith("all")
        if quantifier.endswith("!"):
            if len(variables) > 1:
                raise Malformed(variables[1].start_pos, "∃! takes one variable", "Give each its own quantifier.")
            return compare(Count(self.formula(body, inner._replace(copies=2 * inner.copies))), "=", Fraction(1))
        if len(variables) > 1 and inner.level < MOST_LEVELS:
            held = self._quantified(quantifier, variables[1:], body, inner)
            return Every(TRUE, held) if is_universal else Some(held)
        if not is_universal:
            return Some(self.formula(body, inner))
        while _kind(body) == "group":
            body = body.children[0]
        if _kind(body) == "implication":
            return Every(*[self.formula(part, inner) for part in body.children])
        return Every(TRUE, self.formula(body, inner))

    def _atomic(self, node: Syntax, scope: _Scope) -> Formula:
        match _kind(node):
            case "application":
                word, *arguments = node.children
                if len(arguments) > MOST_ARGUMENTS:
                    raise Malformed(word.start_pos, f"a predicate may have at most {MOST_ARGUMENTS} arguments", _SPLIT)
                return self._signature.atom(_word(word), tuple([self._term(argument, scope) for argument in arguments]))
            case "WORD" if _word(node) in scope.variables:
                raise Malformed(node.start_pos, f'the variable "{node}" is no formula', f"Write Poet({node}), say.")
            case "WORD":
                return self._signature.atom(_word(node), ())
            case "truth":
                return TRUE if node.children[0] in ("⊤", r"\top", "true") else FALSE
            case "comparison":
                return self._comparison(node, scope)
        self._quantity(node, scope)  # it may have a fault of its own
        raise Malformed(_offset(node), "an amount is neither true nor false", 'Compare it, as in "age(ann) ≥ 18".')

    def _term(self, node: Syntax, scope: _Scope) -> Term:
        if not isinstance(node, str):
            advice = 'Use a relation: "∃y (Mother(y, x) ∧ Poet(y))" for "Poet(mother(x))".'
            raise Malformed(_offset(node), "a function cannot give an individual", advice)
        word = _word(node)
        if word in scope.variables:
            return scope.variables.index(word)
        if word in self.variables or VARIABLE.fullmatch(word):
            advice = f"A quantifier reaches over one formula, so bracket all that it binds: ∀{word} (… → …)."
            raise Malformed(_offset(node), f'no quantifier binds "{word}" here', advice)
        if "-" in word and not self.variables.isdisjoint(word.split("-")):
            raise Malformed(
                _offset(node), "an individual is no number", 'Compare amounts, as in "age(x) > age(y) - 1".'
            )
        return self._signature.constant(word)

    def _comparison(self, node: Syntax, scope: _Scope) -> Formula:
        left, sign, right = node.children
        written = _RELATIONS[sign]
        relation: Relation = "=" if written == "!=" else written
        kinds = {_kind(left), _kind(right)}
        if relation == "=" and "WORD" in kinds:
            first, second = self._term(left, scope), self._term(right, scope)
            found: Formula = TRUE if first == second else Same(first, second)
            return negate(found) if written == "!=" else found
        scope = scope._replace(copies=2 * scope.copies) if relation == "=" else scope
        if _is_form(left, "share") or _is_form(right, "share"):
            form, relation, figure = _against_figure(node, "share", relation)
            if not 0 <= figure <= 1:
                raise Malformed(_offset(node), "a share lies from 0 to 1", "Write 0.4, 2/5 or 40%.")
            found = share(*self.classes(form, scope), relation, figure)
        else:
            found = compare(self._quantity(left, scope), relation, self._quantity(right, scope))
        return negate(found) if written == "!=" else found

    def classes(self, node: Syntax, scope: _Scope) -> tuple[Formula, Formula]:
        """Of a share: the class that it is of, which may be left out, and the property."""
        _, variable, *parts = node.children
        *subject, body = (self.formula(part, scope.binding(variable)) for part in parts)
        return conjoin(subject), body

    def events(self, node: Syntax) -> tuple[Formula, Formula]:
        """Of a chance: the event and its condition."""
        if len(node.children) > 3:
            raise _misused(node, "chance")
        event, *given = (self.formula(part, _Scope()) for part in node.children[1:])
        return event, conjoin(given)

    def chance(self, node: Syntax) -> StatedChance:
        if (written := _RELATIONS[node.children[1]]) == "!=":
            raise _misused(node, "chance")
        form, relation, figure = _against_figure(node, "chance", written)
        if not 0 <= figure <= 1 or (relation == ">" and figure == 1) or (relation == "<" and figure == 0):
            raise Malformed(_offset(node), "a chance lies from 0 to 1", "Write 0.4, 2/5 or 40%.")
        low, high = Fraction(0) if relation[0] == "<" else figure, Fraction(1) if relation[0] == ">" else figure
        return StatedChance(*self.events(form), low, high)

    def _quantity(self, node: Syntax, scope: _Scope) -> Quantity:
        match _kind(node):
            case "NUMBER":
                return _number(node)
            case "sum" | "product":
                return self._sum(node.children if node.data == "sum" else [node], scope)
            case "application" if len(node.children) == 2:
                return Degree(self._signature.scale(_word(node.children[0])), self._term(node.children[1], scope))
            case "application":
                raise Malformed(_offset(node), "an amount belongs to one individual", 'Write it as in "age(ann) ≥ 18".')
            case "WORD":
                advice = 'Compare what is measured, as in "age(x) ≥ 18".'
                raise Malformed(node.start_pos, f'"{node}" is an individual, and no amount', advice)
        if _is_form(node, "count") and len(node.children) == 3:
            return Count(self.formula(node.children[2], scope.binding(node.children[1])))
        if _is_form(node, "high", "low"):
            return self._standard(node, scope)
        raise _misused(node, _word(node.children[0]))

    def _sum(self, children: list[Syntax], scope: _Scope) -> Quantity:
        parts, weights = [], []
        for sign, node in zip(["+", *children[1::2]], children[::2], strict=True):
            is_product = _kind(node) == "product"
            part = self._quantity(node.children[1] if is_product else node, scope)
            weight = (_number(node.children[0]) if is_product else Fraction(1)) * (1 if sign == "+" else -1)
            parts.append(weight * part if isinstance(part, Fraction) else part)
            weights.append(Fraction(1) if isinstance(part, Fraction) else weight)
        figures = [part for part in parts if isinstance(part, Fraction)]
        return sum(figures, Fraction(0)) if len(figures) == len(parts) else Sum(tuple(parts), tuple(weights))

    def _standard(self, node: Syntax, scope: _Scope) -> Standard:
        word, scale, *rest = node.children
        if _kind(scale) != "WORD" or len(rest) == 1:
            raise _misused(node, "high")
        among = self.formula(rest[1], scope.binding(rest[0])) if rest else TRUE
        if not free_variables(among) <= {0}:
            reason = "the class of a standard cannot depend on another variable"
            raise Malformed(_offset(rest[1]), reason, 'Write it as in "high[tall, y: Child(y)]".')
        return Standard(self._signature.scale(_word(scale)), _word(word) == "high", self.finished(among))


def _against_figure(node: Syntax, word: str, relation: Relation) -> tuple[Syntax, Relation, Fraction]:
    """The two sides of a comparison, with the number on the right."""
    left, _, right = node.children
    form, relation, figure = (left, relation, right) if _is_form(left, word) else (right, _CONVERSES[relation], left)
    if _kind(figure) != "NUMBER":
        raise _misused(figure, word)
    return form, relation, _number(figure)


def _misused(node: Syntax, word: str) -> Malformed:
    if (form := _FORMS.get("high" if word == "low" else word)) is None:
        return Malformed(_offset(node), f'"{word}" is not known in this form', f"Write {' or '.join(_FORMS.values())}.")
    place = ", as a premise of its own" * (word == "chance")
    return Malformed(_offset(node), f'"{word}" cannot be used in this way', f'Write it as in "{form}"{place}.')
