"""Times Lanewise's element-wise functions and tensor pow beside NumPy, PyTorch and ONNX Runtime."""

import argparse
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import lanewise
from case import DISTRIBUTIONS, TYPES, Direction, Operation, Problem
from measure import PEERS, measure
from report import report
from timing import SIZE, TINY_SIZE

# benchdnn compares these with oneDNN.
ONEDNN_TYPES = {"f32", "bf16"}
ONEDNN_OPERATIONS = {
    *("relu", "leaky_relu", "elu", "gelu_erf", "gelu_tanh", "swish", "mish", "softplus"),
    *("logsigmoid", "sigmoid", "tanh", "hardswish", "hardsigmoid", "clip", "linear"),
    *("exp", "log", "sqrt", "square", "pow", "abs", "round"),
}

# With their default parameters, these would only be a square and a copy.
PARAMETERS = {"pow": (1.0, 1.7), "linear": (1.5, 0.25)}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev peers", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    directions = [direction.value for direction in Direction]
    add("--ops", nargs="+", metavar="OP", help="default: all, less oneDNN's in f32 and bf16")
    add("--types", nargs="+", choices=TYPES, default=list(TYPES))
    add("--directions", nargs="+", choices=directions, default=directions)
    add(
        "--values",
        nargs="+",
        choices=DISTRIBUTIONS,
        default=list(DISTRIBUTIONS),
        help="uniform on [-4, 4], or normal with deviation 10; both within the function's domain",
    )
    add("--seconds", type=float, default=0.15, help="time per row (default: %(default)s)")
    add(
        "--library",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "build/liblanewise.so",
        help="the liblanewise.so to time (default: the one in build/)",
    )
    options = parser.parse_args()
    if not options.library.is_file():
        parser.error(f"no library at {options.library}")
    return options


def select_operations(library: lanewise.Library, names: list[str] | None) -> list[Operation]:
    known = {operation.name: operation for operation in library.operations()}
    for name in known.keys() & PARAMETERS.keys():
        known[name] = replace(known[name], alpha=PARAMETERS[name][0], beta=PARAMETERS[name][1])
    if unknown := [name for name in names or [] if name not in known]:
        sys.exit(f"peers: no operation {', '.join(unknown)}; choose from {', '.join(known)}")
    return [known[name] for name in names or known]


def select_problems(library: lanewise.Library, options: argparse.Namespace) -> list[Problem]:
    operations = select_operations(library, options.ops)
    return [
        Problem(operation, type, direction, distribution)
        for type, operation, direction, distribution in product(
            options.types, operations, map(Direction, options.directions), options.values
        )
        if options.ops or type not in ONEDNN_TYPES or operation.name not in ONEDNN_OPERATIONS
        if direction in operation.directions
    ]


def main() -> None:
    options = parse_options()
    library = lanewise.Library(options.library)
    problems = select_problems(library, options)
    if not problems:
        sys.exit("peers: nothing matches; what oneDNN has in f32 and bf16 must be named in --ops")
    rows = [measure(library, problem, options.seconds) for problem in problems]
    versions = ", ".join(f"{peer.NAME} {peer.VERSION}" for peer in PEERS)
    parameters = " and ".join(f"{name}{values}" for name, values in PARAMETERS.items())
    print(
        f"{lanewise.NAME} ({', '.join(sorted(library.back_ends_used))}), {versions}.\n"
        f"One thread, {SIZE} elements, less the time of a call on {TINY_SIZE}. "
        "Minimum / median ns per element.\n"
        f"Parameters are the defaults, but for {parameters}.\n"
        "The ratio is the fastest peer's minimum over Lanewise's.\n\n" + report(rows)
    )
    if faulty := sum(bool(row.faults) for row in rows):
        sys.exit(f"peers: {faulty} rows have no ratio and are not in the means; see the timings")


if __name__ == "__main__":
    main()
