"""Findings as SARIF 2.1.0, the OASIS format that code review tools take."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from reasoner.answers.display import harmless
from reasoner.answers.findings import KINDS, Finding, Remark, notes
from reasoner.cli.places import file_of
from reasoner.cli.review import Failure, Review
from reasoner.documents import theories, word
from reasoner.documents.document import Passage

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RELATED = 100


def log(outcomes: Sequence[Review | Failure]) -> Json:
    """One run for all the files. What is no finding, such as a file that could not be checked, is a notification."""
    reviews = [outcome for outcome in outcomes if isinstance(outcome, Review)]
    rules = [
        {"id": _rule_id(kind), "shortDescription": {"text": text}, "fullDescription": {"text": text}}
        for kind, text in KINDS.items()
    ]
    invocation = {
        "executionSuccessful": len(reviews) == len(outcomes),
        "toolExecutionNotifications": [note for outcome in outcomes for note in _notifications(outcome)],
    }
    run = {
        "tool": {"driver": {"name": "reasoner", "rules": rules}},
        "invocations": [invocation],
        "results": [_result(review, finding) for review in reviews for finding in review.findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule_id(kind: str) -> str:
    return kind.replace(" ", "-")


def _notifications(outcome: Review | Failure) -> Iterator[Json]:
    if isinstance(outcome, Failure):
        said = [("error", outcome.message)]
    else:
        report = outcome.report
        said = [("warning" if report.consistent is None else "note", f"{report.summary}; {report.coverage.counts}")]
        said += [("note", note) for note in notes(report)]
    for level, text in said:
        yield {"level": level, "message": {"text": _escaped(text)}, "locations": [_file(outcome.path)]}


def _result(review: Review, finding: Finding) -> Json:
    """It stands at its first sentence. The others are related locations, and the message links to them."""
    first = next((remark for remark in finding.remarks if remark.about and remark.about.line), None)
    lines, related = [KINDS[finding.kind]], list[Json]()
    for remark in finding.remarks[:_MOST_RELATED]:
        text = _escaped(review.wording(remark))
        if remark.about and remark.about.line and remark is not first:
            related.append({"id": len(related) + 1, **_location(review, remark), "message": {"text": text}})
            text = f"[{text}]({len(related)})"
        lines.append(text)
        if isinstance(remark.about, Passage):
            lines.append(_escaped(f"{remark.about.cause}. {remark.about.advice}"))
    lines += [f"and {len(finding.remarks) - _MOST_RELATED:,} more"] * (len(finding.remarks) > _MOST_RELATED)
    return {
        "ruleId": _rule_id(finding.kind),
        "ruleIndex": list(KINDS).index(finding.kind),
        "level": finding.level,
        "message": {"text": "\n".join(lines)},
        "locations": [_location(review, first) if first else _file(review.path)],
        "relatedLocations": related,
    }


def _location(review: Review, remark: Remark) -> Json:
    assert remark.about is not None
    name = file_of(review.path, remark.about.source)
    location = _file(name)
    if not word.is_word(name):  # a binary file has no lines, and the message names the clause
        location["physicalLocation"]["region"] = {"startLine": remark.about.line}
    return location


def _file(name: str) -> Json:
    path = theories.locate(name) if name in theories.shipped() else Path(name)
    if path.is_absolute() and path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())  # review tools know a file by its path in the repository
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    artifact = {"description": {"text": "standard input"}} if name == "-" else {"uri": uri}
    return {"physicalLocation": {"artifactLocation": artifact}}


def _escaped(text: str) -> str:
    """Brackets would make a link, and braces a placeholder (sections 3.11.5 and 3.11.6 of the standard)."""
    return re.sub(r"[][\\]", r"\\\g<0>", harmless(text)).replace("{", "{{").replace("}", "}}")
