"""The address and the QR code that `greed serve` prints for phones."""

import re
import socket
from types import SimpleNamespace

import psutil
import pytest
import segno

from greed.cli.banner import announce

INTERFACES = {
    "lo": (True, ["127.0.0.1", "::1"]),
    "eth0": (False, ["192.168.7.7"]),
    "wlan0": (True, ["192.168.1.20", "fe80::1%wlan0", "fd00::20"]),
    "usb0": (True, ["169.254.3.4"]),
    "tun0": (True, ["10.8.0.2"]),
}


@pytest.fixture
def banner(monkeypatch, capsys):
    def address(text):
        family = socket.AF_INET6 if ":" in text else socket.AF_INET
        return SimpleNamespace(family=family, address=text)

    states = {name: SimpleNamespace(isup=up) for name, (up, _) in INTERFACES.items()}
    addresses = {name: list(map(address, texts)) for name, (_, texts) in INTERFACES.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)

    def printed(host, behind_proxy=False):
        announce(SimpleNamespace(getsockname=lambda: (host, 8000)), "/dice", "Redis", behind_proxy)
        return capsys.readouterr().out

    return printed


@pytest.mark.parametrize(
    ("bound", "hosts"),
    [
        ("0.0.0.0", ["192.168.1.20", "10.8.0.2"]),
        ("::", ["[fd00::20]"]),
        ("10.8.0.2", ["10.8.0.2"]),
        ("127.0.0.1", []),
        ("::1", []),
    ],
)
def test_it_lists_the_addresses_that_another_device_can_reach(banner, bound, hosts):
    text = banner(bound)
    assert re.findall(r"Phone +http://(.*):8000/dice/\n", text) == hosts
    assert ("█" in text) == bool(hosts)


def test_the_code_holds_the_first_address(banner):
    lines = [line[2:] for line in banner("0.0.0.0").splitlines() if {"█", "▀"} & set(line)]
    dark = [[mark not in half for mark in line] for line in lines for half in ("█▀", "█▄")]
    wanted = segno.make_qr("http://192.168.1.20:8000/dice/").matrix_iter()
    assert dark[:-1] == [list(map(bool, row)) for row in wanted]


def test_behind_a_proxy_it_offers_no_way_around_it(banner):
    assert banner("0.0.0.0", behind_proxy=True) == banner("127.0.0.1")
