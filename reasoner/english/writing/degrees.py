"""Words for a comparison on a scale."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from reasoner.english.lexicon import inflection, wordnet
from reasoner.english.lexicon.measures import written
from reasoner.english.lexicon.tokens import PREPOSITIONS
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.wording import MODES, finite
from reasoner.logic.formulas import And, Atom, Count, Degree, Exceeds, Formula, Not, Quantity, Standard, Sum, Term

_VERBS = {"expensive": "cost", "heavy": "weigh", "amount": "be"}
_ALSO_ADJECTIVES = ("be", "last")  # as the name of a scale, each is a verb


def equality(formula: Formula) -> Exceeds | None:
    """One half of "at least" and "at most" the same quantity."""
    match formula:
        case And((Not(Exceeds(left, right)), Not(Exceeds() as other))) if other == Exceeds(right, left):
            return other
    return None


def _split(scale: str) -> tuple[tuple[str, ...], str]:
    words = scale.split()
    if words[1:] and words[0] in PREPOSITIONS:  # a setting comes first: "in 2021 high to rank"
        end = len(words) - (3 if words[-2] == "to" else 1)
        return (" ".join(words[:end]),), " ".join(words[end:])
    mode = tuple(word for word in words[:2] if word in MODES and len(words) > 1)
    return mode, " ".join(words[len(mode) :])


def _side(is_more: bool, denied: bool, exact: bool) -> str:
    return "exactly" if exact else ("at least", "at most")[is_more] if denied else ("less than", "more than")[is_more]


def degree_phrase(
    comparison: Exceeds,
    denied: bool,
    own: Term,
    label: Callable[[Term], str],
    vocabulary: Vocabulary,
    *,
    exact: bool = False,
    adjectives: Mapping[tuple[str, bool], str],
) -> tuple[str, tuple[str, ...], bool]:
    """A verb phrase with its verb bare, its modes, and whether it is still to be denied.

    `adjectives` has the words to prefer for the high and low ends of scales: "big" for "large".
    """
    is_more = isinstance(comparison.left, Degree) and comparison.left.term == own
    degree, other = (comparison.left, comparison.right) if is_more else (comparison.right, comparison.left)
    assert isinstance(degree, Degree)
    mode, scale = _split(degree.scale)
    adjective, _, respect = scale.partition(" ")
    if isinstance(other, Standard):
        word = adjectives.get((scale, other.high), scale if other.high else vocabulary.lexicon.opposite(scale))
        among = f" for {inflection.with_article(other.among.predicate.word)}" if isinstance(other.among, Atom) else ""
        return f"be {word}{among}", mode, denied
    side, dimension = _side(is_more, denied, exact), vocabulary.dimensions.get(degree.scale, "")
    is_adjective = adjective not in _ALSO_ADJECTIVES and (
        wordnet.uses(adjective, "verb") is None
        or vocabulary.lexicon.adjective_class(adjective) is not None
        or adjective in vocabulary.compared
    )

    def measuring(figure: str) -> str:
        if adjective in _VERBS:
            return f"{_VERBS[adjective]} {figure}"
        head, word, what = next(filter(all, map(scale.partition, (" of ", " per ", " 's "))), (scale, "", ""))
        return f"be {figure} {scale}" if is_adjective and not respect else f"{head} {figure}{word}{what}"

    def comparing(by: str, more: bool, rival: str) -> str:
        """`by` is a margin or a multiple; with "as" it goes before the plain adjective."""
        if not is_adjective:
            return f"{scale} {by} {'much as' if by.endswith(' as') else 'more than' if more else 'less than'} {rival}"
        if by.endswith(" as"):
            words = f"{by} {adjective} as {rival}"
        elif preferred := adjectives.get((adjective, more)):
            words = f"{by} {inflection.comparative(preferred)} than {rival}"
        else:
            lower = "earlier" if adjective == "late" else f"less {adjective}"
            words = f"{by} {inflection.comparative(adjective) if more else lower} than {rival}"
        return f"{respect[3:]} {words}" if respect.startswith("to ") else f"be {words} {respect and f'({respect})'}"

    match other:
        case Fraction():
            words = measuring(f"{side} {written(other, dimension)}")
        case Sum((Degree(_, rival),), (factor,)):
            words = comparing(f"{side} {written(factor, '')} times as", True, label(rival))
        case Sum((Degree(_, rival), Fraction() as margin), (1, 1)):
            side = _side(is_more == (margin >= 0), denied, exact)
            words = comparing(f"{side} {written(abs(margin), dimension)}", margin >= 0, label(rival))
        case Sum((*rest, Fraction() as total)):
            others = " and ".join(label(one.term) for one in rest if isinstance(one, Degree))
            words = f"{measuring(f'{side} {written(total, dimension)}')} together with {others}"
        case _:
            words = comparing(f"{side} as" * denied, is_more, _rival(other, degree.scale, label))
    return " ".join(words.split()), mode, False


def _rival(other: Quantity, scale: str, label: Callable[[Term], str]) -> str:
    if not isinstance(other, Degree):
        return "another amount"
    mode, theirs = _split(other.scale)
    is_event = other.scale != scale and theirs.startswith("late to ")
    return f"{label(other.term)} {finite(theirs.removeprefix('late to '), mode)}" if is_event else label(other.term)


def count_clause(comparison: Exceeds, denied: bool, name: Callable[[Count], str], *, exact: bool = False) -> str:
    """A comparison of two counts, with a margin or a multiple."""
    is_more = isinstance(comparison.left, Count)
    count, other = (comparison.left, comparison.right) if is_more else (comparison.right, comparison.left)
    assert isinstance(count, Count) and isinstance(other, Sum) and isinstance(other.parts[0], Count)
    margin = other.parts[-1]
    times = f"{written(other.weights[0], '')} times " * (other.weights[0] != 1)
    plus = f", {'plus' if margin >= 0 else 'less'} {written(abs(margin), '')}" if isinstance(margin, Fraction) else ""
    side = _side(is_more, denied, exact)
    return f"the number of {name(count)} is {side} {times}the number of {name(other.parts[0])}{plus}"
