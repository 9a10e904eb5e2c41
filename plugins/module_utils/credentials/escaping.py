"""oslo.config reads `$word` as a reference to another option, also in a value from the environment.

A password with a `$` therefore reaches its pods through a copy in which each is escaped.
"""

from collections.abc import Iterator, Mapping

from ..engine.cluster import Cluster
from ..engine.consumers import pod_specs
from ..engine.ownership import owns
from .values import SECRET, values_of, write_secret


def escaped(password: bytes) -> bytes:
    """`$$` would do too, except after a backslash."""
    return password.replace(b"$", rb"\$")


def escaped_secret_name(owner: str) -> str:
    return f"{owner}-escaped-passwords"


def escape_passwords(cluster: Cluster, passwords: Mapping[str, bytes]) -> list[str]:
    """Returns the keys of those that needed a copy. An old copy stays only while a pod may refer to it."""
    copies = {key: escaped(value) for key, value in passwords.items() if b"$" in value}
    name = escaped_secret_name(cluster.run.name)
    live = cluster.get(SECRET, name)
    own = live if live and owns(cluster, live) else None
    old = {key: value for key, value in values_of(own).items() if key not in copies}
    in_use = set(_keys_in_use(cluster, name)) if old else set()
    if wanted := copies | {key: value for key, value in old.items() if key in in_use}:
        write_secret(cluster, name, wanted)
    elif own:
        cluster.delete(own)
    return list(copies)


def _keys_in_use(cluster: Cluster, secret_name: str) -> Iterator[str]:
    for pod in pod_specs(cluster, "Deployment", "DaemonSet", "CronJob", "Job"):
        for variable in (variable for container in pod["containers"] for variable in container.get("env", ())):
            source = variable.get("valueFrom", {}).get("secretKeyRef", {})
            if source.get("name") == secret_name:
                yield source["key"]
