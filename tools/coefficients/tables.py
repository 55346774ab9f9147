"""Tiers of precision, and tables of numbers and of polynomials for them, written as C++."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from minimax import Fit, Function, Problem, Real, fit_all, rounded, sample


@dataclass(frozen=True)
class Tier:
    name: str
    bits: int  # Of the type that it computes in.
    # The unit of its budgets. For a 16-bit type, the relative error that keeps it within 1 ULP.
    error: float

    @property
    def u(self) -> float:
        """The unit roundoff."""
        return 2.0**-self.bits

    @property
    def widest_lookup(self) -> int:
        return 32 if self.bits == 24 else 16


BF16, F16 = Tier("bf16", 24, 2**-9), Tier("f16", 24, 2**-12)
F32, F64 = Tier("f32", 24, 2**-24), Tier("f64", 53, 2**-53)
ROUGH, FULL = (BF16, F16), (F32, F64)
TIERS = ROUGH + FULL


# The absolute error that a fit may spend in a tier, at a point.
Budget: TypeAlias = Callable[[Tier, Real], Real]
Interval: TypeAlias = tuple[Real, Real]


def relative(function: Function, rough: float, f32: float = 0, f64: float = 0) -> Budget:
    """In each tier's unit of error."""
    shares = {BF16: rough, F16: rough, F32: f32, F64: f64}
    return lambda tier, x: shares[tier] * tier.error * abs(function(x))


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


def gathered(kind: str, name: str, sources: dict[Tier, Tier]) -> str:
    """Joins the tiers' arrays. Each tier takes that of its source, or stays empty."""
    members = (f"{name}_{sources[t].name}" if t in sources else "{}" for t in TIERS)
    return f"inline constexpr {kind} {name}{{{', '.join(members)}}};\n"


def by_type(name: str, comment: str, values: Callable[[Tier], Iterable[Real]]) -> str:
    """Numbers that the 16-bit tiers share with f32."""
    arrays = (array(f"{name}_{tier.name}", comment, values(tier), tier) for tier in FULL)
    return "".join(arrays) + gathered("Table", name, {BF16: F32, F16: F32, F32: F32, F64: F64})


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
    only: Sequence[Tier] = TIERS,
) -> str:
    arrays = (
        polynomial(
            name, t, function, interval(t) if callable(interval) else interval, budget, fixed
        )
        for t in only
    )
    return "".join(arrays) + gathered("Table", name, {tier: tier for tier in only})
