"""What the commands print, and their exit statuses."""

import json
import sys
from typing import TextIO

from reasoner.answers.display import harmless
from reasoner.errors import BadInput, Undecided

DONE, INCONSISTENT, BAD_INPUT, UNDECIDED = 0, 1, 2, 3


def show(text: object, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    print(
        harmless(str(text)).encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream, flush=True
    )


def show_json(value: object) -> None:
    show(json.dumps(value))


def fail(error: BadInput | Undecided, place: str = "") -> int:
    show(f"{place}{'undecided' if isinstance(error, Undecided) else 'error'}: {error}", sys.stderr)
    return UNDECIDED if isinstance(error, Undecided) else BAD_INPUT
