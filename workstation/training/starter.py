"""A new translator of the starter's kind: a pretrained BERT encoder and a shallow decoder over one embedding table."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors.numpy import load_file
from sentencepiece import SentencePieceProcessor

from workstation.domain.store import Pair
from workstation.models import weights
from workstation.models.manifest import Manifest, Model
from workstation.training import vocabulary
from workstation.training.vocabulary import DIRECTION_TOKENS, pieces_of
from workstation.translation.rare_items.item import STARTER_TAG

ENCODER_LAYERS, DECODER_LAYERS, HEAD_SIZE, POSITIONS = 6, 2, 32, 256
BERT_TOKENIZER, TOKENIZER = "sentencepiece.bpe.model", "joint.spm.model"
_STORED_AS = {
    "embeddings": ("encoder/embeddings_0/weight", "decoder/embeddings/weight", "decoder/projection/weight"),
    "output_bias": ("decoder/projection/bias",),
    "output_norm.gamma": ("decoder/layer_norm/gamma",),
    "output_norm.beta": ("decoder/layer_norm/beta",),
}
BERT_PARTS = {
    "self_attention.linear_0": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "self_attention.linear_1": ("attention.output.dense",),
    "self_attention.layer_norm": ("attention.output.LayerNorm",),
    "ffn.linear_0": ("intermediate.dense",),
    "ffn.linear_1": ("output.dense",),
    "ffn.layer_norm": ("output.LayerNorm",),
}
_DECODER_LINEARS = {  # outputs and inputs, in widths
    "self_attention": ((3, 1), (1, 1)),
    "attention": ((1, 1), (2, 1), (1, 1)),
    "ffn": ((4, 1), (1, 4)),
}


def from_bert(source: Path, pairs: Sequence[Pair], folder: Path, seed: int) -> Model:
    """With the pieces that `pairs` use."""
    rng, bert = np.random.default_rng(seed), load_file(source / "model.safetensors")
    full = SentencePieceProcessor(model_proto=(source / BERT_TOKENIZER).read_bytes())
    tokenizer = vocabulary.prune(full.serialized_model_proto(), pairs)
    pieces, table = pieces_of(SentencePieceProcessor(model_proto=tokenizer)), bert["embeddings.word_embeddings.weight"]
    width = table.shape[1]
    # XLM-R's rows are its SentencePiece ids plus one, apart from the first three.
    fixed = {"<unk>": 3, "<s>": 0, "</s>": 2} | dict.fromkeys(DIRECTION_TOKENS.values(), 0)
    embeddings = table[[fixed.get(piece, full.piece_to_id(piece) + 1) for piece in pieces]]
    tags = [row for row, piece in enumerate(pieces) if piece in vocabulary.TAGS]
    embeddings[tags] = table.mean(0) + rng.normal(0, table.std(), (len(tags), width))
    state = {"embeddings": embeddings, "output_bias": np.zeros(len(pieces))}
    positions = bert["embeddings.position_embeddings.weight"][:POSITIONS]
    for stack in ("encoder", "decoder"):
        state[f"{stack}.position_encodings.encodings"] = positions + bert["embeddings.token_type_embeddings.weight"][0]
    for ours, theirs in (("gamma", "weight"), ("beta", "bias")):
        state[f"encoder.layernorm_embedding.{ours}"] = bert[f"embeddings.LayerNorm.{theirs}"]
        for layer in range(ENCODER_LAYERS):
            for part, sources in BERT_PARTS.items():
                name = f"encoder.layer_{layer}.{part}.{ours if 'norm' in part else theirs}"
                state[name] = np.concatenate([bert[f"encoder.layer.{layer}.{s}.{theirs}"] for s in sources])
    state |= _fresh_decoder(width, rng)
    # Equal variables would be stored as one, and then trained as one.
    return write({name: array + rng.normal(0, 1e-6, array.shape) for name, array in state.items()}, tokenizer, folder)


def write(state: Mapping[str, Any], tokenizer: bytes, folder: Path) -> Model:
    heads = state["embeddings"].shape[1] // HEAD_SIZE
    shared = {"activation": specs.Activation.GELU, "layernorm_embedding": True}
    spec = specs.TransformerSpec(
        specs.TransformerEncoderSpec(ENCODER_LAYERS, heads, pre_norm=False, **shared),
        specs.TransformerDecoderSpec(DECODER_LAYERS, heads, **shared),
    )
    spec.encoder.scale_embeddings = spec.decoder.scale_embeddings = False
    pieces = pieces_of(SentencePieceProcessor(model_proto=tokenizer))
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces)
    variables = (
        (name, np.asarray(array))
        for ours, array in state.items()
        for name in _STORED_AS.get(ours, [ours.replace(".", "/")])
    )
    weights.write(spec, variables, folder)
    (folder / TOKENIZER).write_bytes(tokenizer)
    manifest = Manifest(
        "translator",
        licence="CC BY-SA 4.0",
        pairs=["zh-en", "en-zh"],
        source_tokenizer=TOKENIZER,
        target_tokenizer=TOKENIZER,
        source_prefix=DIRECTION_TOKENS,
        append_eos=True,
        placeholder=STARTER_TAG,
    )
    manifest.write(folder)
    return Model(folder.name, folder, manifest)


def _fresh_decoder(width: int, rng: np.random.Generator) -> dict[str, Any]:
    state, norms = {}, ["output_norm", "decoder.layernorm_embedding"]
    for layer in (f"decoder.layer_{index}" for index in range(DECODER_LAYERS)):
        for part, linears in _DECODER_LINEARS.items():
            norms.append(f"{layer}.{part}.layer_norm")
            for index, (outputs, inputs) in enumerate(width * np.array(linears)):
                state[f"{layer}.{part}.linear_{index}.weight"] = rng.uniform(-1, 1, (outputs, inputs)) / inputs**0.5
                state[f"{layer}.{part}.linear_{index}.bias"] = rng.uniform(-1, 1, outputs) / inputs**0.5
        for index in (1, 2):  # the embeddings are multilingual, so copying is already half a translation
            state[f"{layer}.attention.linear_{index}.weight"][-width:] = 0.6 * np.eye(width)
    return state | {f"{n}.{part}": np.full(width, float(part == "gamma")) for n in norms for part in ("gamma", "beta")}
