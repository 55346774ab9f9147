"""Shapes and layouts, and how to draw awkward ones."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import combinations, groupby
from math import prod
from random import Random
from string import ascii_lowercase
from typing import Self

ELEMENTS = 256 * 1024

COMMON_EXTENTS = (2, 3, 7, 10)
OTHER_EXTENTS = (4, 5, 6, 8, 9, 11, 12, 13, 16, 17, 24, 31, 32, 33, 49, 64, 97, 128, 197, 509, 768)
# One axis takes what the others leave. Rounding an extent this long changes the total little.
SHORTEST_FREE_EXTENT = 16


@dataclass(frozen=True)
class Block:
    axis: int
    size: int


@dataclass(frozen=True)
class Tensor:
    dims: tuple[int, ...]
    order: tuple[int, ...]  # The axes in memory, from the outermost.
    block: Block | None = None

    @property
    def axes(self) -> range:
        return range(len(self.dims))

    @property
    def long_axes(self) -> list[int]:
        return [axis for axis in self.axes if self.dims[axis] > 1]

    @property
    def shape(self) -> str:
        return "x".join(map(str, self.dims))

    @property
    def tag(self) -> str:
        letters = "".join(ascii_lowercase[axis] for axis in self.order)
        if not self.block:
            return letters
        blocked = ascii_lowercase[self.block.axis]
        return f"{letters.replace(blocked, blocked.upper())}{self.block.size}{blocked}"

    @property
    def padded_size(self) -> int:
        dims = list(self.dims)
        if self.block:
            dims[self.block.axis] += -dims[self.block.axis] % self.block.size
        return prod(dims)

    def with_extent(self, axis: int, extent: int) -> Self:
        return replace(self, dims=(*self.dims[:axis], extent, *self.dims[axis + 1 :]))

    def collapsed(self, axes: Container[int]) -> Self:
        """With an extent of 1, and no block, on these axes."""
        dims = tuple(1 if axis in axes else self.dims[axis] for axis in self.axes)
        block = None if self.block and self.block.axis in axes else self.block
        return replace(self, dims=dims, block=block)

    def order_among(self, axes: Container[int]) -> list[int]:
        """An axis that has several blocks comes twice."""
        order = list(self.order)
        if self.block:
            if self.dims[self.block.axis] <= self.block.size:
                order.remove(self.block.axis)
            order.append(self.block.axis)
        return [axis for axis, _ in groupby(axis for axis in order if axis in axes)]


def involves_transpose(tensors: Iterable[Tensor]) -> bool:
    def orders_differ(a: Tensor, b: Tensor) -> bool:
        shared = set(a.long_axes) & set(b.long_axes)
        return a.order_among(shared) != b.order_among(shared)

    return any(orders_differ(a, b) for a, b in combinations(tensors, 2))


def draw_tensor(random: Random, lowest_rank: int = 1) -> Tensor:
    """Of about ELEMENTS elements, padding included."""
    rank = random.choice(
        [rank for rank in (1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5) if rank >= lowest_rank]
    )
    order = draw_order(random, rank)
    free_axis = random.choice((order[0], random.choice(order)))
    while True:
        dims = tuple(1 if axis == free_axis else draw_extent(random) for axis in range(rank))
        tensor = Tensor(dims, order)
        if tensor.long_axes and random.random() < 0.1:
            block = Block(random.choice(tensor.long_axes), random.choice((4, 8, 16, 16)))
            tensor = replace(tensor, block=block)
        free_extent = round(ELEMENTS / tensor.padded_size)
        if free_extent >= SHORTEST_FREE_EXTENT:
            return tensor.with_extent(free_axis, free_extent)


def draw_extent(random: Random) -> int:
    return random.choice(random.choices([(1,), COMMON_EXTENTS, OTHER_EXTENTS], [1, 5, 4])[0])


def draw_order(random: Random, rank: int) -> tuple[int, ...]:
    plain = tuple(range(rank))
    channels_last = (*plain[:1], *plain[2:], *plain[1:2])
    permuted = tuple(random.sample(plain, rank))
    return random.choices([plain, channels_last, permuted], [3, 1, 1])[0]


def draw_companion(random: Random, tensor: Tensor, chance_to_differ: float = 0.2) -> Tensor:
    """Another tensor of these dims, in the same layout or in one without blocks."""
    if random.random() >= chance_to_differ:
        return tensor
    return Tensor(tensor.dims, draw_order(random, len(tensor.dims)))


def draw_subset(random: Random, axes: list[int]) -> list[int]:
    """Never empty."""
    return random.sample(axes, random.randint(1, len(axes)))
