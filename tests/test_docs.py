"""The Python examples are doctests. This runs the console examples, and checks tables against the code."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from reasoner.cli import main
from reasoner.cli.arguments import parser
from reasoner.documents.theories import shipped
from reasoner.english.lexicon.quantifiers import QUANTIFIERS, RELATION_WORDS, percent

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def agrees(shown, printed):
    """Three dots stand for anything, and sampled figures may differ a little between processors."""
    figure = r"(\d\.\d{3,})"
    parts = re.split(figure, shown)
    found = re.fullmatch(
        figure.join(re.escape(part).replace(r"\.\.\.", ".*") for part in parts[::2]), printed, re.DOTALL
    )
    return bool(found) and list(map(float, found.groups())) == pytest.approx(list(map(float, parts[1::2])), abs=0.03)


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if "```console" in text])
def test_console_examples(page, capsys, tmp_path, monkeypatch, can_generate):
    """ "$ cat FILE" makes the file that it shows."""
    if page == "generating.md" and not can_generate:
        pytest.skip("needs the extra generate")
    monkeypatch.chdir(tmp_path)
    for block in re.findall(r"```console\n(.*?)```", PAGES[page], re.DOTALL):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            program, *arguments = shlex.split(command)
            if program == "cat":
                Path(*arguments).write_text(shown, encoding="utf-8")
                continue
            assert program.endswith("reasoner")
            main(arguments)
            printed = "".join(capsys.readouterr())
            assert agrees(shown, printed), f"$ {command}\n{printed}"


def test_the_manual_builds_with_no_broken_link(tmp_path):
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path], cwd=ROOT, check=True)
    assert (tmp_path / "index.html").exists()


@pytest.mark.parametrize("row", QUANTIFIERS, ids=lambda row: row.words[0])
def test_the_quantifier_table_is_the_readers(row):
    threshold = f" `{row.threshold}`" if row.threshold else ""
    assert (
        f"| {', '.join(row.words)} | {RELATION_WORDS[row.relation]} {percent(row.share)} |{threshold} |"
        in PAGES["language.md"]
    )


def test_the_shipped_theories_are_listed():
    assert ", ".join(f"`{name}`" for name in shipped()) in " ".join(PAGES["reference.md"].split())


def test_every_command_and_flag_is_in_the_reference():
    (commands,) = parser()._subparsers._group_actions
    for name, command in commands.choices.items():
        assert f"`reasoner {name}" in PAGES["reference.md"]
        for flags in (action.option_strings for action in command._actions[1:] if action.option_strings):
            assert any(re.search(rf"[ `\[]{flag}\b", PAGES["reference.md"]) for flag in flags), flags
