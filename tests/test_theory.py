import pickle
import subprocess
import sys

import pytest

from reasoner import BadInput, Inconsistent, Theory, Unreadable


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_theories_and_their_results_can_be_pickled():
    theory = Theory.from_file("paper", thresholds={"most": 0.6})
    answer, share = theory.respond(["John reads music.", "How many musicians read music?"])
    assert copied(theory).settings == theory.settings
    assert copied(theory).ask("John reads music.") == answer
    for result in (answer, share, theory.ask("John is tall.")):
        assert str(copied(result).explain()) == str(result.explain())
    for result in (
        answer,
        answer.explain(),
        theory.readings,
        theory.consequences(),
        Theory.from_file("access").check(),
    ):
        assert str(copied(result)) == str(result)


def test_a_pickle_holds_in_a_process_with_other_hashes():
    theory = Theory.from_file("birds")
    theory.ask("Pingo is a bird.")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).verdict('Most birds are penguins.'))"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(theory), capture_output=True, check=True)
    assert done.stdout.strip() == b"contradicted"


def test_errors_can_be_pickled():
    with pytest.raises(Unreadable) as unreadable:
        Theory("Every every.")
    with pytest.raises(Inconsistent) as inconsistent:
        Theory.from_file("access").ask("Jo sings.")
    for error in (unreadable.value, inconsistent.value):
        assert str(copied(error)) == str(error)


def test_an_error_holds_the_answers_to_the_other_questions():
    with pytest.raises(BadInput, match="no shares") as caught:
        Theory("There are no unicorns. Jo sings.").respond(["How many unicorns sing?", "Jo sings."])
    failed, answered = copied(caught.value).answers
    assert (type(failed), answered.verdict) == (BadInput, "entailed")


@pytest.mark.parametrize("precision", [1e-160, 5e-324])
@pytest.mark.parametrize("prior", ["beta", "uniform"])
def test_a_precision_out_of_reach_ends_with_the_timeout(precision, prior):
    theory = Theory.from_file("musicians", precision=precision, prior=prior, nested=False, timeout=1)
    assert any("time ran out" in note for note in theory.ask("John reads music.").notes)
