from pathlib import Path

import pytest

from reasoner import Theory

LINES = Path(__file__).with_name("everyday.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(("expected", "premises", "hypothesis"), [line.split(" | ") for line in LINES[1:]])
def test_policies_surveys_and_catalogues(expected, premises, hypothesis):
    theory = Theory(premises)
    if expected == "inconsistent":
        assert not theory.check().consistent
    elif expected in ("high", "low"):
        assert (theory.ask(hypothesis).probability > 0.5) == (expected == "high")
    elif expected[0] == "0":
        assert theory.ask(hypothesis).probability == pytest.approx(float(expected), abs=0.015)
    else:
        assert theory.ask(hypothesis).verdict == expected
