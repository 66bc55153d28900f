"""What came of checking one file."""

from dataclasses import dataclass
from functools import cached_property

from reasoner.answers.check import Report
from reasoner.answers.findings import Finding, Remark, findings
from reasoner.cli.places import landmark
from reasoner.logic.premises import Premise
from reasoner.theory import Theory


@dataclass(frozen=True)
class Review:
    path: str
    theory: Theory
    report: Report

    @cached_property
    def findings(self) -> list[Finding]:
        return findings(self.report)

    def detail(self, remark: Remark) -> str:
        """What it takes, beside a line number, to find the subject: columns of a table, or a clause in Word."""
        if (about := remark.about) is None:
            return ""
        if isinstance(about, Premise) and about.columns:
            return ", ".join(about.columns)
        return landmark(self.path, self.report.document, about.source, about.line)

    def wording(self, remark: Remark) -> str:
        """The remark with its subject, in one line."""
        if (about := remark.about) is None:
            return remark.text
        quoted = about.labelled if isinstance(about, Premise) else about.labelled_excerpt
        detail = self.detail(remark)
        return f"{remark.text}: {' '.join(quoted.split())}" + f"  ({detail})" * bool(detail)


@dataclass(frozen=True)
class Failure:
    """A file that could not be checked."""

    path: str
    message: str
