"""A Service's names in DNS. `<name>.<namespace>.svc` resolves in every cluster, whatever its domain."""

import re
from contextlib import suppress
from pathlib import Path

DEFAULT_DOMAIN = "cluster.local"
_SEARCH_LIST = re.compile(r"^search\s+[^.\s]+\.svc\.(\S+)\s+svc\.\1(?!\S)", re.MULTILINE)


def cluster_domain(resolver_config: Path = Path("/etc/resolv.conf")) -> str:
    """The kubelet has a pod search `<namespace>.svc.<domain>` and then `svc.<domain>`."""
    with suppress(OSError):
        if found := _SEARCH_LIST.search(resolver_config.read_text(errors="replace")):
            return found[1].rstrip(".")
    return DEFAULT_DOMAIN


def published_host(name: str, namespace: str, domain: str, target_cluster: str = "") -> str:
    """A Service's host name, for people to read.

    A target cluster's domain is not known. It is taken to be the default only where the operator's is.
    """
    short = f"{name}.{namespace}.svc"
    return short if target_cluster and domain != DEFAULT_DOMAIN else f"{short}.{domain}"
