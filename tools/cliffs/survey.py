"""Looks for shapes and layouts on which an operation is far slower than on long contiguous rows.

The limit is 3 times the time per element, or 6 where the tensors order their axes differently.
The exit status is 1 if any problem is over its limit.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchdnn import time_lines
from problems import FAMILIES, Problem, draw_problems

QUICK_MILLISECONDS, CAREFUL_MILLISECONDS = 3, 60
SLOWEST_COUNT = 10


@dataclass(frozen=True)
class Result:
    problem: Problem
    nanoseconds: float  # Per element.
    ratio: float

    @property
    def share_of_limit(self) -> float:
        return self.ratio / self.problem.limit


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev cliffs", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--family", nargs="+", choices=FAMILIES, default=list(FAMILIES), help="default: all")
    add("--count", type=int, default=300, help="problems per family (default: %(default)s)")
    add("--seed", type=int, default=0, help="default: %(default)s")
    add(
        "--benchdnn",
        type=Path,
        metavar="PATH",
        default=Path(__file__).resolve().parents[2] / "build/benchdnn/benchdnn",
        help="the benchdnn to run (default: the one in build/)",
    )
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be at least 1")
    if not options.benchdnn.is_file():
        parser.error(f"no benchdnn at {options.benchdnn}")
    return options


def measure(benchdnn: Path, problems: list[Problem], milliseconds: int) -> list[Result]:
    lines = (line for problem in problems for line in (problem.baseline, problem.line))
    times = time_lines(benchdnn, lines, milliseconds)

    def result_of(problem: Problem) -> Result:
        nanoseconds = times[problem.line] / problem.padding_factor
        return Result(problem, nanoseconds, ratio=nanoseconds / times[problem.baseline])

    return [result_of(problem) for problem in problems]


def survey(benchdnn: Path, problems: list[Problem]) -> list[Result]:
    """From the slowest. Those that lead have been timed again, for longer, to rule out noise."""
    results = {result.problem: result for result in measure(benchdnn, problems, QUICK_MILLISECONDS)}
    confirmed: set[Problem] = set()
    while True:
        ranked = sorted(results.values(), key=lambda result: -result.share_of_limit)
        doubtful = [r.problem for r in ranked[:SLOWEST_COUNT] if r.problem not in confirmed]
        if not doubtful:
            return ranked
        results |= {r.problem: r for r in measure(benchdnn, doubtful, CAREFUL_MILLISECONDS)}
        confirmed.update(doubtful)


def describe(family: str, ranked: list[Result]) -> str:
    within = sum(result.share_of_limit <= 1 for result in ranked)
    lines = [
        f"{family}: median ratio {median(result.ratio for result in ranked):.2f}; "
        f"{within} of {len(ranked)} within the limit ({within / len(ranked):.1%})",
        "  ns/element  ratio  limit  problem",
        *(
            f"{r.nanoseconds:12.3f} {r.ratio:6.2f} {r.problem.limit:6}  {r.problem.line}"
            for r in ranked[:SLOWEST_COUNT]
        ),
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    options = parse_options()
    over_limit = 0
    for family in options.family:
        ranked = survey(options.benchdnn, draw_problems(family, options.count, options.seed))
        print(describe(family, ranked), flush=True)
        over_limit += sum(result.share_of_limit > 1 for result in ranked)
    if over_limit:
        sys.exit(f"cliffs: problems over their limit: {over_limit}")


if __name__ == "__main__":
    main()
