"""The models that can be fetched by name."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from workstation.base.errors import WorkstationError
from workstation.base.messages import translatable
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


def _whisper(name: str, purpose: str, megabytes: int, default: bool = False) -> PublishedModel:
    files = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
    return PublishedModel(name, purpose, megabytes, "MIT", f"openai/{name}", files, default)


def _piper(
    locale: str, speaker: str, quality: str, purpose: str, megabytes: int = 64, default: bool = False
) -> PublishedModel:
    files = (f"en/{locale}/{speaker}/{quality}/{locale}-{speaker}-{quality}.onnx*",)
    licence = translatable("MIT; recordings in the public domain")
    return PublishedModel(f"piper-{speaker}", purpose, megabytes, licence, "rhasspy/piper-voices", files, default)


def _speakers(name: str, purpose: str, megabytes: int, pattern: str, default: bool = False) -> PublishedModel:
    files = (f"voices/{pattern}",)
    mirror = "https://registry.npmjs.org/kokoro-js/-/kokoro-js-1.2.1.tgz"
    sha256 = "1f0d0383ef0349af0bd9440d81dc12abbea3a5392eb645283eda876f537f5860"
    return PublishedModel(name, purpose, megabytes, "Apache-2.0", _KOKORO, files, default, mirror, sha256)


_KOKORO, _KOKORO_FILES = "onnx-community/Kokoro-82M-v1.0-ONNX", ("onnx/model.onnx", "tokenizer.json")
_QUICKMT = ("config.json", "model.bin", "*vocabulary.json", "*.spm.model")
_MARIAN = ("config.json", "tokenizer_config.json", "vocab.json", "*.spm", "pytorch_model.bin")
_ZH_EN, _EN_ZH = translatable("Chinese to English"), translatable("English to Chinese")
ENTRIES = (
    _whisper("whisper-small", translatable("recognition"), 970, default=True),
    _whisper("whisper-base", translatable("recognition under load"), 293, default=True),
    _whisper("whisper-tiny", translatable("recognition on very slow machines"), 154),
    PublishedModel("quickmt-zh-en", _ZH_EN, 410, "CC BY 4.0", "quickmt/quickmt-zh-en", _QUICKMT, default=True),
    PublishedModel("quickmt-en-zh", _EN_ZH, 410, "CC BY 4.0", "quickmt/quickmt-en-zh", _QUICKMT, default=True),
    PublishedModel("opus-mt-zh-en", _ZH_EN, 315, "CC BY 4.0", "Helsinki-NLP/opus-mt-zh-en", _MARIAN),
    PublishedModel("opus-mt-en-zh", _EN_ZH, 315, "Apache-2.0", "Helsinki-NLP/opus-mt-en-zh", _MARIAN),
    _piper("en_US", "ljspeech", "medium", translatable("English voice"), default=True),
    _piper("en_US", "john", "medium", translatable("English voice, male")),
    _piper("en_GB", "cori", "high", translatable("English voice, British"), megabytes=115),
    PublishedModel("kokoro", translatable("Chinese voice"), 326, "Apache-2.0", _KOKORO, _KOKORO_FILES, default=True),
    _speakers("kokoro-zh-speaker", translatable("Chinese voice's speaker"), 1, "zf_xiaoxiao.bin", default=True),
    _speakers("kokoro-zh-more-speakers", translatable("seven more Chinese speakers"), 4, KOKORO_SPEAKERS),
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
    known = ", ".join(candidate.name for candidate in ENTRIES)
    raise WorkstationError("No model is named '{name}'. Known: {known}.", name=name, known=known)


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
        known = rows.get(model.name) or ModelListing("", "available", 0, purpose, translatable("not stated"))
        licence = model.manifest.licence or known.licence
        rows[model.name] = ModelListing(model.name, "installed", math.ceil(model.megabytes), known.purpose, licence)
    return list(rows.values())


def missing_defaults() -> list[PublishedModel]:
    return [entry(row.name) for row in overview() if row.state == "recommended"]
