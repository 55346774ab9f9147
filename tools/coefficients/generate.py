"""Writes src/math/coefficients/FAMILY.h for the families named as arguments, or for all.

Run it as `./dev coefficients`. Each table states what it approximates and the error that it may
spend, which is its function's bound less the roundings of the formula. The degree follows.
A budget is an estimate, and no proof: after a change, sweep the function over every input.
"""

import subprocess
import sys
from pathlib import Path

from mpmath import mp

from minimax import Function, Real, to_f32
from tables import Budget, array, piecewise, polynomial, scalar, tiers

OUTPUT = Path(__file__).resolve().parents[2] / "src/math/coefficients"

U = 2.0**-24  # The unit roundoff of f32.
HALF = 2.0**-12  # With a relative error below this, a rounded f16 or bf16 is within 1 ULP.


def relative(function: Function, full: float, half: float) -> Budget:
    return Budget(lambda x: full * function(x), lambda x: half * function(x))


def exp() -> list[str]:
    def remainders(steps_per_octave: int) -> tuple[Real, Real]:
        # The margin is for the rounding of log2(e), which can tip the choice of a step.
        half_step = mp.ln2 * (0.5 / steps_per_octave + 1e-5)
        return -half_step, half_step

    def misses_ln2(unit: float) -> Real:
        return abs(unit * mp.mpf(to_f32(mp.ln2 / unit)) - mp.ln2)

    # With 17 bits, a unit's multiples are exact below 2. They reach 2 after 112 to 126 units.
    units = (k / 2**22 for k in range(2**23 // 126 + 1, 2**23 // 112))
    steps = 32
    powers = (mp.exp(mp.ln2 * k / steps) for k in range(steps))
    budget = relative(mp.exp, full=1.6 * U, half=HALF / 2)
    return [
        tiers("exp_of_octave", mp.exp, remainders(1), budget),
        polynomial("exp_of_octave_fine", mp.exp, remainders(1), lambda r: U / 4 * mp.exp(r)),
        tiers("exp_of_step", mp.exp, remainders(steps), budget),
        scalar("octave_unit", min(units, key=misses_ln2)),
        array("exp2_steps", f"2^(k/{steps})", powers),
    ]


def softplus() -> list[str]:
    def log1p_ratio(e: Real) -> Real:
        return mp.log1p(e) / e

    return [tiers("log1p_ratio", log1p_ratio, (0, 1), relative(log1p_ratio, 0.7 * U, HALF / 2))]


def tanh() -> list[str]:
    def h_coth_h(square: Real) -> Real:
        return mp.sqrt(square) * mp.coth(mp.sqrt(square))

    squares = (0, (mp.ln2 / 4 + 1e-5) ** 2)
    return [tiers("h_coth_h", h_coth_h, squares, relative(h_coth_h, U / 4, HALF / 2))]


def gelu() -> list[str]:
    def tail(a: Real) -> Real:
        return mp.ncdf(-a)

    def slope(a: Real) -> Real:
        return tail(a) - a * mp.npdf(a)

    # Below x = -1 the bound on x * tail(-x) is U, of which rounding to 16 bits can take half.
    tail_budget = Budget(
        full=lambda a: 1.2 * U * tail(a) if a <= 1 else 0.6 * U / a,
        half=lambda a: 0.95 * max(HALF * tail(a), U / 2 / a),
    )
    # The bound on the slope is 2 U.
    slope_budget = Budget(full=lambda _: U, half=lambda a: 0.8 * max(HALF * abs(slope(a)), U))
    return [
        piecewise("normal_tail", tail, 5.75, tail_budget),
        piecewise("gelu_slope", slope, 6.0, slope_budget),
    ]


FAMILIES = {family.__name__: family for family in (exp, softplus, tanh, gelu)}


def write(family: str) -> None:
    sections = [
        "// Written by tools/coefficients/generate.py. Do not edit.\n#pragma once\n",
        '#include "math/polynomial.h"\n',
        "namespace lanewise::math::coefficients {\n",
        *FAMILIES[family](),
        "} // namespace lanewise::math::coefficients\n",
    ]
    path = OUTPUT / f"{family}.h"
    path.write_text("\n".join(sections))
    subprocess.run(["clang-format-14", "-i", path], check=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or FAMILIES:
        write(name)
