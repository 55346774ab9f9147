"""One row of the table: a function, and the buffers that every library runs it on."""

import enum
import functools
import math
import mmap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

TYPES = {"f32": np.float32, "f64": np.float64, "bf16": ml_dtypes.bfloat16, "f16": np.float16}

DISTRIBUTIONS: dict[str, Callable[[np.random.Generator, int], Array]] = {
    "uniform": lambda random, size: random.uniform(-4, 4, size),
    "normal": lambda random, size: random.normal(0, 10, size),
}

# The one binary operation. Its exponents are uniform, so that the results stay in range.
TENSOR_POW = "tensor_pow"

ALL_REALS = (-math.inf, math.inf)
DOMAINS = {
    **dict.fromkeys(["log", "log2", "log10", "sqrt", "rsqrt", "pow", TENSOR_POW], (0, math.inf)),
    **dict.fromkeys(["asin", "acos", "atanh"], (-1, 1)),
    "log1p": (-1, math.inf),
    "acosh": (1, math.inf),
}


class Direction(enum.StrEnum):
    """The values are the names in the C API."""

    FORWARD = "forward"
    BACKWARD = "backward"
    BACKWARD_FROM_DST = "backward_from_dst"


@dataclass(frozen=True)
class Operation:
    code: int
    name: str
    directions: frozenset[Direction]
    alpha: float = 0
    beta: float = 0

    @property
    def is_binary(self) -> bool:
        return self.name == TENSOR_POW


@dataclass(frozen=True)
class Problem:
    operation: Operation
    type: str
    direction: Direction
    distribution: str

    def __str__(self) -> str:
        return f"{self.operation.name} {self.type} {self.direction} {self.distribution}"


@dataclass(frozen=True)
class Case(Problem):
    data: Array  # The function's argument, or its result for a gradient from the output.
    second: Array  # The incoming gradient, or a binary operation's second operand.
    output: Array


@dataclass(frozen=True)
class Kernel:
    """A prepared call on the buffers of a case, which must outlive it."""

    run: Callable[[], Any]
    allocates: bool = False  # If so, it returns a PyTorch tensor and leaves the output alone.

    def result(self, case: Case) -> Array:
        case.output.fill(math.nan)
        returned = self.run()
        return returned.double().numpy() if self.allocates else case.output.astype(np.float64)


def make_case(problem: Problem, size: int) -> Case:
    domain = DOMAINS.get(problem.operation.name, ALL_REALS)
    data, second, output = (page_aligned(problem.type, size) for _ in range(3))
    data[:] = draw(problem.distribution, problem.type, size, domain, seed=0)
    distribution = "uniform" if problem.operation.is_binary else problem.distribution
    second[:] = draw(distribution, problem.type, size, ALL_REALS, seed=1)
    return Case(**vars(problem), data=data, second=second, output=output)


def page_aligned(type: str, size: int) -> Array:
    """So that alignment does not vary from row to row."""
    dtype = np.dtype(TYPES[type])
    return np.frombuffer(mmap.mmap(-1, size * dtype.itemsize, mmap.MAP_PRIVATE), dtype)


@functools.cache
def draw(distribution: str, type: str, size: int, domain: tuple[float, float], seed: int) -> Array:
    """Values that, once rounded to the type, lie inside the domain and are not subnormal."""
    random = np.random.default_rng(seed)
    low, high = domain
    smallest_normal = ml_dtypes.finfo(TYPES[type]).smallest_normal
    values = np.empty(0, TYPES[type])
    while values.size < size:
        x = DISTRIBUTIONS[distribution](random, size).astype(TYPES[type])
        values = np.append(values, x[(low < x) & (x < high) & (abs(x) >= smallest_normal)])
    return values[:size]
