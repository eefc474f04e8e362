"""The models that can be fetched by name."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from workstation.base.errors import WorkstationError
from workstation.models import manifest
from workstation.models.layouts import KOKORO_SPEAKERS


@dataclass(frozen=True)
class PublishedModel:
    name: str
    purpose: str
    megabytes: int  # to download
    licence: str
    repository: str  # on Hugging Face
    files: tuple[str, ...]  # patterns
    default: bool = False
    mirror: str = ""  # an archive from the same makers, for when the repository refuses
    mirror_sha256: str = ""


def _piper(
    locale: str, speaker: str, quality: str, purpose: str, megabytes: int = 64, default: bool = False
) -> PublishedModel:
    files = (f"en/{locale}/{speaker}/{quality}/{locale}-{speaker}-{quality}.onnx*",)
    licence = "MIT; recordings in the public domain"
    return PublishedModel(f"piper-{speaker}", purpose, megabytes, licence, "rhasspy/piper-voices", files, default)


def _kokoro_speakers(name: str, purpose: str, megabytes: int, files: str, default: bool = False) -> PublishedModel:
    mirror = "https://registry.npmjs.org/kokoro-js/-/kokoro-js-1.2.1.tgz"
    sha256 = "1f0d0383ef0349af0bd9440d81dc12abbea3a5392eb645283eda876f537f5860"
    return PublishedModel(
        name, purpose, megabytes, "Apache-2.0", _KOKORO, (f"voices/{files}",), default, mirror, sha256
    )


_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
_WHISPER = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_QUICKMT = ("config.json", "model.bin", "*vocabulary.json", "*.spm.model")
_MARIAN = ("config.json", "tokenizer_config.json", "vocab.json", "*.spm", "pytorch_model.bin")
ENTRIES = (
    PublishedModel("whisper-small", "recognition", 970, "MIT", "openai/whisper-small", _WHISPER, default=True),
    PublishedModel("whisper-base", "recognition under load", 293, "MIT", "openai/whisper-base", _WHISPER, default=True),
    PublishedModel("whisper-tiny", "recognition on very slow machines", 154, "MIT", "openai/whisper-tiny", _WHISPER),
    PublishedModel("quickmt-zh-en", "Chinese to English", 410, "CC BY 4.0", "quickmt/quickmt-zh-en", _QUICKMT, True),
    PublishedModel("quickmt-en-zh", "English to Chinese", 410, "CC BY 4.0", "quickmt/quickmt-en-zh", _QUICKMT, True),
    PublishedModel("opus-mt-zh-en", "Chinese to English", 315, "CC BY 4.0", "Helsinki-NLP/opus-mt-zh-en", _MARIAN),
    PublishedModel("opus-mt-en-zh", "English to Chinese", 315, "Apache-2.0", "Helsinki-NLP/opus-mt-en-zh", _MARIAN),
    _piper("en_US", "ljspeech", "medium", "English voice", default=True),
    _piper("en_US", "john", "medium", "English voice, male"),
    _piper("en_GB", "cori", "high", "English voice, British", megabytes=115),
    PublishedModel("kokoro", "Chinese voice", 326, "Apache-2.0", _KOKORO, ("onnx/model.onnx", "tokenizer.json"), True),
    _kokoro_speakers("kokoro-zh-speaker", "Chinese voice's speaker", 1, "zf_xiaoxiao.bin", default=True),
    _kokoro_speakers("kokoro-zh-more-speakers", "seven more Chinese speakers", 4, KOKORO_SPEAKERS),
)
STARTER_ENCODER = PublishedModel(
    "minilm",
    "the starter's first weights",
    476,
    "Apache-2.0",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    ("model.safetensors", "sentencepiece.bpe.model"),
)


def entry(name: str) -> PublishedModel:
    for candidate in ENTRIES:
        if candidate.name == name:
            return candidate
    raise WorkstationError(
        "No model is named '{name}'. Known: {names}.", name=name, names=", ".join(e.name for e in ENTRIES)
    )


class ModelListing(NamedTuple):
    name: str
    state: Literal["installed", "recommended", "available"]
    megabytes: int  # on the disk if installed, else to download
    purpose: str
    licence: str


def overview() -> list[ModelListing]:
    rows = {
        e.name: ModelListing(e.name, "recommended" if e.default else "available", e.megabytes, e.purpose, e.licence)
        for e in ENTRIES
    }
    for model in manifest.installed():
        purpose = " ".join([model.manifest.kind, *model.manifest.pairs])
        known = rows.get(model.name) or ModelListing("", "available", 0, purpose, "not stated")
        licence = model.manifest.licence or known.licence
        rows[model.name] = ModelListing(model.name, "installed", math.ceil(model.megabytes), known.purpose, licence)
    return list(rows.values())


def missing_defaults() -> list[PublishedModel]:
    return [entry(row.name) for row in overview() if row.state == "recommended"]
