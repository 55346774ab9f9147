"""Draws the problems of each family as benchdnn lines."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import prod
from random import Random

from tensors import (
    ELEMENTS,
    Tensor,
    draw_companion,
    draw_subset,
    draw_tensor,
    involves_transpose,
)

LIMIT, TRANSPOSE_LIMIT = 3, 6

LONG_ROWS = Tensor((ELEMENTS // 1024, 1024), order=(0, 1))


@dataclass(frozen=True)
class Problem:
    line: str
    baseline: str  # The same operation and types on LONG_ROWS.
    limit: int  # Of the ratio of their times per element.
    padding_factor: float  # Padding counts as elements here, but not in benchdnn.


def make_problem(operation: str, operands: str, baseline: str, *tensors: Tensor) -> Problem:
    return Problem(
        line=f"{operation} {operands}",
        baseline=f"{operation} {baseline}",
        limit=TRANSPOSE_LIMIT if involves_transpose(tensors) else LIMIT,
        padding_factor=max(t.padded_size for t in tensors) / max(prod(t.dims) for t in tensors),
    )


def shapes(tensors: Iterable[Tensor]) -> str:
    return ":".join(tensor.shape for tensor in tensors)


def tags(sources: Sequence[Tensor], dst: Tensor) -> str:
    return f"--stag={':'.join(source.tag for source in sources)} --dtag={dst.tag}"


def draw_type(random: Random) -> str:
    return random.choices(["f32", "bf16", "f16", "f64"], [7, 1, 1, 1])[0]


def draw_types(random: Random) -> str:
    type = draw_type(random)
    return f"--sdt={type} --ddt={type}"


def draw_operands(random: Random, dst: Tensor, count: int) -> list[Tensor]:
    """Tensors that together broadcast to dst."""
    broadcast_axes: list[list[int]] = [[] for _ in range(count)]
    kind = random.choices(["equal", "one is full", "outer product"], [1, 4, 2])[0]
    if kind == "one is full":
        broadcast_axes[1:] = (draw_subset(random, dst.long_axes) for _ in range(count - 1))
        if random.random() < 0.2:
            random.shuffle(broadcast_axes)
    elif kind == "outer product":
        for turn, axis in enumerate(random.sample(dst.long_axes, len(dst.long_axes))):
            broadcast_axes[turn % count].append(axis)
    return [draw_companion(random, dst).collapsed(axes) for axes in broadcast_axes]


def broadcasting(random: Random, options: str, operand_count: int) -> Problem:
    dst = draw_tensor(random)
    sources = draw_operands(random, dst, operand_count)
    operation = f"--binary {options} {draw_types(random)}"
    operands = f"{tags(sources, dst)} {shapes(sources)}"
    return make_problem(operation, operands, shapes([LONG_ROWS] * operand_count), *sources, dst)


def binary(direction: str, random: Random) -> Problem:
    algorithm = random.choice(["add", "add", "mul", "mul", "sub", "div", "max"])
    return broadcasting(random, f"--dir={direction} --alg={algorithm}", operand_count=2)


def select(random: Random) -> Problem:
    return broadcasting(random, "--alg=select", operand_count=3)


def reduction(random: Random) -> Problem:
    algorithm = random.choice(["sum", "sum", "mean", "max", "min", "norm_lp_sum --p=2 --eps=0"])
    src = draw_tensor(random)
    column_sum = src.order_among(src.long_axes)[:1]
    axes = column_sum if random.random() < 0.2 else draw_subset(random, src.long_axes)
    dst = draw_companion(random, src).collapsed(axes)
    operation = f"--reduction --alg={algorithm} {draw_types(random)}"
    baseline = shapes([LONG_ROWS, LONG_ROWS.collapsed([1])])
    return make_problem(operation, f"{tags([src], dst)} {shapes([src, dst])}", baseline, src, dst)


def softmax(direction: str, random: Random) -> Problem:
    algorithm = random.choice(["SOFTMAX", "SOFTMAX", "LOGSOFTMAX"])
    src = draw_tensor(random)
    dst = draw_companion(random, src, chance_to_differ=0.1)
    operation = f"--softmax --dir={direction} --alg={algorithm} {draw_types(random)}"
    operands = f"--axis={random.choice(src.long_axes)} {tags([src], dst)} {src.shape}"
    return make_problem(operation, operands, f"--axis=1 {LONG_ROWS.shape}", src, dst)


def lnorm(passes: Sequence[str], random: Random) -> Problem:
    src = draw_tensor(random, lowest_rank=2)
    while src.dims[-1] == 1:
        src = draw_tensor(random, lowest_rank=2)
    dst = draw_companion(random, src, chance_to_differ=0.1)
    statistics = Tensor(src.dims[:-1], tuple(axis for axis in src.order if axis != src.axes[-1]))
    operation = f"--lnorm {random.choice(passes)} --dt={draw_type(random)}"
    operands = f"--tag={src.tag}:{dst.tag} --stat_tag={statistics.tag} {src.shape}"
    return make_problem(operation, operands, LONG_ROWS.shape, src, dst)


def cut(tensor: Tensor, axis: int, cuts: Iterable[int]) -> list[Tensor]:
    ends = [0, *sorted(cuts), tensor.dims[axis]]
    return [tensor.with_extent(axis, end - start) for start, end in pairwise(ends)]


def concat(options: str, random: Random) -> Problem:
    whole = draw_tensor(random)
    axis = random.choice(whole.long_axes)
    count = min(random.choice([2, 2, 2, 3, 4, 8]), whole.dims[axis])
    cuts = random.sample(range(1, whole.dims[axis]), count - 1)
    parts = cut(draw_companion(random, whole), axis, cuts)
    even_parts = cut(LONG_ROWS, 0, (LONG_ROWS.dims[0] * k // count for k in range(1, count)))
    operands = f"--axis={axis} {tags(parts[:1], whole)} {shapes(parts)}"
    baseline = f"--axis=0 {shapes(even_parts)}"
    return make_problem(f"{options} {draw_types(random)}", operands, baseline, *parts, whole)


def scaled_sum(random: Random) -> Problem:
    dst, type = draw_tensor(random), draw_type(random)
    sources = [draw_companion(random, dst) for _ in range(random.choice([2, 2, 3, 4, 8]))]
    types = ":".join([type] * len(sources))
    operation = f"--sum --sdt={types} --ddt={type} --scales={random.choice([1, 0.25])}"
    operands = f"{tags(sources, dst)} {dst.shape}"
    return make_problem(operation, operands, LONG_ROWS.shape, *sources, dst)


def reorder(random: Random) -> Problem:
    tensor = draw_tensor(random)
    src, dst = random.sample([tensor, draw_companion(random, tensor, chance_to_differ=1)], 2)
    cast = f"--sdt={draw_type(random)} --ddt={draw_type(random)}"
    operation = f"--reorder {random.choice([draw_types(random), cast])}"
    return make_problem(operation, f"{tags([src], dst)} {src.shape}", LONG_ROWS.shape, src, dst)


FORWARD_NORMS = ("--dir=FWD_I --flags=CH", "--dir=FWD_D --flags=CH", "--dir=FWD_I --flags=CM")
BACKWARD_NORMS = ("--dir=BWD_D", "--dir=BWD_DW --flags=CH", "--dir=BWD_DW --flags=CM")

FAMILIES: dict[str, Callable[[Random], Problem]] = {
    "binary": partial(binary, "FWD_D"),
    "binary_backward": partial(binary, "BWD_D"),
    "select": select,
    "reduction": reduction,
    "softmax": partial(softmax, "FWD_D"),
    "softmax_backward": partial(softmax, "BWD_D"),
    "lnorm": partial(lnorm, FORWARD_NORMS),
    "lnorm_backward": partial(lnorm, BACKWARD_NORMS),
    "concat": partial(concat, "--concat"),
    "split": partial(concat, "--concat --dir=BWD_D"),
    "sum": scaled_sum,
    "reorder": reorder,
}


def draw_problems(family: str, count: int, seed: int) -> list[Problem]:
    """All different. They do not depend on which other families are drawn."""
    random = Random(f"{family} {seed}")
    problems: dict[str, Problem] = {}
    while len(problems) < count:
        problem = FAMILIES[family](random)
        problems[problem.line] = problem
    return list(problems.values())
