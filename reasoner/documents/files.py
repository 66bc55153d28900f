"""Reads the text of a file, gzipped or not, and writes a file whole."""

import gzip
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from io import TextIOWrapper
from math import inf
from os import PathLike
from pathlib import Path
from tempfile import SpooledTemporaryFile
from threading import Thread
from typing import Any, TextIO

from reasoner.documents import word
from reasoner.errors import BadInput, Undecided
from reasoner.session import Session

MOST_BYTES = 64 << 20
_BLOCK = 1 << 20

_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or other zipped document",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
}


@contextmanager
def opened(path: str | PathLike[str], most_bytes: float = inf) -> Iterator[TextIO]:
    """Text that can be read more than once, in constant memory; "-" is standard input."""
    with SpooledTemporaryFile(_BLOCK) as copy:
        sample = b""  # the first block with more than ASCII in it
        for block in _blocks(path):
            sample = sample or (b"" if block.isascii() and b"\0" not in block else block)
            _require_text(path, b"" if copy.tell() else block)
            if copy.tell() + len(block) > most_bytes:
                raise BadInput(f"{path} is larger than the limit of {most_bytes / 2**20:g} MiB")
            copy.write(block)
        copy.seek(0)
        try:
            yield TextIOWrapper(copy, _encoding(path, sample) if sample else "ascii")
        except UnicodeDecodeError:
            raise BadInput(f"{path} mixes encodings; save it as plain text in UTF-8") from None


def _blocks(path: str | PathLike[str]) -> Iterator[bytes]:
    """Each ends with a line, and so with a whole character."""
    if path == "-" and sys.stdin is None:
        raise BadInput("cannot read standard input: it is closed")
    try:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = gzip.GzipFile(fileobj=stream)
            while block := stream.read(_BLOCK) + stream.readline(MOST_BYTES):
                yield block + stream.read(len(block) % 2 if b"\0" in block else 0)  # UTF-16 has two bytes to a unit
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def _require_text(path: object, opening: bytes) -> None:
    for signature, kind in _NOT_TEXT.items():
        if opening.startswith(signature):
            advice = "save it as plain text (.txt, or .csv for a table), or a theory in Word as .docx, and try again"
            raise BadInput(f"{path} is {kind}; {advice}")


def _encoding(path: object, sample: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to load, and ASCII does without it

    # It goes by a byte-order mark, or else takes the first of these that fits.
    found = UnicodeDammit(sample, user_encodings=["utf-8", "cp1252"])
    encoding = str(found.original_encoding)
    if not encoding.startswith(("utf-", "cp1252")) or "\0" in str(found.unicode_markup):
        raise BadInput(f"{path} is not text in UTF-8, UTF-16 or Windows-1252; save it as plain text in UTF-8")
    return encoding


def read_text(path: str | PathLike[str], most_bytes: int = MOST_BYTES) -> str:
    with opened(path, most_bytes) as text:
        return text.read().removeprefix("\ufeff").replace("\n\ufeff", "\n")  # files joined end to end keep their marks


def read_in_time(path: Path, session: Session) -> str:
    """A pipe or a device may never end, and no call that waits for one can be given a timeout on every system."""
    if path.is_file():
        return word.as_markdown(path, MOST_BYTES, session) if word.is_word(path) else read_text(path)
    text: Future[str] = Future()

    def work() -> None:
        try:
            text.set_result(read_text(path))
        except Exception as error:
            text.set_exception(error)

    Thread(target=work, daemon=True).start()
    while not wait([text], 0.05).done:
        if session.remaining() <= 0:
            raise Undecided(f"{path} is a pipe or a device, and did not end within the timeout")
    return text.result()


def write_whole(path: str | PathLike[str], data: bytes) -> None:
    """A file that is already there stays as it is until the new one is complete."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f"{target.name[:200]}.{os.getpid()}.partial")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            target.write_bytes(data)  # a device takes it, and a folder or a protected file gives the right error
            return
        partial.write_bytes(data)
        if target.exists():
            shutil.copymode(target, partial)
        os.replace(partial, target)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            partial.unlink()
