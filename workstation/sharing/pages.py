"""Each page as one document, so that a phone needs one request and nothing else is served."""

import base64
import functools
import gzip
import hashlib
from importlib import resources
from string import Template

from fastapi import Response

from workstation.sharing import limits

_PARTS = {
    "listener": "listener.html common.css listener.css common.js captions.js voice.js listener.js",
    "obs": "obs.html obs.css common.js captions.js obs.js",
    "boothmate": "boothmate.html common.css boothmate.css common.js boothmate.js",
    "missing": "missing.html common.css",
}
_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="google" content="notranslate">
<title data-say="title">Interpreter Workstation</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body translate="no" spellcheck="false">
{body}<script>{script}</script>
"""  # A browser's translation and spelling services would send the meeting's words to its maker.


def response(name: str, server: str, compressed: bool) -> Response:
    """`server` is the host and port, the only place to which the page may connect."""
    plain, packed, policy = _build(name)
    headers = {
        "Content-Security-Policy": f"{policy}; connect-src 'self' ws://{server}",  # in old Safari 'self' is not ws:
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        **({"Content-Encoding": "gzip"} if compressed else {}),
    }
    return Response(packed if compressed else plain, 404 if name == "missing" else 200, headers, "text/html")


@functools.cache
def _build(name: str) -> tuple[bytes, bytes, str]:
    folder = resources.files("workstation.sharing") / "static"
    body, style, script = (
        "".join((folder / part).read_text("utf-8") for part in _PARTS[name].split() if part.endswith(suffix))
        for suffix in (".html", ".css", ".js")
    )
    document = _DOCUMENT.format(body=Template(body).substitute(vars(limits)), style=style, script=script).encode()
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; media-src blob:; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return document, gzip.compress(document), policy


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
