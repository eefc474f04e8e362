"""Converts Transformers checkpoints (Whisper, Marian) to CTranslate2 int8, without PyTorch."""

import json
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from workstation.models import torch_files, weights

Variables = Iterator[tuple[str, NDArray[Any]]]


class _Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        self._loaders: dict[str, Callable[[], NDArray[Any]]] = {}
        for file in (safe_open(path, "numpy") for path in sorted(folder.glob("*.safetensors"))):
            self._loaders |= {name: partial(file.get_tensor, name) for name in file.keys()}  # noqa: SIM118
        if not self._loaders:
            tensors = torch_files.read(folder / "pytorch_model.bin")
            self._loaders = {name: partial(tensors.__getitem__, name) for name in tensors}
        self._loaders = {name.removeprefix("model."): load for name, load in self._loaders.items()}

    def __contains__(self, name: str) -> bool:
        return name in self._loaders

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._loaders[name]()

    def linear(self, ours: str, *theirs: str) -> Variables:
        """Fuse Transformers' layers `theirs` into CTranslate2's layer `ours`. Whisper's keys have no bias."""
        matrices = [self[f"{name}.weight"] for name in theirs]
        biases = [
            self[f"{name}.bias"] if f"{name}.bias" in self else np.zeros(len(matrix))
            for name, matrix in zip(theirs, matrices, strict=True)
        ]
        yield f"{ours}/weight", np.concatenate(matrices)
        yield f"{ours}/bias", np.concatenate(biases)

    def norm(self, ours: str, theirs: str) -> Variables:
        yield f"{ours}/layer_norm/gamma", self[f"{theirs}.weight"]
        yield f"{ours}/layer_norm/beta", self[f"{theirs}.bias"]

    def layers(self, stack: str) -> Variables:
        for index in range(self.config[f"{stack}_layers"]):
            ours, theirs = f"{stack}/layer_{index}", f"{stack}.layers.{index}"
            own, cross = ([f"{theirs}.{a}_attn.{p}_proj" for p in ("q", "k", "v", "out")] for a in ("self", "encoder"))
            yield from self.linear(f"{ours}/self_attention/linear_0", *own[:3])
            yield from self.linear(f"{ours}/self_attention/linear_1", own[3])
            yield from self.norm(f"{ours}/self_attention", f"{theirs}.self_attn_layer_norm")
            if stack == "decoder":
                yield from self.linear(f"{ours}/attention/linear_0", cross[0])
                yield from self.linear(f"{ours}/attention/linear_1", *cross[1:3])
                yield from self.linear(f"{ours}/attention/linear_2", cross[3])
                yield from self.norm(f"{ours}/attention", f"{theirs}.encoder_attn_layer_norm")
            yield from self.linear(f"{ours}/ffn/linear_0", f"{theirs}.fc1")
            yield from self.linear(f"{ours}/ffn/linear_1", f"{theirs}.fc2")
            yield from self.norm(f"{ours}/ffn", f"{theirs}.final_layer_norm")


def convert_whisper(source: Path, destination: Path) -> None:
    checkpoint = _Checkpoint(source)
    config = checkpoint.config
    spec = specs.WhisperSpec(
        *(config[f"{stack}_{size}"] for stack in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    )
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokens = [token for token, _ in sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1])]
    timestamps = [f"<|{index * 0.02:.2f}|>" for index in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens + timestamps)
    generation_path = source / "generation_config.json"
    generation = config | (json.loads(generation_path.read_bytes()) if generation_path.exists() else {})
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads") or [
        [layer, head] for layer in range(layers // 2, layers) for head in range(heads)
    ]

    def variables() -> Variables:
        for stack in ("encoder", "decoder"):
            yield from checkpoint.layers(stack)
            yield from checkpoint.norm(stack, f"{stack}.layer_norm")
            yield f"{stack}/position_encodings/encodings", checkpoint[f"{stack}.embed_positions.weight"]
        for name in ("conv1", "conv2"):
            yield from checkpoint.linear(f"encoder/{name}", f"encoder.{name}")
        for name in ("embeddings", "projection"):
            yield f"decoder/{name}/weight", checkpoint["decoder.embed_tokens.weight"]

    weights.write(spec, variables(), destination)
    shutil.copyfile(source / "tokenizer.json", destination / "tokenizer.json")


def convert_marian(source: Path, destination: Path) -> None:
    checkpoint = _Checkpoint(source)
    config = checkpoint.config
    activation = {"swish": "SWISH", "silu": "SWISH", "relu": "RELU", "gelu": "GELU"}[config["activation_function"]]
    spec = specs.TransformerSpec.from_config(
        (config["encoder_layers"], config["decoder_layers"]),
        config["encoder_attention_heads"],
        pre_norm=False,
        activation=specs.Activation[activation],
    )
    spec.encoder.scale_embeddings = spec.decoder.scale_embeddings = bool(config.get("scale_embedding"))
    # Marian starts its decoder from a zero vector, which Transformers imitates with a last token, <pad>.
    spec.decoder.start_from_zero_embedding = True
    spec.config.decoder_start_token = "</s>"
    ids = json.loads((source / "vocab.json").read_bytes())
    tokens = sorted(ids, key=ids.get)[: config["pad_token_id"]]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    table = next(n for n in ("shared.weight", "encoder.embed_tokens.weight", "lm_head.weight") if n in checkpoint)
    width = config["d_model"]
    angles = np.arange(config["max_position_embeddings"])[:, None] / 10_000 ** (np.arange(0, width, 2) / width)

    def variables() -> Variables:
        for stack in ("encoder", "decoder"):
            yield from checkpoint.layers(stack)
            yield f"{stack}/position_encodings/encodings", np.hstack([np.sin(angles), np.cos(angles)])
        for name in ("encoder/embeddings_0", "decoder/embeddings", "decoder/projection"):
            yield f"{name}/weight", checkpoint[table][: len(tokens)]
        yield "decoder/projection/bias", checkpoint["final_logits_bias"][0, : len(tokens)]

    weights.write(spec, variables(), destination)
    for name in ("source.spm", "target.spm"):
        shutil.copyfile(source / name, destination / name)
