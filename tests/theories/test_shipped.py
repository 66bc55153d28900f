"""Each shipped theory gives the answers that it says it does."""

import pytest

from reasoner import Theory
from reasoner.documents.theories import about_shipped, shipped


@pytest.mark.parametrize("name", shipped())
def test_expected_answers(name):
    theory, (_, questions) = Theory.from_file(name), about_shipped(name)
    assert questions
    for question, expected in questions:
        if question == "check":
            assert f"inconsistent: lines {' '.join(str(one.line) for one in theory.check().conflict)}" == expected
        elif question.startswith("How many"):
            assert f"proved: {expected}" in str(*theory.respond([question]))
        else:
            answer, (verdict, *probability) = theory.ask(question), expected.split()
            assert answer.verdict == verdict
            assert all(abs(answer.probability - float(one)) < 0.005 + 4 * answer.error for one in probability)
