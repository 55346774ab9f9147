"""PyTorch's functions, and the gradients for which it has one fused kernel."""

from collections.abc import Callable
from functools import partial

import torch

from case import Array, Case, Direction, Kernel

NAME = "PyTorch"
VERSION = f"{torch.__version__} ({torch.backends.cpu.get_cpu_capability()})"

SELU_ALPHA, SELU_SCALE = 1.6732632423543772, 1.0507009873554805
SOFTPLUS_THRESHOLD = 20

aten = torch.ops.aten
# Unlike torch.nn.functional, which wraps it, this takes `out`; and a call costs less than aten's.
nn = torch._C._nn

torch.set_num_threads(1)


def prepare(case: Case) -> Kernel | None:
    return forward(case) if case.direction is Direction.FORWARD else backward(case)


def view(array: Array) -> torch.Tensor:
    """Like torch.from_numpy, which refuses bf16."""
    return torch.frombuffer(array.view("uint8"), dtype=getattr(torch, array.dtype.name))


def forward(case: Case) -> Kernel | None:
    x, y = view(case.data), view(case.output)
    name, alpha, beta = case.operation.name, case.operation.alpha, case.operation.beta

    def call(function: Callable[..., object], *rest: object, **options: object) -> Kernel:
        return Kernel(partial(function, x, *rest, **options, out=y))

    # The `out` forms of relu and celu allocate and copy, so these call what is beneath them.
    match name:
        case "relu":
            return call(torch.clamp_min, 0)
        case "celu":
            return call(nn.elu, alpha, 1, 1 / alpha)
        case "selu":
            return call(nn.elu, SELU_ALPHA, SELU_SCALE)
        case "leaky_relu" | "elu" | "softplus":
            return call(getattr(nn, name), alpha)
        case "mish" | "hardswish" | "hardsigmoid":
            return call(getattr(nn, name))
        case "gelu_erf":
            return call(nn.gelu)
        case "gelu_tanh":
            return call(nn.gelu, approximate="tanh")
        case "swish":
            return call(nn.silu)
        case "logsigmoid":
            overload = aten.log_sigmoid_forward.output
            return Kernel(partial(overload, x, output=y, buffer=torch.empty_like(x)))
        case "softsign":  # The three passes of torch.nn.functional's, without its temporaries.
            return Kernel(lambda: torch.div(x, torch.abs(x, out=y).add_(1), out=y))
        case "clip":
            return call(torch.clamp, alpha, beta)
        case "linear":
            offset = torch.tensor(beta, dtype=x.dtype)
            return Kernel(partial(torch.add, offset, x, alpha=alpha, out=y))
        case "square":  # torch.square goes through pow, which is far slower in f16.
            return call(torch.mul, x)
        case "pow":
            return call(torch.pow, beta)
        case "tensor_pow":
            return call(torch.pow, view(case.second))
        case _:
            return call(getattr(torch, name)) if hasattr(torch, name) else None


def backward(case: Case) -> Kernel | None:
    x, dy, dx = map(view, (case.data, case.second, case.output))
    name, alpha, beta = case.operation.name, case.operation.alpha, case.operation.beta
    from_dst = case.direction is Direction.BACKWARD_FROM_DST

    def call(function: str, *arguments: object, **options: object) -> Kernel:
        overload = getattr(aten, f"{function}_backward").grad_input
        return Kernel(partial(overload, dy, *arguments, **options, grad_input=dx))

    match name, from_dst:
        case "relu", _:
            return call("threshold", x, 0)
        case "leaky_relu", _:
            return call(name, x, alpha, self_is_result=from_dst)
        case "elu", _:
            return call("elu", alpha, 1, 1, from_dst, x)
        case "selu", _:
            return call("elu", SELU_ALPHA, SELU_SCALE, 1, from_dst, x)
        case "celu", _:
            return call("elu", alpha, 1, 1 / alpha, from_dst, x)
        case "clip", _:
            return call("hardtanh", x, alpha, beta)
        case ("sigmoid" | "tanh", True) | ("hardsigmoid", False):
            return call(name, x)
        case "gelu_erf", False:
            return call("gelu", x)
        case "gelu_tanh", False:
            return call("gelu", x, approximate="tanh")
        case "swish", False:
            return call("silu", x)
        case "softplus", False:
            return call(name, x, alpha, SOFTPLUS_THRESHOLD)
        case "logsigmoid", False:
            _, saved_exponential = aten.log_sigmoid_forward(x)
            return call("log_sigmoid", x, saved_exponential)
        case "mish" | "hardswish", False:  # Neither has a kernel that writes to a given tensor.
            return Kernel(partial(getattr(aten, f"{name}_backward").default, dy, x), allocates=True)
        # Autograd computes these four with one ordinary operation.
        case "exp", True:
            return Kernel(partial(torch.mul, dy, x, out=dx))
        case "log", False:
            return Kernel(partial(torch.div, dy, x, out=dx))
        case "linear", False:
            return Kernel(partial(torch.mul, dy, alpha, out=dx))
        case "neg", False:
            return Kernel(partial(torch.neg, dy, out=dx))
        case _:
            return None
