"""Reason with English: consistency, entailment and probability."""

from reasoner.boxes.geometry import Box, Region
from reasoner.errors import BadInput, Inconsistent, ReasonerError, Undecided, Unreadable
from reasoner.logic.premises import Premise
from reasoner.logic.questions import Verdict
from reasoner.results import Answer, Report, ShareAnswer
from reasoner.theory import Theory

__all__ = [
    "Answer",
    "BadInput",
    "Box",
    "Inconsistent",
    "Premise",
    "ReasonerError",
    "Region",
    "Report",
    "ShareAnswer",
    "Theory",
    "Undecided",
    "Unreadable",
    "Verdict",
]
