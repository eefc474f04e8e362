"""Rewrites an installed Kokoro graph to run about twice as fast, and to tell how long each token lasts.

Nine tenths of the time goes to the vocoder's residual blocks. Their norms become single operations, and their
convolutions become integer matrix products. What predicts durations and pitch is left as it is.
"""

import re
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import helper, numpy_helper

from workstation.base.errors import WorkstationError

_VOCODER = "/decoder/decoder/generator"
_BLOCKS = [*(f"resblocks.{index}" for index in range(6)), "noise_res.0", "noise_res.1"]
_EXACT_BLOCK = "resblocks.4"  # stays in floats: quantized, it adds as much noise as the other seven together
_LARGEST_WEIGHT = 63  # processors without VNNI add two products in 16 bits


def rewritten(source: Path) -> bytes:
    model = onnx.load(source)
    graph = _Graph(model.graph)
    try:
        for block in _BLOCKS:
            _rewrite_block(graph, block)
        for name in [name for name in graph.producers if re.search(r"/(encode|decode\.\d)/conv[12]/Conv_output", name)]:
            convolution = graph.producers[name]
            graph.replace(name, _quantized_conv(graph, convolution, convolution.input[0]))
        graph.finish(["waveform", "/encoder/Clip_output_0"])
    except KeyError as error:
        raise WorkstationError(
            "{source} is not the model of onnx-community/Kokoro-82M-v1.0-ONNX.", source=source
        ) from error
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model.SerializeToString()


class _Graph:
    def __init__(self, graph: Any) -> None:
        self._graph = graph
        self._constants = {tensor.name: tensor for tensor in graph.initializer}
        self.producers = {name: node for node in graph.node for name in node.output}

    def value(self, name: str) -> NDArray[Any]:
        return numpy_helper.to_array(self._constants[name])

    def constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def op(self, kind: str, *inputs: str, outputs: int = 1, **attributes: Any) -> str:
        """Returns the first output's name; the others add `/1` and `/2` to it."""
        name = f"{_VOCODER}/quick{len(self.producers)}"
        names = [name, *(f"{name}/{index}" for index in range(1, outputs))]
        self.producers |= dict.fromkeys(names, helper.make_node(kind, inputs, names, name, **attributes))
        return name

    def replace(self, old: str, new: str) -> None:
        self.producers[old] = helper.make_node("Identity", [new], [old])

    def finish(self, outputs: list[str]) -> None:
        """Keep only what `outputs` need. ONNX Runtime sorts the nodes itself."""
        needed, waiting = dict.fromkeys(outputs), [self.producers[name] for name in outputs]
        while waiting:
            for name in waiting.pop().input:
                if name not in needed:
                    needed[name] = None
                    waiting += [self.producers[name]] if name in self.producers else []
        nodes = {node.output[0]: node for name, node in self.producers.items() if name in needed}
        del self._graph.node[:], self._graph.output[:]
        self._graph.node.extend(nodes.values())
        self._graph.output.extend(onnx.ValueInfoProto(name=name) for name in outputs)
        for index, tensor in reversed(list(enumerate(self._graph.initializer))):
            if tensor.name not in needed:
                del self._graph.initializer[index]


def _rewrite_block(graph: _Graph, block: str) -> None:
    """Three times: x + conv(snake(norm(conv(snake(norm(x)))))), where snake(y) = (αy + sin²αy) / α."""
    scope = f"{_VOCODER}/{block}"
    total = graph.producers[f"{scope}/Add_2_output_0"].input[1]
    for step in range(3):
        x = total
        for half in (1, 2):
            alpha = graph.value(f"decoder.decoder.generator.{block}.alpha{half}.{step}")
            styled = [f"{scope}/adain{half}.{step}/{part}_output_0" for part in ("Add_1", "Slice_1")]
            gain, shift = (graph.op("Squeeze", graph.op("Mul", part, graph.constant(alpha))) for part in styled)
            angle = graph.op("InstanceNormalization", x, gain, shift)
            sine = graph.op("Sin", angle)
            x = graph.op("Mul", graph.op("Add", angle, graph.op("Mul", sine, sine)), graph.constant(1 / alpha))
            convolution = graph.producers[f"{scope}/convs{half}.{step}/Conv_output_0"]
            if block == _EXACT_BLOCK:
                x = graph.op("Conv", x, *convolution.input[1:], **_attributes(convolution))
            else:
                x = _quantized_conv(graph, convolution, x)
        total = graph.op("Add", x, total)
    graph.replace(f"{scope}/Add_8_output_0", total)


def _quantized_conv(graph: _Graph, convolution: Any, x: str) -> str:
    """A convolution as an int8 matrix product (im2col): each step's window becomes one row."""
    weights, attributes = graph.value(convolution.input[1]), _attributes(convolution)
    _, channels, width = weights.shape
    steps = np.maximum(np.abs(weights).max((1, 2)), 1e-12) / np.float32(_LARGEST_WEIGHT)
    matrix = np.round(weights.T / steps).astype(np.int8).reshape(width * channels, -1)
    quantized = graph.op("DynamicQuantizeLinear", x, outputs=3)
    scale, zero = f"{quantized}/1", f"{quantized}/2"
    margins = graph.constant([0, attributes["pads"][0], 0] * 2)
    rows = graph.op("Pad", graph.op("Transpose", quantized, perm=[0, 2, 1]), margins, zero)
    times = graph.op("Range", graph.constant(0), graph.op("Squeeze", graph.op("Shape", x, start=2)), graph.constant(1))
    taps = graph.constant(np.arange(width) * attributes["dilations"][0])
    windows = graph.op("Gather", rows, graph.op("Add", graph.op("Unsqueeze", times, graph.constant([1])), taps), axis=1)
    windows = graph.op("Reshape", windows, graph.constant([1, -1, len(matrix)]))
    operands = windows, graph.constant(matrix), scale, graph.constant(steps), zero, "", convolution.input[2]
    return graph.op("Transpose", graph.op("MatMulIntegerToFloat", *operands, domain="com.microsoft"), perm=[0, 2, 1])


def _attributes(node: Any) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
