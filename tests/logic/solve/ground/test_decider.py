"""The decider against every small model, on random rule sets with names, equality, counts and degrees."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

from reasoner.logic import formulas as f
from reasoner.logic.solve.ground import rotation
from reasoner.logic.solve.ground.decider import Decider
from reasoner.logic.solve.ground.relations import Unsupported
from reasoner.logic.solve.prover import Prover
from reasoner.logic.solve.regions import Core
from reasoner.session import Session

ANN, BO, CY, BOSS = f.Name("ann"), f.Name("bo"), f.Name("cy"), f.Name("the boss", proper=False)
PROPER = [ANN, BO, CY]
POET, PILOT, LIKES = f.Predicate("poet"), f.Predicate("pilot"), f.Predicate("like", "verb", ("subject", "object"))
NOBODY_ELSE = f.Every(f.TRUE, f.disjoin(f.Same(0, name) for name in PROPER))
PEOPLE = range(3)
# Three people can stand in any order below, at or above the figure 1.
HEIGHTS = np.array([-2, -1, 0, 1, 2, 3, 4])


@cache
def worlds(graded):
    """One axis for each atom. With degrees there is no relation, or there would be too many."""
    axes = {(kind, (who,)): np.array([False, True]) for kind in (POET, PILOT) for who in PEOPLE}
    axes |= {BOSS: np.array(PEOPLE)}
    if graded:
        axes |= {("tall", who): HEIGHTS for who in PEOPLE}
    else:
        axes |= {(LIKES, pair): np.array([False, True]) for pair in product(PEOPLE, repeat=2)}
    return dict(zip(axes, (grid.ravel() for grid in np.meshgrid(*axes.values())), strict=True))


def truth(node, world, bound=()):
    """In all the worlds at once. A term is a person, or for the boss an array of them."""

    def who(term):
        return bound[term] if isinstance(term, int) else world[BOSS] if term == BOSS else PROPER.index(term)

    def look_up(key_of, terms):
        values = [who(term) for term in terms]
        options = product(*([value] if isinstance(value, int) else PEOPLE for value in values))
        return sum(
            world[key_of(option)] * np.prod(np.broadcast_arrays(*map(np.equal, values, option)), 0, dtype=np.int8)
            for option in options
        )

    def count(*bodies):
        return sum(truth(f.And(bodies), world, (person, *bound)).astype(np.int8) for person in PEOPLE)

    everywhere = np.ones(len(world[BOSS]), bool)
    match node:
        case f.Atom(predicate, terms):
            return look_up(lambda option: (predicate, option), terms) > 0
        case f.Same(left, right):
            return everywhere & (who(left) == who(right))
        case f.Not(body):
            return ~truth(body, world, bound)
        case f.And(parts):
            return np.logical_and.reduce([everywhere, *(truth(part, world, bound) for part in parts)])
        case f.Or(parts):
            return np.logical_or.reduce([~everywhere, *(truth(part, world, bound) for part in parts)])
        case f.Of(name, body):
            return truth(body, world, (who(name), *bound))
        case f.Some(body):
            return count(body) > 0
        case f.Every(subject, body):
            return count(subject, f.Not(body)) == 0
        case f.Share(subject, body, above):
            return count(subject, body) > float(above) * count(subject)
        case f.Exceeds(left, right):
            return everywhere & (truth(left, world, bound) > truth(right, world, bound))
        case f.Count(body):
            return count(body)
        case f.Degree(scale, term):
            return look_up(lambda option: (scale, *option), [term])
    return float(node)


def formula(draw, graded, depth, bound=0):
    def term():
        return draw.randrange(bound) if bound and draw.random() < 0.8 else draw.choice([*PROPER, BOSS])

    def inner(more):
        return formula(draw, graded, depth - 1, bound + more)

    kinds = ["class", "class", "relation", "relation", "same"] * (bound > 0)
    kinds += ["every", "every", "some", "of", "of", "count", "and", "or"] * (depth > 0) + ["share"] * (bound == 0)
    match draw.choice(kinds):
        case "class":
            made = f.Atom(draw.choice([POET, PILOT]), (term(),))
        case "relation" if graded:
            other = draw.choice([Fraction(1), f.Degree("tall", term())])
            made = f.compare(f.Degree("tall", term()), draw.choice(["<", "=", ">"]), other)
        case "relation":
            made = f.Atom(LIKES, (term(), term()))
        case "same":
            made = f.Same(term(), term())
        case "every":
            made = f.Every(inner(1), inner(1))
        case "some":
            made = f.Some(f.both(inner(1), inner(1)))
        case "of":
            return f.Of(draw.choice([*PROPER, BOSS]), inner(1))
        case "count":
            made = f.Exceeds(f.Count(inner(1)), Fraction(draw.randint(1, 2)))
        case "share":
            made = f.Share(inner(1), inner(1), Fraction(1, 2))
        case junction:
            made = (f.conjoin if junction == "and" else f.disjoin)(inner(0) for _ in range(draw.randint(2, 3)))
    return f.negate(made) if draw.random() < 0.35 else made


def problems(count, start=0):
    for seed in range(start, start + count):
        draw, graded = random.Random(seed), seed % 3 == 0
        stated = [formula(draw, graded, draw.choice([1, 1, 2])) for _ in range(draw.randint(2, 6))]
        yield draw, graded, [*stated, *(f.Of(name, f.TRUE) for name in PROPER)]


def has_model(sentences, graded):
    return bool(truth(f.And(tuple(sentences)), worlds(graded)).any())


def test_a_closed_population(count=120, start=0):
    """Here the enumeration is exhaustive, so both answers are checked, and so are cores and later questions."""
    seen = Counter()
    for draw, graded, stated in problems(count, start):
        sentences, session = [*stated, NOBODY_ELSE], Session(60)
        possible = truth(f.And(tuple(sentences)), worlds(graded))
        try:
            decider = Decider(sentences, session)
            assert (decider.core is None) == possible.any(), sentences
            assert decider.core is None or not has_model([sentences[at] for at in decider.core], graded)
            seen["conflict" if decider.core else "model"] += 1
            for _ in range(3 * (decider.core is None)):
                further, supposed = (formula(draw, graded, 1) for _ in range(2))
                core = decider.refute([further], [supposed], session)
                assert (core is None) == (possible & truth(f.And((further, supposed)), worlds(graded))).any()
                assert core is None or not has_model([[*sentences, further, supposed][at] for at in core], graded)
                seen["proof" if core else "open"] += 1
                held = formula(draw, graded, 1, 1)
                expected = [(possible & truth(f.Of(name, held), worlds(graded))).any() for name in PROPER]
                assert decider.possible([], held, PROPER, session) == expected
        except Unsupported:
            seen["given up"] += 1
    assert min(seen[outcome] for outcome in ("conflict", "model", "proof", "open")) > count // 5, seen
    assert seen["given up"] < count // 2, seen  # mostly on shares


def test_an_open_population(count=150, start=1000):
    """A model may need more than three people, so a claim of one is put to Z3."""
    seen = Counter()
    for _, graded, sentences in problems(count, start):
        try:
            core = Decider(sentences, Session(60)).core
        except Unsupported:
            continue
        if core is not None:
            assert not has_model([sentences[at] for at in core], graded), sentences
        elif not has_model(sentences, graded):
            assert not isinstance(Prover(sentences, Session(60)).attempt(100_000), Core), sentences
            seen["larger"] += 1
        seen[core is None] += 1
    assert min(seen[True], seen[False]) > count // 8 and seen["larger"], seen


def test_rotation_finds_only_what_is_needed(count=60, start=2000):
    more = 0
    for seed in range(start, start + count):
        draw, stated = random.Random(seed), []

        def literal(bound, draw=draw):
            terms = [draw.choice([*range(bound), *range(bound), ANN, BO]) for _ in range(2)]
            atom = draw.choice([f.Atom(POET, (0,)), f.Atom(PILOT, (0,)), f.Atom(LIKES, tuple(terms))])
            return draw.choice([atom, f.Not(atom)])

        while has_model(stated, False):
            rules = f.Every(literal(1), literal(1)), f.Every(literal(1), f.Every(literal(2), literal(2)))
            stated.append(draw.choice([f.Of(draw.choice([ANN, BO]), literal(1)), f.Some(literal(1)), *rules]))
        found = rotation.needed([*([sentence] for sentence in stated), [NOBODY_ELSE]], len(stated) - 1, Session(60))
        assert all(has_model(stated[:at] + stated[at + 1 :], False) for at in found - {len(stated)}), stated
        more += len(found) > 1
    assert more > count // 5


def test_a_chase_with_no_end_gives_up():
    everyone_likes_another = f.Every(f.TRUE, f.Some(f.Atom(LIKES, (1, 0))))
    transitive = f.Every(f.TRUE, f.Every(f.Atom(LIKES, (1, 0)), f.Every(f.Atom(LIKES, (1, 0)), f.Atom(LIKES, (2, 0)))))
    irreflexive = f.Not(f.Some(f.Atom(LIKES, (0, 0))))
    assert Decider([everyone_likes_another, irreflexive], Session(60)).core is None
    with pytest.raises(Unsupported):
        Decider([everyone_likes_another, irreflexive, transitive], Session(60))
