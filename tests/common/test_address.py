from types import SimpleNamespace

import ifaddr
import pytest

from classrooms.common import address
from tests.classroom import Desk, new_season


@pytest.fixture
def adapters(monkeypatch):
    def have(disconnected=(), **named):
        monkeypatch.setattr(address, "is_connected", lambda host: host not in disconnected)
        found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return have


def test_the_real_network_comes_before_virtual_ones(adapters):
    adapters(
        lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.4", wlan0="192.168.1.20", six=("fe80::1", 0, 0)
    )
    assert address.network_addresses() == ["192.168.1.20", "172.17.0.1"]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("host", "listening", "wifi", "shown", "warns"),
    [
        ("localhost:8000", "0.0.0.0", "192.168.1.20", "http://192.168.1.20:8000", False),
        ("laptop.test:8000", "0.0.0.0", "192.168.1.20", "http://laptop.test:8000", False),
        ("localhost:8000", "127.0.0.1", "192.168.1.20", "http://localhost:8000", True),
        ("127.0.0.1:8000", "0.0.0.0", "127.0.0.1", "http://127.0.0.1:8000", True),
    ],
)
def test_the_qr_code_never_silently_says_localhost(
    adapters, monkeypatch, host, listening, wifi, shown, warns
):
    adapters(wlan0=wifi)
    monkeypatch.setenv(address.LISTENING, listening)
    desk = Desk(new_season())
    for path in (desk.path, f"{desk.path}projector/"):
        page = desk.client.get(path, headers={"Host": host}).text
        assert f'data-join="{shown}/join/{desk.season.code}/"' in page
        assert ("only on this computer" in page) is warns


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("url", "warns"),
    [("http://10.0.0.5:8000", True), ("http://lab.local", True), ("https://turtles.example.org", False)],
)
def test_homework_at_a_local_address_gets_a_warning(settings, url, warns):
    settings.PUBLIC_URL = url
    desk = Desk(new_season(pace="own"))
    for path in (desk.path, "/teach/seasons/new/"):
        assert ("can't play this at home" in desk.client.get(path).text) is warns


def test_a_disconnected_adapter_is_dropped_and_windows_hotspot_comes_first(adapters):
    names = {"Ethernet": "10.0.0.5", "Wi-Fi": "10.8.0.7", "Wi-Fi Direct Virtual Adapter": "192.168.137.1"}
    adapters(disconnected=["10.0.0.5"], **names)
    assert address.network_addresses() == ["192.168.137.1", "10.8.0.7"]


def test_only_an_address_of_this_machine_counts_as_connected():
    assert (address.is_connected("127.0.0.1"), address.is_connected("203.0.113.9")) == (True, False)


@pytest.mark.django_db
def test_the_teacher_picks_another_address_for_as_long_as_it_exists(adapters):
    adapters(eth0="10.0.0.5", wlan0="192.168.1.20")
    desk, here = Desk(new_season()), {"Host": "localhost:8000"}

    def shown():
        return desk.client.get(f"{desk.path}projector/", headers=here).context["address"].host

    def pick(host):
        return desk.client.post(f"{desk.path}address/", {"host": host}, headers=here)

    assert 'name="host" value="192.168.1.20"' in desk.client.get(desk.path, headers=here).text
    assert "192.168.1.20" not in desk.client.get(desk.path, headers={"Host": "lab.test"}).text
    assert "no longer has that address" in pick("203.0.113.9").text
    assert shown() == "10.0.0.5"
    pick("192.168.1.20")
    assert shown() == "192.168.1.20"
    adapters(eth0="10.0.0.5")
    assert shown() == "10.0.0.5"
