"""Writes an exported file whole or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workstation.base import paths
from workstation.base.errors import WorkstationError


@contextmanager
def drafting(path: Path, overwrite: bool) -> Iterator[Path]:
    """As `paths.drafting`, with a message that names the file if there is no room for it."""
    try:
        with paths.drafting(path, overwrite) as draft:
            yield draft
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise WorkstationError(
            "Cannot write {path}: {cause}. Make room, or choose a folder on another disk.",
            path=path,
            cause=os.strerror(error.errno),
        ) from error
