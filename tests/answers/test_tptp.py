"""The prover E, given the exported problem, agrees with our verdicts."""

# ruff: noqa: RUF001

import random
import re
import shutil
import subprocess

import pytest

from reasoner import BadInput, Inconsistent, Theory
from reasoner.documents.theories import about_shipped

needs_e = pytest.mark.skipif(shutil.which("eprover") is None, reason="needs the prover E")
VERDICTS = {(True, False): "entailed", (False, True): "contradicted", (False, False): "open"}


def status(problem):
    run = subprocess.run(
        ["eprover", "--auto", "--silent", "--cpu-limit=3"], input=problem, text=True, capture_output=True
    )
    assert not run.stderr or "limit exceeded" in run.stderr
    return re.search(r"SZS status (\w+)", run.stdout)[1]


def is_proved(problem):
    """Where there is no proof, E's search need not end."""
    return {"Theorem": True, "ContradictoryAxioms": True, "CounterSatisfiable": False, "ResourceOut": False}[
        status(problem)
    ]


def both_verdicts(theory, hypothesis):
    sides = tuple(is_proved(theory.export(hypothesis, holds=holds, format="tptp")) for holds in (False, True))
    try:
        ours = str(theory.verdict(hypothesis))
    except Inconsistent:
        ours = "inconsistent"
    return ours, VERDICTS.get(sides, "inconsistent")


def random_formula(draw, depth, variables=()):
    def term():
        return draw.choice([*variables, *variables, "a", "b"])

    kind = draw.random() if depth else 0
    if kind < 0.15:
        return draw.choice([f"P({term()})", f"Q({term()})", f"R({term()}, {term()})", f"{term()} = {term()}", "A"])
    if kind < 0.3:
        return f"¬({random_formula(draw, depth - 1, variables)})"
    if kind < 0.65:
        left, right = (random_formula(draw, depth - 1, variables) for _ in range(2))
        return f"({left} {draw.choice('∧∨→↔⊕')} {right})"
    variable = "xyz"[len(variables)]
    return f"{draw.choice('∀∃')}{variable} ({random_formula(draw, depth - 1, (*variables, variable))})"


@needs_e
def test_random_formulas():
    draw, seen = random.Random(0), set()
    for _ in range(50):
        *premises, hypothesis = (random_formula(draw, 2) for _ in range(4))
        ours, theirs = both_verdicts(Theory(premises, language="logic"), hypothesis)
        assert ours == theirs, (premises, hypothesis)
        seen.add(ours)
    assert seen == {"entailed", "contradicted", "open", "inconsistent"}


@needs_e
@pytest.mark.parametrize(
    ("premises", "hypothesis", "verdict"),
    [
        ("Every farmer owns a donkey. Every donkey is an animal.", "Every farmer owns an animal.", "entailed"),
        ("Every farmer owns a donkey. Bo owns a donkey.", "Bo is a farmer.", "open"),
        ("Every poet sings.", "Some poets sing.", "entailed"),
        ("No cat barks. Every cat that barks is loud.", "Some cats are loud.", "open"),
        ("Ann is a poet. Bo is a poet.", "There are at least two poets.", "entailed"),
        ("Ann is a poet. Bo is a poet.", "There are at least three poets.", "open"),
        ("Ann is a poet. The chairman is a poet.", "There are at least two poets.", "open"),
        ("Ann is a cook. There are no other cooks.", "Bo is a cook.", "contradicted"),
        ("Every cook cooks. Cook is a poet.", "Cook cooks.", "open"),
        ("Every café is a shop. Zoë is a cafe. Zoe is a café.", "Zoë is a shop.", "open"),
    ],
)
def test_sentences(premises, hypothesis, verdict):
    assert both_verdicts(Theory(premises), hypothesis) == (verdict, verdict)


@needs_e
@pytest.mark.parametrize("name", ["dreadbury", "knights", "steamroller"])
def test_puzzles(name):
    theory = Theory.from_file(name)
    settled = [(text, said) for text, said in about_shipped(name).questions if said in ("entailed", "contradicted")]
    assert settled
    for hypothesis, verdict in settled:
        assert status(theory.export(hypothesis, holds=verdict == "contradicted", format="tptp")) == "Theorem"


@needs_e
@pytest.mark.parametrize(
    ("premises", "hypothesis"),
    [
        ("Ada is taller than Bo. Bo is taller than Cy. Cy is tall.", "Ada is tall."),
        ("Ada is 180 cm tall. Bo is 1.655 m tall.", "Ada is taller than Bo."),
        ("Ada is taller than Bo.", "∃x ∀y (tall(x) ≥ tall(y))"),
    ],
)
def test_degrees(premises, hypothesis):
    theory = Theory(premises)
    assert (theory.verdict(hypothesis), status(theory.export(hypothesis, format="tptp"))) == ("entailed", "Theorem")


@needs_e
def test_premises_alone():
    assert status(Theory("Every poet sings. Bo sings.").export(format="tptp")) == "Satisfiable"
    assert status(Theory("Every poet sings. No poet sings.").export(format="tptp")) == "Unsatisfiable"


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Most poets sing.", "a share"),
        ("Ada is 2 cm taller than Bo.", "a sum"),
        ("There are more poets than cooks.", "how a count compares"),
        ("At least 400 poets sing.", "a count this large"),
    ],
)
def test_what_tptp_cannot_say(sentence, reason):
    with pytest.raises(BadInput, match=f"TPTP cannot say {reason}.*line 2: {sentence}"):
        Theory(["Bo sings.", sentence]).export(format="tptp")


def test_text_stays_in_comments():
    problem = Theory(["Every café is\ra shop."]).export("Zoë\nis a shop.", format="tptp")
    assert problem.isascii()
    assert all(re.fullmatch(r"% .*|fof\([\w ,()\[\]:!?&=>]*\)\.", line) for line in problem.splitlines())


def test_an_unknown_format():
    with pytest.raises(BadInput, match="smtlib, tptp or logic"):
        Theory("Bo sings.").export(format="dimacs")
