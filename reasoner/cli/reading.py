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
        readings = [reading.to_json() for reading in theory.readings]
        show_json({"readings": readings, "headings": headings, **listed, "coverage": theory.coverage._asdict()})
    else:
        aside = [f"line {line.number}: {line.text}\n  a heading, not a premise" for line in theory.headings]
        aside += [f"unread: {passage}\n  {passage.cause}\n  {passage.advice}" for passage in theory.unread]
        aside += [f"ignored: {passage}" for passage in theory.ignored]
        show("\n".join([*aside, *map(str, theory.readings), str(theory.coverage)]))


@on_theory
def export(theory: Theory, hypothesis: str | None, holds: bool) -> None:
    show(theory.export(hypothesis, holds=holds).rstrip())
