"""The commands that show what a theory means, in English or in logic."""

from reasoner.cli.loading import on_theory
from reasoner.cli.terminal import show, show_json
from reasoner.theory import Theory


@on_theory
def read(theory: Theory, as_json: bool) -> None:
    passages = {"unread": theory.unread, "ignored": theory.ignored}
    if as_json:
        headings = [{"text": line.text, "line": line.number} for line in theory.headings]
        listed = {name: [one.to_json() for one in found] for name, found in passages.items()}
        show_json({"readings": [reading.to_json() for reading in theory.readings], "headings": headings, **listed})
    else:
        aside = [f"line {line.number}: {line.text}\n  a heading, not a premise" for line in theory.headings]
        aside += [f"{name}: {one}" for name, found in passages.items() for one in found]
        show("\n".join([*aside, *map(str, theory.readings)]))


@on_theory
def export(theory: Theory, hypothesis: str | None, holds: bool) -> None:
    show(theory.export(hypothesis, holds=holds).rstrip())
