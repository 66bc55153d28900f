"""What the commands print, and their exit statuses."""

import json
import os
import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import TextIO

from reasoner.answers.display import harmless
from reasoner.errors import BadInput, Undecided

DONE, INCONSISTENT, BAD_INPUT, UNDECIDED = 0, 1, 2, 3


class OutputClosed(Exception):
    """The reader of the output, such as `head`, has had enough."""


def show(text: object, *, as_utf8: bool = False, or_stop: bool = False, end: str = "\n") -> None:
    """When nobody reads on, the command still finishes, for the sake of its exit status; unless it is to stop."""
    if sys.stdout is None:
        raise BadInput("cannot write the output: standard output is closed")
    try:
        if as_utf8 and isinstance(sys.stdout, TextIOWrapper) and sys.stdout.encoding != "utf-8":
            sys.stdout.reconfigure(encoding="utf-8")
        _print(text, sys.stdout, end)
    except BrokenPipeError:
        if or_stop:
            raise OutputClosed from None
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot write the output: {getattr(error, 'strerror', None) or error}") from None


def show_json(value: object) -> None:
    show(json.dumps(value))


def warn(text: object) -> None:
    """On standard error. If that fails there is nowhere left to say so."""
    with suppress(OSError, ValueError):
        if sys.stderr is not None:
            _print(text, sys.stderr)


def _print(text: object, stream: TextIO, end: str = "\n") -> None:
    encoding = stream.encoding or "utf-8"
    try:
        print(
            harmless(str(text)).encode(encoding, "backslashreplace").decode(encoding), end=end, file=stream, flush=True
        )
    except OSError:
        # Python would try again at exit, and then give an exit status of its own.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def fail(error: BadInput | Undecided, place: str = "") -> int:
    warn(f"{place}{'undecided' if isinstance(error, Undecided) else 'error'}: {error}")
    return UNDECIDED if isinstance(error, Undecided) else BAD_INPUT
