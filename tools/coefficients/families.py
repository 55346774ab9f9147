"""What each table approximates, and the error that it may spend. The degree follows.

A budget is the function's bound less the roundings of its formula. It is an estimate, and no
proof: after a change, sweep the function over every input. f64 cannot be swept, so its budgets
are mostly tighter than those of f32, whose formulas it shares.
"""

from collections.abc import Callable, Sequence

from mpmath import mp

from minimax import Function, Real, rounded
from pieces import piecewise, usual_counts
from tables import (
    BF16,
    F16,
    F32,
    F64,
    FULL,
    ROUGH,
    TIERS,
    Budget,
    Interval,
    Tier,
    array,
    by_type,
    gathered,
    polynomial,
    relative,
    scalar,
    tiers,
)

FAMILIES: dict[str, Callable[[], list[str]]] = {}


def family(tables: Callable[[], list[str]]) -> Callable[[], list[str]]:
    FAMILIES[tables.__name__] = tables
    return tables


def of_square(function: Function) -> Function:
    """An even function, in terms of the square of its argument."""
    return lambda square: function(mp.sqrt(square))


def even(name: str, function: Function, reach: Real, *shares: float) -> str:
    """An even function that is 1 at 0, on [-reach, reach]."""
    in_square = of_square(function)
    return tiers(name, in_square, (0, reach**2), relative(in_square, *shares))


def parts(value: Real, count: int, tier: Tier) -> list[float]:
    """Positive numbers that add up to the value. -0 survives subtracting zero times each."""
    found: list[float] = []
    for _ in range(count):
        found.append(float(mp.fadd(value, -mp.fsum(found), prec=tier.bits, rounding="d")))
    return found


def half_step(steps_per_octave: int = 1) -> Real:
    # The margin is for the rounding of log2(e), which can tip the choice of a step.
    return mp.ln2 * (0.5 / steps_per_octave + 1e-5)


