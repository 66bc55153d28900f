"""Where Numba keeps the compiled sampler."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numba
from platformdirs import user_cache_path


def cache_folder(frozen: object) -> Path | None:
    """One for each value of what is `frozen` into the code, since Numba notices only edits to the kernel's own file.

    It is never beside the source: pip would leave it behind, and Python would take the remains for the package.
    """
    base = Path(numba.config.CACHE_DIR or user_cache_path("reasoner", appauthor=False))
    folder = base / f"sampler-{sha256(repr(frozen).encode()).hexdigest()[:16]}"
    with suppress(OSError):
        os.makedirs(folder, exist_ok=True)
        TemporaryFile(dir=folder).close()
        return folder
    return None


def compiled_into(folder: Path | None, function: Callable[..., Any], **options: Any) -> Any:
    """Numba has one setting for the whole process, and reads it when a function is decorated."""
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return numba.njit(cache=folder is not None, **options)(function)
    finally:
        numba.config.CACHE_DIR = before
