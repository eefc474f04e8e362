"""A language model behind an OpenAI-compatible server on this computer, as the last translator of a sentence."""

import asyncio
import ipaddress
import json
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from workstation.base.errors import WorkstationError
from workstation.text import languages
from workstation.text.languages import Direction

LARGEST_REPLY = 1_000_000  # bytes
_CHINESE_NAMES = {"zh": "中文", "en": "英语"}
# A server reads these as the end of one turn or the start of another.
_CONTROL_TOKEN = re.compile(r"<[|｜][^<>]*>|<[^<>]*[|｜]>|</?(?:s|think|\w+_of_turn)>|\[/?INST\]|[【】]")


def local_address(address: str) -> str:
    """The server's API root. No name is looked up, so no answer from a resolver can lead elsewhere."""
    try:
        parts = urlsplit(address.strip() if "://" in address else f"http://{address.strip()}")
        host = ipaddress.ip_address("127.0.0.1" if parts.hostname == "localhost" else parts.hostname or "")
        port, is_local = parts.port, host.is_loopback and parts.scheme == "http" and "@" not in parts.netloc
    except ValueError:
        is_local = False
    if not is_local:
        raise WorkstationError(
            "The language model must run on this computer. Give an address such as http://127.0.0.1:8080."
        )
    path = re.sub(r"(?:/v1)?(?:/chat/completions)?/*$", "", parts.path, count=1)
    return f"http://{f'[{host}]' if host.version == 6 else host}:{port or 80}{path}/v1"


def prompt(text: str, direction: Direction, terms: Sequence[tuple[str, str]], earlier: Sequence[str]) -> str:
    """In the wording that Hy-MT2's model card gives for terminology and for background."""

    def plain(said: str) -> str:
        while _CONTROL_TOKEN.search(said):
            said = _CONTROL_TOKEN.sub(" ", said)
        return " ".join(said.split())

    target = _CHINESE_NAMES.get(direction.target) or languages.language(direction.target).name
    parts = ["【背景信息】\n" + "\n".join(map(plain, earlier))] if earlier else []
    if terms:
        parts.append("参考下面的翻译：\n" + "\n".join(f"{plain(term)} 翻译成 {plain(other)}" for term, other in terms))
    order = f"{'请结合背景信息' if earlier else ''}将以下文本翻译为{target}，注意只需要输出翻译后的结果，不要额外解释："
    return "\n\n".join([*parts, order, f"【待翻译文本】\n{plain(text)}"])


class LlmClient:
    def __init__(self, address: str, model: str = "") -> None:
        self._address, self._model = local_address(address), model

    def complete(self, question: str, most_tokens: int, deadline_s: float) -> str:
        """The reply, which is empty if it was cut off. The deadline holds however slowly the server sends."""
        import httpx  # slow to load, and most users have no language model

        body = {
            "model": self._model or "default",
            "messages": [{"role": "user", "content": question}],
            "temperature": 0,
            "max_tokens": most_tokens,
        }

        async def post() -> bytes:
            transport = httpx.AsyncHTTPTransport(verify=False, trust_env=False)  # plain HTTP: loads no certificates
            async with (
                asyncio.timeout(deadline_s),
                httpx.AsyncClient(transport=transport, trust_env=False, follow_redirects=False, timeout=None) as client,
                client.stream("POST", f"{self._address}/chat/completions", json=body) as response,
            ):
                if response.status_code != 200:
                    raise WorkstationError(
                        "{address} answered {status}. Check the model's name.",
                        address=self._address,
                        status=response.status_code,
                    )
                content = b""
                async for chunk in response.aiter_bytes():
                    if len(content := content + chunk) > LARGEST_REPLY:
                        raise ValueError
                return content

        try:
            choice = json.loads(asyncio.run(post()))["choices"][0]
            reply = re.sub(r"(?s)^\s*<think>.*?</think>", "", choice["message"]["content"]).strip()
            return "" if choice.get("finish_reason") == "length" else reply
        except TimeoutError as error:
            raise WorkstationError("The language model took more than {seconds:.3g} s.", seconds=deadline_s) from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise WorkstationError(
                "No language model answers at {address}. Is its server running?", address=self._address
            ) from error
        except (ValueError, LookupError, TypeError) as error:
            raise WorkstationError(
                "{address} did not answer as an OpenAI-compatible server does.", address=self._address
            ) from error
