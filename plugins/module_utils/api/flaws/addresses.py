"""Hosts, ports and URLs that nothing could connect to. No message quotes one, since it may hold a password."""

import re
from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit

from ..ports import port_number
from ..urls import url_problem
from . import Flaw

# Resolvers take more than RFC 1123 does, such as an underscore.
_LABEL = r"[\w-]{1,63}"
_BAD_PORT = "the port must be a number between 1 and 65535"


def is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def host_problem(host: str) -> str:
    """Why the text is neither a host's name nor an IP address, or nothing."""
    if is_address(host):
        return ""
    if "://" in host:
        return "must be a host, not a URL"
    if re.fullmatch(r"([^:]+|\[.+\]):[0-9]+", host):
        return "must be a host without a port"
    if ":" in host:
        return "must be a host name, or an IPv6 address without brackets"
    if re.fullmatch(r"[0-9.]+", host):
        return "" if _is_short_ipv4(host) else "must be a host name, or an IPv4 address of four numbers up to 255"
    name = host.removesuffix(".")
    if len(name) > 253 or name.startswith("-") or not all(re.fullmatch(_LABEL, label) for label in name.split(".")):
        return "must be a host name: letters, digits and '-' in parts of 1 to 63 characters, with dots between them"
    return ""


def _is_short_ipv4(host: str) -> bool:
    """The C library also reads `10.1` and `010.0.0.1`."""
    from socket import inet_aton

    try:
        inet_aton(host)
    except OSError:
        return False
    return True


def host_flaws(path: str, host: str) -> Iterator[Flaw]:
    if problem := host_problem(host):
        yield Flaw(path, problem, host)


def server_flaws(path: str, server: str) -> Iterator[Flaw]:
    """For `host` or `host:port`."""
    if problem := _server_problem(server):
        yield Flaw(path, problem, server)


def cache_server_flaws(path: str, servers: str) -> Iterator[Flaw]:
    """The entries are joined with commas, so one may hold several. Memcached's clients know three prefixes."""
    for server in map(str.strip, servers.split(",")):
        if server and not server.startswith(("unix:", "/")):
            yield from server_flaws(path, re.sub(r"^inet6?:(?![0-9]+\Z)", "", server))


def _server_problem(server: str) -> str:
    if "://" in server:
        return "must be host:port, not a URL"
    parts = re.fullmatch(r"(?:\[([^\]]+)\]|([^:]+))(?::([^:]*))?", server)
    if not parts:
        return "must be host:port, with an IPv6 address in brackets"
    return _BAD_PORT if parts[3] is not None and not port_number(parts[3]) else host_problem(parts[1] or parts[2])


def url_flaws(path: str, url: str) -> Iterator[Flaw]:
    if problem := url_problem(url) or _url_host_problem(url):
        yield Flaw(path, problem, url)
    elif url != url.strip():
        yield Flaw(path, "ends in white space", url, is_fatal=False)


def _url_host_problem(url: str) -> str:
    parts = urlsplit(url)
    if parts.hostname in ("http", "https") and parts.path.startswith("//"):
        return "has its scheme twice"
    # A catalog's URL may have a placeholder.
    problem = "" if "$(" in parts.netloc else host_problem(parts.hostname or "")
    return problem and f"its host {problem}"
