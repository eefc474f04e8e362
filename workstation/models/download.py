"""Fetches a model's files. Nothing else in the program uses the network, and this does only when asked."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

import httpx

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.models.catalog import PublishedModel

Progress = Callable[[int, int], None]  # bytes done, bytes in all; may raise to cancel
_TIMEOUT = httpx.Timeout(30, read=120)


class Refused(WorkstationError):
    """The server answered, and said no."""


@dataclass(frozen=True)
class _File:
    url: str
    size: int  # 0 where unknown
    sha256: str


def fetch(entry: PublishedModel, progress: Progress) -> Path:
    """The folder or archive, in a holding area. What arrived before a break is kept, and resumed next time."""
    folder = holding_area(entry)
    try:
        with httpx.Client(follow_redirects=True, timeout=_TIMEOUT) as client:
            try:
                _fetch_all(client, _list(client, entry), folder, progress)
            except Refused:
                if not entry.mirror:
                    raise
                _fetch_all(client, [_File(entry.mirror, 0, entry.mirror_sha256)], folder, progress)
                return folder / PurePosixPath(entry.mirror).name
    except httpx.HTTPError as error:
        raise WorkstationError("the download broke off ({error}); try again to resume it", error=error) from error
    return folder


def holding_area(entry: PublishedModel) -> Path:
    return paths.models() / ".downloads" / entry.name


def _list(client: httpx.Client, entry: PublishedModel) -> list[_File]:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    files = []
    for subfolder in sorted({pattern.rpartition("/")[0] for pattern in entry.files}):
        response = _accepted(client.get(f"{hub}/api/models/{entry.repository}/tree/main/{subfolder}".rstrip("/")))
        try:
            files += [
                _File(
                    f"{hub}/{entry.repository}/resolve/main/{f['path']}",
                    f["size"],
                    f.get("lfs", {}).get("oid", ""),
                )
                for f in response.json()
                if any(fnmatch(f["path"], pattern) for pattern in entry.files)
            ]
        except (ValueError, KeyError, TypeError) as error:
            raise Refused(
                "{host} sent no list of files; does this network need a sign-in?", host=response.url.host
            ) from error
    if not files:
        raise Refused("{repository} does not offer its files", repository=entry.repository)
    return files


def _fetch_all(client: httpx.Client, files: list[_File], folder: Path, progress: Progress) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    done, total = 0, sum(file.size for file in files)
    for file in files:
        path = folder / PurePosixPath(file.url).name
        have = path.stat().st_size if path.exists() and file.sha256 and file.size else 0
        if not have or have < file.size:
            headers = {"Range": f"bytes={have}-", "Accept-Encoding": "identity"} if have else {}
            with (
                client.stream("GET", file.url, headers=headers) as response,
                path.open("ab" if _accepted(response).status_code == 206 else "wb") as output,
            ):
                for chunk in response.iter_bytes():
                    output.write(chunk)
                    progress(done + output.tell(), total)
        with path.open("rb") as content:
            intact = file.sha256 in ("", hashlib.file_digest(content, "sha256").hexdigest())
        if not intact or file.size not in (0, path.stat().st_size):
            path.unlink()
            raise WorkstationError("{name} arrived damaged; try again", name=path.name)
        done += file.size
        progress(done, total)


def _accepted(response: httpx.Response) -> httpx.Response:
    if response.is_client_error:
        raise Refused(
            "{host} refused it (HTTP {status_code})", host=response.url.host, status_code=response.status_code
        )
    return response.raise_for_status()
