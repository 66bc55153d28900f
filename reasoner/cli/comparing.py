"""The command `compare`. As with diff, a change is exit 1."""

from typing import Any

from reasoner.cli.loading import warn_of_unread
from reasoner.cli.terminal import BAD_INPUT, DONE, INCONSISTENT, fail, show, show_json, warn
from reasoner.errors import BadInput, Inconsistent
from reasoner.theory import Theory


def compare(old: str, new: str, as_json: bool, **settings: Any) -> int:
    theories = []
    for path in (old, new):
        try:
            theories.append(Theory.from_file(path, **{"unread": "skip", **settings}))
        except BadInput as error:
            return fail(error, f"{path}: ")
        warn_of_unread(path, theories[-1])
    try:
        found = theories[0].compare(theories[1])
    except Inconsistent as error:
        is_old = set(error.conflict) <= set(theories[0].premises)
        warn(f"{old if is_old else new} is inconsistent, and so implies everything: {error}")
        return INCONSISTENT
    show_json(found.to_json()) if as_json else show(found)
    return INCONSISTENT if found.is_changed else BAD_INPUT if found.notes else DONE
