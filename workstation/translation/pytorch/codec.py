"""Converts text to a translator's token ids, and reads and writes its configuration and vocabulary files."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from workstation.models.manifest import Model
from workstation.translation.engine import tokenizers

Outputs = dict[str, list[int]]  # the pieces that may be written in each language, in order


class Codec:
    def __init__(self, model: Model) -> None:
        self.manifest, self.folder = model.manifest, model.folder / model.manifest.weights
        self.config = config = json.loads((self.folder / "config.json").read_bytes())
        self.reader, self.writer = tokenizers(model)
        self.source_pieces, self.pieces = self._vocabulary("source"), self._vocabulary("target")
        self._source_ids, self._ids = ({p: i for i, p in enumerate(side)} for side in (self.source_pieces, self.pieces))
        self.begin, self.end, self.unknown = (
            self._ids[config[f"{role}_token"]] for role in ("decoder_start", "eos", "unk")
        )

    def sources(self, texts: Sequence[str], target: str) -> list[list[int]]:
        config, unknown = self.config, self._source_ids[self.config["unk_token"]]
        opening = [config["bos_token"]] if config.get("add_source_bos") else []
        opening += [token for code, token in self.manifest.source_prefix.items() if code == target]
        ending = [config["eos_token"]] * (self.manifest.append_eos + bool(config.get("add_source_eos")))
        rows = self.reader.encode(list(texts), out_type=str, num_threads=1)
        return [[self._source_ids.get(piece, unknown) for piece in (*opening, *row, *ending)] for row in rows]

    def tokens(self, source: Sequence[int]) -> list[str]:
        """The source as CTranslate2 takes it: without the start and end tokens that it adds itself."""
        start = 1 if self.config.get("add_source_bos") else 0
        end = -1 if self.config.get("add_source_eos") else None
        return [self.source_pieces[i] for i in source[start:end]]

    def targets(self, texts: Sequence[str]) -> list[list[int]]:
        """Token ids, without the end token."""
        marker = [self.manifest.target_prefix] if self.manifest.target_prefix else []
        rows = self.writer.encode(list(texts), out_type=str, num_threads=1)
        return [[self._ids.get(piece, self.unknown) for piece in (*marker, *row)] for row in rows]

    def outputs(self) -> Outputs:
        """Empty for a translator that may write any piece in any language."""
        path = self.folder / "vmap.txt"
        lines = path.read_text("utf-8").split("\n") if path.exists() else []
        lists = dict(line.split("\t") for line in lines if line)
        return {
            code: sorted(self._ids[piece] for piece in lists[token].split(" "))
            for code, token in self.manifest.source_prefix.items()
            if token in lists
        }

    def write(self, outputs: Outputs, folder: Path) -> None:
        """What CTranslate2 needs beside `model.bin`."""
        folder.mkdir(parents=True, exist_ok=True)
        for path in (self.folder / "config.json", *self.folder.glob("*vocabulary.*")):
            shutil.copyfile(path, folder / path.name)
        if outputs:
            opening = self.manifest.source_prefix
            lines = (f"{opening[code]}\t{' '.join(self.pieces[i] for i in ids)}\n" for code, ids in outputs.items())
            (folder / "vmap.txt").write_text("".join(lines), "utf-8", newline="\n")

    def _vocabulary(self, side: str) -> list[str]:
        path, *_ = (*self.folder.glob("shared_vocabulary.*"), *self.folder.glob(f"{side}_vocabulary.*"))
        text = path.read_bytes().decode()
        return json.loads(text) if path.suffix == ".json" else text.replace("\r\n", "\n").removesuffix("\n").split("\n")
