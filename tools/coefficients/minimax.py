"""Weighted minimax polynomials whose coefficients have a given number of bits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, TypeAlias

from mpmath import mp

Real: TypeAlias = Any  # mpmath has no annotations.
Function: TypeAlias = Callable[[Real], Real]

mp.prec = 256
SAMPLE_COUNT = 120
DEGREE_LIMIT = 30
EXCHANGE_LIMIT = 15


@dataclass(frozen=True)
class Sample:
    t: Real
    value: Real
    tolerance: Real


@dataclass(frozen=True)
class Problem:
    samples: Sequence[Sample]
    fixed: Sequence[float] = ()  # The lowest coefficients, where they are not free.


@dataclass(frozen=True)
class Fit:
    coefficients: list[float]  # The constant term comes first.
    error: float  # The largest over the samples, as a share of the tolerance.


def rounded(value: Real, bits: int) -> float:
    with mp.workprec(bits):
        return float(+mp.mpf(value))


def sample(
    function: Function, tolerance: Function, low: Real, high: Real, centre: Real = 0
) -> list[Sample]:
    """Samples [low, high] at Chebyshev points, for a polynomial in t = x - centre."""
    angles = (mp.pi * (k + 0.5) / SAMPLE_COUNT for k in range(SAMPLE_COUNT))
    points = [low + (high - low) * (1 - mp.cos(angle)) / 2 for angle in angles]
    # A relative tolerance has a narrow dip at a zero.
    for pair in pairwise(points.copy()):
        if function(pair[0]) * function(pair[1]) < 0:
            zero, gap = mp.findroot(function, pair, solver="anderson"), pair[1] - pair[0]
            points += (zero + side * gap / 2**k for side in (-1, 1) for k in range(1, 12))
    return [Sample(x - centre, function(x), tolerance(x)) for x in sorted(points)]


def errors_of(coefficients: Sequence[Real], samples: Sequence[Sample]) -> list[Real]:
    highest_first = list(reversed(coefficients))
    return [(s.value - mp.polyval(highest_first, s.t)) / s.tolerance for s in samples]


def alternating_peaks(errors: Sequence[Real], level: Real, wanted: int) -> list[int]:
    """Indices at which the error reaches `level` with alternating signs, the largest included."""

    def size(k: int) -> Real:
        return abs(errors[k])

    reaching = (k for k in range(len(errors)) if size(k) >= level * (1 - 1e-12))
    runs = groupby(reaching, key=lambda k: errors[k] > 0)
    peaks = [max(run, key=size) for _, run in runs]
    while len(peaks) > wanted:
        del peaks[0 if size(peaks[0]) < size(peaks[-1]) else -1]
    return peaks


def interpolant(points: Sequence[Real], values: Sequence[Real]) -> list[Real]:
    """Newton's divided differences, then expanded in powers (Björck and Pereyra)."""
    c, last = list(values), len(points) - 1
    for order in range(1, last + 1):
        for k in range(last, order - 1, -1):
            c[k] = (c[k] - c[k - 1]) / (points[k] - points[k - order])
    for order in reversed(range(last)):
        for k in range(order, last):
            c[k] -= points[order] * c[k + 1]
    return c


def levelled(reference: Sequence[Sample]) -> tuple[list[Real], Real]:
    """The polynomial whose errors at these points alternate at one level, and that level."""
    points = [s.t for s in reference]
    exact = interpolant(points, [s.value for s in reference])
    ripple = interpolant(points, [(-1) ** k * s.tolerance for k, s in enumerate(reference)])
    level = exact[-1] / ripple[-1]
    return [a - level * b for a, b in zip(exact[:-1], ripple[:-1], strict=True)], level


def remez(samples: Sequence[Sample], degree: int) -> tuple[list[Real], Real]:
    """The exchange algorithm, on a finite set of points. Gives the coefficients and their error."""
    reference = [k * (len(samples) - 1) // (degree + 1) for k in range(degree + 2)]
    # Where a rounded coefficient sets the level, the exchange stalls near its goal.
    for _ in range(EXCHANGE_LIMIT):
        coefficients, level = levelled([samples[k] for k in reference])
        errors = errors_of(coefficients, samples)
        if max(map(abs, errors)) <= 1.0001 * abs(level) + 1e-12:
            break
        reference = alternating_peaks(errors, abs(level), degree + 2)
    return coefficients, abs(level)


def divided_out(samples: Sequence[Sample], lowest: Sequence[float]) -> Sequence[Sample]:
    """What is left for the higher coefficients, once these are chosen."""
    for c in lowest:
        samples = [Sample(s.t, (s.value - c) / s.t, s.tolerance / abs(s.t)) for s in samples]
    return samples


def fit(problem: Problem, degree: int, bits: int) -> Fit:
    """Rounds one coefficient at a time, and refits the higher ones to make up for it."""
    coefficients = list(problem.fixed)
    rest = divided_out(problem.samples, coefficients)
    while len(coefficients) <= degree:
        exact, _ = remez(rest, degree - len(coefficients))
        coefficients.append(rounded(exact[0], bits))
        rest = divided_out(rest, coefficients[-1:])
    return Fit(coefficients, float(max(map(abs, errors_of(coefficients, problem.samples)))))


def fit_all(problems: Sequence[Problem], bits: int) -> list[Fit]:
    """The fits of the lowest degree at which all are within their tolerance."""
    rests = [(divided_out(each.samples, each.fixed), len(each.fixed)) for each in problems]
    for degree in range(max(known for _, known in rests), DEGREE_LIMIT):
        # Rounding is the slow part, and cannot help a degree that fails without it.
        if all(remez(rest, degree - known)[1] <= 1 for rest, known in rests):
            fits = [fit(problem, degree, bits) for problem in problems]
            if all(each.error <= 1 for each in fits):
                return fits
    raise ValueError("no degree meets the budget: the coefficients' own rounding may exceed it")
