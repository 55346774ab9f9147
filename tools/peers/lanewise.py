"""Lanewise's element-wise operations and tensor pow, through the C API."""

import ctypes
import weakref
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from functools import partial
from pathlib import Path

from case import TENSOR_POW, Case, Direction, Kernel, Operation

NAME = "Lanewise"
MAX_RANK = 12
SUCCESS, UNSUPPORTED = 0, 2
TYPE_CODES = {"f32": 1, "f64": 2, "bf16": 3, "f16": 4}
BINARY_POW_CODE = 4


class TensorDesc(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("rank", c_int),
        ("offset", c_int64),
        ("dims", c_int64 * MAX_RANK),
        ("strides", c_int64 * MAX_RANK),
        ("block_count", c_int),
        ("block_axes", c_int * MAX_RANK),
        ("block_sizes", c_int64 * MAX_RANK),
    )


class ExecOptions(ctypes.Structure):
    _fields_ = (("size", c_size_t), ("max_threads", c_int))


class EltwiseInfo(ctypes.Structure):
    _fields_ = (
        ("name", c_char_p),
        ("parameter_count", c_int),
        ("default_alpha", c_double),
        ("default_beta", c_double),
        ("forward_ulp", c_double),
        ("backward_ulp", c_double),
        ("has_backward_from_dst", c_int),
    )


class Library:
    def __init__(self, path: Path) -> None:
        self.api = ctypes.CDLL(str(path.resolve()))
        self.api.lw_last_error.restype = c_char_p
        self.api.lw_primitive_desc_impl.restype = c_char_p
        self.api.lw_eltwise_op_info.restype = POINTER(EltwiseInfo)
        self.back_ends_used: set[str] = set()

    def operations(self) -> list[Operation]:
        infos = (self.api.lw_eltwise_op_info(op)[0] for op in range(self.api.lw_eltwise_op_count()))
        from_src = frozenset({Direction.FORWARD, Direction.BACKWARD})
        eltwise = [
            Operation(
                code,
                info.name.decode(),
                frozenset(Direction) if info.has_backward_from_dst else from_src,
                info.default_alpha,
                info.default_beta,
            )
            for code, info in enumerate(infos)
        ]
        return [*eltwise, Operation(BINARY_POW_CODE, TENSOR_POW, frozenset({Direction.FORWARD}))]

    def prepare(self, case: Case) -> Kernel:
        has_second = case.operation.is_binary or case.direction is not Direction.FORWARD
        inputs = [case.data, case.second] if has_second else [case.data]
        primitive = self._create(case, tensor_count=len(inputs) + 1)
        run = partial(
            self.api.lw_primitive_execute,
            primitive,
            (c_void_p * len(inputs))(*(array.ctypes.data for array in inputs)),
            len(inputs),
            (c_void_p * 1)(case.output.ctypes.data),
            1,
            byref(ExecOptions(ctypes.sizeof(ExecOptions), max_threads=1)),
        )
        weakref.finalize(run, self.api.lw_primitive_destroy, primitive)
        self._check(run(), case)
        return Kernel(run)

    def _create(self, case: Case, tensor_count: int) -> c_void_p:
        tensor, descriptor, primitive = byref(TensorDesc()), c_void_p(), c_void_p()
        dims = byref(c_int64(case.data.size))
        status = self.api.lw_tensor_desc_init(tensor, TYPE_CODES[case.type], 1, dims, None)
        self._check(status, case)
        operation = case.operation
        family = "binary" if operation.is_binary else "eltwise"
        parameters = [] if operation.is_binary else [operation.alpha, operation.beta]
        status = self.api[f"lw_{family}_{case.direction}_desc_create"](
            byref(descriptor),
            operation.code,
            *map(c_double, parameters),
            *[tensor] * tensor_count,
            None,
        )
        self._check(status, case)
        self.back_ends_used.add(self.api.lw_primitive_desc_impl(descriptor).decode())
        status = self.api.lw_primitive_create(byref(primitive), descriptor)
        self.api.lw_primitive_desc_destroy(descriptor)
        self._check(status, case)
        return primitive

    def _check(self, status: int, case: Case) -> None:
        if status != SUCCESS:
            error = NotImplementedError if status == UNSUPPORTED else RuntimeError
            raise error(f"{case}: {self.api.lw_last_error().decode()}")
