"""The page of `check --html`: each document beside its findings. It has no script, and loads nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from reasoner.answers.check import kept_whole
from reasoner.answers.display import MOST_DISPLAYED, as_text, counted
from reasoner.answers.findings import KINDS, Finding, Remark, notes
from reasoner.answers.read import Reading
from reasoner.cli import manuscript
from reasoner.cli.manuscript import Marked
from reasoner.cli.places import file_of, landmark
from reasoner.cli.review import Failure, Review
from reasoner.documents import word
from reasoner.documents.document import NOT_READ, Passage
from reasoner.logic.premises import Premise

_Key = tuple[str | None, int | None, str]

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STATUSES = {"read": "read", "doubtful": "doubtful", "unread": NOT_READ}


def render(outcomes: Sequence[Review | Failure]) -> str:
    title = f"Check of {_name(outcomes[0].path) if len(outcomes) == 1 else counted(len(outcomes), 'file')}"
    contents = "".join(
        f'<li><a href="#f{at}">{as_text(_name(outcome.path))}</a> {_verdict(outcome)}</li>'
        for at, outcome in enumerate(outcomes, 1)
    )
    articles = "".join(
        f'<article id="f{at}"><header><h1>{as_text(_name(outcome.path))}</h1><p>{_verdict(outcome)}</p></header>'
        + (_Article(outcome, f"f{at}").body() if isinstance(outcome, Review) else _failure(outcome))
        + "</article>"
        for at, outcome in enumerate(outcomes, 1)
    )
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{as_text(title)}</title>'
        f"<style>{files('reasoner.cli').joinpath('page.css').read_text(encoding='utf-8')}</style></head><body>"
        + f"<nav><h1>{as_text(title)}</h1><ul>{contents}</ul></nav>" * (len(outcomes) > 1)
        + f"<main>{articles}</main></body></html>\n"
    )


def _name(path: str) -> str:
    return "standard input" if path == "-" else path


def _verdict(outcome: Review | Failure) -> str:
    if isinstance(outcome, Failure):
        return '<strong class="verdict error">not checked</strong>'
    report = outcome.report
    tone = (
        "error" if report.consistent is False else "good" if report.consistent and not outcome.findings else "warning"
    )
    summary = "inconsistent" if report.consistent is False else report.summary
    return f'<strong class="verdict {tone}">{summary}</strong> {"; ".join([*report.counts, report.coverage.counts])}'


def _failure(failure: Failure) -> str:
    return f'<p class="verbatim">{as_text(failure.message)}</p>'


def _key(about: Premise | Passage) -> _Key:
    return about.source, about.line, about.text


class _Article:
    """What is shown of one file that was checked. Its anchors all begin with `prefix`."""

    def __init__(self, review: Review, prefix: str) -> None:
        self._review, self._prefix, self._document = review, prefix, review.report.document
        self._readings = [reading for reading in review.theory.readings if not reading.premise.columns]
        self._subjects: list[Premise | Passage] = [*(found.premise for found in self._readings), *self._document.unread]
        self._anchors = {_key(about): f"{prefix}-s{at}" for at, about in reversed([*enumerate(self._subjects, 1)])}
        self._badges: dict[_Key, dict[str, None]] = defaultdict(dict)
        for at, finding in enumerate(review.findings, 1):
            for remark in finding.remarks if finding.kind != "repair" else ():
                if remark.about:
                    badge = f' <a class="badge {remark.level}" href="#{prefix}-n{at}">{as_text(finding.name)}</a>'
                    self._badges[_key(remark.about)][badge] = None

    def body(self) -> str:
        marked = list(self._marked())
        statuses = Counter(sentence.status for _, sentence in marked)
        legend = "".join(
            f'<span class="{name}">{statuses[name]:,} {words}</span> ' for name, words in _STATUSES.items()
        )
        texts = "".join(self._text(source, marked) for source in self._document.written)
        return (
            f'<section class="findings"><h2>Findings</h2>{"".join(self._findings())}</section>'
            f'<section class="document"><h2>Document</h2><p class="legend">{legend}'
            "<span>Select a sentence to see how it was read.</span> "
            f'<label><input type="checkbox" class="all"> Show every reading</label></p>{texts}</section>'
        )

    def _findings(self) -> Iterator[str]:
        report = self._review.report
        for at, finding in enumerate(self._review.findings, 1):
            yield self._finding(finding, f"{self._prefix}-n{at}")
        if not self._review.findings:
            yield "<p>None.</p>"
        later = ["clashes are looked for once there is no conflict"] * (report.consistent is False)
        if remarks := "".join(f"<li>{as_text(note)}</li>" for note in (*later, *notes(report))):
            yield f'<h2>Notes</h2><ul class="notes">{remarks}</ul>'

    def _finding(self, finding: Finding, anchor: str) -> str:
        items = "".join(self._remark(remark, finding) for remark in finding.remarks[:MOST_DISPLAYED])
        if (more := len(finding.remarks) - MOST_DISPLAYED) > 0:
            items += f"<li>and {more:,} more</li>"
        return (
            f'<div class="finding {finding.level}" id="{anchor}"><h3>{as_text(finding.name.capitalize())}</h3>'
            f'<p class="meaning">{KINDS[finding.kind]}</p><ul>{items}</ul></div>'
        )

    def _remark(self, remark: Remark, finding: Finding) -> str:
        said = as_text(remark.text.removeprefix(finding.name).lstrip(": "))
        if (about := remark.about) is None:
            return f'<li class="{remark.level}">{said}</li>'
        quoted = as_text(about.labelled if isinstance(about, Premise) else about.labelled_excerpt)
        if anchor := self._anchors.get(_key(about)):
            quoted = f'<a href="#{anchor}">{quoted}</a>'
        why = f"<br>{as_text(about.cause)}" if isinstance(about, Passage) else ""
        where = f"<small>{as_text(self._place(about))}</small>"
        return f'<li class="{remark.level}">{said}{": " * bool(said)}{quoted} {where}{why}</li>'

    def _place(self, about: Premise | Passage) -> str:
        if about.line is None:
            return "from the meanings of the words"
        return landmark(self._review.path, self._document, about.source, about.line) or about.place

    def _marked(self) -> Iterator[tuple[str | None, Marked]]:
        explained = [*map(_understood, self._readings), *map(_not_understood, self._document.unread)]
        for at, (about, (status, rows)) in enumerate(zip(self._subjects, explained, strict=True), 1):
            head = f"{_STATUSES[status].capitalize()} · {self._place(about)}"
            body = "".join(f"<span><b>{name}</b> {as_text(text)}</span>" for name, text in rows)
            after = (
                f'{"".join(self._badges[_key(about)])}<span class="reading"><small>{as_text(head)}</small>{body}</span>'
            )
            yield about.source, Marked(f"{self._prefix}-s{at}", about.text, about.line or 0, status, after)

    def _text(self, source: str | None, marked: Sequence[tuple[str | None, Marked]]) -> str:
        name = file_of(self._review.path, source)
        headings = {line.number for line in self._document.headings if line.source == source}
        own = [sentence for origin, sentence in marked if origin == source]
        kind = (
            "word"
            if word.is_word(name)
            else "markdown"
            if {".md", ".markdown"} & {*Path(name.lower()).suffixes}
            else "plain"
        )
        title = f"<h2>Included: {as_text(name)}</h2>" * (source is not None)
        return (
            f'{title}<div class="text {kind}">{manuscript.render(self._document.written[source], headings, own)}</div>'
        )


def _understood(reading: Reading) -> tuple[str, list[tuple[str, str]]]:
    doubts = [
        *(("Or as:", other) for other in reading.alternatives),
        *(("Not analysed:", f'"{phrase}" is kept whole') for phrase in kept_whole(reading.premise)),
        *(("Check:", flag) for flag in reading.flags),
    ]
    rows = [("Read as:", reading.meaning), *doubts, *(("Note:", note) for note in reading.notes)]
    return "doubtful" if doubts else "read", rows


def _not_understood(passage: Passage) -> tuple[str, list[tuple[str, str]]]:
    return "unread", [("Why:", passage.cause), ("Try:", passage.advice)]
