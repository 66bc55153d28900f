"""Another solver, given the exported script, agrees with our verdicts."""

import random
from itertools import permutations

import cvc5
import pytest

from reasoner import BadInput, Inconsistent, Theory
from reasoner.documents.theories import shipped

FORMS = [
    *("Every {} is a {}.", "No {} is a {}.", "Some {}s are {}s.", "Some {}s are not {}s.", "Most {}s are {}s."),
    *("Few {}s are {}s.", "40% of {}s are {}s.", "Jo is a {}.", "Jo is not a {}.", "Every {} is a {} or a {}."),
    "If Jo is a {} then most {}s are {}s.",
]


def run(script):
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("finite-model-find", "true")
    solver.setOption("strict-parsing", "true")
    solver.setOption("rlimit-per", "5000000")
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "export")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, symbols)
    return said.strip()


def satisfiable(script):
    return {"sat": True, "unsat": False}[run(script)]


def both_verdicts(premises, hypothesis):
    theory = Theory(premises, method="exact")
    sides = tuple(satisfiable(theory.export(hypothesis, holds=holds)) for holds in (True, False))
    theirs = {(True, True): "open", (True, False): "entailed", (False, True): "contradicted"}.get(sides, "inconsistent")
    assert satisfiable(theory.export()) == (theirs != "inconsistent")
    try:
        return str(theory.ask(hypothesis).verdict), theirs
    except Inconsistent:
        return "inconsistent", theirs


def test_random_theories():
    draw, seen = random.Random(0), set()
    triples = list(permutations(["poet", "farmer", "pilot"]))
    for _ in range(60):
        *premises, hypothesis = (draw.choice(FORMS).format(*draw.choice(triples)) for _ in range(5))
        ours, theirs = both_verdicts(premises, hypothesis)
        assert ours == theirs, (premises, hypothesis)
        seen.add(ours)
    assert seen == {"entailed", "contradicted", "open", "inconsistent"}


@pytest.mark.parametrize(
    ("premises", "hypothesis", "verdict"),
    [
        ("Every farmer owns a donkey. Every donkey is an animal.", "Every farmer owns an animal.", "entailed"),
        ("Every farmer owns a donkey. Bo owns a donkey.", "Bo is a farmer.", "open"),
        ("Ada is taller than Bo. Bo is tall.", "Ada is not tall.", "contradicted"),
        ("Ada is 180 cm tall. Bo is 1.655 m tall.", "Ada is taller than Bo.", "entailed"),
        ("Ada is 2 m tall. Bo is 1 m tall.", "Bo is taller than Ada.", "contradicted"),
        ("Most musicians read music. Jo is a musician.", "Jo reads music.", "open"),
        ("No cat barks. Every cat that barks is loud.", "Some cats are loud.", "open"),
        (
            "33% of cats sing. 33% of cats hum. 33% of cats bark. Every cat sings, hums or barks.",
            "Most cats sing.",
            "contradicted",
        ),
    ],
)
def test_relations_degrees_idle_rules_and_rounding(premises, hypothesis, verdict):
    assert both_verdicts(premises, hypothesis) == (verdict, verdict)


def test_text_stays_in_comments():
    script = Theory(["Every café is\ra shop.", "Every assert is a check-sat."]).export("Zoë\nis a shop.")
    assert script.isascii()
    assert satisfiable(script)
    assert not any(word in line for line in script.split("\n") if line[:1] != ";" for word in ("caf", "shop"))


def test_a_share_has_no_verdict_to_export():
    with pytest.raises(BadInput, match="no verdict"):
        Theory("Most poets sing.").export("How many poets sing?")


@pytest.mark.parametrize("name", shipped())
def test_the_shipped_theories_are_well_sorted(name):
    assert run(Theory.from_file(name).export().replace("(check-sat)", '(echo "parsed")')) == '"parsed"'


def test_and_so_are_counts():
    script = Theory("At least 3 poets sing. There are more poets than cooks. Ada is 2 m tall.").export()
    assert run(script.replace("(check-sat)", '(echo "parsed")')) == '"parsed"'
