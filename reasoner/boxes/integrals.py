"""On one axis, the exact chance that a uniform point lies in given intervals of a tree."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

from sympy import QQ, ring

# The classes directly inside one, in a canonical order, each with whether the individual is in it.
Nesting: TypeAlias = tuple[tuple[bool, "Nesting"], ...]
Polynomial: TypeAlias = Any
_RING, _T, _A, _B = ring("t, a, b", QQ)
_MARGIN = QQ(1, 100)


def _integral(integrand: Polynomial, variable: Polynomial, low: Polynomial, high: Polynomial) -> Polynomial:
    axis = _RING.gens.index(variable)
    primitive = (
        _RING.from_dict({powers: factor / (powers[axis] + 1) for powers, factor in integrand.items()}) * variable
    )
    return primitive.compose(variable, _RING(high)) - primitive.compose(variable, _RING(low))


def _fraction(constant: Polynomial) -> Fraction:
    value = constant.coeff(1)
    return Fraction(int(value.numerator), int(value.denominator))


@cache
def _coverage(prior: str) -> list[tuple[Polynomial, Any, Any]]:
    """The chance that a fresh interval holds the point t, piece by piece."""
    if prior == "uniform":
        return [(2 * _T * (1 - _T), 0, 1)]
    spread = _A - _MARGIN
    wider = (1 - spread) ** 9 + 9 * spread * (1 - spread) ** 8  # the chance that the half-width exceeds a
    # The centre lies on one side of t or the other, and the interval must reach across.
    from_left = _MARGIN + _integral(wider, _A, _MARGIN, _T)
    from_right = from_left.compose(_T, 1 - _T)
    pieces = _T + from_right, from_left + from_right, from_left + 1 - _T
    return [(piece, *ends) for piece, ends in zip(pieces, pairwise((0, _MARGIN, 1 - _MARGIN, 1)), strict=True)]


@lru_cache(maxsize=256)
def _weighted_coverage(weight: Polynomial, siblings: int, prior: str) -> Fraction:
    return _fraction(sum(_integral(weight * piece**siblings, _T, *ends) for piece, *ends in _coverage(prior)))


def nested(tree: Nesting, prior: str) -> Fraction | None:
    """Each interval is drawn inside its parent. None where the integral is not a rational one."""
    weight = _RING(1)  # the density of the point's place within the current frame
    while deep := [inner for _, inner in tree if inner]:
        if len(deep) > 1 or prior != "uniform":
            return None
        weight *= _coverage(prior)[0][0] ** (len(tree) - 1)
        seen_from_inside = 2 * (_B - _A) * weight.compose(_T, _A + _T * (_B - _A))
        weight = _integral(_integral(seen_from_inside, _A, 0, _B), _B, 0, 1)
        tree = deep[0]
    return _weighted_coverage(weight, len(tree), prior)


def conditioned(tree: Nesting) -> Fraction:
    """Uniform intervals drawn apart: the chance that they fall inside their parents too."""
    return _fraction(_integral(_fit(tree).compose([(_A, _T), (_B, 1 - _T)]), _T, 0, 1))


def _fit(tree: Nesting) -> Polynomial:
    """The chance that a tree fits in an interval reaching a to the left of the point and b to its right."""
    chance = _RING(1)
    for holds_point, inner in tree:
        if holds_point:
            chance *= 2 * _integral(_integral(_fit(inner), _A, 0, _A), _B, 0, _B)
        else:
            factor, power = _fit_anywhere(inner)
            chance *= factor * (_A + _B) ** power
    return chance


def _fit_anywhere(tree: Nesting) -> tuple[Any, int]:
    """An interval and the tree inside it fit in a width w with chance factor * w ** power."""
    factor, power = QQ(1), 0
    for _, inner in tree:
        inner_factor, inner_power = _fit_anywhere(inner)
        factor, power = factor * inner_factor, power + inner_power
    return 2 * factor / ((power + 1) * (power + 2)), power + 2
