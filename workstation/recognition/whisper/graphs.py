"""Builds ONNX Runtime graphs for Whisper from the weights of a faster-whisper folder.

CTranslate2 decodes one token a call and shows no logits. These graphs score many tokens in one pass, and
take each frame's position and weight as inputs, so that a few frames can stand for Whisper's 30 s of padding.
"""

import functools
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from workstation.base import inference
from workstation.models.weights import Weights, as_float, as_int8

HEAD_SIZE = 64  # in every Whisper
_CONTRIBUTED = {"DynamicQuantizeMatMul", "MatMulNBits", "FusedMatMul", "Gelu"}
_BLOCK = 128


def layer_count(weights: Weights, stack: str) -> int:
    return sum(name.startswith(stack) and name.endswith("ffn/linear_0/weight") for name in weights)


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._heads = len(weights["encoder/layer_norm/gamma"]) // HEAD_SIZE
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []
        self._matrices: dict[str, onnxruntime.OrtValue] = {}

    def input(self, name: str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return name

    def constant(self, array: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        if array.nbytes < 100_000:
            tensor = numpy_helper.from_array(array, name)
        else:  # handed over as it is, not serialized and parsed again
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location="EXTERNAL")
            tensor.external_data.add(key="location", value=name)
            self._matrices[name] = onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(array))
        self._constants.append(tensor)
        return name

    def weight(self, name: str) -> str:
        return self.constant(as_float(self._weights, name))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"n{len(self._nodes)}"
        domain = "com.microsoft" if kind in _CONTRIBUTED else ""
        self._nodes.append(helper.make_node(kind, inputs, [name], domain=domain, **attributes))
        return name

    def norm(self, x: str, scope: str) -> str:
        return self.op("LayerNormalization", x, *(self.weight(f"{scope}/layer_norm/{p}") for p in ("gamma", "beta")))

    def linear(self, x: str, scope: str, bulk: bool) -> str:
        """`bulk` quantizes all rows of `x` on one scale: twice as fast for many rows, and a little coarser."""
        matrix, steps = as_int8(self._weights, f"{scope}/weight")
        rows, columns = matrix.shape
        bias = self.weight(f"{scope}/bias") if f"{scope}/bias" in self._weights else ""
        if bulk:
            return self.op("DynamicQuantizeMatMul", x, self.constant(matrix.T), self.constant(steps), "", bias)
        blocks = self.constant((matrix.view(np.uint8) ^ 128).reshape(rows, -1, _BLOCK))
        scales = self.constant(np.repeat(steps, columns // _BLOCK))
        options = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.op("MatMulNBits", x, blocks, scales, "", "", bias, **options)

    def heads(self, x: str, scope: str, bulk: bool, parts: int) -> list[str]:
        """A fused projection's parts, each as [head, position, HEAD_SIZE]."""
        shape = self.constant(np.array([-1, parts * self._heads, HEAD_SIZE], np.int64))
        fused = self.op("Transpose", self.op("Reshape", self.linear(x, scope, bulk), shape), perm=[1, 0, 2])
        names = [f"{fused}_{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [fused], names, axis=0, num_outputs=parts))
        return names

    def attend(self, query: str, key: str, value: str, bias: str) -> tuple[str, str]:
        """The mixed values as [position, width], and the attention."""
        scores = self.op("FusedMatMul", query, key, transB=1, alpha=HEAD_SIZE**-0.5)
        attention = self.op("Softmax", self.op("Add", scores, bias))
        mixed = self.op("Transpose", self.op("MatMul", attention, value), perm=[1, 0, 2])
        return self.op("Flatten", mixed), attention

    def self_attention(self, x: str, scope: str, bias: str, cache: str = "") -> tuple[str, list[str]]:
        """Also returns the keys and values, after those of the inputs named for `cache`."""
        bulk = not cache
        scope += "/self_attention"
        query, key, value = self.heads(self.norm(x, scope), f"{scope}/linear_0", bulk, 3)
        if cache:
            key = self.op("Concat", self.input(f"{cache}k"), key, axis=1)
            value = self.op("Concat", self.input(f"{cache}v"), value, axis=1)
        mixed, _ = self.attend(query, key, value, bias)
        return self.op("Add", x, self.linear(mixed, f"{scope}/linear_1", bulk)), [key, value]

    def feed_forward(self, x: str, scope: str, bulk: bool) -> str:
        hidden = self.op("Gelu", self.linear(self.norm(x, f"{scope}/ffn"), f"{scope}/ffn/linear_0", bulk))
        return self.op("Add", x, self.linear(hidden, f"{scope}/ffn/linear_1", bulk))

    def session(self, outputs: list[str], threads: int = 1) -> onnxruntime.InferenceSession:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "whisper", self._inputs, results, self._constants)
        config = {"session.x64quantprecision": "1"} if _int8_sums_overflow() else {}
        return inference.session(_serialized(graph), self._matrices, config, threads)


@functools.cache
def _int8_sums_overflow() -> bool:
    """x86 processors without VNNI add int8 products in 16 bits, which overflows. The remedy is too slow for others."""
    size = 64
    constants = [numpy_helper.from_array(np.full((size, size), 127, np.int8), "b")]
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["sums"])],
        "probe",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("sums", TensorProto.INT32, None)],
        constants,
    )
    sums = inference.session(_serialized(graph)).run(None, {"a": np.full((size, size), 255, np.uint8)})[0]
    return bool((sums != size * 255 * 127).any())


