import hashlib
import io
import json
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from workstation.base.errors import WorkstationError
from workstation.models import catalog, manifest
from workstation.tasks import install_model

PATH = "voices/zf_xiaoxiao.bin"
SPEAKER = np.random.default_rng(0).standard_normal(510 * 256, "f").tobytes()
LFS = {"oid": hashlib.sha256(SPEAKER).hexdigest(), "size": len(SPEAKER), "pointerSize": 130}
LISTING = [
    {"type": "directory", "path": "voices/more", "oid": "0"},
    {"type": "file", "path": PATH, "oid": "1", "size": len(SPEAKER), "lfs": LFS},
]
ENTRY = catalog.PublishedModel("speaker", "", 1, "MIT", "a/b", (PATH,))


class Hub(BaseHTTPRequestHandler):
    """Holds one voice's speaker, and fails in the way that the server's `fault` names."""

    def do_GET(self):
        fault, start = self.server.fault, int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.headers.append(self.headers)
        if self.path == "/mirror.zip":
            self.answer(200, self.server.archive)
        elif fault == "offline":
            self.close_connection = True
        elif isinstance(fault, int):
            self.answer(fault, b"")
        elif "/api/" in self.path:
            self.answer(200, b"<html>Sign in</html>" if fault == "portal" else json.dumps(LISTING).encode())
        else:
            self.server.starts.append(start)
            start = 0 if fault == "no ranges" else start
            body = {"garbled": SPEAKER[::-1], "short": SPEAKER[:1000]}.get(fault, SPEAKER[start:])
            self.answer(206 if start else 200, body, sent=200_000 if fault in ("cut", "cut once") else None)
            self.server.fault = {"cut": "offline", "cut once": ""}.get(fault, fault)

    def answer(self, status, body, sent=None):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if status == 206:
            self.send_header("Content-Range", f"bytes {len(SPEAKER) - len(body)}-{len(SPEAKER) - 1}/{len(SPEAKER)}")
        self.end_headers()
        self.wfile.write(body[:sent])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, no_models):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.fault, server.starts, server.headers = "", [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", server.url + "/")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def names():
    return [model.name for model in manifest.installed()]


def get(entry=ENTRY):
    model = install_model.get(entry, lambda *_: None)
    return (model.folder / "zf_xiaoxiao.bin").read_bytes()


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("cut", "broke off"),
        ("offline", "broke off"),
        (503, "broke off .HTTP 503"),
        ("garbled", "damaged"),
        ("short", "damaged"),
        (403, "refused it .HTTP 403"),
        ("portal", "sign-in"),
    ],
)
def test_a_failed_download_installs_nothing_and_is_resumed(hub, fault, message):
    hub.fault, progress = fault, []
    with pytest.raises(WorkstationError, match=f"^Cannot get speaker: .*{message}.*$"):
        get()
    assert names() == ["starter"]
    hub.fault = ""
    assert install_model.get(ENTRY, lambda done, total: progress.append(done / total)).manifest.licence == "MIT"
    assert (hub.starts[-1] > 0) == (fault == "cut")
    assert (progress, progress[-1]) == (sorted(progress), 1)
    assert names() == ["speaker", "starter"]


def test_a_short_break_is_bridged(hub):
    hub.fault = "cut once"
    assert get() == SPEAKER
    assert hub.starts[1] > 0


@pytest.mark.parametrize("fault", ["", "no ranges"])
def test_a_cancelled_download_is_resumed(hub, fault):
    def cancel(done, total):
        if done > total / 2:
            raise WorkstationError("Stopped.")

    with pytest.raises(WorkstationError, match="Stopped"):
        install_model.get(ENTRY, cancel)
    hub.fault = fault
    assert get() == SPEAKER
    assert len(SPEAKER) / 2 < hub.starts[-1] < len(SPEAKER)


def test_the_mirror_is_used_after_a_refusal_if_its_checksum_matches(hub):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(PATH, SPEAKER)
    hub.fault, hub.archive = 403, content.getvalue()
    entry = replace(ENTRY, mirror=f"{hub.url}/mirror.zip", mirror_sha256="0" * 64)
    with pytest.raises(WorkstationError, match="damaged"):
        get(entry)
    assert get(replace(entry, mirror_sha256=hashlib.sha256(hub.archive).hexdigest())) == SPEAKER


def test_no_token_is_sent_and_the_hubs_cache_is_left_alone(hub, tmp_path, monkeypatch, cli):
    (cache := tmp_path / "huggingface").mkdir()
    (cache / "token").write_text("hf_made_up")
    monkeypatch.setenv("HF_HOME", str(cache))
    cli("models", "get", "kokoro-zh-speaker")
    assert [headers["Authorization"] for headers in hub.headers] == [None, None]  # the list, and the file
    assert [path.name for path in cache.iterdir()] == ["token"]


def test_the_library_is_imported_only_for_a_download():
    code = "import sys, workstation.tasks.model_bundle; print('huggingface_hub' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
