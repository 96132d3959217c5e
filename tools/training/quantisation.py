"""Store a network's convolutions in 8 bits, which OpenCV runs much faster on most processors."""

from __future__ import annotations

import os
from pathlib import Path

import numpy as np
import onnx

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from onnxruntime import quantization


class _Examples(quantization.CalibrationDataReader):
    def __init__(self, input_name: str, examples: np.ndarray) -> None:
        self._batches = ({input_name: batch} for batch in examples[:, None])

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._batches, None)


def quantise(model: Path, examples: np.ndarray) -> None:
    """Rewrite the file in place. The examples show the range of each layer's values."""
    quantization.quantize_static(
        model,
        model,
        _Examples(onnx.load(model).graph.input[0].name, examples),
        op_types_to_quantize=["Conv", "Relu"],
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
    )


def float_weights(graph: onnx.GraphProto) -> dict[str, np.ndarray]:
    """Return a graph's weights by the names that its layers use, quantised or not."""
    stored = {weight.name: onnx.numpy_helper.to_array(weight) for weight in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            values, scales = stored[node.input[0]], stored[node.input[1]]
            stored[node.output[0]] = (values.T * scales).T.astype(np.float32)
    return stored
