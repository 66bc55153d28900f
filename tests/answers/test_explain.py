import json
import random
import re
import subprocess
import sys
from fractions import Fraction
from itertools import pairwise, permutations

import pytest

from reasoner import Inconsistent, Theory
from reasoner.logic.analysis import examples
from reasoner.logic.formulas import Name, Predicate
from reasoner.logic.truth import FiniteModel
from reasoner.session import Session

CHAIN = ["No artist is a robot.", "Some cats purr.", "Every violinist is a musician.", "Every musician is an artist."]
MEANINGS = {
    "Every {} is a {}.": lambda part, whole: part == whole > 0,
    "No {} is a {}.": lambda part, whole: part == 0 < whole,
    "Some {}s are {}s.": lambda part, whole: part > 0,
    "Most {}s are {}s.": lambda part, whole: 2 * part > whole,
    "30% of {}s are {}s.": lambda part, whole: 10 * part == 3 * whole > 0,
}


def lines(premises):
    return [premise.line for premise in premises]


def test_a_proof_is_minimal_and_runs_from_the_subject():
    theory = Theory([*CHAIN, "Jo is a violinist.", "Most violinists sing."])
    assert lines(theory.ask("Jo is a robot.").explain().proof) == [5, 3, 4, 1]
    assert lines(theory.ask("Every violinist is an artist.").explain().proof) == [3, 4]
    assert theory.ask("Every cat is a cat.").explain().proof == ()


def test_a_proof_names_only_the_readings_that_it_uses():
    why = Theory(["Most poets sing.", "Few poets hum.", "Every singer is a poet."]).ask("Some poets sing.").explain()
    assert why.notes == ('"most" means more than 50% (threshold most)',)
    assert [reading.premise.text for reading in why.readings] == ["Most poets sing.", "Some poets sing."]


def test_a_proof_needs_no_premise_for_what_the_question_presupposes():
    why = Theory(["If something is a poet then it sings.", "Most poets paint."]).ask("Some poets sing.").explain()
    assert (lines(why.proof), why.notes) == ([1], ('the question presupposes that "poet" is not empty',))


def test_the_bounds_of_a_share_have_a_proof():
    theory = Theory(["70% of poets sing.", "Some poets paint.", "60% of poets hum."])
    assert sorted(lines(theory.share("poets", "sing and hum").explain().proof)) == [1, 3]


def test_counterexamples_as_shown_make_the_premises_true_and_the_question_false():
    draw, checked = random.Random(1), 0
    for _ in range(40):
        pairs = list(permutations(["poet", "farmer", "pilot", "baker"], 2))
        said = [(draw.choice(list(MEANINGS)), draw.choice(pairs)) for _ in range(4)]
        *premises, hypothesis = (form.format(*pair) for form, pair in said)
        try:
            answer = Theory(premises, method="exact").ask(hypothesis)
        except Inconsistent:
            continue
        if answer.verdict == "open":
            members = answer.explain().counterexample

            def count(*nouns, members=members):
                return sum(one.copies for one in members if all(f"is a {noun}" in one.facts for noun in nouns))

            assert [MEANINGS[form](count(*pair), count(pair[0])) for form, pair in said] == [True, True, True, False]
            checked += 1
    assert checked > 15


def test_a_counterexample_is_small_and_keeps_objects_apart():
    members = Theory.from_file("musicians").ask("John reads music.").explain().counterexample
    assert sorted((one.copies, one.facts) for one in members) == [
        (1, ("is a violinist", "is a musician", "does not read music")),
        (1, ("is music",)),
        (2, ("is a musician", "reads music")),
    ]


@pytest.mark.parametrize(
    ("premises", "hypothesis", "shown"),
    [
        ("Every farmer owns a donkey. Every donkey is an animal. Bo owns an animal.", "Bo owns a donkey.", r"owns #\d"),
        ("Ada is taller than Bo. Ada is tall.", "Bo is tall.", 'Bo is not tall and has the degree .* of "tall"'),
        ("Jo is the tallest pilot. There are at least three pilots.", "Jo is tall.", "is a pilot"),
        ("The chairman sings.", "Jo sings.", "Jo does not sing"),
    ],
)
def test_counterexamples_with_relations_degrees_and_counts(premises, hypothesis, shown):
    assert re.search(shown, str(Theory(premises, method="exact").ask(hypothesis).explain()))


def test_a_wrong_population_is_not_shown(monkeypatch):
    (premise,) = Theory("Jo is a poet.").premises
    wrong = FiniteModel({0: 1}, {Name("jo"): 0}, frozenset([(Predicate("pilot"), (0,))]), {}, {})
    monkeypatch.setattr(examples._Reader, "fewest_individuals", lambda _: wrong)
    with pytest.raises(AssertionError, match="does not make the sentences true"):
        examples.example([premise.formula], Session(60))


def test_the_evaluator_loads_no_solver():
    code = "import sys, reasoner.logic.truth; sys.exit(len({'z3', 'reasoner.logic.solve.smt'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_influences_agree_with_asking_without_the_premise():
    premises = ["Every violinist is a musician.", "Most musicians sing.", "Jo is a violinist.", "Some cats purr."]
    influences = Theory(premises).ask("Jo sings.").explain().influences
    assert lines(one.premise for one in influences)[0] == 2
    assert sorted(lines(one.premise for one in influences)) == [1, 2, 3]
    for one in influences:
        again = Theory([text for text in premises if text != one.premise.text]).ask("Jo sings.")
        assert abs(one.probability - again.probability) < 5 * (one.error + again.error)
        assert one.is_clear


def test_premises_between_the_questions_words_are_tried_before_those_beside_one():
    beside = [f"Some k{at}s are nurses." for at in range(14)]
    between = [
        "Jo is a nurse.",
        *(f"Most {a}s are {b}s." for a, b in pairwise(["nurse", "aide", "cook", "rider", "poet"])),
    ]
    influences = Theory([*beside, *between], precision=0.02).ask("Jo is a poet.").explain().influences
    assert {one.premise.text for one in influences} >= set(between)


def test_a_hedge_has_an_influence():
    (influence,) = Theory("Jo probably smokes.").ask("Jo smokes.").explain().influences
    assert influence.change < -Fraction(1, 2)


def test_a_large_theory_is_explained_by_what_bears_on_the_question():
    why = Theory([f"Every k{at} is a k{at // 2}." for at in range(2, 3000)]).ask("Every k2999 is a k2998.").explain()
    assert len(why.counterexample) <= 2
    assert any("leaves out the classes" in note for note in why.notes)
    assert json.dumps(why.to_json())
