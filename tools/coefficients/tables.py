"""The kinds of table that src/math/polynomial.h declares, each fitted and written as C++."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from minimax import Fit, Function, Real, fit, least_degree, sample, to_f32

# Entries in a look-up on the targets, the largest first.
PIECE_COUNTS = (32, 4)


@dataclass(frozen=True)
class Budget:
    """The absolute error that a fit may spend at each point, in each tier of precision."""

    full: Function
    half: Function


def literal(value: float) -> str:
    """Exact, without the zeros that pad it to a double."""
    fraction, exponent = value.hex().split("p")
    return f"{fraction.rstrip('0').rstrip('.')}p{exponent}"


def scalar(name: str, value: float) -> str:
    return f"inline constexpr double {name} = {literal(value)};\n"


def array(name: str, comment: str, values: Iterable[Real]) -> str:
    entries = [literal(to_f32(value)) for value in values]
    # A last comma makes clang-format set the entries in columns.
    body = ", ".join(entries) + ("," if len(entries) > 4 else "")
    return f"/// {comment}\ninline constexpr std::array {name}{{{body}}};\n"


def summary(fits: Sequence[Fit]) -> str:
    degree = len(fits[0].coefficients) - 1
    return f"Degree {degree}, using {max(each.error for each in fits):.0%} of its error budget."


def polynomial(
    name: str,
    function: Function,
    interval: tuple[Real, Real],
    tolerance: Function,
    fixed: Sequence[float] = (1.0,),
) -> str:
    """The polynomial of least degree that starts with `fixed` and is within the tolerance."""
    samples = sample(function, tolerance, *interval)
    fits = least_degree(lambda degree: [fit(samples, degree, fixed)])
    return array(name, summary(fits), fits[0].coefficients)


def tiers(name: str, function: Function, interval: tuple[Real, Real], budget: Budget) -> str:
    return (
        polynomial(f"{name}_full", function, interval, budget.full)
        + polynomial(f"{name}_half", function, interval, budget.half)
        + f"inline constexpr Tiers {name}{{{name}_full, {name}_half}};\n"
    )


def piecewise(name: str, function: Function, limit: float, budget: Budget) -> str:
    """Pieces on [0, limit] for a function that vanishes. At `limit` they are exactly zero."""
    arrays, layouts = "", ""
    for pieces in PIECE_COUNTS:
        # Piece k serves the points that round to k when multiplied by this.
        density = to_f32((pieces - 0.51) / limit)
        centres = [to_f32(k / density) for k in range(pieces - 1)] + [limit]
        edges = [0, *((k + 0.5) / density for k in range(pieces - 1)), limit]
        for tier, tolerance in (("full", budget.full), ("half", budget.half)):
            fits = fit_pieces(function, tolerance, edges, centres)
            rows = [centres, *zip(*(each.coefficients for each in fits), strict=True)]
            arrays += array(f"{name}_{pieces}_{tier}", summary(fits), (x for r in rows for x in r))
        rows_by_tier = f"{{{name}_{pieces}_full, {name}_{pieces}_half}}"
        layouts += f"Pieces{{{pieces}, {literal(density)}, {rows_by_tier}}},"
    choices = f"inline constexpr std::array {name}{{{layouts}}};\n"
    return arrays + scalar(f"{name}_limit", limit) + choices


def fit_pieces(
    function: Function, tolerance: Function, edges: Sequence[Real], centres: Sequence[float]
) -> list[Fit]:
    *inner, last = (
        sample(function, tolerance, edges[k], edges[k + 1], centre)
        for k, centre in enumerate(centres)
    )
    return least_degree(
        lambda degree: [*(fit(samples, degree) for samples in inner), fit(last, degree, [0.0])]
    )
