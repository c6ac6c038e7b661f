"""The address at which students reach this site, found without contacting anything."""

import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

LISTENING = "TURTLES_LISTENING_ON"
"""`turtles serve` tells its workers the host that it was given."""
EVERYWHERE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "virtual", "hyper-v")
_HOTSPOT = "192.168.137.1"
"""Windows' own. Its adapter calls itself virtual, but a teacher who switches it on means to use it."""
_PICKED = "address"


@dataclass(frozen=True)
class Address:
    url: str

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def to_type(self) -> str:
        """Browsers try https first for a bare name, but not for a number or a port."""
        return self.url.removeprefix("https://" if urlsplit(self.url).port is None else "http://")

    @property
    def only_this_computer(self) -> bool:
        try:
            return ip_address(self.host).is_loopback or ip_address(self.host).is_unspecified
        except ValueError:
            return self.host == "localhost" or self.host.endswith(".localhost")

    @property
    def only_local_network(self) -> bool:
        try:
            return not ip_address(self.host).is_global
        except ValueError:
            endings = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost", ".test")
            return "." not in self.host or self.host.endswith(endings)


def for_request(request: HttpRequest) -> Address:
    """A teacher who opened the site as localhost needs another address for everyone else."""
    used = Address(settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}")
    if settings.PUBLIC_URL or not used.only_this_computer:
        return used
    picked = request.session.get(_PICKED)
    host = picked if picked and picked in choices(request) else os.environ.get(LISTENING, "")
    found = for_server(host, urlsplit(used.url).port or 80)
    return used if found.only_this_computer else found


def choices(request: HttpRequest) -> list[str]:
    """The addresses among which `for_request` has to guess."""
    guesses = not settings.PUBLIC_URL and Address(f"//{request.get_host()}").only_this_computer
    return network_addresses() if guesses and os.environ.get(LISTENING, "") in EVERYWHERE else []


def pick(request: HttpRequest, host: str) -> None:
    """For all of this browser's pages, whenever the machine has that address."""
    request.session[_PICKED] = host


def for_server(host: str, port: int) -> Address:
    if settings.PUBLIC_URL:
        return Address(settings.PUBLIC_URL)
    if host in EVERYWHERE:
        host = next(iter(network_addresses()), "localhost")
    return Address(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the school's network first."""
    found = {
        ip.ip: (
            ip.ip != _HOTSPOT,
            any(word in adapter.nice_name.lower() for word in _VIRTUAL),
            not ip_address(ip.ip).is_private,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    }
    return sorted(filter(is_connected, found), key=found.__getitem__)


def is_connected(host: str) -> bool:
    """Windows lists a disconnected adapter with its last address, but lets nothing bind to that."""
    try:
        with socket.socket() as trial:
            trial.bind((host, 0))
    except OSError:
        return False
    return True
