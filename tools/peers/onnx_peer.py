"""The functions that ONNX Runtime runs as a model of one node.

Where it has no f16 kernel it casts to f32 and back, and the casts are timed too.
"""

from functools import partial

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from case import Array, Case, Direction, Kernel, Operation

NAME = "ONNX Runtime"
VERSION = onnxruntime.__version__

OPSETS = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
FATAL_ERRORS_ONLY = 4


def prepare(case: Case) -> Kernel | None:
    # Of these functions, it has only sign in bf16.
    if case.direction is not Direction.FORWARD or case.type == "bf16":
        return None
    if not (node := make_node(case.operation)):
        return None
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = FATAL_ERRORS_ONLY
    model = make_model(node, case).SerializeToString()
    try:
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    except (errors.NotImplemented, errors.InvalidGraph):  # How it refuses a type.
        return None
    binding = session.io_binding()
    for name, array in inputs_of(node, case).items():
        binding.bind_ortvalue_input(name, onnxruntime.OrtValue.ortvalue_from_numpy(array))
    binding.bind_ortvalue_output("y", onnxruntime.OrtValue.ortvalue_from_numpy(case.output))
    return Kernel(partial(session.run_with_iobinding, binding))


def make_node(operation: Operation) -> onnx.NodeProto | None:
    node = partial(helper.make_node, inputs=["x"], outputs=["y"])
    alpha, beta = operation.alpha, operation.beta
    match operation.name:
        case "leaky_relu":
            return node("LeakyRelu", alpha=alpha)
        case "elu" | "celu":
            return node(operation.name.capitalize(), alpha=alpha)
        case "gelu_erf":
            return node("Gelu")
        case "gelu_tanh":
            return node("Gelu", approximate="tanh")
        case "swish":  # The fused kernel that its optimiser puts in place of Sigmoid and Mul.
            return node("QuickGelu", domain="com.microsoft", alpha=alpha)
        case "hardswish":
            return node("HardSwish")
        case "hardsigmoid":
            return node("HardSigmoid", alpha=alpha, beta=beta)
        case "clip":
            return node("Clip", inputs=["x", "alpha", "beta"])
        case "square":
            return node("Mul", inputs=["x", "x"])
        case "pow":
            return node("Pow", inputs=["x", "beta"])
        case "tensor_pow":
            return node("Pow", inputs=["x", "second"])
        case name:
            return node(name.capitalize()) if onnx.defs.has(name.capitalize()) else None


def inputs_of(node: onnx.NodeProto, case: Case) -> dict[str, Array]:
    arrays = {"x": case.data, "second": case.second}
    return {name: array for name, array in arrays.items() if name in node.input}


def make_model(node: onnx.NodeProto, case: Case) -> onnx.ModelProto:
    element = helper.np_dtype_to_tensor_dtype(case.data.dtype)
    *inputs, output = (
        helper.make_tensor_value_info(name, element, case.data.shape)
        for name in [*inputs_of(node, case), "y"]
    )
    constants = [
        numpy_helper.from_array(np.array(value, case.data.dtype), name)
        for name, value in (("alpha", case.operation.alpha), ("beta", case.operation.beta))
        if name in node.input
    ]
    graph = helper.make_graph([node], str(case), inputs, [output], constants)
    ir_version = helper.find_min_ir_version_for(OPSETS, ignore_unknown=True)
    return helper.make_model(graph, opset_imports=OPSETS, ir_version=ir_version)
