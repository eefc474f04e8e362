"""CTranslate2 weight files to and from plain arrays, named as CTranslate2 names them."""

import os
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from workstation.models.manifest import damaged_file

Weights = dict[str, NDArray[Any]]
_DTYPES = ("float32", "int8", "int16", "int32", "float16")  # in the order of ctranslate2::DataType


def write(spec: Any, weights: Iterable[tuple[str, NDArray[Any]]], folder: Path) -> None:
    """Fill a `ctranslate2.specs` model and save it as int8."""
    from ctranslate2.specs.model_spec import index_spec  # slow to import, and reading does not need it

    for name, array in weights:
        scope, _, attribute = name.rpartition("/")
        setattr(index_spec(spec, scope), attribute, np.array(array, dtype=np.float32))
    spec.validate()
    spec.optimize("int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))


def read(folder: Path) -> Weights:
    """The variables of `model.bin` as they are stored, mapped rather than loaded."""
    try:
        return _read(folder)
    except (FileNotFoundError, ValueError, IndexError, struct.error) as error:
        raise damaged_file(folder / "model.bin") from error


def _read(folder: Path) -> Weights:
    weights: Weights = {}
    mapped = np.asarray(np.memmap(folder / "model.bin", mode="r"))
    with (folder / "model.bin").open("rb") as file:
        _number(file, "I"), _string(file), _number(file, "I")  # format version, architecture, revision
        for _ in range(_number(file, "I")):
            name = _string(file)
            shape = [_number(file, "I") for _ in range(_number(file, "B"))]
            dtype, size = _DTYPES[_number(file, "B")], _number(file, "I")
            weights[name] = mapped[file.tell() : file.seek(size, os.SEEK_CUR)].view(dtype).reshape(shape)
        for _ in range(_number(file, "I")):
            alias, name = _string(file), _string(file)
            weights |= {alias + part: weights[name + part] for part in ("", "_scale") if name + part in weights}
    return weights


def as_float(weights: Weights, name: str) -> NDArray[np.float32]:
    return np.ascontiguousarray((weights[name].T / weights.get(f"{name}_scale", 1)).T, np.float32)


def as_int8(weights: Weights, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """An int8 matrix, and the quantization step of each row."""
    if weights[name].dtype == np.int8:
        return weights[name], (1 / weights[f"{name}_scale"]).astype(np.float32)
    matrix = as_float(weights, name)
    steps = np.maximum(np.abs(matrix).max(1), 1e-12) / 127
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps


def _number(file: BinaryIO, code: str) -> int:
    return struct.unpack(code, file.read(struct.calcsize(code)))[0]


def _string(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
