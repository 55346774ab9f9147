"""The functions that NumPy computes in one pass."""

from functools import partial

import numpy as np

from case import Case, Direction, Kernel

NAME = "NumPy"
VERSION = np.__version__

RENAMED = {"neg": "negative", "round": "rint"}

# Overflow is expected in f16, and a warning would be timed.
np.seterr(all="ignore")


def prepare(case: Case) -> Kernel | None:
    if case.direction is not Direction.FORWARD or case.type == "bf16":
        return None
    x, alpha, beta = case.data, case.operation.alpha, case.operation.beta
    match case.operation.name:
        case "relu":
            return Kernel(partial(np.maximum, x, 0, out=case.output))
        case "softplus":
            return Kernel(partial(np.logaddexp, x, 0, out=case.output))
        case "clip":
            return Kernel(partial(x.clip, alpha, beta, out=case.output))
        case "pow":
            return Kernel(partial(np.power, x, beta, out=case.output))
        case "tensor_pow":
            return Kernel(partial(np.power, x, case.second, out=case.output))
        case name:
            function = getattr(np, RENAMED.get(name, name), None)
            return Kernel(partial(function, x, out=case.output)) if function else None