def _serialized(graph: Any) -> bytes:
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()


def encoder(weights: Weights) -> onnxruntime.InferenceSession:
    """Mel frames to the keys and values that each decoder layer attends to."""
    graph = _Graph(weights)
    x, bias = graph.input("mel"), graph.input("bias")
    for stride in (1, 2):
        kernel = (graph.weight(f"encoder/conv{stride}/{part}") for part in ("weight", "bias"))
        x = graph.op("Gelu", graph.op("Conv", x, *kernel, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Flatten", x, axis=2), perm=[1, 0])
    x = graph.op("Add", x, graph.input("positions"))
    for layer in range(layer_count(weights, "encoder")):
        x, _ = graph.self_attention(x, f"encoder/layer_{layer}", bias)
        x = graph.feed_forward(x, f"encoder/layer_{layer}", bulk=True)
    x = graph.norm(x, "encoder")
    memory = []
    for layer in range(layer_count(weights, "decoder")):
        memory += graph.heads(x, f"decoder/layer_{layer}/attention/linear_1", True, 2)
    return graph.session(memory, threads=2)


def decoder(weights: Weights, alignment_heads: list[list[int]]) -> onnxruntime.InferenceSession:
    """Embedded tokens to logits, the alignment heads' attention, and the extended key-value caches."""
    graph = _Graph(weights)
    x, causal, bias = graph.input("embedded"), graph.input("causal"), graph.input("bias")
    own, aligned = [], []
    for layer in range(layer_count(weights, "decoder")):
        scope = f"decoder/layer_{layer}"
        x, cache = graph.self_attention(x, scope, causal, f"own{layer}")
        own += cache
        (query,) = graph.heads(graph.norm(x, f"{scope}/attention"), f"{scope}/attention/linear_0", False, 1)
        mixed, attention = graph.attend(query, graph.input(f"memory{layer}k"), graph.input(f"memory{layer}v"), bias)
        x = graph.op("Add", x, graph.linear(mixed, f"{scope}/attention/linear_2", bulk=False))
        x = graph.feed_forward(x, scope, bulk=False)
        if chosen := [head for where, head in alignment_heads if where == layer]:
            aligned.append(graph.op("Gather", attention, graph.constant(np.array(chosen, np.int64))))
    logits = graph.linear(graph.norm(x, "decoder"), "decoder/projection", bulk=False)
    return graph.session([logits, graph.op("Concat", *aligned, axis=0), *own], threads=2)
