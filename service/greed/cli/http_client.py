"""Builds the commands' HTTP client, which uses the environment's proxy except for loopback."""

from typing import Any

import click
import httpx

from greed.support.text import excerpt

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class UnusableProxy(click.ClickException):
    pass


def client_for(url: str, **options: Any) -> httpx.Client:
    trust_env = httpx.URL(url).host not in _LOOPBACK
    try:
        return httpx.Client(trust_env=trust_env, **options)
    except ImportError:
        fault = "a SOCKS proxy needs `pip install socksio`"
    except (ValueError, httpx.InvalidURL):  # Its message could quote the proxy's password.
        fault = "it is not the URL of an HTTP or SOCKS5 proxy"
    except OSError as error:
        raise UnusableProxy(f"Cannot read SSL_CERT_FILE: {excerpt(str(error))}.") from None
    raise UnusableProxy(f"Cannot use ALL_PROXY, HTTPS_PROXY or HTTP_PROXY: {fault}.")
