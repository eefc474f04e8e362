"""Fetches a model's files. Nothing else in the program uses the network, and this does only when asked.

huggingface_hub is imported only then, too. It lists the files and transfers them with `http_get`. Its `hf_hub_download`
is not used, because it discards a partial file and does not check the SHA-256 of what it fetched.
"""

import functools
import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import nullcontext
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from types import SimpleNamespace
from typing import Any, NamedTuple

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress
from workstation.models.catalog import PublishedModel


class Refused(WorkstationError):
    """The server answered, and said no."""


class _File(NamedTuple):
    url: str
    size: int  # 0 where unknown
    sha256: str  # empty for the hub's small files


def fetch(entry: PublishedModel, progress: Progress) -> Path:
    """The folder or archive, in a holding area. What arrived before a break is kept, and resumed next time."""
    _configure_hub()
    folder = holding_area(entry)
    if entry.repository:
        try:
            _fetch_files(_list_files(entry), folder, progress)
            return folder
        except Refused:
            if not entry.mirror:
                raise
    _fetch_files([_File(entry.mirror, 0, entry.mirror_sha256)], folder, progress)
    return folder / PurePosixPath(entry.mirror).name


def holding_area(entry: PublishedModel) -> Path:
    return paths.models() / ".downloads" / entry.name


@functools.cache
def _configure_hub() -> None:
    from huggingface_hub import constants, set_client_factory
    from huggingface_hub.utils import httpx

    class Client(httpx.Client):
        """The library lists files with no timeout, and retries for 23 s with no network. This fails at once."""

        def send(self, request: Any, **options: Any) -> Any:
            request.extensions["timeout"] = httpx.Timeout(
                30, read=max(120, constants.HF_HUB_DOWNLOAD_TIMEOUT)
            ).as_dict()
            try:
                response = super().send(request, **options)
            except httpx.HTTPError as error:
                raise _interrupted(error) from error
            if not response.is_error:
                return response
            response.close()
            if response.is_client_error:
                raise Refused("{host} refused it (HTTP {status})", host=response.url.host, status=response.status_code)
            raise _interrupted(f"HTTP {response.status_code}")

    set_client_factory(lambda: Client(follow_redirects=True))
    constants.DOWNLOAD_CHUNK_SIZE = 1 << 16  # with its 10 MB, progress and cancelling would lag on a slow network
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it warns of each retry, with a long signed URL


def _list_files(entry: PublishedModel) -> list[_File]:
    from huggingface_hub import HfApi, RepoFile, hf_hub_url

    hub = HfApi(os.environ.get("HF_ENDPOINT", "").rstrip("/") or None, token=False)
    subfolders = sorted({pattern.rpartition("/")[0] for pattern in entry.files})
    try:
        listed = [item for subfolder in subfolders for item in hub.list_repo_tree(entry.repository, subfolder)]
    except (ValueError, KeyError, TypeError) as error:
        raise Refused("{host} sent no list of files; does this network need a sign-in?", host=hub.endpoint) from error
    files = [
        _File(hf_hub_url(entry.repository, f.path, endpoint=hub.endpoint), f.size, f.lfs.sha256 if f.lfs else "")
        for f in listed
        if isinstance(f, RepoFile) and any(fnmatch(f.path, pattern) for pattern in entry.files)
    ]
    if not files:
        raise Refused("{repository} does not offer its files", repository=entry.repository)
    return files


def _fetch_files(files: list[_File], folder: Path, progress: Progress) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    done, total = 0, sum(file.size for file in files)

    def report(file_bytes: int) -> None:
        progress(done + file_bytes, total)

    for file in files:
        path = folder / PurePosixPath(file.url).name
        _transfer(file, path, report)
        with path.open("rb") as content:
            intact = file.sha256 in ("", hashlib.file_digest(content, "sha256").hexdigest())
        if not intact or file.size not in (0, path.stat().st_size):
            path.unlink()
            raise WorkstationError("{name} arrived damaged; try again", name=path.name)
        report(file.size)
        done += file.size


def _transfer(file: _File, path: Path, report: Callable[[int], None]) -> None:
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import httpx

    can_resume = file.sha256 and file.size  # only a checksum shows that the two parts belong together
    with path.open("ab" if can_resume else "wb") as output:
        if can_resume and output.tell() >= file.size:
            return
        bar: Any = nullcontext(SimpleNamespace(update=lambda _: report(output.tell())))  # stands in for tqdm
        try:
            # With no other headers, no token is sent. Byte ranges must refer to the uncompressed file.
            headers = {"Accept-Encoding": "identity"}
            http_get(file.url, output, resume_size=output.tell(), headers=headers, tqdm_class=lambda **_: bar)  # type: ignore[arg-type]
        except httpx.HTTPError as error:
            raise _interrupted(error) from error
        except OSError as error:
            if error.errno:  # without one, it is the library's complaint about the size, which our caller checks
                raise


def _interrupted(cause: object) -> WorkstationError:
    return WorkstationError("the download broke off ({error}); try again to resume it", error=cause)
