"""What `greed serve` prints once it is running: its addresses, and a QR code for phones."""

import io
import socket
from ipaddress import ip_address

import click
import psutil
import segno
from rich.console import Console


def local_address(listener: socket.socket) -> tuple[str, int]:
    """Return the host and port at which this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port


def network_hosts(bound: str) -> list[str]:
    """Return the addresses at which other devices reach a listener that is bound to `bound`.

    They are in the system's order, which has built-in interfaces before bridges and tunnels.
    """
    hosts = [bound]
    if ip_address(bound).is_unspecified:
        family = socket.AF_INET6 if ":" in bound else socket.AF_INET
        connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
        hosts = [
            each.address
            for name, addresses in psutil.net_if_addrs().items()
            for each in addresses
            # Linux names an interface's further addresses like eth0:1.
            if each.family == family and name.partition(":")[0] in connected
        ]
    return [
        str(host) for host in map(ip_address, hosts) if not (host.is_loopback or host.is_link_local)
    ]


def announce(listener: socket.socket, prefix: str, store: str, behind_proxy: bool) -> None:
    """Print the banner. Behind a proxy, phones must use its address, which is not known here."""
    host, port = local_address(listener)
    url = _url(host, port, prefix)
    hosts = [] if behind_proxy else network_hosts(listener.getsockname()[0])
    for_phones = [f"{_url(each, port, prefix)}/" for each in hosts]
    lines = [
        "Greed is running. Ctrl-C stops it.",
        f"  Play   {url}/",
        f"  Docs   {url}/docs",
        f"  API    {url}/v1",
        f"  Store  {store}",
        *(f"  Phone  {each}" for each in for_phones),
    ]
    if for_phones and Console().encoding.startswith("utf"):  # It is drawn in block characters.
        lines += ["", f"On this network, scan to open {for_phones[0]}", *_qr_code(for_phones[0])]
    click.echo("\n".join(lines))


def _url(host: str, port: int, prefix: str) -> str:
    return f"http://[{host}]:{port}{prefix}" if ":" in host else f"http://{host}:{port}{prefix}"


def _qr_code(url: str) -> list[str]:
    """Return the code's lines, in fixed colours so that a light theme does not invert it."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return [
        f"  {click.style(line, fg='bright_white', bg='black')}"
        for line in drawing.getvalue().splitlines()
    ]
