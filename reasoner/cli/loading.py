"""From a command's file and options to a theory."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from reasoner.answers.check import Report
from reasoner.cli.places import place
from reasoner.cli.terminal import DONE, INCONSISTENT, show, show_json, warn
from reasoner.errors import Inconsistent
from reasoner.settings import NAMES
from reasoner.theory import Theory


def warn_of_unread(file: str, theory: Theory) -> None:
    for passage in theory.unread:
        warn(f"{place(file, passage.source, passage.line)}: warning: {passage.kind} is not read: {passage.excerpt}")


def on_theory(command: Callable[..., int | None]) -> Callable[..., int]:
    """Reads the file with the settings among the options, and reports premises that conflict."""

    @wraps(command)
    def run(file: str, **options: Any) -> int:
        settings = {name: options.pop(name) for name in NAMES if name in options}
        if command.__name__ == "read":
            settings["unread"] = "skip"
        try:
            theory = Theory.from_file(file, **settings)
            if command.__name__ != "read":
                warn_of_unread(file, theory)
            return command(theory, **options) or DONE
        except Inconsistent as error:
            if options.get("as_json"):
                report = Report.of_one(error.conflict, error.notes).to_json()
                del report["unread"], report["coverage"]  # it knows of the conflict alone
                show_json(report)
            else:
                show(f"inconsistent: {error}")
            return INCONSISTENT

    return run
