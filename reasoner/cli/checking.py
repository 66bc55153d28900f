"""The command `check`, whose messages begin `file:line:` so that an editor can go to them."""

from collections.abc import Iterable, Iterator, Sequence
from os.path import exists, samefile
from typing import Any

from reasoner.answers.check import Report
from reasoner.answers.clashes import Clash
from reasoner.answers.findings import notes
from reasoner.answers.refutations import Refutation
from reasoner.answers.steps import table
from reasoner.cli import sarif
from reasoner.cli.places import file_of, place
from reasoner.cli.review import Failure, Review
from reasoner.cli.terminal import BAD_INPUT, DONE, INCONSISTENT, UNDECIDED, fail, show, show_json, warn
from reasoner.documents.document import Passage
from reasoner.documents.files import write_whole
from reasoner.errors import BadInput, Undecided, Unreadable
from reasoner.logic.premises import Premise
from reasoner.theory import Theory


def check(
    paths: list[str],
    strict: bool,
    redundant: bool,
    limit: int,
    as_json: bool,
    form: str,
    html: str | None,
    explain: bool,
    **settings: Any,
) -> int:
    settings["unread"] = "skip"
    Theory(**settings)  # a bad setting is one error, not one for each file
    if as_json and form != "text":
        raise BadInput(f"--json and --format {form} are two forms of output; choose one")
    if explain and form != "text":
        raise BadInput(f"--explain cannot go with --format {form}")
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
        refutations = _refutations(review.report) if explain else {}
        if as_json:
            explained = {"explanations": {name: why.to_json() for name, why in refutations.items()}} if explain else {}
            show_json({"file": path, **review.report.to_json(), **explained})
        elif form == "text":
            show(
                "\n".join(
                    [prefix + review.report.summary, *_messages(review, refutations), prefix + review.report.tally]
                )
            )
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


def _refutations(report: Report) -> dict[str, Refutation]:
    """By the names of their findings. Rows that break a rule have none."""
    kinds: dict[str, Sequence[Clash | list[Premise]]] = {
        "conflict": [] if report.breaches else report.conflicts,
        "clash": report.clashes,
    }
    return {
        f"{kind} {number}": report.explain(finding)
        for kind, found in kinds.items()
        for number, finding in enumerate(found, 1)
    }


def _messages(review: Review, refutations: dict[str, Refutation]) -> Iterator[str]:
    for finding in review.findings:
        for remark in finding.remarks:
            about = remark.about
            where = place(review.path, about.source, about.line) if about else review.path
            yield f"{where}: {remark.level}: {review.wording(remark)}"
            if isinstance(about, Passage):
                yield f"{where}: note: {about.cause}. {about.advice}"
        if finding.name in refutations:
            rows = table(refutations[finding.name].steps)
            yield f"{review.path}: note: {finding.name}{' in steps:' if rows else ': no short derivation was found'}"
            yield from (f"  {row}" for row in rows)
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
