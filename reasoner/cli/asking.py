"""The commands on one theory."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from reasoner.answers.ask import Answer, ShareAnswer
from reasoner.answers.check import Report
from reasoner.cli.terminal import DONE, INCONSISTENT, show, show_json
from reasoner.documents import files
from reasoner.documents.theories import about_shipped, shipped
from reasoner.errors import BadInput, Inconsistent
from reasoner.settings import NAMES
from reasoner.theory import Theory


def _on_theory(command: Callable[..., None]) -> Callable[..., int]:
    """Reads the file with the settings among the options, and reports premises that conflict."""

    @wraps(command)
    def run(file: str, **options: Any) -> int:
        settings = {name: options.pop(name) for name in NAMES if name in options}
        try:
            command(Theory.from_file(file, **settings), **options)
        except Inconsistent as error:
            if options.get("as_json"):
                show_json(Report.of_one(error.conflict, error.notes).to_json())
            else:
                show(f"inconsistent: {error}")
            return INCONSISTENT
        return DONE

    return run


@_on_theory
def ask(theory: Theory, questions: list[str], explain: bool, as_json: bool) -> None:
    for answer in theory.respond(questions):
        if as_json:
            prior = {"prior": answer.prior} if isinstance(answer, Answer) else {}
            why = {"explanation": answer.explain().to_json()} if explain else {}
            show_json({"question": answer.question, **answer.to_json(), **prior, "notes": answer.notes, **why})
        else:
            show(answer.explain() if explain else answer)


@_on_theory
def read(theory: Theory, as_json: bool) -> None:
    if as_json:
        headings = [{"text": line.text, "line": line.number} for line in theory.headings]
        show_json({"readings": [reading.to_json() for reading in theory.readings], "headings": headings})
    else:
        headings_shown = [f"line {line.number}: {line.text}\n  a heading, not a premise" for line in theory.headings]
        show("\n".join([*headings_shown, *map(str, theory.readings)]))


@_on_theory
def consequences(theory: Theory, about: str | None, limit: int, as_json: bool) -> None:
    found = theory.consequences(about, limit=limit)
    show_json(found.to_json()) if as_json else show(found)


@_on_theory
def export(theory: Theory, hypothesis: str | None, holds: bool) -> None:
    show(theory.export(hypothesis, holds=holds).rstrip())


@_on_theory
def draw(theory: Theory, output: str, worlds: int | None, share: str | None) -> None:
    from reasoner import pictures

    pictures.require_writable(output)
    if worlds and share:
        raise BadInput("--worlds and --share draw different pictures; give one of them")
    if share:
        (answer,) = theory.respond([share])
        if not isinstance(answer, ShareAnswer):
            raise BadInput('--share needs a question that begins "How many"')
        picture = pictures.share(answer)
    else:
        picture = pictures.worlds(theory, worlds) if worlds else pictures.inclusions(theory)
    picture.save(output)


def theories(name: str | None) -> int:
    if name is not None:
        if name not in shipped():
            raise BadInput(f"there is no shipped theory {name}; there are: {', '.join(shipped())}")
        show(files.read_text(shipped()[name]).rstrip())
        return DONE
    for listed in shipped():
        summary, questions = about_shipped(listed)
        show("\n  ".join([f"{listed}: {summary}", *(f"{question} => {expected}" for question, expected in questions)]))
    return DONE
