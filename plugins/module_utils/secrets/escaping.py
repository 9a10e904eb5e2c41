"""oslo.config reads `$word` as a reference to another option, also in a value from the environment.

A password with a `$` therefore reaches its pods through a copy in which each is escaped.
"""

from collections.abc import Mapping

from ..kube.cluster import Cluster
from .values import write_secret


def escaped(password: bytes) -> bytes:
    """`$$` would do too, except after a backslash."""
    return password.replace(b"$", rb"\$")


def escaped_secret_name(owner: str) -> str:
    return f"{owner}-escaped-passwords"


def escape_passwords(cluster: Cluster, passwords: Mapping[str, bytes]) -> list[str]:
    """Returns the keys of those that needed a copy. An old copy stays, as pods may still refer to it."""
    copies = {key: escaped(value) for key, value in passwords.items() if b"$" in value}
    if copies:
        write_secret(cluster, escaped_secret_name(cluster.run.name), copies, keep_other_keys=True)
    return list(copies)
