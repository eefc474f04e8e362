"""How models run on this machine: few threads, none of them spinning, so that two cores serve the whole chain."""

import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import onnxruntime

Loaded = TypeVar("Loaded")


def session(
    model: Path | bytes,
    matrices: Mapping[str, Any] | None = None,
    config: Mapping[str, str] | None = None,
    threads: int = 1,
) -> onnxruntime.InferenceSession:
    """`matrices` are the OrtValues for initializers that `model` declares as external."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # shapes differ at every call
    options.log_severity_level = 3
    for key, value in (config or {}).items():
        options.add_session_config_entry(key, value)
    if matrices:
        options.add_external_initializers(list(matrices), list(matrices.values()))
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def on_best_device(load: Callable[[str], Loaded]) -> Loaded:
    """Call `load` with "cuda", else "cpu". It must run the model once: a driver may lack CUDA's libraries."""
    import ctranslate2  # slow to import, and the voices do not need it

    if ctranslate2.get_cuda_device_count():
        try:
            return load("cuda")
        except RuntimeError as error:
            logging.getLogger(__name__).warning("CUDA was found but cannot be used, so the CPU is: %s", error)
    return load("cpu")
