"""Translators as PyTorch networks, for ensembles and for training. Needs the `train` extra."""

from importlib.util import find_spec

from workstation.base.errors import WorkstationError


def require_pytorch() -> None:
    if not find_spec("torch"):
        raise WorkstationError(
            "Training needs PyTorch. In a clone of the program, install the `train` extra: uv sync --extra train"
        )
