"""A CTranslate2 translator as a PyTorch network, so that an installed model's own weights can be trained.

Parameters keep CTranslate2's names, and which of them exist decides the architecture, as it does in CTranslate2.
"""

import json
import math
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from workstation.base.errors import WorkstationError
from workstation.models import weights

PROJECTION, OUTPUT_BIAS = "decoder/projection/weight", "decoder/projection/bias"
PAD = -1  # fills the shorter rows of a batch
EMBEDDINGS = {"encoder": "encoder/embeddings_0/weight", "decoder": "decoder/embeddings/weight"}
Cache = dict[str, Tensor]  # each attention's keys and values so far
_ACTIVATIONS: list[Callable[[Tensor], Tensor]] = [  # in the order of ctranslate2.specs.Activation
    functional.relu,
    partial(functional.gelu, approximate="tanh"),
    functional.silu,
    functional.gelu,
]


class Network(nn.Module):
    def __init__(self, folder: Path, dropout: float = 0) -> None:
        super().__init__()
        self._folder, self._dropout = folder, dropout
        self._epsilon = json.loads((folder / "config.json").read_bytes()).get("layer_norm_epsilon")
        stored = weights.read(folder)
        self._settings = {name: array.item() for name, array in stored.items() if not array.ndim}
        self.variables = nn.ParameterDict()
        self.named: dict[str, Tensor] = {}  # with aliases: what is stored once, such as tied embeddings, stays one
        places: dict[int, str] = {}
        for name, array in stored.items():
            if array.ndim and not name.endswith("_scale"):
                if (first := places.setdefault(array.ctypes.data, name)) == name:
                    self.variables[name] = nn.Parameter(torch.tensor(weights.as_float(stored, name)))
                self.named[name] = self.variables[first]
        if not {"encoder/num_heads", "decoder/num_heads"} <= self._settings.keys():
            raise WorkstationError("This translator's weights are in a format too old to train.")

    @property
    def device(self) -> torch.device:
        return self.named[PROJECTION].device

    def save(self, folder: Path) -> None:
        """Copy the original `model.bin`, and overwrite each variable in place, quantized as it was."""
        path = Path(shutil.copyfile(self._folder / "model.bin", folder / "model.bin"))
        stored, changes = weights.read(folder), {}
        for name, tensor in self.variables.items():
            values = tensor.detach().cpu().numpy()
            if f"{name}_scale" in stored:
                largest = np.abs(values).max(1 if stored[f"{name}_scale"].ndim else None)
                scale = (127 if stored[name].dtype == np.int8 else 1024) / np.where(largest, largest, 1)
                changes[f"{name}_scale"], values = scale, np.rint((values.T * scale).T)
            changes[name] = values
        places = {name: (_offset(stored[name]), stored[name].dtype) for name in changes}
        del stored
        with path.open("rb+") as file:
            for name, (offset, dtype) in places.items():
                file.seek(offset)
                file.write(np.asarray(changes[name], dtype).tobytes())

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """The decoder's states. Negative ids are padding."""
        return self.decode(previous, *self.encode(source), {})

    def encode(self, source: Tensor) -> tuple[Tensor, Tensor]:
        """The encoder's states, and the attention bias that masks their padding."""
        bias = torch.where(source < 0, -1e4, 0.0)[:, None, None, :]
        return self._stack("encoder", source, 0, {"self_attention": (None, bias)}, {}), bias

    def decode(self, previous: Tensor, memory: Tensor, bias: Tensor, cache: Cache) -> Tensor:
        """Continue after the positions in `cache`, and add the new ones to it."""
        start = cache["decoder/layer_0/self_attention"].shape[3] if cache else 0
        causal = torch.full((previous.shape[1], start + previous.shape[1]), -1e4, device=self.device).triu(start + 1)
        attentions = {"self_attention": (None, causal), "attention": (memory, bias)}
        return self._stack("decoder", previous, start, attentions, cache)

    def output_layer(self, ids: Tensor) -> tuple[Tensor, Tensor | None]:
        return self.named[PROJECTION][ids], self.named[OUTPUT_BIAS][ids] if OUTPUT_BIAS in self.named else None

    def _stack(self, stack: str, ids: Tensor, start: int, attentions: dict[str, Any], cache: Cache) -> Tensor:
        x = self._embed(stack, ids, start)
        pre_norm, layer = self._settings.get(f"{stack}/pre_norm", True), 0
        while f"{stack}/layer_{layer}/ffn/linear_0/weight" in self.named:
            for part in (*attentions, "ffn"):
                scope = f"{stack}/layer_{layer}/{part}"
                y = self._norm(f"{scope}/layer_norm", x) if pre_norm else x
                y = self._feed_forward(scope, y) if part == "ffn" else self._attend(scope, y, cache, *attentions[part])
                x = x + functional.dropout(y, self._dropout, self.training)
                x = x if pre_norm else self._norm(f"{scope}/layer_norm", x)
            layer += 1
        return self._norm(f"{stack}/layer_norm", x)

    def _embed(self, stack: str, ids: Tensor, start: int) -> Tensor:
        x = functional.embedding(ids.clamp(min=0), self.named[EMBEDDINGS[stack]], sparse=True)
        width, end = x.shape[-1], start + ids.shape[1]
        scale = self._settings.get(f"{stack}/scale_embeddings", 1)  # a yes or no, or else the factor itself
        x = x * (math.sqrt(width) if scale == 1 else scale or 1)
        if self._settings.get(f"{stack}/start_from_zero_embedding") and not start:
            x = functional.pad(x[:, 1:], (0, 0, 1, 0))
        if (positions := self.named.get(f"{stack}/position_encodings/encodings")) is None:
            angles = torch.arange(1.0, end + 1)[:, None] / 10_000 ** torch.linspace(0, 1, width // 2)
            positions = torch.cat([angles.sin(), angles.cos()], 1).to(self.device)
        return self._norm(f"{stack}/layernorm_embedding", x + positions[start:end])

    def _attend(self, scope: str, x: Tensor, cache: Cache, memory: Tensor | None, bias: Tensor) -> Tensor:
        heads = self._settings[f"{scope.partition('/')[0]}/num_heads"]

        def split(joined: Tensor, parts: int) -> Tensor:
            return joined.unflatten(-1, (parts, heads, -1)).permute(0, 2, 3, 1, 4)  # row, part, head, place, value

        if memory is None:
            query, fresh = split(self._linear(f"{scope}/linear_0", x), 3).split([1, 2], 1)
            cache[scope] = torch.cat([cache[scope], fresh], 3) if scope in cache else fresh
        else:
            query = split(self._linear(f"{scope}/linear_0", x), 1)
            if scope not in cache:
                cache[scope] = split(self._linear(f"{scope}/linear_1", memory), 2)
        # Sentences are short, and on a CPU plain matrix products then beat the fused kernel.
        key, value = cache[scope].unbind(1)
        attention = (query.squeeze(1) @ key.mT * key.shape[-1] ** -0.5 + bias.to(query.dtype)).softmax(-1)
        return self._linear(
            f"{scope}/linear_{1 if memory is None else 2}", (attention @ value).transpose(1, 2).flatten(2)
        )

    def _feed_forward(self, scope: str, x: Tensor) -> Tensor:
        activation = _ACTIVATIONS[self._settings.get(f"{scope.partition('/')[0]}/activation", 0)]
        inner = activation(self._linear(f"{scope}/linear_0", x))
        if f"{scope}/linear_0_noact/weight" in self.named:
            inner = inner * self._linear(f"{scope}/linear_0_noact", x)
        return self._linear(f"{scope}/linear_1", inner)

    def _linear(self, scope: str, x: Tensor) -> Tensor:
        return functional.linear(x, self.named[f"{scope}/weight"], self.named.get(f"{scope}/bias"))

    def _norm(self, scope: str, x: Tensor) -> Tensor:
        gamma, beta = self.named.get(f"{scope}/gamma"), self.named.get(f"{scope}/beta")
        if gamma is None:
            return x
        if beta is None:
            return functional.rms_norm(x.float(), list(gamma.shape), gamma, self._epsilon or 1e-6)
        return functional.layer_norm(x, gamma.shape, gamma, beta, self._epsilon or 1e-5)


def _offset(view: Any) -> int:
    """Where a variable lies in the file that it is mapped from."""
    whole = view
    while isinstance(whole.base, np.ndarray):
        whole = whole.base
    return view.ctypes.data - whole.ctypes.data


def padded(rows: Sequence[list[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [PAD] * (width - len(row)) for row in rows], dtype=torch.int32)
