import random
from fractions import Fraction

import pytest

from reasoner.logic.analysis import derivations as search
from reasoner.logic.analysis.derivations import derivations
from reasoner.logic.analysis.derivations.checking import first_fault
from reasoner.logic.analysis.derivations.inferences import Line, Rule
from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Degree,
    Every,
    Name,
    Of,
    Predicate,
    Same,
    Some,
    both,
    compare,
    disjoin,
    implies,
    negate,
    share,
)
from reasoner.logic.solve.decide import rules_out
from reasoner.session import Session

POET, SINGER, BAKER, PILOT = CLASSES = [Atom(Predicate(word)) for word in ("poet", "singer", "baker", "pilot")]
KNOWS = Predicate("know", "verb", ("subject", "object"))
JO, AL, NEW, OTHER = Name("jo"), Name("al"), Name("new", proper=False), Name("other", proper=False)
GIVEN = [Of(JO, POET), Every(POET, SINGER), Some(BAKER), Every(TRUE, Some(Atom(KNOWS, (1, 0))))]
START = [Line(sentence, Rule.GIVEN, source=at) for at, sentence in enumerate(GIVEN)]


def inferred(formula, *uses, depth=0):
    return Line(formula, Rule.INFERRED, uses, depth)


def fault(*lines, goal=None):
    """Positions count from the first line after the four that are given."""
    found = first_fault([*START, *lines], GIVEN, goal or lines[-1].formula, Session(20))
    return None if found is None else found - len(START)


def test_right_steps_pass():
    assert fault(inferred(Of(JO, SINGER), 0, 1)) is None
    named = Line(Of(NEW, BAKER), Rule.WITNESS, (2,), name=NEW)
    assert fault(named, inferred(Some(disjoin([BAKER, PILOT])), 4)) is None
    any_poet = Line(Of(NEW, POET), Rule.ARBITRARY, depth=1, name=NEW)
    general = Line(Every(POET, SINGER), Rule.GENERALISED, (4, 5))
    assert fault(any_poet, inferred(Of(NEW, SINGER), 1, 4, depth=1), general) is None


@pytest.mark.parametrize(
    ("lines", "at"),
    [
        pytest.param([inferred(Of(JO, BAKER), 0, 2)], 0, id="does not follow"),
        pytest.param([inferred(Of(JO, SINGER), 1)], 0, id="leaves out a ground"),
        pytest.param([inferred(Of(JO, SINGER), 0, 1, 2, 3)], 0, id="four grounds"),
        pytest.param([inferred(Of(JO, BAKER), 4)], 0, id="cites itself"),
        pytest.param([Line(Of(JO, BAKER), Rule.GIVEN, source=0)], 0, id="misquotes a premise"),
        pytest.param([Line(Of(JO, BAKER), Rule.SUPPOSED, depth=1)], 0, id="ends under a supposition"),
        pytest.param([Line(Of(JO, BAKER), Rule.SUPPOSED)], 0, id="supposes at the top"),
        pytest.param(
            [Line(Of(JO, BAKER), Rule.SUPPOSED, depth=1), inferred(Of(JO, BAKER), 4)], 1, id="keeps a supposition"
        ),
        pytest.param(
            [
                Line(Of(JO, BAKER), Rule.SUPPOSED, depth=1),
                Line(Of(JO, PILOT), Rule.SUPPOSED, depth=1),
                inferred(Of(JO, BAKER), 4, depth=1),
            ],
            2,
            id="borrows from another case",
        ),
        pytest.param([Line(Of(JO, BAKER), Rule.WITNESS, (2,), name=JO)], 0, id="names a witness Jo"),
        pytest.param(
            [Line(Of(NEW, BAKER), Rule.WITNESS, (2,), name=NEW), Line(Of(NEW, POET), Rule.WITNESS, (0,), name=NEW)],
            1,
            id="one name for two witnesses",
        ),
        pytest.param(
            [Line(Of(NEW, BAKER), Rule.WITNESS, (2,), name=NEW), Line(Every(TRUE, BAKER), Rule.GENERALISED, (4,))],
            1,
            id="generalises from a witness",
        ),
        pytest.param(
            [
                Line(TRUE, Rule.ARBITRARY, depth=1, name=NEW),
                Line(Atom(KNOWS, (NEW, OTHER)), Rule.WITNESS, (3,), depth=1, name=OTHER),
                Line(Some(Every(TRUE, Atom(KNOWS, (0, 1)))), Rule.GENERALISED, (4, 5)),
            ],
            2,
            id="swaps every and some",
        ),
    ],
)
def test_a_wrong_step_is_rejected(lines, at):
    assert fault(*lines, goal=Some(POET)) == at


def test_right_steps_to_another_goal_are_rejected():
    assert fault(inferred(Of(JO, SINGER), 0, 1), goal=Of(JO, BAKER)) == 0


def test_what_the_search_gets_wrong_is_not_given_out(monkeypatch):
    def leap(deduction, facts, goal):
        return deduction.infer(goal, facts[:1])

    chain = [Of(JO, POET), Every(POET, SINGER), Every(SINGER, BAKER), Every(BAKER, PILOT)]
    assert next(derivations(chain, [], Of(JO, PILOT), Session(20)))
    monkeypatch.setattr(search, "deepening", leap)
    assert list(derivations(chain, [], Of(JO, PILOT), Session(20))) == []


def test_what_does_not_follow_has_no_derivation():
    assert list(derivations(GIVEN, [], Of(JO, BAKER), Session(20))) == []


def random_sentence(draw):
    def held():
        first, second = (draw.choice([unit, unit, negate(unit)]) for unit in draw.sample(CLASSES, 2))
        related = Some(both(second, Atom(KNOWS, (1, 0))))
        return draw.choice([first, first, first, both(first, second), disjoin([first, second]), related])

    name, subject = draw.choice([JO, AL, OTHER]), draw.choice(CLASSES)
    relation = draw.choice([">", ">=", "<="])
    return draw.choice(
        [
            Of(name, held()),
            Of(name, held()),
            Every(subject, held()),
            Every(subject, held()),
            Some(both(subject, held())),
            implies(Of(name, held()), Of(JO, held())),
            Of(OTHER, Same(0, draw.choice([JO, AL]))),
            share(subject, draw.choice(CLASSES), relation, Fraction(draw.randint(1, 9), 10)),
            Of(
                name, compare(Degree("tall"), relation, draw.choice([Degree("tall", JO), Fraction(draw.randint(1, 3))]))
            ),
        ]
    )


def test_the_search_makes_no_wrong_step_and_seldom_gives_up(monkeypatch):
    faults = []

    def recorded(*arguments):
        faults.append(first_fault(*arguments))
        return faults[-1]

    monkeypatch.setattr(search, "first_fault", recorded)
    draw, found, rules = random.Random(0), [], set()
    while len(found) < 80:
        premises = [random_sentence(draw) for _ in range(5)]
        session = Session(20)
        goal = FALSE if rules_out([], premises, session) else random_sentence(draw)
        if rules_out([], [*premises, negate(goal)], session):
            found.append(next(derivations([], premises, goal, session), []))
            rules.update(line.rule for line in found[-1])
    assert set(faults) == {None}
    assert sum(map(bool, found)) >= 78
    assert rules >= {Rule.WITNESS, Rule.REDUCTIO, Rule.CONDITIONAL}
