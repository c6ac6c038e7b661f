"""The address at which students reach this site, found without contacting anything."""

import os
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
    found = for_server(os.environ.get(LISTENING, ""), urlsplit(used.url).port or 80)
    return used if found.only_this_computer else found


def for_server(host: str, port: int) -> Address:
    if settings.PUBLIC_URL:
        return Address(settings.PUBLIC_URL)
    if host in EVERYWHERE:
        host = next(iter(network_addresses()), "localhost")
    return Address(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the school's network first."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), not ip_address(ip.ip).is_private, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]
