"""The commands that show what a theory means, in English or in logic."""

from reasoner.cli.loading import on_theory
from reasoner.cli.terminal import BAD_INPUT, DONE, show, show_json
from reasoner.documents.document import SENTENCE, Passage
from reasoner.theory import Theory


@on_theory
def read(theory: Theory, as_json: bool, logic: str | None = None) -> int:
    """The text ends with what cannot be read, where it will be seen."""
    if as_json:
        readings = [reading.to_json(logic) for reading in theory.readings]
        headings = [{"text": line.text, "line": line.number} for line in theory.headings]
        listed = {name: [passage.to_json() for passage in getattr(theory, name)] for name in ("unread", "ignored")}
        show_json({"readings": readings, "headings": headings, **listed, "coverage": theory.coverage._asdict()})
    else:
        lines = [f"line {line.number}: {line.text}\n  a heading, not a premise" for line in theory.headings]
        lines += [f"ignored: {passage}" for passage in theory.ignored]
        lines += [reading.in_logic(logic) if logic else str(reading) for reading in theory.readings]
        show("\n".join([*lines, *map(_with_reason, theory.unread), theory.coverage.counts]))
    return BAD_INPUT if any(passage.kind == SENTENCE for passage in theory.unread) else DONE


def _with_reason(passage: Passage) -> str:
    """A sentence's own reason has a caret under the fault."""
    return f"unread: {passage}\n  " + (passage.reason or f"{passage.cause}\n  {passage.advice}")


@on_theory
def export(theory: Theory, hypothesis: str | None, holds: bool, form: str = "smtlib") -> None:
    show(theory.export(hypothesis, holds=holds, format=form).rstrip(), as_utf8=True)
