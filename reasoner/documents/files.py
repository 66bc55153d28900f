"""The text of a file, gzipped or not."""

import gzip
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from io import TextIOWrapper
from math import inf
from os import PathLike
from tempfile import SpooledTemporaryFile
from typing import Any

from charset_normalizer import from_bytes

from reasoner.errors import BadInput

MOST_BYTES = 64 << 20
_BLOCK = 1 << 20

_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or other zipped document",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
}


def read_lines(path: str | PathLike[str], most_bytes: float = inf) -> Iterator[str]:
    """The lines of a file, gzipped or not, in constant memory; "-" is standard input."""
    try:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = gzip.GzipFile(fileobj=stream)
            # A copy that can be read twice: once for the encoding, and once for the text.
            copy = stack.enter_context(SpooledTemporaryFile(_BLOCK))
            telling = b""  # the first block with more than ASCII in it
            while block := stream.read(_BLOCK) + stream.readline(_BLOCK):
                block += stream.read(len(block) % 2) if b"\0" in block else b""  # end on a whole UTF-16 unit
                telling = telling or (b"" if block.isascii() and b"\0" not in block else block)
                copy.write(block)
                if copy.tell() > most_bytes:
                    raise BadInput(f"{path} is larger than the limit of {most_bytes / 2**20:g} MiB")
                _require_text(path, block if copy.tell() == len(block) else b"")
            copy.seek(0)
            for line in TextIOWrapper(copy, _encoding(path, telling)):
                yield line.removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise BadInput(f"{path} mixes encodings; save it as plain text in UTF-8") from None
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def _require_text(path: object, opening: bytes) -> None:
    for signature, kind in _NOT_TEXT.items():
        if opening.startswith(signature):
            raise BadInput(f"{path} is {kind}; save it as plain text (.txt, or .csv for a table) and try again")


def _encoding(path: object, sample: bytes) -> str:
    match = from_bytes(
        sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise BadInput(f"{path} is not text in UTF-8, UTF-16 or Windows-1252; save it as plain text in UTF-8")
    return match.encoding


def read_text(path: str | PathLike[str], most_bytes: int = MOST_BYTES) -> str:
    return "".join(read_lines(path, most_bytes))
