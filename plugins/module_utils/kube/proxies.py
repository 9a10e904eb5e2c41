"""Choosing a proxy as Go does, and dialling through it.

Python's libraries also read ALL_PROXY, send loopback through the proxy, and know no IPv6 range in NO_PROXY.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import unquote

import urllib3
from urllib3.exceptions import HTTPError, LocationParseError
from urllib3.util import Url, parse_url

SOCKS_SCHEMES = ("socks5", "socks5h")


class UnusableProxy(HTTPError):
    """Its text never has the URL, which may hold a password."""


def proxy_from_environment(address: str) -> str | None:
    url = parse_url(address)
    proxy = _variable(f"{url.scheme}_proxy")
    if not proxy or _is_exempt(url):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@dataclass(frozen=True, repr=False)
class Proxy:
    # Without the login, which the HTTP libraries would quote in their errors.
    address: Url
    user: str | None
    password: str | None

    @property
    def is_socks(self) -> bool:
        return self.address.scheme in SOCKS_SCHEMES

    @property
    def headers(self) -> dict[str, str]:
        return urllib3.make_headers(proxy_basic_auth=f"{self.user}:{self.password}") if self.user else {}


def parse_proxy(text: str) -> Proxy:
    with suppress(LocationParseError):
        if (url := parse_url(text)).scheme in ("http", "https", *SOCKS_SCHEMES) and url.host:
            if url.scheme in SOCKS_SCHEMES and not find_spec("socks"):
                raise UnusableProxy("the proxy is a SOCKS one, which needs the Python library PySocks")
            user, _, password = map(unquote, (url.auth or "").partition(":"))
            return Proxy(url._replace(auth=None), user or None, password if user else None)
    raise UnusableProxy("the proxy is not an http, https or socks5 URL")


def pool_through(proxy_url: str | None, **options: Any) -> urllib3.PoolManager:
    if not proxy_url:
        return urllib3.PoolManager(**options)
    proxy = parse_proxy(proxy_url)
    if proxy.is_socks:
        from urllib3.contrib.socks import SOCKSProxyManager

        # Go always lets the proxy resolve the name.
        return SOCKSProxyManager(proxy.address._replace(scheme="socks5h").url, proxy.user, proxy.password, **options)
    return urllib3.ProxyManager(proxy.address.url, proxy_headers=proxy.headers, **options)


def _variable(name: str) -> str:
    return os.environ.get(name.upper()) or os.environ.get(name) or ""


def _is_exempt(url: Url) -> bool:
    host, port = (url.host or "").strip("[]"), url.port or (443 if url.scheme == "https" else 80)
    address = _address(host)
    if host == "localhost" or (address and address.is_loopback):
        return True
    return any(_matches(entry.strip(), host, address, port) for entry in _variable("no_proxy").lower().split(","))


def _matches(entry: str, host: str, address: IPv4Address | IPv6Address | None, port: int) -> bool:
    with suppress(ValueError):
        network = ip_network(entry, strict=False)
        return address is not None and address in network
    name = entry.removesuffix(f":{port}").strip("[]")
    if entry == "*" or address:
        return entry == "*" or address == _address(name)
    # A leading dot leaves the domain itself out.
    return bool(name) and (host == name or host.endswith("." + name.removeprefix("*").removeprefix(".")))


def _address(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(host)
    return None
