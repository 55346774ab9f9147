"""Weighted minimax polynomials whose coefficients are f32 numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any, TypeAlias

from mpmath import mp

Real: TypeAlias = Any  # mpmath has no annotations.
Function: TypeAlias = Callable[[Real], Real]

mp.prec = 160
SAMPLE_COUNT = 120


@dataclass(frozen=True)
class Sample:
    t: Real
    value: Real
    tolerance: Real


@dataclass(frozen=True)
class Fit:
    coefficients: list[float]  # The constant term comes first.
    error: float  # The largest over the samples, as a share of the tolerance.


def to_f32(value: Real) -> float:
    with mp.workprec(24):
        return float(+mp.mpf(value))


def sample(
    function: Function, tolerance: Function, low: Real, high: Real, centre: Real = 0
) -> list[Sample]:
    """Samples [low, high] at Chebyshev points, for a polynomial in t = x - centre."""
    angles = (mp.pi * (k + 0.5) / SAMPLE_COUNT for k in range(SAMPLE_COUNT))
    points = (low + (high - low) * (1 - mp.cos(angle)) / 2 for angle in angles)
    return [Sample(x - centre, function(x), tolerance(x)) for x in points]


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


def remez(samples: Sequence[Sample], degree: int) -> list[Real]:
    """The exchange algorithm, on a finite set of points."""
    reference = [k * (len(samples) - 1) // (degree + 1) for k in range(degree + 2)]
    while True:
        points = [samples[k] for k in reference]
        rows = [
            [s.t**power for power in range(degree + 1)] + [(-1) ** k * s.tolerance]
            for k, s in enumerate(points)
        ]
        *coefficients, level = mp.lu_solve(rows, [s.value for s in points])
        errors = errors_of(coefficients, samples)
        if max(map(abs, errors)) <= 1.0001 * abs(level) + 1e-12:
            return list(coefficients)
        reference = alternating_peaks(errors, abs(level), degree + 2)


def fit(samples: Sequence[Sample], degree: int, fixed: Sequence[float] = ()) -> Fit:
    """Rounds one coefficient at a time, and refits the higher ones to make up for it.

    The lowest coefficients are `fixed`, where given.
    """
    coefficients: list[float] = []
    rest = samples
    for power in range(degree + 1):
        lowest = fixed[power] if power < len(fixed) else to_f32(remez(rest, degree - power)[0])
        coefficients.append(lowest)
        rest = [Sample(s.t, (s.value - lowest) / s.t, s.tolerance / abs(s.t)) for s in rest]
    return Fit(coefficients, float(max(map(abs, errors_of(coefficients, samples)))))


def least_degree(fit_all: Callable[[int], list[Fit]]) -> list[Fit]:
    """The fits of the lowest degree at which all are within their tolerance."""
    candidates = map(fit_all, count(1))
    return next(fits for fits in candidates if all(each.error <= 1 for each in fits))