@family
def exp() -> list[str]:
    def within_step(tier: Tier) -> Interval:
        return -half_step(tier.widest_lookup), half_step(tier.widest_lookup)

    def misses_ln2(unit: float) -> Real:
        return abs(unit * mp.mpf(rounded(mp.ln2 / unit, F32.bits)) - mp.ln2)

    def exp2(x: Real) -> Real:
        return mp.power(2, x)

    def steps(tier: Tier) -> list[Real]:
        return [exp2(mp.mpf(k) / tier.widest_lookup) for k in range(tier.widest_lookup)]

    def ln2(tier: Tier) -> list[Real]:
        high = rounded(mp.ln2, tier.bits)
        return [high, mp.ln2 - high]

    # With 17 bits, a unit's multiples are exact below 2. They reach 2 after 112 to 126 units.
    units = (k / 2**22 for k in range(2**23 // 126 + 1, 2**23 // 112))
    octave = (-half_step(), half_step())
    budget, fine = relative(mp.exp, 0.5, 1.6, 0.3), relative(mp.exp, 0.5, 0.25, 0.25)
    return [
        tiers("exp_of_octave", mp.exp, octave, budget),
        polynomial("fine_exp_of_octave", F32, mp.exp, octave, fine),
        tiers("exp_of_step", mp.exp, within_step, budget),
        polynomial("fine_exp_of_step", F32, mp.exp, within_step(F32), fine),
        tiers("exp2_of_fraction", exp2, (0, 1), relative(exp2, 0.9), fixed=(), only=ROUGH),
        scalar("octave_unit", min(units, key=misses_ln2)),
        by_type("ln2", "High and low.", ln2),
        by_type("exp2_steps", "2^(k / size)", steps),
        by_type(
            "exp2_step_errors",
            "What rounding took from each step, relative to it.",
            lambda tier: (step / rounded(step, tier.bits) - 1 for step in steps(tier)),
        ),
    ]


@family
def expm1() -> list[str]:
    def ratio(r: Real) -> Real:
        return mp.expm1(r) / r

    return [
        tiers("expm1_ratio", ratio, (-half_step(), half_step()), relative(ratio, 0.5, 0.5, 0.3))
    ]


@family
def hyperbolic() -> list[str]:
    return [
        even("sinh_ratio", lambda r: mp.sinh(r) / r, half_step(), 0.3, 0.3, 0.3),
        even("cosh", mp.cosh, half_step(), 0.3, 0.3, 0.3),
    ]


@family
def tanh() -> list[str]:
    ratio = of_square(lambda h: h * mp.coth(h))
    squares = (0, half_step(2) ** 2)
    return [
        tiers("h_coth_h", ratio, squares, relative(ratio, 0, 0.25, 0.25), only=FULL),
        piecewise(
            "tanh", mp.tanh, {BF16: (0, 4), F16: (0, 5)}, relative(mp.tanh, 0.9), centred=False
        ),
    ]


@family
def elu() -> list[str]:
    def expm1_of_minus(a: Real) -> Real:
        return mp.expm1(-a)

    spans = {BF16: (0, 7), F16: (0, 9.5)}
    budget = relative(expm1_of_minus, 0.9)
    return [piecewise("expm1_of_minus", expm1_of_minus, spans, budget, centred=False)]


def log1p_ratio(x: Real) -> Real:
    return mp.log1p(x) / x if x else 1


@family
def softplus() -> list[str]:
    budget = relative(log1p_ratio, 0.5, 0.7, 0.6)
    return [
        tiers("log1p_ratio", log1p_ratio, (0, 1), budget),
        piecewise(
            "log1p_ratio_pieces",
            log1p_ratio,
            dict.fromkeys(FULL, (0, 1)),
            budget,
            centred=False,
            counts=lambda _: [16],
        ),
    ]


@family
def log() -> list[str]:
    ratio = of_square(lambda s: 2 * mp.atanh(s) / s)
    squares = (0, (3 - mp.sqrt(8) + 1e-6) ** 2)
    mantissas = (mp.sqrt(0.5) - 1, mp.sqrt(2) - 1)
    return [
        tiers("twice_atanh_ratio", ratio, squares, relative(ratio, 0, 0.1, 0.1), [2.0], only=FULL),
        tiers("log_of_mantissa", log1p_ratio, mantissas, relative(log1p_ratio, 0.6), only=ROUGH),
    ]


@family
def power() -> list[str]:
    counts = {F32: 4, F64: 8}
    slope = 2 / mp.ln2

    def logs(tier: Tier) -> list[Real]:
        return [mp.log(1 + mp.mpf(j) / counts[tier], 2) for j in range(counts[tier])]

    def high(value: Real, tier: Tier) -> Real:
        """Short enough to be added to any exponent exactly."""
        return mp.ldexp(mp.nint(mp.ldexp(value, tier.bits - 12)), 12 - tier.bits)

    def series(tier: Tier) -> str:
        leading = rounded(slope, tier.bits)
        rest = of_square(lambda s: slope * mp.atanh(s) / s - leading)
        squares = (0, (1 / (4 * counts[tier]) + 1e-6) ** 2)
        # The exponent magnifies this error by up to 2^7 in f32, and 2^10 in f64.
        tolerance = slope * tier.u / (2**10 if tier == F32 else 2**13)
        fixed = [rounded(slope - leading, tier.bits)]
        return polynomial("log2_series", tier, rest, squares, lambda _tier, _z: tolerance, fixed)

    def inverse(j: int) -> Real:
        """So short that m * inverse - 1 is exact, for each m that rounds to 1 + j / 32."""
        ends = [1 + (j + mp.mpf(side) / 2) / 32 for side in (-1, 1)]
        finer = mp.nint(128 / (1 + mp.mpf(j) / 32)) / 128
        if all(abs(m * finer - 1) <= mp.mpf(1) / 64 for m in ends):
            return finer
        return mp.nint(64 / (1 + mp.mpf(j) / 32)) / 64

    def after_first_term(r: Real) -> Real:
        return (mp.log1p(r) / r if r else 1) / mp.ln2 - rounded(1 / mp.ln2, F32.bits)

    inverse_logs = [-mp.log(inverse(j), 2) for j in range(32)]
    reach = max(abs((1 + (j + s / 2) / 32) * inverse(j) - 1) for j in range(32) for s in (-1, 1))
    return [
        array("inverses", "Near 1 / (1 + j / 32).", map(inverse, range(32)), F32),
        array("inverse_log2_high", "-log2 of each", (high(x, F32) for x in inverse_logs), F32),
        array("inverse_log2_low", "The rest.", (x - high(x, F32) for x in inverse_logs), F32),
        polynomial(
            "log2_remainder",
            F32,
            after_first_term,
            (-reach, reach),
            lambda tier, _r: tier.u / 2**8,
            [rounded(after_first_term(0), F32.bits)],
        ),
        by_type("log2_high", "log2(1 + j / size)", lambda t: (high(x, t) for x in logs(t))),
        by_type("log2_low", "The rest of it.", lambda t: (x - high(x, t) for x in logs(t))),
        series(F32),
        series(F64),
        gathered("Table", "log2_series", {tier: tier for tier in FULL}),
    ]


def crossing(derivative: Function) -> Budget:
    """For a derivative whose bound is 2 u where it is small.

    Rounding to 16 bits can take half of that, and near the zero the formula's own roundings
    most of the rest.
    """

    def budget(tier: Tier, x: Real) -> Real:
        if tier in FULL:
            return tier.u / (2 if tier == F64 else 1)
        return 0.8 * max(tier.error * abs(derivative(x)), tier.u / (4 if abs(x) < 2 else 1))

    return budget


def gelu_tables(name: str, gate: Function, density: Function, f32: float, f64: float) -> list[str]:
    """gelu(x) is x * gate(x), whose tail is negligible from the points `f32` and `f64` on."""

    def tail(a: Real) -> Real:
        return gate(-a)

    def derivative(x: Real) -> Real:
        return gate(x) + x * density(x)

    # Below x = -1 the bound on x * gate(x) is u, of which rounding to 16 bits can take half.
    def tail_budget(tier: Tier, a: Real) -> Real:
        if tier in ROUGH:
            return 0.95 * max(tier.error * tail(a), tier.u / 2 / a)
        return tier.u * (1.2 * tail(a) if a <= 1 else 0.6 / a) / (2 if tier == F64 else 1)

    # On Zen 5, one more degree is cheaper here than the copies that 32 pieces need.
    def tail_counts(tier: Tier) -> Sequence[int]:
        return (16, 4) if tier == F32 else usual_counts(tier)

    def tail_slope(a: Real) -> Real:
        return derivative(-a)

    def slope_counts(tier: Tier) -> Sequence[int]:
        return (4,) if tier in ROUGH else usual_counts(tier)

    tails = {tier: (0, f64 if tier == F64 else f32) for tier in TIERS}
    slopes = {tier: (0, high + 0.25) for tier, (_, high) in tails.items()}
    whole = {BF16: (-f32 - 0.25, 4), F16: (-f32 - 0.25, 4.625)}
    return [
        piecewise(f"{name}_tail", tail, tails, tail_budget, counts=tail_counts),
        piecewise(
            f"{name}_tail_slope", tail_slope, slopes, crossing(tail_slope), counts=slope_counts
        ),
        piecewise(f"{name}_slope", derivative, whole, crossing(derivative), counts=lambda _: [32]),
    ]


@family
def gelu_erf() -> list[str]:
    return gelu_tables("gelu_erf", mp.ncdf, mp.npdf, 5.75, 8.75)


@family
def gelu_tanh() -> list[str]:
    scale, cubic = mp.sqrt(8 / mp.pi), mp.mpf("0.044715")

    def gate(x: Real) -> Real:
        return mp.sigmoid(scale * (x + cubic * x**3))

    def density(x: Real) -> Real:
        return gate(x) * gate(-x) * scale * (1 + 3 * cubic * x**2)

    return gelu_tables("gelu_tanh", gate, density, 5.375, 7.375)


@family
def swish() -> list[str]:
    def derivative(x: Real) -> Real:
        return mp.sigmoid(x) * (1 + x * mp.sigmoid(-x))

    spans = {BF16: (-20, 8.75), F16: (-20, 11.25)}
    return [
        piecewise("swish_slope", derivative, spans, crossing(derivative), counts=lambda _: [32])
    ]


@family
def mish() -> list[str]:
    def derivative(x: Real) -> Real:
        gate = mp.tanh(mp.log1p(mp.exp(x)))
        return gate + x * (1 - gate**2) * mp.sigmoid(x)

    spans = {BF16: (-20, 4.75), F16: (-20, 6)}
    return [piecewise("mish_slope", derivative, spans, crossing(derivative), counts=lambda _: [32])]


@family
def erf() -> list[str]:
    spans = {BF16: (0, 2.5), F16: (0, 3), F32: (0, 4), F64: (0, 6)}
    return [piecewise("erf", mp.erf, spans, relative(mp.erf, 0.8, 1.6, 0.8))]


@family
def quadrant() -> list[str]:
    def windows(tier: Tier) -> list[Real]:
        """Row k holds word k of 2^e * 2 / pi modulo 4, for the last place 2^e of each group."""
        group_size, words = (8, 4) if tier == F32 else (64, 5)
        with mp.workprec(2000):
            places = (2 + group * group_size - tier.bits for group in range(16))
            windows = [mp.ldexp(2 / mp.pi, place) for place in places]
            return [
                mp.ldexp(int(mp.ldexp(window, shift)) % 2**tier.bits, -shift)
                for shift in range(tier.bits - 2, words * tier.bits, tier.bits)
                for window in windows
            ]

    return [
        by_type("half_pi", "In falling parts.", lambda tier: parts(mp.pi / 2, 3, tier)),
        by_type("two_over_pi", "Each row is a word, with an entry for each of 16 groups.", windows),
    ]


@family
def circular() -> list[str]:
    # The rounding of 2 / pi can tip the choice of a quadrant.
    reach = mp.pi / 4 + 0.006
    return [
        even("sin_ratio", mp.sinc, reach, 0.8, 0.8, 0.25),
        even("cos", mp.cos, reach, 0.8, 0.8, 0.9),
        even("r_cot_r", lambda r: r * mp.cot(r), reach, 0.6, 0.5, 0.25),
        even("sin_ratio_squared", lambda r: mp.sinc(r) ** 2, reach, 0.6, 0.3, 0.25),
    ]


@family
def inverse_circular() -> list[str]:
    return [
        even("atan_ratio", lambda t: mp.atan(t) / t, 1, 0.7, 0.8, 0.3),
        even("asin_ratio", lambda t: mp.asin(t) / t, 0.5, 0.4, 0.2, 0.15),
    ]
