"""The database, the cache and the message bus."""

import re

from ..admission import Review
from ..resources import Manifest
from .labels import check_object_name
from .text import has_line_break


def check_cluster_ref(review: Review, path: str, service: Manifest) -> None:
    """`service` is a database, cache or messaging block. Its schema lets the reference go without a name."""
    if "clusterRef" not in service:
        return
    path, name = f"{path}.clusterRef.name", service["clusterRef"].get("name", "")
    if not name:
        review.refuse(path, "clusterRef.name must be set", "Required")
    elif not any(finding.path == path for finding in review.errors):
        check_object_name(review, path, name)


def check_cache_servers(review: Review, path: str, cache: Manifest) -> None:
    for index, server in enumerate(cache.get("servers", [])):
        port = re.search(r":([0-9]+)\Z", server)
        if not has_line_break(server) and (not server or (port and not 1 <= float(port[1]) <= 65535)):
            review.refuse(f"{path}.servers[{index}]", "a server must be a host, or host:port with a port up to 65535")
