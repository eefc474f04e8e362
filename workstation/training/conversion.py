"""The network's weights from a pretrained BERT, and to and from the folder that the translator runs."""

from pathlib import Path

import torch
from ctranslate2 import specs
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor

from workstation.models import weights
from workstation.models.manifest import Manifest
from workstation.training.network import HEAD_SIZE, POSITIONS, Network
from workstation.training.vocabulary import DIRECTION_TOKENS, pieces_of
from workstation.translation.rare_items import STARTER_TAG

ENCODER_LAYERS, DECODER_LAYERS = 6, 2
BERT_TOKENIZER, TOKENIZER = "sentencepiece.bpe.model", "joint.spm.model"
_EXPORTED_AS = {
    "embeddings": ("encoder/embeddings_0/weight", "decoder/embeddings/weight", "decoder/projection/weight"),
    "output_bias": ("decoder/projection/bias",),
    "output_norm.gamma": ("decoder/layer_norm/gamma",),
    "output_norm.beta": ("decoder/layer_norm/beta",),
}
_BERT_PARTS = {
    "self_attention.linear_0": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "self_attention.linear_1": ("attention.output.dense",),
    "self_attention.layer_norm": ("attention.output.LayerNorm",),
    "ffn.linear_0": ("intermediate.dense",),
    "ffn.linear_1": ("output.dense",),
    "ffn.layer_norm": ("output.LayerNorm",),
}


def from_bert(folder: Path, tokenizer: SentencePieceProcessor) -> Network:
    bert = load_file(folder / "model.safetensors")
    full = SentencePieceProcessor(model_file=str(folder / BERT_TOKENIZER))
    table = bert["embeddings.word_embeddings.weight"]
    # XLM-R's rows are its SentencePiece ids plus one, apart from the first three.
    fixed = {"<unk>": 3, "<s>": 0, "</s>": 2} | dict.fromkeys(DIRECTION_TOKENS.values(), 0)
    pieces = pieces_of(tokenizer)
    embeddings = table[[fixed.get(piece, full.piece_to_id(piece) + 1) for piece in pieces]]
    for row, piece in enumerate(pieces):
        if piece not in fixed and full.piece_to_id(piece) == full.unk_id():  # a tag
            embeddings[row] = table.mean(0) + torch.randn(table.shape[1]) * table.std()
    network = Network(len(pieces), table.shape[1], ENCODER_LAYERS, DECODER_LAYERS)
    state = network.state_dict() | {"embeddings": embeddings}
    positions = bert["embeddings.position_embeddings.weight"][:POSITIONS]
    for stack in ("encoder", "decoder"):
        state[f"{stack}.position_encodings.encodings"] = positions + bert["embeddings.token_type_embeddings.weight"][0]
    for ours, theirs in (("gamma", "weight"), ("beta", "bias")):
        state[f"encoder.layernorm_embedding.{ours}"] = bert[f"embeddings.LayerNorm.{theirs}"]
        for layer in range(ENCODER_LAYERS):
            for part, sources in _BERT_PARTS.items():
                name = f"encoder.layer_{layer}.{part}.{ours if 'norm' in part else theirs}"
                state[name] = torch.cat([bert[f"encoder.layer.{layer}.{s}.{theirs}"] for s in sources])
    network.load_state_dict(state)
    return network


def from_export(folder: Path) -> tuple[Network, dict[str, list[int]]]:
    """The network of an exported folder, and the pieces that it may write in each language."""
    stored = weights.read(folder)
    names = [name for name, array in stored.items() if array.ndim and not name.endswith("_scale")]
    variables = {name: weights.as_float(stored, name) for name in names}
    for ours, exported in _EXPORTED_AS.items():
        variables[ours] = [variables.pop(name) for name in exported][-1]
    state = {name.replace("/", "."): torch.tensor(array) for name, array in variables.items()}
    tokenizer = SentencePieceProcessor(model_file=str(folder / TOKENIZER))
    lists = dict(line.split("\t") for line in (folder / "vmap.txt").read_text("utf-8").split("\n") if line)
    outputs = {code: tokenizer.piece_to_id(lists[token].split(" ")) for code, token in DIRECTION_TOKENS.items()}
    return Network.from_state(state), outputs


def export(network: Network, tokenizer_model: bytes, outputs: dict[str, list[int]], folder: Path) -> None:
    heads = network.embeddings.shape[1] // HEAD_SIZE
    shared = {"activation": specs.Activation.GELU, "layernorm_embedding": True}
    spec = specs.TransformerSpec(
        specs.TransformerEncoderSpec(len(network.encoder.layers), heads, pre_norm=False, **shared),
        specs.TransformerDecoderSpec(len(network.decoder.layers), heads, **shared),
    )
    spec.encoder.scale_embeddings = spec.decoder.scale_embeddings = False
    pieces = pieces_of(SentencePieceProcessor(model_proto=tokenizer_model))
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces)
    variables = (
        (name, tensor.cpu().numpy())
        for ours, tensor in network.state_dict().items()
        for name in _EXPORTED_AS.get(ours, [ours.replace(".", "/")])
    )
    weights.write(spec, variables, folder)
    (folder / TOKENIZER).write_bytes(tokenizer_model)
    lists = (f"{DIRECTION_TOKENS[code]}\t{' '.join(pieces[i] for i in ids)}\n" for code, ids in outputs.items())
    (folder / "vmap.txt").write_text("".join(lists), "utf-8", newline="\n")
    Manifest(
        "translator",
        licence="CC BY-SA 4.0",
        pairs=["zh-en", "en-zh"],
        source_tokenizer=TOKENIZER,
        target_tokenizer=TOKENIZER,
        source_prefix=DIRECTION_TOKENS,
        append_eos=True,
        placeholder=STARTER_TAG,
    ).write(folder)
