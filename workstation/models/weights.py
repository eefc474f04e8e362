"""CTranslate2 weight files to and from plain arrays, named as CTranslate2 names them."""

import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray[Any]]
_DTYPES = ("float32", "int8", "int16", "int32", "float16")  # in the order of ctranslate2::DataType


def write(spec: Any, weights: Iterable[tuple[str, NDArray[Any]]], folder: Path) -> None:
    """Fill a `ctranslate2.specs` model and save it as int8."""
    from ctranslate2.specs.model_spec import index_spec

    for name, array in weights:
        scope, _, attribute = name.rpartition("/")
        setattr(index_spec(spec, scope), attribute, np.array(array, dtype=np.float32))
    spec.validate()
    spec.optimize("int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))


def read(folder: Path) -> Weights:
    """The variables of `model.bin`, with int8 matrices scaled back to floats."""
    weights: Weights = {}
    with (folder / "model.bin").open("rb") as file:
        _number(file, "I"), _string(file), _number(file, "I")  # format version, architecture, revision
        for _ in range(_number(file, "I")):
            name = _string(file)
            shape = [_number(file, "I") for _ in range(_number(file, "B"))]
            dtype = _DTYPES[_number(file, "B")]
            weights[name] = np.frombuffer(file.read(_number(file, "I")), dtype).reshape(shape)
        for _ in range(_number(file, "I")):
            alias = _string(file)
            weights[alias] = weights[_string(file)]
    for name in [name for name in weights if name.endswith("weight_scale")]:
        matrix = name.removesuffix("_scale")
        weights[matrix] = (weights[matrix].T / weights.pop(name)).T
    return weights


def _number(file: BinaryIO, code: str) -> int:
    return struct.unpack(code, file.read(struct.calcsize(code)))[0]


def _string(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
