"""Recognizes the layouts in which models are published, and target_spm each in the form that we run.

The converters need slow imports, so each is imported only when a model needs it.
"""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from workstation.base.errors import WorkstationError
from workstation.models import manifest
from workstation.models.manifest import Manifest

KOKORO_SPEAKERS = "z[fm]_*.bin"  # Chinese, female or male


def adopt(source: Path, destination: Path, pair: str | None) -> Manifest:
    """Copy or convert the model in the folder `source` into the empty folder `destination`."""
    names = {path.name for path in source.iterdir()}
    config = _json(source / "config.json")
    if manifest.FILE in names:
        shutil.copytree(source, destination, dirs_exist_ok=True, copy_function=shutil.copyfile)
        return Manifest.read(source)
    if "metadata.json" in names and "model" in names:
        _copy(source, destination, ["metadata.json", "sentencepiece.model"])
        shutil.copytree(source / "model", destination / "model", copy_function=shutil.copyfile)
        return Manifest.of_argos(source)
    if "model.bin" in names and any(name.endswith(".spm.model") for name in names):
        return _quickmt(source, destination, pair)
    if "source.spm" in names:
        return _marian(source, destination, pair)
    if config.get("model_type") == "whisper" or "model.bin" in names:
        return _whisper(source, destination)
    if voices := sorted(source.glob("*.onnx.json")):
        shutil.copyfile(voices[0], destination / "voice.onnx.json")
        shutil.copyfile(voices[0].with_suffix(""), destination / "voice.onnx")
        return Manifest("piper", language=re.split("[-_]", _json(voices[0])["language"]["code"])[0])
    for network in (source / "model.onnx", source / "onnx" / "model.onnx"):
        if network.exists():
            from workstation.models import kokoro_graph

            _copy(source, destination, ["tokenizer.json"])
            kokoro_graph.adapt(network, destination / "model.onnx")
            return Manifest("kokoro", language="zh")
    for folder in (source, source / "voices"):
        if speakers := [path.name for path in folder.glob(KOKORO_SPEAKERS)]:
            _copy(folder, destination, speakers)
            return Manifest("kokoro-speaker", language="zh")
    raise WorkstationError("it is not a Whisper, quickmt, Argos, Marian, Piper or Kokoro model")


def _whisper(source: Path, destination: Path) -> Manifest:
    if not (source / "tokenizer.json").exists():
        raise WorkstationError("it has no tokenizer.json; copy in the one from the Whisper model it was made from")
    if (source / "model.bin").exists():
        _copy(source, destination, ["config.json", "tokenizer.json", *_ctranslate2_files(source)])
    else:
        from workstation.models.checkpoints import convert_whisper

        convert_whisper(source, destination)
    return Manifest("recognizer")


def _quickmt(source: Path, destination: Path, pair: str | None) -> Manifest:
    pair = _pair(pair, source)
    joint = (source / "joint.spm.model").exists()
    source_spm, target_spm = ("joint.spm.model",) * 2 if joint else ("src.spm.model", "tgt.spm.model")
    _copy(source, destination, ["config.json", source_spm, target_spm, *_ctranslate2_files(source)])
    return Manifest(
        "translator", pairs=[pair], source_tokenizer=source_spm, target_tokenizer=target_spm, append_eos=True
    )


def _marian(source: Path, destination: Path, pair: str | None) -> Manifest:
    pair = _pair(pair, source)
    if (source / "model.bin").exists():
        _copy(source, destination, ["config.json", "source.spm", "target.spm", *_ctranslate2_files(source)])
    else:
        from workstation.models.checkpoints import convert_marian

        convert_marian(source, destination)
    many_scripts = any(">>cmn_Hans<<" in path.read_text("utf-8") for path in destination.glob("*vocabulary.*"))
    return Manifest(
        "translator",
        pairs=[pair],
        source_tokenizer="source.spm",
        target_tokenizer="target.spm",
        source_prefix={"zh": ">>cmn_Hans<<"} if many_scripts else {},
        append_eos=not _json(destination / "config.json").get("add_source_eos"),
    )


def _pair(given: str | None, source: Path) -> str:
    if given and re.fullmatch("[a-z]{2,3}-[a-z]{2,3}", given):
        return given
    if not given and (in_name := re.search(r"(?<![a-z])[a-z]{2}-[a-z]{2}$", source.name)):
        return in_name[0]
    raise WorkstationError("say which way it translates, as in --pair zh-en")


def _ctranslate2_files(source: Path) -> list[str]:
    return ["model.bin", *(path.name for path in (*source.glob("*vocabulary.*"), *source.glob("vmap.txt")))]


def _copy(source: Path, destination: Path, names: Iterable[str]) -> None:
    for name in names:
        if not (source / name).is_file():
            raise WorkstationError("it has no {name}", name=name)
        shutil.copyfile(source / name, destination / name)


def _json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.exists() else {}
