"""The verdict does not wait for the probability."""

import sys

import pytest

from reasoner.answers import ask
from reasoner.cli import main, progress

QUESTION = "John reads music."


def test_the_verdict_is_printed_before_the_sampler_starts(monkeypatch, capsys):
    printed, chances = [], ask.chances

    def spying(*arguments):
        printed.append(capsys.readouterr().out)
        return chances(*arguments)

    monkeypatch.setattr(ask, "chances", spying)
    main(["ask", "musicians", QUESTION])
    assert printed[0] == f"{QUESTION}\nopen"
    assert ("".join(printed) + capsys.readouterr().out).startswith(f"{QUESTION}\nopen: probability 0.")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_bar(is_terminal, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    main(["ask", "musicians", QUESTION])
    output, errors = capsys.readouterr()
    assert ("open; sampling" in errors) == is_terminal
    assert output.startswith(f"{QUESTION}\nopen: probability 0.")
