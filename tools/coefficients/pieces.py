"""Polynomials in pieces, as src/math/piecewise.h declares them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mpmath import mp

from minimax import Fit, Function, Problem, Real, fit_all, rounded, sample
from tables import Budget, Interval, Tier, array, gathered, literal, summary


@dataclass(frozen=True)
class Layout:
    density: float
    centres: list[float]  # By the piece's number modulo their count, as are the fits.
    fits: list[Fit]

    @property
    def degree(self) -> int:
        return len(self.fits[0].coefficients) - 1


def usual_counts(tier: Tier) -> Sequence[int]:
    """What the wide and the narrow look-ups can hold."""
    return (32, 16, 4) if tier.widest_lookup == 32 else (16, 4)


def piecewise(
    name: str,
    function: Function,
    spans: dict[Tier, Interval],
    budget: Budget,
    centred: bool = True,
    counts: Callable[[Tier], Sequence[int]] = usual_counts,
) -> str:
    """Each span holds 0. If the function is a simple number there, the fit is exactly that.

    Centred pieces are as exact at the span's other ends, where the function must be next to an
    integer. The others save two instructions, and suit functions that vary slowly.
    `counts` are the numbers of pieces to try. 32 take two registers, so must save a degree.

    """
    text = ""
    for tier, span in spans.items():
        layouts = {n: fit_layout(function, budget, tier, span, n, centred) for n in counts(tier)}
        if {32, 16} <= layouts.keys():
            del layouts[16 if layouts[32].degree < layouts[16].degree else 32]
        choices = ""
        for count, layout in layouts.items():
            stem = f"{name}_{tier.name}_{count}"
            rows = zip(*(each.coefficients for each in layout.fits), strict=True)
            if centred:
                text += array(f"{stem}_centres", "By piece.", layout.centres, tier)
            text += array(stem, summary(layout.fits), (x for row in rows for x in row), tier)
            centres = f"{stem}_centres" if centred else "{}"
            fields = f"{count}, {literal(layout.density)}, {span[0]}, {span[1]}, {centres}, {stem}"
            choices += f"Pieces{{{fields}}},"
        text += f"inline constexpr std::array {name}_{tier.name}{{{choices}}};\n"
    return text + gathered("Piecewise", name, {tier: tier for tier in spans})


def fit_layout(
    function: Function, budget: Budget, tier: Tier, span: Interval, count: int, centred: bool
) -> Layout:
    """Piece k serves the points that round to k when multiplied by the density."""
    low, high = span

    def reach(pieces: int, end: float) -> Real:
        return (pieces + 0.49) / abs(end) if end else mp.inf

    below = max(range(count), key=lambda n: min(reach(n, low), reach(count - 1 - n, high)))
    density = rounded(min(reach(below, low), reach(count - 1 - below, high)), tier.bits)
    first, last = round(low * density), round(high * density)
    ends = {first: low, last: high}

    centres, problems = [], []
    for place in range(count):
        k = min((place - first) % count + first, last)  # A piece to spare repeats the last.
        centre, pinned = 0.0, []
        if k == 0 and function(0) == rounded(function(0), 4):
            pinned = [float(function(0))]
        elif centred and k in ends:
            centre, pinned = ends[k], [float(mp.nint(function(ends[k])))]
        elif centred:
            centre = exact_point(function, k / density, tier)
        edges = max(low, (k - mp.mpf(0.5)) / density), min(high, (k + mp.mpf(0.5)) / density)
        centres.append(centre)
        problems.append(
            Problem(sample(function, lambda x: budget(tier, x), *edges, centre), pinned)
        )
    return Layout(density, centres, fit_all(problems, tier.bits))


def exact_point(function: Function, near: float, tier: Tier) -> float:
    """Gal's trick: of the numbers close by, the one whose value loses least by being rounded."""
    candidates = (rounded(near * (1 + 2 * k * mp.mpf(tier.u)), tier.bits) for k in range(32))
    return min(candidates, key=lambda x: abs(function(x) - rounded(function(x), tier.bits)))
