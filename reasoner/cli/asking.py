"""The commands on one theory."""

from collections.abc import Sequence
from contextlib import closing

from reasoner.answers.ask import Answer, ShareAnswer
from reasoner.answers.who import WhoAnswer
from reasoner.cli import spreadsheets
from reasoner.cli.loading import on_theory
from reasoner.cli.progress import Progress
from reasoner.cli.terminal import DONE, fail, show, show_json, warn
from reasoner.documents import files
from reasoner.documents.theories import about_shipped, shipped
from reasoner.errors import BadInput, Undecided
from reasoner.theory import Theory


@on_theory
def ask(theory: Theory, questions: list[str], explain: bool, as_json: bool, as_csv: bool) -> int:
    if as_csv:
        if as_json or explain:
            raise BadInput("--csv cannot go with --json or --explain")
        return _as_table(theory.respond(questions))
    outcomes: Sequence[Answer | ShareAnswer | WhoAnswer | BadInput | Undecided]
    progress = Progress(len(questions), shows_verdict=not as_json)
    try:
        with closing(progress):
            outcomes = theory.respond(questions, progress)
    except (BadInput, Undecided) as error:
        if not (outcomes := error.answers):
            raise
    statuses = [DONE]
    for question, outcome in zip(questions, outcomes, strict=True):
        if isinstance(outcome, BadInput | Undecided):
            statuses.append(fail(outcome, f"{question.strip()}\n"))
            if as_json:
                verdict = "undecided" if isinstance(outcome, Undecided) else "unreadable"
                show_json({"question": question.strip(), "verdict": verdict, "message": str(outcome)})
            continue
        why = None
        try:
            why = outcome.explain() if explain and not isinstance(outcome, WhoAnswer) else None
        except Undecided as error:
            statuses.append(fail(error, f"the explanation of {outcome.question!r} is "))
        if as_json:
            prior = {"prior": outcome.prior} if isinstance(outcome, Answer) else {}
            found = {"question": outcome.question, **outcome.to_json(), **prior, "notes": outcome.notes}
            show_json(found | ({"explanation": why.to_json()} if why else {}))
        else:
            show(progress.rest_of(str(why or outcome)))
        if explain and isinstance(outcome, WhoAnswer):
            warn("note: a list has no explanation; ask about one name")
    return max(statuses)


def _as_table(answers: Sequence[Answer | ShareAnswer | WhoAnswer]) -> int:
    """A row for each name and a column for each question. A cell is empty where "which" leaves the name out."""
    lists = [answer for answer in answers if isinstance(answer, WhoAnswer)]
    if len(lists) < len(answers):
        raise BadInput('--csv is for questions that begin "Who" or "Which"')
    columns = [{name: label for label, names in answer.groups.items() for name in names} for answer in lists]
    everyone = dict.fromkeys(name for column in columns for name in column)
    rows = ([name, *(column.get(name) for column in columns)] for name in everyone)
    show(spreadsheets.as_csv([["name", *(answer.question for answer in lists)], *rows]), as_utf8=True)
    for note in dict.fromkeys(note for answer in lists for note in answer.notes):
        warn(f"note: {note}")
    return DONE


@on_theory
def consequences(theory: Theory, about: str | None, limit: int, as_json: bool) -> None:
    found = theory.consequences(about, limit=limit)
    show_json(found.to_json()) if as_json else show(found)


@on_theory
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
