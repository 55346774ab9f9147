"""The kinds of table that src/math/polynomial.h declares, each fitted and written as C++."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mpmath import mp

from minimax import Fit, Function, Problem, Real, fit_all, rounded, sample


@dataclass(frozen=True)
class Tier:
    name: str
    bits: int  # Of the type that it computes in.
    piece_counts: tuple[int, ...]  # Entries in a look-up on the targets, the largest first.

    @property
    def u(self) -> float:
        """The unit roundoff."""
        return 2.0**-self.bits


HALF, F32, F64 = Tier("half", 24, (32, 4)), Tier("f32", 24, (32, 4)), Tier("f64", 53, (16, 4))
TIERS = (HALF, F32, F64)

# With a relative error below this, a rounded f16 or bf16 is within 1 ULP.
HALF_ERROR = 2.0**-12

# The absolute error that a fit may spend in a tier, at a point.
Budget: TypeAlias = Callable[[Tier, Real], Real]
Interval: TypeAlias = tuple[Real, Real]


def relative(function: Function, half: float, f32: float, f64: float) -> Budget:
    """A share of HALF_ERROR, and a number of unit roundoffs in f32 and in f64."""
    errors = {HALF: half * HALF_ERROR, F32: f32 * F32.u, F64: f64 * F64.u}
    return lambda tier, x: errors[tier] * abs(function(x))


def literal(value: float) -> str:
    """Exact, without the zeros that pad it to a double."""
    fraction, exponent = value.hex().split("p")
    return f"{fraction.rstrip('0').rstrip('.')}p{exponent}"


def scalar(name: str, value: float) -> str:
    return f"inline constexpr double {name} = {literal(value)};\n"


def array(name: str, comment: str, values: Iterable[Real], tier: Tier) -> str:
    entries = [literal(rounded(value, tier.bits)) for value in values]
    # A last comma makes clang-format set the entries in columns.
    body = ", ".join(entries) + ("," if len(entries) > 4 else "")
    return f"/// {comment}\ninline constexpr std::array {name}{{{body}}};\n"


def by_type(name: str, comment: str, values: Callable[[Tier], Iterable[Real]]) -> str:
    """Numbers that the half tier shares with f32."""
    arrays = (array(f"{name}_{tier.name}", comment, values(tier), tier) for tier in (F32, F64))
    return (
        "".join(arrays) + f"inline constexpr Table {name}{{{name}_f32, {name}_f32, {name}_f64}};\n"
    )


def summary(fits: Sequence[Fit]) -> str:
    degree = len(fits[0].coefficients) - 1
    return f"Degree {degree}, using {max(each.error for each in fits):.0%} of its error budget."


def polynomial(
    name: str,
    tier: Tier,
    function: Function,
    interval: Interval,
    budget: Budget,
    fixed: Sequence[float] = (1.0,),
) -> str:
    """The polynomial of least degree that starts with `fixed` and is within the budget."""
    samples = sample(function, lambda x: budget(tier, x), *interval)
    fits = fit_all([Problem(samples, fixed)], tier.bits)
    return array(f"{name}_{tier.name}", summary(fits), fits[0].coefficients, tier)


def tiers(
    name: str,
    function: Function,
    interval: Interval | Callable[[Tier], Interval],
    budget: Budget,
    fixed: Sequence[float] = (1.0,),
) -> str:
    arrays = (
        polynomial(
            name, t, function, interval(t) if callable(interval) else interval, budget, fixed
        )
        for t in TIERS
    )
    members = ", ".join(f"{name}_{tier.name}" for tier in TIERS)
    return "".join(arrays) + f"inline constexpr Table {name}{{{members}}};\n"


def piecewise(name: str, function: Function, limits: tuple[float, float], budget: Budget) -> str:
    """Pieces from 0 to a limit, one for f32 and one for f64, where the function is an integer."""
    text = ""
    for tier in TIERS:
        limit, choices = limits[tier == F64], ""
        for count in tier.piece_counts:
            # Piece k serves the points that round to k when multiplied by this.
            density = rounded((count - 0.51) / limit, tier.bits)
            inner = (exact_point(function, k / density, tier) for k in range(1, count - 1))
            centres = [0.0, *inner, limit]
            edges = [0, *((k + 0.5) / mp.mpf(density) for k in range(count - 1)), limit]
            fits = fit_pieces(function, budget, tier, edges, centres)
            rows = [centres, *zip(*(each.coefficients for each in fits), strict=True)]
            rows_name = f"{name}_{tier.name}_{count}"
            text += array(rows_name, summary(fits), (x for row in rows for x in row), tier)
            choices += f"Pieces{{{count}, {literal(density)}, {limit}, {rows_name}}},"
        text += f"inline constexpr std::array {name}_{tier.name}{{{choices}}};\n"
    members = ", ".join(f"{name}_{tier.name}" for tier in TIERS)
    return text + f"inline constexpr Piecewise {name}{{{members}}};\n"


def exact_point(function: Function, near: float, tier: Tier) -> float:
    """Gal's trick: of the numbers close by, the one whose value loses least by being rounded."""
    candidates = (rounded(near * (1 + 2 * k * mp.mpf(tier.u)), tier.bits) for k in range(32))
    return min(candidates, key=lambda x: abs(function(x) - rounded(function(x), tier.bits)))


def fit_pieces(
    function: Function, budget: Budget, tier: Tier, edges: Sequence[Real], centres: Sequence[float]
) -> list[Fit]:
    """The values at both ends are pinned: to the exact one at 0, and to the limit."""
    pins = {0: [float(function(0))], len(centres) - 1: [float(mp.nint(function(edges[-1])))]}
    problems = [
        Problem(
            sample(function, lambda x: budget(tier, x), edges[k], edges[k + 1], centre),
            pins.get(k, ()),
        )
        for k, centre in enumerate(centres)
    ]
    return fit_all(problems, tier.bits)
