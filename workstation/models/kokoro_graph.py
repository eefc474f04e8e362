"""Two changes to Kokoro's published graph, made when it is installed."""

from pathlib import Path

import numpy as np
import onnx

from workstation.base.errors import WorkstationError

# Every output has 0.35 s of silence before it and over 0.5 s after. Not rendering most of that saves a quarter
# of the time for a clause.
LEAD_FRAMES, TAIL_FRAMES = 9, 16  # of 25 ms
_DECODER_INPUTS = {  # with their steps per frame: the aligned text, the pitch, the energy
    "/encoder/MatMul_1_output_0": 1,
    "/encoder/Reshape_output_0": 2,
    "/encoder/Reshape_1_output_0": 2,
}


def adapt(source: Path, destination: Path) -> None:
    model = onnx.load(source)
    graph = model.graph
    for name, steps in _DECODER_INPUTS.items():
        position = next((index for index, node in enumerate(graph.node) if name in node.output), None)
        if position is None:
            raise WorkstationError("its model.onnx is not that of onnx-community/Kokoro-82M-v1.0-ONNX")
        bounds = {f"{name}/start": LEAD_FRAMES * steps, f"{name}/end": -TAIL_FRAMES * steps, f"{name}/axis": -1}
        graph.initializer.extend(onnx.numpy_helper.from_array(np.array([v], np.int64), k) for k, v in bounds.items())
        graph.node[position].output[0] = f"{name}/whole"
        graph.node.insert(position + 1, onnx.helper.make_node("Slice", [f"{name}/whole", *bounds], [name]))
    # Take a speed for each token. A single speed would shorten the lead-in too, and the cut would take a syllable.
    next(each for each in graph.input if each.name == "speed").type.tensor_type.shape.dim[0].dim_param = "tokens"
    del graph.value_info[:]
    onnx.save(model, destination)
