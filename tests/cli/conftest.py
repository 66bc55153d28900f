from pathlib import Path

import pytest

from reasoner.cli import main


@pytest.fixture
def check(capsys, tmp_path, monkeypatch):
    """Runs `check` on files with these names and texts, in a folder of their own."""
    monkeypatch.chdir(tmp_path)

    def check(texts, *arguments):
        for name, text in texts.items():
            Path(name).write_text(text, encoding="utf-8")
        return main(["check", *texts, *arguments]), *capsys.readouterr()

    return check


@pytest.fixture
def policy():
    """A clash, and a sentence that cannot be read."""
    return (
        "# Vault\n\n"
        "REQ-1: Tellers may open the vault.\n\n"
        "REQ-2: Contractors may not open the vault.\n\n"
        "REQ-3: Every trainee is a contractor.\n\n"
        "REQ-4: Every every guard sings.\n"
    )
