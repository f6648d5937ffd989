"""Prints the polynomial coefficients used in include/variate, lowest degree first. Needs mpmath.

Each is the Chebyshev interpolant of what remains of a function once its leading terms are taken out.
"""

import struct
from collections.abc import Callable
from typing import NamedTuple

from mpmath import atanh, chebyfit, cot, erfc, erfinv, exp, log, mp, mpf, pi, sin, sqrt

mp.dps = 60
BELOW_ONE = 1 - mpf(10) ** -30


class Fit(NamedTuple):
    """A function on an interval, and the number of terms for each type (0 where that type has no use for it)."""

    name: str
    function: Callable[[mpf], mpf]
    interval: tuple[mpf, mpf]
    float_terms: int
    double_terms: int


def literal(value: mpf, *, single: bool) -> str:
    """A C++ literal that reads back as the nearest float or double."""
    if single:
        return f"{struct.unpack('<f', struct.pack('<f', float(value)))[0]:.9g}F"
    return repr(float(value))


def quantile_ratio(x: mpf) -> mpf:
    """z / (1/2 - p), where P(Z > z) = p and x = log2(64 p (1 - p))."""
    q = sqrt(0.25 - 2**x / 64)
    return sqrt(2) * erfinv(2 * q) / q


FITS = [
    Fit("(exp(x) - 1 - x) / x^2", lambda x: (exp(x) - 1 - x) / x**2, (mpf("-0.3467"), mpf("0.3466")), 5, 11),
    Fit("(log(1 + x) - x) / x^2", lambda x: (log(1 + x) - x) / x**2, (sqrt(0.5) - 1, sqrt(2) - 1), 9, 0),
    Fit(
        "(2 atanh(s) / s - 2) / q, q = s^2", lambda q: (2 * atanh(sqrt(q)) / sqrt(q) - 2) / q, (0, mpf("0.02944")), 0, 7
    ),
    Fit("sin(pi s / 2) / s, q = s^2", lambda q: sin(pi * sqrt(q) / 2) / sqrt(q), (0, 1), 5, 9),
    Fit(
        "s cot(pi s / 2) / (1 - q), q = s^2", lambda q: sqrt(q) * cot(pi * sqrt(q) / 2) / (1 - q), (0, BELOW_ONE), 7, 14
    ),
    Fit("log P(Z > x)", lambda x: log(erfc(x / sqrt(2)) / 2), (0, mpf("5.375")), 7, 0),
    Fit("log2(1 + x) / x", lambda x: log(1 + x, 2) / x, (sqrt(0.5) - 1, sqrt(2) - 1), 8, 0),
    Fit("z / (1/2 - p)", quantile_ratio, (log(64 * 2**-11 * (1 - 2**-11), 2), 4 * BELOW_ONE), 11, 0),
]


def main() -> None:
    """Prints every fit with its largest error."""
    for fit in FITS:
        for terms, single in ((fit.float_terms, True), (fit.double_terms, False)):
            if terms:
                coefficients, error = chebyfit(fit.function, fit.interval, terms, error=True)
                print(f"{fit.name}, error {float(error):.1e}")
                print("   ", ", ".join(literal(c, single=single) for c in reversed(coefficients)))


if __name__ == "__main__":
    main()
