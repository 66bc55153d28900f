"""The command `verify`."""

from dataclasses import replace
from typing import Any

from reasoner.cli.terminal import BAD_INPUT, DONE, INCONSISTENT, UNDECIDED, show, show_json
from reasoner.verifying import verify_file


def verify(file: str, explain: bool, as_json: bool, **settings: Any) -> int:
    found = replace(verify_file(file, **settings), with_steps=explain)
    show_json(found.to_json()) if as_json else show(found)
    if found.valid is None:
        return BAD_INPUT if any(step.verdict == "unreadable" for step in found.conclusions) else UNDECIDED
    return DONE if found.valid else INCONSISTENT
