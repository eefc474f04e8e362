"""Reads the tensors of a `pytorch_model.bin` with numpy alone. No code in the file is ever run."""

import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import IO, Any

import numpy as np

from workstation.models.weights import Weights

_DTYPES = {"FloatStorage": "<f4", "HalfStorage": "<f2", "LongStorage": "<i8"}


class _Unpickler(pickle.Unpickler):
    """Tensors come out as (storage key, offset, shape, strides), and each storage's dtype is put in `dtypes`."""

    def __init__(self, file: IO[bytes], dtypes: dict[str, str]) -> None:
        super().__init__(file)
        self._dtypes = dtypes

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return lambda *parts: parts[:4]
        if module == "torch" and name in _DTYPES:
            return _DTYPES[name]
        raise pickle.UnpicklingError(f"pytorch_model.bin holds {module}.{name}, which is not a plain tensor")

    def persistent_load(self, pid: Any) -> str:
        self._dtypes[pid[2]] = pid[1]
        return pid[2]


def read(path: Path) -> Weights:
    dtypes: dict[str, str] = {}
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            root = archive.namelist()[0].partition("/")[0]
            tensors = _Unpickler(archive.open(f"{root}/data.pkl"), dtypes).load()
            storages = {key: np.frombuffer(archive.read(f"{root}/data/{key}"), d) for key, d in dtypes.items()}
    else:  # before PyTorch 1.6: five pickles, then each storage after its length
        with path.open("rb") as file:
            *_, tensors, keys = (_Unpickler(file, dtypes).load() for _ in range(5))
            storages = {key: np.fromfile(file, dtypes[key], np.fromfile(file, "<i8", 1)[0]) for key in keys}
    return {
        name: np.ndarray(shape, data.dtype, data, offset * data.itemsize, [s * data.itemsize for s in strides])
        for name, (key, offset, shape, strides) in tensors.items()
        for data in [storages[key]]
    }
