"""Words for the lines of a derivation, whose formulas no one wrote."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count

from reasoner.english.lexicon.measures import written
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer, share_figure
from reasoner.logic.formulas import Atom, Count, Degree, Exceeds, Formula, Name, Standard, Sum
from reasoner.logic.structure import walk

_LETTERS = "XYZWVUTSRQPNMLKJHGFEDCB"  # "A", "I" and "O" would be taken for words


def with_letters(vocabulary: Vocabulary, introduced: Mapping[Name, Formula]) -> Vocabulary:
    """Each new individual is called by a letter: if it is free, the first of its noun."""
    names = dict(vocabulary.names)
    taken = {name.text.upper() for name in names}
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
    """Without the brackets round a clause that ends the sentence, if it is the only one and has no parts to group."""
    return re.sub(r"^([^[(]*)\[((?:(?! and | or )[^][()])*)\]\.$", r"\1\2.", sentence)


def calculation(tokens: Iterable[Fraction | str], scale: str | None, vocabulary: Vocabulary) -> str:
    """The numbers are shares if `scale` is None."""

    def word(token: Fraction | str) -> str:
        if isinstance(token, str):
            return token
        return share_figure(token) if scale is None else written(token, vocabulary.dimensions.get(scale, ""))

    return " ".join(map(word, tokens))
