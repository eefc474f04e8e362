"""Tunes a multilingual BERT into the safety classifier of assets/safety."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from ctranslate2 import specs
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.nn import functional

from asset_builders import safety_examples, safety_head
from workstation.models import weights
from workstation.safety.classifier import LABELS, TOKENIZER, WINDOW
from workstation.training.starter import BERT_PARTS, BERT_TOKENIZER, HEAD_SIZE
from workstation.training.vocabulary import pieces_of

LAYERS, FROZEN_LAYERS = 10, 2  # of the 12; the embeddings stay frozen too, so that unseen words keep their places
BATCH = 32
RATE, HEAD_RATE = 6e-5, 3e-3
DROPOUT = 0.1
TUNED_SHARE = 0.6  # weights part of the way back to the pretrained ones do better on unseen wording
State = dict[str, Tensor]  # under CTranslate2's names
_EMBEDDINGS, _POSITIONS = "embeddings_0/weight", "position_encodings/encodings"


def from_bert(folder: Path, full: SentencePieceProcessor, tokenizer: SentencePieceProcessor) -> State:
    bert = load_file(folder / "model.safetensors")
    rows = [3, 0, 2, *(full.piece_to_id(piece) + 1 for piece in pieces_of(tokenizer)[3:])]  # in XLM-R's order
    words, positions, types = (bert[f"embeddings.{k}_embeddings.weight"] for k in ("word", "position", "token_type"))
    state = {_EMBEDDINGS: words[rows], _POSITIONS: positions[: WINDOW + 2] + types[0]}
    for ours, theirs in (("gamma", "weight"), ("beta", "bias")):
        state[f"layernorm_embedding/{ours}"] = bert[f"embeddings.LayerNorm.{theirs}"].clone()
        for layer in range(LAYERS):
            for part, sources in BERT_PARTS.items():
                name = f"layer_{layer}/{part.replace('.', '/')}/{ours if 'norm' in part else theirs}"
                state[name] = torch.cat([bert[f"encoder.layer.{layer}.{source}.{theirs}"] for source in sources])
    return state | {"head/weight": torch.zeros(len(LABELS), words.shape[1]), "head/bias": torch.zeros(len(LABELS))}


def scores(state: State, sentences: Sequence[list[int]], dropout: float) -> Tensor:
    def linear(x: Tensor, scope: str) -> Tensor:
        return functional.linear(x, state[f"{scope}/weight"], state[f"{scope}/bias"])

    def norm(x: Tensor, scope: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], state[f"{scope}/gamma"], state[f"{scope}/beta"], 1e-12)

    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids in sentences], True, -1)
    padding = torch.where(ids < 0, -1e4, 0.0)[:, None, None, :]
    x = norm(state[_EMBEDDINGS][ids] + state[_POSITIONS][: ids.shape[1]], "layernorm_embedding")
    x = functional.dropout(x, dropout)
    for layer in range(LAYERS):
        attention, ffn = f"layer_{layer}/self_attention", f"layer_{layer}/ffn"
        query, key, value = (
            linear(x, f"{attention}/linear_0").unflatten(-1, (-1, HEAD_SIZE)).transpose(1, 2).chunk(3, 1)
        )
        mixed = (query @ key.mT * HEAD_SIZE**-0.5 + padding.to(query.dtype)).softmax(-1) @ value
        x = norm(x + linear(mixed.transpose(1, 2).flatten(2), f"{attention}/linear_1"), f"{attention}/layer_norm")
        x = norm(x + linear(functional.gelu(linear(x, f"{ffn}/linear_0")), f"{ffn}/linear_1"), f"{ffn}/layer_norm")
    present = (ids >= 0)[..., None]
    return linear(functional.dropout((x * present).sum(1) / present.sum(1), dropout), "head").float()


def fit(state: State, examples: safety_examples.Examples, tokenizer: SentencePieceProcessor, epochs: int) -> None:
    rng, batches = random.Random(0), []
    for _ in range(epochs):
        rows = [([1, *tokenizer.encode(text)[:WINDOW], 2], label) for text, label in examples.epoch()]
        rows.sort(key=lambda row: len(row[0]) + 4 * rng.random())  # little padding
        starts = range(0, len(rows), BATCH)
        batches += [rows[start : start + BATCH] for start in rng.sample(starts, len(starts))]
    tuned = tuple(f"layer_{layer}/" for layer in range(FROZEN_LAYERS, LAYERS))
    groups = [
        {"params": [tensor.requires_grad_() for name, tensor in state.items() if name.startswith(scopes)], "lr": rate}
        for scopes, rate in ((tuned, RATE), (("head/",), HEAD_RATE))
    ]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 60, 1 - step / len(batches)))
    losses = []
    for step, batch in enumerate(batches, 1):
        sentences, labels = zip(*batch, strict=True)
        with torch.autocast("cpu", torch.bfloat16):
            logits = scores(state, sentences, DROPOUT)
        wanted = torch.tensor(labels)
        # Whether to hold a sentence matters more than what to call it.
        harm = logits[:, 1:].logsumexp(1) - logits[:, 0]
        loss = functional.cross_entropy(logits, wanted, label_smoothing=0.02)
        loss += functional.binary_cross_entropy_with_logits(harm, 0.01 + 0.98 * (wanted > 0))
        loss.backward()
        torch.nn.utils.clip_grad_norm_([tensor for tensor in state.values() if tensor.requires_grad], 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(f"Step {step} of {len(batches)}: loss {np.mean(losses[-100:]):.3f}", flush=True)


def export(state: State, tokenizer: SentencePieceProcessor, folder: Path) -> None:
    arrays = {name: tensor.detach().numpy() for name, tensor in state.items() if not name.startswith("head/")}
    heads = arrays[_EMBEDDINGS].shape[1] // HEAD_SIZE
    encoder = specs.TransformerEncoderSpec(
        LAYERS, heads, pre_norm=False, activation=specs.Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = 1e-12
    spec.register_vocabulary(pieces_of(tokenizer))
    weights.write(spec, ((f"encoder/{name}", array) for name, array in arrays.items()), folder)
    (folder / TOKENIZER).write_bytes(tokenizer.serialized_model_proto())


def train(bert: Path, sentences: Path, bitext: Sequence[Path], folder: Path, epochs: int) -> None:
    torch.manual_seed(0)
    full = SentencePieceProcessor(model_file=str(bert / BERT_TOKENIZER))
    written, texts = safety_examples.labelled(sentences), safety_examples.ordinary(bitext, random.Random(0))
    tokenizer = SentencePieceProcessor(model_proto=safety_examples.pruned(full, written, texts))
    pretrained, examples = from_bert(bert, full, tokenizer), safety_examples.Examples(written, texts, tokenizer)
    state = {name: tensor.clone() for name, tensor in pretrained.items()}
    fit(state, examples, tokenizer, epochs)
    export({name: tensor.lerp(state[name], TUNED_SHARE) for name, tensor in pretrained.items()}, tokenizer, folder)
    safety_head.fit(written, texts, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bert", type=Path, help="a folder with paraphrase-multilingual-MiniLM-L12-v2")
    parser.add_argument("sentences", type=Path, help="a folder with a file of sentences for each label")
    parser.add_argument("bitext", type=Path, nargs="+", help="ordinary text, as `zh TAB en` lines")
    parser.add_argument("--to", type=Path, required=True, dest="folder")
    parser.add_argument("--epochs", type=int, default=4)
    train(**vars(parser.parse_args()))
