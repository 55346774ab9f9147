"""Checks that the peers compute the same function as Lanewise, then times them all."""

from dataclasses import dataclass, field, replace

import numpy as np

import lanewise
import numpy_peer
import onnx_peer
import torch_peer
from case import Array, Case, Direction, Kernel, Problem, make_case
from timing import SIZE, TINY_SIZE, Timing, time_kernels

PEERS = (numpy_peer, torch_peer, onnx_peer)

# In f32 and f64, just tight enough to tell the two GELUs apart.
TOLERANCES = {"f32": 2e-5, "f64": 2e-5, "bf16": 2e-2, "f16": 3e-3}
# Not all, since some inputs fall on a kink, where conventions for the gradient differ.
SHARE_THAT_MUST_AGREE = 0.99


@dataclass(frozen=True)
class Row:
    """With neither timings nor faults, it is a problem that no peer has a kernel for."""

    problem: Problem
    timings: dict[str, Timing] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)  # Why a library was not timed.


def measure(library: lanewise.Library, problem: Problem, seconds: float) -> Row:
    case, tiny_case = make_case(problem, SIZE), make_case(problem, TINY_SIZE)
    try:
        kernels = prepare_all(library, case)
    except NotImplementedError:
        return Row(problem, faults={lanewise.NAME: "unsupported"})
    if not kernels:
        return Row(problem)
    ours = kernels[lanewise.NAME].result(case)
    if np.isnan(ours).any():
        return Row(problem, faults={lanewise.NAME: "gives NaN"})
    agreeing = {n: k for n, k in kernels.items() if agree(ours, k.result(case), problem.type)}
    faults = dict.fromkeys(kernels.keys() - agreeing.keys(), "differs")
    return Row(problem, time_kernels(agreeing, prepare_all(library, tiny_case), seconds), faults)


def prepare_all(library: lanewise.Library, case: Case) -> dict[str, Kernel]:
    """Empty if no peer has a kernel."""
    if case.direction is Direction.BACKWARD_FROM_DST:
        forward = replace(case, direction=Direction.FORWARD)
        case.data[:] = library.prepare(forward).result(forward)
    peers = {peer.NAME: kernel for peer in PEERS if (kernel := peer.prepare(case))}
    return {lanewise.NAME: library.prepare(case), **peers} if peers else {}


def agree(ours: Array, theirs: Array, type: str) -> bool:
    close = np.isclose(theirs, ours, rtol=TOLERANCES[type], atol=TOLERANCES[type])
    return bool(close.mean() > SHARE_THAT_MUST_AGREE)
