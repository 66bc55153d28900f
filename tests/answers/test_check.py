import gc
from fractions import Fraction

import pytest
import z3

from reasoner import BadInput, Theory, Undecided
from reasoner.logic.solve import smt
from reasoner.session import Session


def lines(premises):
    return [premise.line for premise in premises]


def test_a_conflict_names_the_presupposition_and_threshold_it_rests_on():
    report = Theory(["Few poets sing.", "John smokes.", "All poets sing."]).check()
    assert lines(report.conflict) == [1, 3]
    assert any('presupposes that "poets" is not empty' in note for note in report.notes)
    assert '"few" means at most 20% (threshold few)' in report.notes


def test_a_context_outlives_its_solvers_in_a_dead_cycle(monkeypatch):
    gc.collect()
    freed = []
    for kind in (z3.Context, z3.Solver):
        monkeypatch.setattr(kind, "__del__", lambda self, free=kind.__del__: (freed.append(type(self)), free(self)))
    solver = smt.Solver(Session(60))
    solver.cycle = solver
    solver._session.context = None  # as after an interrupt, when nothing else keeps the context
    del solver
    gc.collect()
    assert freed == [z3.Solver, z3.Context]


def test_a_conflict_far_apart_in_a_taxonomy():
    premises = [f"Every k{at} is a k{at // 2}." for at in range(2, 2000)]
    report = Theory([*premises, "No k1999 is a k3."]).check()
    path = [1999, 999, 499, 249, 124, 62, 31, 15, 7]
    assert {one.text for one in report.conflict} == {
        *(f"Every k{at} is a k{at // 2}." for at in path),
        "No k1999 is a k3.",
    }


def test_a_dropped_class_still_forces_its_overlap():
    theory = Theory(["Every mule is a hauler.", "Every hauler is a worker.", "Every mule is a hybrid."])
    assert theory.ask("Some hybrids are workers.").verdict == "entailed"


def test_percentages_are_rounded_only_where_they_must_be():
    thirds = ["33% of voters sing.", "33% of voters dance.", "33% of voters paint."]
    assert Theory(thirds).ask("At most 33% of voters sing.").verdict == "entailed"
    rounded = Theory([*thirds, "Every voter sings, dances or paints."])
    assert "taken as rounded" in rounded.check().notes[0]
    assert rounded.ask("At most 33% of voters sing.").verdict == "open"
    assert not Theory(["40% of voters sing.", "42% of voters sing."]).check().consistent


@pytest.mark.parametrize(
    ("premises", "kind", "involved"),
    [
        (["No contractor is an admin.", "Every contractor who is an admin signs."], "idle rule", [2, 1]),
        (["No cat barks.", "If something is a cat and it barks then it is loud."], "idle rule", [2, 1]),
        (
            ["If something is a unicorn then it flies.", "If something is a unicorn then it does not fly."],
            "empty class",
            [1, 2],
        ),
        (
            ["Managers work on site.", "No contractor works on site.", "Bob is a manager and a contractor."],
            "forced exception",
            [1, 2, 3],
        ),
    ],
)
def test_suspects(premises, kind, involved):
    report = Theory(premises).check()
    assert report.consistent
    assert involved in [lines(one.premises) for one in report.suspects if one.kind == kind]


def test_nothing_is_suspect_in_a_plain_theory():
    assert (
        Theory(["Birds fly.", "There are no dragons.", "If something flies then it is light."]).check().suspects == []
    )


def test_ask_names_the_generics_that_stand_in_the_way_of_a_proof():
    answer = Theory(["Birds fly.", "Birds sing.", "Tweety is a bird."]).ask("Tweety flies.")
    assert 'it would be entailed if "Birds fly." (line 1) had no exceptions' in answer.notes
    penguin = Theory.from_file("birds").ask("Pingo flies.")
    assert not any("would be entailed" in note for note in penguin.notes)


def test_a_question_whose_presupposition_fails_says_so():
    answer = Theory(["There are no unicorns."]).ask("Every unicorn flies.")
    assert answer.verdict == "entailed"
    assert "rule that out" in answer.notes[0]


@pytest.mark.parametrize(
    ("premises", "predicate", "low", "high"),
    [
        ("Most poets sing.", "sing", "1/2", "1"),
        ("60% of poets sing. 70% of poets dance.", "sing and dance", "3/10", "3/5"),
        ("Two thirds of poets dance. 37% of poets who dance sing.", "sing", "37/150", "29/50"),
        ("Few poets sing or most poets sing.", "sing", "0", "1"),
        ("There are 7 poets in total. At least 3 poets sing.", "sing", "3/7", "1"),
        ("No poet sings.", "sing", "0", "0"),
    ],
)
def test_share_bounds_are_tight(premises, predicate, low, high):
    share = Theory(premises).share("poets", predicate)
    assert (share.low, share.high) == (Fraction(low), Fraction(high))
    assert float(share.low) <= share.interval[0] <= share.mean <= share.interval[1] <= float(share.high)


def test_an_empty_class_has_no_share():
    with pytest.raises(BadInput, match="empty"):
        Theory("There are no poets.").share("poets", "sing")


def test_a_theory_with_only_infinite_models_is_undecided():
    endless = "Everyone follows someone. No one follows themselves. "
    endless += "Everyone follows exactly one person. "
    endless += "No one is followed by more than one person. Nobody follows Ann."
    with pytest.raises(Undecided, match="timeout"):
        Theory(endless, timeout=1).check()


def test_check_does_not_vouch_for_what_it_did_not_analyse():
    with pytest.raises(Undecided, match="not analysed"):
        Theory("Ann pretended to finish the report. Ann finished the report.").check()
    assert Theory("Ann pretended to finish the report. Ann smokes.").check().consistent
