"""Words for the lines of a derivation, whose formulas no one wrote."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count

from reasoner.english.lexicon.measures import written
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Bound, Describer, Quantified, share_figure, without_repeats
from reasoner.logic.formulas import (
    FALSE,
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
    Predicate,
    Same,
    Some,
    Standard,
    Sum,
    Term,
    both,
    disjoin,
    negate,
)
from reasoner.logic.structure import conjuncts, free_variables, leaves, walk

_LETTERS = "XYZWVUTSRQPNMLKJHGFEDCB"  # "A", "I" and "O" would be taken for words
_SHORTER = (
    (r" a thing\b", " something"),
    (r"\b([Ee]very|[Ss]ome|[Nn]o|any) thing\b", r"\1thing"),
    (r" \[that belongs to ([A-Z]\w*(?: [A-Z]\w*)*)\]", r" of \1's"),
    (r"^([^[(]*)\[((?:(?! and | or )[^][()])*)\]\.$", r"\1\2."),  # the only clause, at the end, with no parts
)


class PlainDescriber(Describer):
    """Prefers the shorter way to say a thing, and the adjectives and capitals that the `texts` use."""

    def __init__(self, vocabulary: Vocabulary, texts: Sequence[str]) -> None:
        super().__init__(vocabulary)
        self._text = " ".join(texts)
        lexicon, words = vocabulary.lexicon, re.findall(r"[a-z]+", self._text.lower())
        for word in (*words, *vocabulary.compared):
            if lexicon.adjective_class(word) == "gradable":
                self._adjectives.setdefault(lexicon.pole(word), word)

        capitals = (word for text in texts for word in re.findall(r"(?<=[a-z] )[A-Z][a-z]+", text))
        self._capitals = {word.lower(): word for word in capitals if not re.search(rf"\b{word.lower()}\b", self._text)}

    def name(self, name: Name) -> str:
        """A name from a table is in no vocabulary, so it is spelled as in its fact."""
        spelled = re.search(rf"\b{re.escape(name.text)}\b", self._text, re.IGNORECASE)
        return spelled[0] if spelled and name.proper and name not in self._vocabulary.names else super().name(name)

    def _class_word(self, predicate: Predicate, plural: bool) -> str:
        return " ".join(self._capitals.get(word, word) for word in super()._class_word(predicate, plural).split(" "))

    def _clause(self, formula: Formula, bound: Bound) -> str:
        match formula:
            case Not(Every(subject, body)) if isinstance(body, Not) or body == FALSE:
                return self._clause(Some(both(subject, negate(body))), bound)
            case Not(Every(subject, body)):
                inner = self._introduce(Quantified("not every", subject, body), bound)
                return f"{inner[0]()} {self._predicate(body, inner, 0)}"
            case Some(Atom(_, (0,)) as noun) if self.head_noun(noun):
                return f"there is {self.individual(noun)}"
        return super()._clause(formula, bound)

    def _predicate(self, formula: Formula, bound: Bound, own: int, *, plural: bool = False) -> str:
        match formula:
            case Not(Every(subject, Atom(_, (first, 0)) as relation)) if first == own + 1:
                inner = self._introduce(Quantified("every", subject, relation), bound)
                return self._predicate(Not(relation), inner, first, plural=plural)
            case Every(subject, Not(Atom(_, (first, 0)) as relation)) if first == own + 1:
                formula = Not(Some(And((*conjuncts(subject), relation))))
            case Not(Exceeds(Degree(_, first), Degree(_, Name())) as comparison) if (
                first == own and not bound[own].first
            ):
                verb, _, rest = self._predicate(comparison, bound, own, plural=plural).partition(" ")
                if verb in ("is", "are"):
                    return f"{verb} not {rest}"
            case Not(And(parts)) if len(without_repeats(parts)) > 1:
                parts = tuple(without_repeats(parts))
                if len(parts) == 2 and (found := self._complements(parts, bound, own, plural)):
                    return f"{found[0]} not both {found[1]} and {found[2]}"
                formula = disjoin(map(negate, parts))
            case Or(parts) if found := self._complements(parts, bound, own, plural):
                return f"{found[0]} either {' or '.join(found[1:])}"
            case Not(Or(parts)) if found := self._complements(parts, bound, own, plural):
                return f"{found[0]} neither {' nor '.join(found[1:])}"
        return super()._predicate(formula, bound, own, plural=plural)

    def _simple(self, literal: Formula, bound: Bound, own: Term, plural: bool) -> str:
        words = super()._simple(literal, bound, own, plural)
        return words.replace(" the same one as ", " ", 1) if isinstance(next(leaves(literal)), Same) else words

    def _complements(self, parts: Sequence[Formula], bound: Bound, own: int, plural: bool) -> list[str]:
        """ "Is", and then what follows it in each part; nothing unless all are that simple."""
        verb = "are" if plural else "is"
        if any(free_variables(part) != {own} for part in parts) or bound[own].first:
            return []  # a label is spelled out only at its first use, which this would take
        phrases = [self._predicate(part, bound, own, plural=plural) for part in parts]
        is_simple = all(
            re.fullmatch(rf"{verb}(?: (?!not|and|either|neither|that|such)[\w-]+)+", one) for one in phrases
        )
        return [verb, *(phrase.removeprefix(f"{verb} ") for phrase in phrases)] if is_simple else []


def with_letters(vocabulary: Vocabulary, introduced: Mapping[Name, Formula]) -> Vocabulary:
    """Each new individual is called by a letter: if it is free, the first of its noun."""
    names = dict(vocabulary.names)
    taken = {word.upper() for name, spelling in names.items() for word in (name.text, spelling)}
    for name, held in introduced.items():
        initial = Describer(vocabulary).head_noun(held)[:1].upper() if len(introduced) > 1 else ""
        letters = chain([initial] if initial and initial in _LETTERS else [], _LETTERS, map("X{}".format, count(2)))
        taken.add(letter := next(letter for letter in letters if letter not in taken))
        names[name] = letter
    return replace(vocabulary, names=names)


def can_be_said(formula: Formula) -> bool:
    """Whether a `Describer` has words that mean just this."""
    return not any(
        (isinstance(node, Atom) and node.predicate.kind == "hidden")
        or (isinstance(node, Exceeds) and not _is_plain(node))
        for node in walk(formula)
    )


def _is_plain(comparison: Exceeds) -> bool:
    match comparison.left, comparison.right:
        case (Degree(scale), Standard(other, True)) | (Standard(other, False), Degree(scale)):
            return scale == other
        case (Degree(), Fraction()) | (Fraction(), Degree()) | (Count(), Fraction() | Count()):
            return True
        case Degree(scale), Degree(other):
            return scale == other or all("late to " in one for one in (scale, other))
        case (Degree(scale), Sum(parts)) | (Sum(parts), Degree(scale)):
            return all(
                isinstance(part, Fraction) or (isinstance(part, Degree) and part.scale == scale) for part in parts
            )
        case (Count(), Sum((Count(), *rest))) | (Sum((Count(), *rest)), Count()):
            return all(isinstance(part, Fraction) for part in rest)
    return False


def plainly(sentence: str) -> str:
    """With fewer brackets, where that changes no grouping."""
    for pattern, shorter in _SHORTER:
        sentence = re.sub(pattern, shorter, sentence)
    return sentence


def calculation(tokens: Iterable[Fraction | str], scale: str | None, vocabulary: Vocabulary) -> str:
    """The numbers are shares if `scale` is None."""

    def word(token: Fraction | str) -> str:
        if isinstance(token, str):
            return token
        return share_figure(token) if scale is None else written(token, vocabulary.dimensions.get(scale, ""))

    return " ".join(map(word, tokens))
