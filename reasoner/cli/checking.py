"""The command `check`, whose messages begin `file:line:` so that an editor can go to them."""

from collections.abc import Iterable, Iterator
from os.path import exists, samefile
from typing import Any

from reasoner.answers.check import Report
from reasoner.answers.findings import notes
from reasoner.cli import sarif
from reasoner.cli.places import file_of, place
from reasoner.cli.review import Failure, Review
from reasoner.cli.terminal import BAD_INPUT, DONE, INCONSISTENT, UNDECIDED, fail, show, show_json, warn
from reasoner.documents.document import Passage
from reasoner.documents.files import write_whole
from reasoner.errors import BadInput, Undecided, Unreadable
from reasoner.theory import Theory


def check(
    paths: list[str],
    strict: bool,
    redundant: bool,
    limit: int,
    as_json: bool,
    form: str,
    html: str | None,
    **settings: Any,
) -> int:
    settings["unread"] = "skip"
    Theory(**settings)  # a bad setting is one error, not one for each file
    if as_json and form != "text":
        raise BadInput(f"--json and --format {form} are two forms of output; choose one")
    if html is not None:
        _require_page_name(html, paths)
    outcomes: list[Review | Failure] = []
    statuses = []
    for path in paths:
        prefix = f"{path}: " if len(paths) > 1 else ""
        try:
            theory = Theory.from_file(path, **settings)
            review = Review(path, theory, theory.check(redundant=redundant, limit=limit))
        except (BadInput, Undecided) as error:
            statuses.append(_fail(error, path, prefix))
            outcomes.append(Failure(path, str(error)))
            continue
        statuses.append(_status(review.report, strict))
        if as_json:
            show_json({"file": path, **review.report.to_json()})
        elif form == "text":
            show("\n".join([prefix + review.report.summary, *_messages(review), prefix + review.report.tally]))
        if html is not None or form == "sarif":  # else no theory need stay in memory
            outcomes.append(review)
    if form == "sarif":
        show_json(sarif.log(outcomes))
    if html is not None:
        _write_page(html, outcomes)
    return max(statuses)


def _status(report: Report, strict: bool) -> int:
    """What is found comes before what could not be looked at."""
    if report.consistent is False or (strict and (report.clashes or report.suspects or report.redundant)):
        return INCONSISTENT
    if report.unread:
        return BAD_INPUT
    return DONE if report.consistent and (report.searched or not strict) else UNDECIDED


def _fail(error: BadInput | Undecided, path: str, prefix: str) -> int:
    if not isinstance(error, Unreadable):
        return fail(error, prefix)
    for misreading in error.misreadings:  # of a table's template, which cannot be left out
        warn(f"{place(path, misreading.source, misreading.line)}: error: {misreading.message}")
    return BAD_INPUT


def _messages(review: Review) -> Iterator[str]:
    for remark in (remark for finding in review.findings for remark in finding.remarks):
        about = remark.about
        where = place(review.path, about.source, about.line) if about else review.path
        yield f"{where}: {remark.level}: {review.wording(remark)}"
        if isinstance(about, Passage):
            yield f"{where}: note: {about.cause}. {about.advice}"
    yield from (f"{review.path}: note: {note}" for note in notes(review.report))


def _require_page_name(html: str, inputs: Iterable[str]) -> None:
    """The ending guards against `--html a.md b.md`, where the page's name was forgotten."""
    if not html.lower().endswith((".html", ".htm")):
        raise BadInput(f"--html needs the name of the page to write, ending in .html, and not {html!r}")
    for name in inputs:
        if exists(html) and exists(name) and samefile(html, name):
            raise BadInput(f"cannot write {html}: it would replace {name}, which is being checked")


def _write_page(html: str, outcomes: list[Review | Failure]) -> None:
    from reasoner.cli import page  # a plain check does without markdown-it

    for review in (outcome for outcome in outcomes if isinstance(outcome, Review)):
        sources = {*review.report.document.written, *(premise.source for premise in review.theory.premises)}
        _require_page_name(html, (file_of(review.path, source) for source in sources))
    write_whole(html, page.render(outcomes).encode())
