"""A domain as one file, for another laptop: a zip of its JSON and any fine-tuned weights. Nothing in it is code."""

import errno
import math
import re
import zipfile
from dataclasses import replace
from pathlib import Path

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.domain import store
from workstation.domain.store import Domain
from workstation.glossary.files.reading import ZIP_ERRORS

LARGEST_TEXT, LARGEST_WHOLE = 200_000_000, 4_000_000_000  # bytes, unpacked
_TUNED = re.compile(r"tuned/\w[\w. -]*/(?:model\.bin|config\.json|vmap\.txt|(?:\w+_)?vocabulary\.(?:json|txt))")
CONFIDENTIALITY = translatable(
    "The file holds the client's sentences ({count:,} pairs), readable by anyone. "
    "Share it only with those who may read them."
)


def export(name: str, path: Path, overwrite: bool = False) -> Domain:
    domain, folder = store.load(name), store.folder(name)
    with paths.drafting(path, overwrite) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(store.FILE, store.serialized(_portable(domain)), zipfile.ZIP_DEFLATED)
        archive.comment = CONFIDENTIALITY.format(count=len(domain.pairs)).encode()
        for file in sorted(folder.glob("tuned/*/*")):
            if _TUNED.fullmatch(inside := file.relative_to(folder).as_posix()):
                archive.write(file, inside)
    return domain


def import_(path: Path, name: str | None = None, overwrite: bool = False) -> Domain:
    with paths.scratch(paths.private_folder(store.root()), ".adding-") as work:
        staged = paths.private_folder(work / "domain")
        try:
            with zipfile.ZipFile(path) as archive:
                _check_contents(archive)
                archive.extractall(staged)
            domain = store.parse((staged / store.FILE).read_bytes(), name)
            _check(domain, staged)
        except (*ZIP_ERRORS, ValueError, OSError) as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise  # a real disk error; a damaged offset in the zip gives EINVAL
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise WorkstationError("{path} is not a whole domain file: {cause}.", path=path, cause=cause) from error
        store.check_free(domain.name, overwrite)
        domain = _portable(domain)
        (staged / store.FILE).write_bytes(store.serialized(domain))
        store.replace_folder(staged, store.folder(domain.name))
    return domain


def _portable(domain: Domain) -> Domain:
    """A session's id means nothing on another laptop, while its key does."""
    return replace(domain, sessions=[session for session in domain.sessions if isinstance(session, str)])


def _check_contents(archive: zipfile.ZipFile) -> None:
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if store.FILE not in sizes:
        raise ValueError(tr("it has no {file}", file=store.FILE))
    if unexpected := [name for name in sizes if name != store.FILE and not _TUNED.fullmatch(name)]:
        raise ValueError(tr("it holds {file!r}, which no domain does", file=unexpected[0]))
    if sizes[store.FILE] > LARGEST_TEXT or sum(member.file_size for member in archive.infolist()) > LARGEST_WHOLE:
        raise ValueError(tr("it is past the limit of 200 MB of text and 4 GB in all"))


def _check(domain: Domain, staged: Path) -> None:
    if not all(math.isfinite(weight) for fit in domain.fits for weight in fit.weights.values()):
        raise ValueError(tr("a weight is not a number"))
    for model in {fit.model for fit in domain.fits if fit.tuned_from and fit.on}:
        import ctranslate2  # too slow to load for `workstation --help`

        if not _TUNED.fullmatch(f"tuned/{model}/model.bin") or not (staged / "tuned" / model / "model.bin").exists():
            raise ValueError(tr("the weights for {model!r} are missing", model=model))
        ctranslate2.Translator(str(staged / "tuned" / model), intra_threads=1)
