"""Reason with English: consistency, entailment and probability."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reasoner.answers.ask import Answer as Answer
    from reasoner.answers.ask import ShareAnswer as ShareAnswer
    from reasoner.answers.check import Report as Report
    from reasoner.answers.steps import Step as Step
    from reasoner.answers.who import WhoAnswer as WhoAnswer
    from reasoner.batching import batch as batch
    from reasoner.boxes.geometry import Box as Box
    from reasoner.boxes.geometry import Region as Region
    from reasoner.errors import BadInput as BadInput
    from reasoner.errors import Inconsistent as Inconsistent
    from reasoner.errors import ReasonerError as ReasonerError
    from reasoner.errors import Undecided as Undecided
    from reasoner.errors import Unreadable as Unreadable
    from reasoner.generation.generator import Generator as Generator
    from reasoner.logic.analysis.questions import Verdict as Verdict
    from reasoner.logic.premises import Assumption as Assumption
    from reasoner.logic.premises import Premise as Premise
    from reasoner.theory import Theory as Theory
    from reasoner.verifying import Verification as Verification
    from reasoner.verifying import verify as verify
    from reasoner.verifying import verify_file as verify_file

# Loaded on first use, so that the command can set up the interpreter before anything heavy comes in.
_MODULES = {
    "batching": ["batch"],
    "boxes.geometry": ["Box", "Region"],
    "errors": ["BadInput", "Inconsistent", "ReasonerError", "Undecided", "Unreadable"],
    "logic.premises": ["Assumption", "Premise"],
    "logic.analysis.questions": ["Verdict"],
    "answers.check": ["Report"],
    "answers.ask": ["Answer", "ShareAnswer"],
    "answers.who": ["WhoAnswer"],
    "answers.steps": ["Step"],
    "theory": ["Theory"],
    "verifying": ["Verification", "verify", "verify_file"],
}
_OPTIONAL = {"generation.generator": ["Generator"]}  # not in `__all__`, so that "import *" needs no extra
__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> object:
    for module, names in (_MODULES | _OPTIONAL).items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
