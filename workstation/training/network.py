"""The starter's network: a pretrained BERT encoder and a shallow decoder over one embedding table.

Parameters are named as CTranslate2 names its variables, so export and import only swap dots for slashes.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

POSITIONS = 256
HEAD_SIZE = 32


class Norm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.gamma = nn.Parameter(torch.ones(width))
        self.beta = nn.Parameter(torch.zeros(width))

    def forward(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, self.gamma.shape, self.gamma, self.beta)


def _attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
    # Sentences are short, and on a CPU plain matrix products then beat the fused kernel.
    query, key, value = (x.unflatten(-1, (-1, HEAD_SIZE)).transpose(1, 2) for x in (query, key, value))
    weights = (query @ key.mT * HEAD_SIZE**-0.5 + bias.to(query.dtype)).softmax(-1)
    return (weights @ value).transpose(1, 2).flatten(2)


class SelfAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer_norm = Norm(width)
        self.linear_0 = nn.Linear(width, 3 * width)
        self.linear_1 = nn.Linear(width, width)

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        query, key, value = self.linear_0(x).chunk(3, -1)
        return self.linear_1(_attend(query, key, value, bias))


class CrossAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer_norm = Norm(width)
        self.linear_0 = nn.Linear(width, width)
        self.linear_1 = nn.Linear(width, 2 * width)
        self.linear_2 = nn.Linear(width, width)
        with torch.no_grad():  # the embeddings are multilingual, so copying is already half a translation
            self.linear_1.weight[width:] = 0.6 * torch.eye(width)
            self.linear_2.weight[:] = 0.6 * torch.eye(width)

    def forward(self, x: Tensor, memory: Tensor, bias: Tensor) -> Tensor:
        key, value = self.linear_1(memory).chunk(2, -1)
        return self.linear_2(_attend(self.linear_0(x), key, value, bias))


class FeedForward(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer_norm = Norm(width)
        self.linear_0 = nn.Linear(width, 4 * width)
        self.linear_1 = nn.Linear(4 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        return self.linear_1(functional.gelu(self.linear_0(x)))


class EncoderLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.self_attention = SelfAttention(width)
        self.ffn = FeedForward(width)

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        x = self.self_attention.layer_norm(x + self.self_attention(x, bias))
        return self.ffn.layer_norm(x + self.ffn(x))


class DecoderLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.self_attention = SelfAttention(width)
        self.attention = CrossAttention(width)
        self.ffn = FeedForward(width)

    def forward(self, x: Tensor, causal: Tensor, memory: Tensor, bias: Tensor) -> Tensor:
        x = x + self.self_attention(self.self_attention.layer_norm(x), causal)
        x = x + self.attention(self.attention.layer_norm(x), memory, bias)
        return x + self.ffn(self.ffn.layer_norm(x))


class Stack(nn.Module):
    def __init__(self, width: int, layers: list[nn.Module]) -> None:
        super().__init__()
        self.position_encodings = nn.ParameterDict({"encodings": torch.zeros(POSITIONS, width)})
        self.layernorm_embedding = Norm(width)
        self.layers = layers
        for index, layer in enumerate(layers):
            self.add_module(f"layer_{index}", layer)

    def forward(self, embedded: Tensor, *context: Tensor) -> Tensor:
        x = self.layernorm_embedding(embedded + self.position_encodings["encodings"][: embedded.shape[1]])
        for layer in self.layers:
            x = layer(x, *context)
        return x


class Network(nn.Module):
    def __init__(self, pieces: int, width: int, encoder_layers: int, decoder_layers: int) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(torch.zeros(pieces, width))
        self.output_bias = nn.Parameter(torch.zeros(pieces))
        self.output_norm = Norm(width)
        self.encoder = Stack(width, [EncoderLayer(width) for _ in range(encoder_layers)])
        self.decoder = Stack(width, [DecoderLayer(width) for _ in range(decoder_layers)])

    @classmethod
    def from_state(cls, state: Mapping[str, Tensor]) -> "Network":
        encoder_layers, decoder_layers = (
            sum(name.startswith(stack) and name.endswith("ffn.linear_0.bias") for name in state)
            for stack in ("encoder", "decoder")
        )
        pieces, width = state["embeddings"].shape
        network = cls(pieces, width, encoder_layers, decoder_layers)
        network.load_state_dict(state)
        return network

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """The decoder's states. Negative ids are padding."""
        bias = torch.where(source < 0, -1e4, 0.0)[:, None, None, :]
        causal = torch.full((previous.shape[1],) * 2, -1e4, device=source.device).triu(1)
        ids = torch.cat([source, previous], 1).clamp(min=0)
        embedded = functional.embedding(ids, self.embeddings, sparse=True)
        memory = self.encoder(embedded[:, : source.shape[1]], bias)
        return self.output_norm(self.decoder(embedded[:, source.shape[1] :], causal, memory, bias))
