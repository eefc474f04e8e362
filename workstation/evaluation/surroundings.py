"""The machine that a test ran on, and what was seen of its network meanwhile. Nothing here connects anywhere."""

import ipaddress
import os
import platform
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import ctranslate2
import ifaddr

from workstation.translation import scoring

LOOK_EVERY_S = 2.0
_ADDRESS_INDEX = {"socket.connect": 1, "socket.sendto": 1, "socket.sendmsg": 1}  # by audit event, among its arguments
_ADDRESS_INDEX |= {"socket.getaddrinfo": 0, "socket.gethostbyname": 0, "socket.gethostbyaddr": 0}


@dataclass(eq=False)
class NetworkObservation:
    interfaces: set[str] = field(default_factory=set)  # that had an address, other than loopback
    reached_for: set[str] = field(default_factory=set)  # other computers, through Python's sockets


_watching: list[NetworkObservation] = []


def machine() -> dict[str, str]:
    facts = {"System": platform.platform(), "Processor": platform.processor() or platform.machine()}
    with suppress(OSError):  # what follows is not known on every system
        if named := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            facts["Processor"] = named[1]
    facts["Cores"] = str(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count())
    with suppress(AttributeError, ValueError, OSError):
        facts["Memory"] = f"{os.sysconf('SC_PHYS_PAGES') * os.sysconf('SC_PAGE_SIZE') / 2**30:.1f} GiB"
        facts["Load average before the test"] = f"{os.getloadavg()[0]:.1f}"
    facts["CUDA devices"] = str(ctranslate2.get_cuda_device_count())
    facts["BLEU of English"], facts["BLEU of Chinese"] = scoring.signature("en"), scoring.signature("zh")
    packages = ("interpreter-workstation", "sacrebleu", "mweralign")
    return facts | {"Software": ", ".join(f"{name} {version(name)}" for name in packages)}


@contextmanager
def watching_the_network() -> Iterator[NetworkObservation]:
    network, ended = NetworkObservation(), threading.Event()

    def look() -> None:
        while True:
            for adapter in ifaddr.get_adapters():
                if not all(_is_local(address.ip) for address in adapter.ips):
                    network.interfaces.add(adapter.nice_name)
            if ended.wait(LOOK_EVERY_S):
                return

    _start_auditing()
    _watching.append(network)
    (looker := threading.Thread(target=look, name="network")).start()
    try:
        yield network
    finally:
        ended.set()
        looker.join()
        _watching.remove(network)


@cache
def _start_auditing() -> None:
    """Once only, because a hook cannot be removed."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if _watching and (index := _ADDRESS_INDEX.get(event)) is not None:
            address = arguments[index]
            is_a_file = index and not isinstance(address, tuple)  # a Unix socket
            if not is_a_file and not _is_local(address):
                for network in _watching.copy():
                    network.reached_for.add(str(address[0] if index else address))

    sys.addaudithook(hook)


def _is_local(address: Any) -> bool:
    host = address[0] if isinstance(address, tuple) else address
    try:
        return (parsed := ipaddress.ip_address(host)).is_loopback or parsed.is_unspecified
    except ValueError:
        return host in (None, "", "localhost")
