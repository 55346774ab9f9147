"""Times several kernels in turn, so that a change in the machine's speed touches them all."""

import math
import statistics
import time
from dataclasses import dataclass
from timeit import Timer

from case import Kernel

SIZE = 64 * 1024
# A call from Python can cost as much as a fast kernel, and its cost differs from library to
# library. So each is also timed on this many elements, and only the difference counts.
TINY_SIZE = 64

BATCH_SECONDS = 250e-6
MIN_ROUNDS = 7


@dataclass(frozen=True)
class Timing:
    """In nanoseconds per element."""

    minimum: float
    median: float


class Sampler:
    def __init__(self, kernel: Kernel) -> None:
        # The untimed call before each batch restores the caches that the previous kernel used.
        self.timer = Timer(kernel.run, setup=kernel.run)
        self.calls = math.ceil(BATCH_SECONDS / min(self.timer.repeat(2, number=1)))
        self.nanoseconds: list[float] = []

    def sample(self) -> None:
        self.nanoseconds.append(1e9 * self.timer.timeit(self.calls) / self.calls)


def time_kernels(
    full: dict[str, Kernel], tiny: dict[str, Kernel], seconds: float
) -> dict[str, Timing]:
    deadline = time.perf_counter() + seconds
    samplers = {name: (Sampler(full[name]), Sampler(tiny[name])) for name in full}
    rounds = 0
    while rounds < MIN_ROUNDS or time.perf_counter() < deadline:
        for pair in samplers.values():
            for sampler in pair:
                sampler.sample()
        rounds += 1
    return {name: difference(*pair) for name, pair in samplers.items()}


def difference(full: Sampler, tiny: Sampler) -> Timing:
    minimum, median = (
        (statistic(full.nanoseconds) - min(tiny.nanoseconds)) / (SIZE - TINY_SIZE)
        for statistic in (min, statistics.median)
    )
    return Timing(minimum, median)
