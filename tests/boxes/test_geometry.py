from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from reasoner import BadInput, Box, Region

corner = st.lists(st.integers(0, 5).map(lambda fifths: Fraction(fifths, 5)), min_size=2, max_size=2)
region = st.lists(st.builds(Box, corner, corner), max_size=3).map(lambda boxes: Region(boxes, 2))
CELLS = list(product([Fraction(odd, 10) for odd in range(1, 10, 2)], repeat=2))


def cells(shape):
    return {cell for cell in CELLS if cell in shape}


@given(region, region)
def test_operations_match_those_of_sets(first, second):
    one, other = cells(first), cells(second)
    for shape, expected in ((first & second, one & other), (first | second, one | other), (~first, set(CELLS) - one)):
        assert cells(shape) == expected
        assert shape.volume == Fraction(len(expected), 25)
    assert (first <= second) == (one <= other)


def test_symbols():
    width = sympy.Symbol("w")
    strip, square = Box([0, 0], [width, 1]), Box([Fraction(1, 4)] * 2, [Fraction(3, 4)] * 2)
    for value in (0, Fraction(1, 8), Fraction(1, 2), 1):
        plain = Box([0, 0], [value, 1])
        assert (strip | square).volume.subs(width, value) == (plain | square).volume
        assert (~strip).volume.subs(width, value) == (~plain).volume
        assert bool((square <= strip).subs(width, value)) == (square <= plain)
    assert square.degree([width, Fraction(1, 2)]).subs(width, Fraction(5, 8)) == Fraction(1, 2)


def test_degrees():
    tall = Box([0.2, 0.2], [0.6, 1.0])
    assert [tall.degree(point) for point in ([0.4, 0.6], [0.6, 0.6], [0.8, 0.6])] == pytest.approx([1, 0, -1])
    assert tall.beyond([0.5, 0.6]).volume == pytest.approx(tall.volume / 4)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Box([0], [1, 1]),
        lambda: Box(["a"], [1]),
        lambda: Box([0], [1]) & Box.unit(2),
        lambda: Box([1], [0]).degree([0]),
    ],
)
def test_bad_shapes(attempt):
    with pytest.raises(BadInput):
        attempt()
