"""Sets of small numbers, held as the bits of an integer."""

from collections.abc import Iterator


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
