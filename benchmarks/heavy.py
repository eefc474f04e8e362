"""`workstation`, but each translation also costs what it would with a model of quickmt's size.

Beside each real decoding, a model of random weights (8 encoder and 2 decoder layers, 1,024 wide, 32,000 pieces
a side: 200M parameters) decodes as many tokens with the same beam. The words shown are still the real ones.
"""

import tempfile
from pathlib import Path

import ctranslate2
import numpy as np

from workstation.__main__ import main
from workstation.models import weights
from workstation.translation.engine import NO_HINTS, Engine

WIDTH, PIECES = 1024, 32_000
FOLDER = Path(tempfile.gettempdir()) / "workstation-random-200m"


def build() -> None:
    spec = ctranslate2.specs.TransformerSpec.from_config((8, 2), 8)
    vocabulary = ["<unk>", "<s>", "</s>", *map(str, range(PIECES - 3))]
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    shapes = {f"{name}/weight": (PIECES, WIDTH) for name in ("encoder/embeddings_0", "decoder/embeddings")}
    shapes["decoder/projection/weight"] = shapes["decoder/embeddings/weight"]
    blocks = {
        "self_attention": [(3, 1), (1, 1)],
        "ffn": [(4, 1), (1, 4)],
        "attention": [(1, 1), (2, 1), (1, 1)],
    }
    for stack, layers in (("encoder", 8), ("decoder", 2)):
        scopes = [stack]
        for layer in range(layers):
            for block, matrices in list(blocks.items())[: 2 if stack == "encoder" else 3]:
                scopes.append(f"{stack}/layer_{layer}/{block}")
                for index, (rows, columns) in enumerate(matrices):
                    shapes[f"{scopes[-1]}/linear_{index}/weight"] = rows * WIDTH, columns * WIDTH
        shapes |= {f"{scope}/layer_norm/{part}": (WIDTH,) for scope in scopes for part in ("gamma", "beta")}
    rng = np.random.default_rng(0)
    weights.write(spec, ((name, rng.standard_normal(shape, "f") / 32) for name, shape in shapes.items()), FOLDER)


def weigh_down() -> None:
    model = ctranslate2.Translator(str(FOLDER), compute_type="int8", intra_threads=1)
    decode = Engine.decode

    def slow(engine, texts, direction, beam, hints=NO_HINTS):
        found = decode(engine, texts, direction, beam, hints)
        for text, best in zip(texts, found, strict=True):
            length = len(engine._writer.encode(hints.prefix + best[0].text)) + 1
            source = ["7"] * (len(engine._reader.encode(text)) + 1)
            model.translate_batch([source], beam_size=beam, min_decoding_length=length, max_decoding_length=length)
        return found

    Engine.decode = slow


if __name__ == "__main__":
    if not FOLDER.exists():
        import multiprocessing

        builder = multiprocessing.get_context("fork").Process(target=build)  # its memory is not the chain's
        builder.start()
        builder.join()
    weigh_down()
    main()
