"""The addresses at which phones may reach this laptop, read from its interfaces. Nothing is sent to find them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, and no phone in the hall is on them.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|podman|vmnet|vboxnet|u?tun|tap|wg|ppp|zt)|virtualbox|vmware|hyper-v|vpn|tunnel"
    r"|tailscale",
    re.IGNORECASE,
)


class Address(NamedTuple):
    host: str
    interface: str

    @property
    def is_loopback(self) -> bool:
        return IPv4Address(self.host).is_loopback


def ranked(addresses: Iterable[Address]) -> list[Address]:
    """The likeliest to be the hall's network comes first."""

    def rank(address: Address) -> tuple[bool, ...]:
        ip = IPv4Address(address.host)
        return ip.is_loopback, bool(_VIRTUAL.search(address.interface)), ip.is_link_local, not ip.is_private

    return sorted(addresses, key=rank)


def find() -> list[Address]:
    return ranked(
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # IPv6 comes as a tuple
    )
