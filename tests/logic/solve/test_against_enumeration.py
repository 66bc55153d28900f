"""Verdicts against a search through every small population, by an evaluator that shares no code with the solver."""

from contextlib import suppress
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from reasoner import Inconsistent, Theory
from reasoner.logic import formulas as f
from reasoner.logic.solve.decide import refute
from reasoner.logic.solve.populations import FiniteModelSearch
from reasoner.logic.solve.prover import Prover
from reasoner.logic.solve.regions import Core
from reasoner.session import Session

NOUNS = ["poet", "farmer", "pilot"]
# Every population of up to nine, as counts of the eight regions, with each region that John can be in.
COUNTS = np.array(
    [
        np.bincount(people, minlength=8)
        for size in range(1, 10)
        for people in combinations_with_replacement(range(8), size)
    ]
)
ROWS, JOHN = np.nonzero(COUNTS)
COUNTS = COUNTS[ROWS]
REGIONS = {noun: np.array([region >> bit & 1 for region in range(8)], bool) for bit, noun in enumerate(NOUNS)}
QUANTIFIERS = {
    "All": lambda part, whole: part == whole,
    "No": lambda part, whole: part == 0,
    "Some": lambda part, whole: part > 0,
    "Most": lambda part, whole: 2 * part > whole,
    "At most 50 percent of": lambda part, whole: 2 * part <= whole,
    "At least two": lambda part, whole: part >= 2,
}


@st.composite
def simple(draw):
    """A sentence, the populations where it holds, and those where its presupposition does."""
    subject, first, second = draw(st.permutations(NOUNS))
    in_first, in_second = REGIONS[first], REGIONS[second]
    plural, singular, held = draw(
        st.sampled_from(
            [
                (f"{first}s", f"a {first}", in_first),
                (f"not {first}s", f"not a {first}", ~in_first),
                (f"{first}s or {second}s", f"a {first} or a {second}", in_first | in_second),
                (f"{first}s and {second}s", f"a {first} and a {second}", in_first & in_second),
            ]
        )
    )
    words = draw(st.sampled_from([*QUANTIFIERS, "John"]))
    if words == "John":
        return f"John is {singular}", held[JOHN], np.ones(len(JOHN), bool)
    whole = COUNTS @ REGIONS[subject]
    holds = QUANTIFIERS[words](COUNTS @ (REGIONS[subject] & held), whole)
    return f"{words} {subject}s are {plural}", holds, (whole > 0) | (words == "At least two")


@st.composite
def premise(draw):
    text, holds, granted = draw(simple())
    if draw(st.integers(0, 4)):
        return text, holds if text.startswith("Some") else holds & granted
    other, also, too = draw(simple())
    granted = (granted | text.startswith("Some")) & (too | other.startswith("Some"))
    return f"If {text}, then {other}", (~holds | also) & granted


def possible(premises):
    return np.logical_and.reduce([np.ones(len(JOHN), bool), *(holds for _, holds in premises)])


def needs_more_than_nine(theory, denied):
    """Whether the sentence is false in a population that the enumeration is too small for."""
    with suppress(Inconsistent):
        return sum(member.copies for member in theory.ask(denied).explain().counterexample) > 9
    return False


@settings(max_examples=400)
@given(st.lists(premise(), max_size=4, unique_by=lambda drawn: drawn[0]), simple())
def test_verdicts_and_conflicts(premises, question):
    text, holds, granted = question
    worlds = possible(premises)
    theory = Theory([text for text, _ in premises], method="exact")
    if not worlds.any():
        assume(not needs_more_than_nine(theory, "John hums."))
        with pytest.raises(Inconsistent) as raised:
            theory.ask(text)
        conflict = [premises[stated.line - 1] for stated in raised.value.conflict]
        assert not possible(conflict).any()
        assert all(possible(smaller).any() for smaller in combinations(conflict, len(conflict) - 1))
        return
    worlds = worlds & granted if (worlds & granted).any() else worlds
    expected = "entailed" if holds[worlds].all() else "open" if holds[worlds].any() else "contradicted"
    if (verdict := theory.ask(text).verdict) == "open" and expected != "open":
        assume(not needs_more_than_nine(theory, text if expected == "entailed" else f"It is false that {text}"))
    assert verdict == expected


LIKES, POET = f.Predicate("like", "verb", ("subject", "object")), f.Predicate("poet")


def relational(depth, bound):
    variable = st.integers(0, bound - 1)
    options = []
    if bound:
        options += [st.builds(lambda a, b: f.Atom(LIKES, (a, b)), variable, variable)]
        options += [st.builds(lambda a: f.Atom(POET, (a,)), variable)]
    if depth:
        inner = relational(depth - 1, bound + 1)
        options += [st.builds(f.Some, inner), st.builds(f.Every, inner, inner)]
        options += [st.builds(f.Share, inner, inner, st.just(Fraction(1, 2)))]
        options += [st.builds(lambda body: f.Exceeds(f.Count(body), Fraction(1)), inner)]
    return st.one_of(*options, st.one_of(*options).map(f.negate))


def true_in(formula, size, poets, likes, bound=()):
    def count(*bodies):
        return sum(
            all(true_in(body, size, poets, likes, (member, *bound)) for body in bodies) for member in range(size)
        )

    match formula:
        case f.Atom(predicate, terms):
            return poets[bound[terms[0]]] if predicate == POET else likes[bound[terms[0]] * size + bound[terms[1]]]
        case f.Not(body):
            return not true_in(body, size, poets, likes, bound)
        case f.Some(body):
            return count(body) > 0
        case f.Every(subject, body):
            return count(subject, body) == count(subject)
        case f.Share(subject, body, above):
            return count(subject, body) > above * count(subject)
        case f.Exceeds(f.Count(body), limit):
            return count(body) > limit


@settings(max_examples=120)
@given(st.lists(relational(2, 0), min_size=1, max_size=3))
def test_relations(sentences):
    smallest = next(
        (
            size
            for size in (1, 2, 3)
            for poets in combinations_with_replacement((False, True), size)
            for likes in product((False, True), repeat=size * size)
            if all(true_in(sentence, size, poets, likes) for sentence in sentences)
        ),
        None,
    )
    proof = Prover(sentences, Session(60)).attempt(100_000)
    if smallest is not None:
        assert not isinstance(proof, Core)
        assert refute([], sentences, Session(60)) is None
    if isinstance(proof, Core):
        assert not FiniteModelSearch(sentences, 3, Session(60)).solver.attempt(effort=10**6)


def test_order_of_premises_does_not_change_a_conflict():
    premises = ["Most poets sing.", "Most poets dance.", "No one who sings dances.", "Some pilots sing."]
    for order in permutations(premises):
        assert {premise.text for premise in Theory(order).check().conflict} == set(premises[:3])
