"""Immutable ConfigMaps that are named after their content, with a short history.

Where there are secret options, a Secret of the same name holds them, and the name follows its content too.
"""

from collections.abc import Iterator, Mapping

from ..api.resources import Manifest, resource
from ..credentials.keyed_digests import key_secret_name, keyed_digest
from ..credentials.values import SECRET, write_secret
from ..engine.applying import keep_patched, placed
from ..engine.cluster import Cluster
from ..engine.consumers import pod_specs
from ..engine.overlay import UNKNOWN_VALUE
from ..engine.ownership import claimed, owns, require_writable
from ..kube.digests import digest_entries
from ..kube.errors import failing_as
from ..kube.option_masks import secret_options
from .secret_options import FILE, secret_file, secret_option_names

_CONFIG_MAP = resource("ConfigMap")
_BASE_LABEL = "cobaltcore.c5c3.io/config-base"
_MAX_LABEL_LENGTH = 63
# The entry that lists the options in the Secret. No program reads it.
_LISTING = "secret-options"


def ensure_config_map(
    cluster: Cluster, base_name: str, data: Mapping[str, str], keep: int, mounted_by: str, with_secret_options: bool
) -> str:
    """Returns the ConfigMap's name."""
    spec = cluster.run.cr["spec"]
    secret = secret_file(cluster, spec) if with_secret_options else ""
    # A plain digest would let whoever sees the name test guesses of a password.
    digests = {f"secret/{FILE}": keyed_digest(cluster, secret)} if secret else {}
    if secret:
        data = {**data, _LISTING: _listing(cluster, spec)}
    labels = {_BASE_LABEL: base_name[:_MAX_LABEL_LENGTH].rstrip("-.")}
    # The site's patches find it by its base name, as in Kustomize.
    base = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": base_name, "labels": labels}, "data": data}
    wanted: Manifest = placed(cluster, base) | {"immutable": True}
    name = wanted["metadata"]["name"] = f"{base_name}-{digest_entries(_texts(wanted) | digests)[:8]}"
    with failing_as("ConfigError", prefix="creating config ConfigMap"):
        live = cluster.get(_CONFIG_MAP, name)
        if live is None:
            cluster.create(claimed(cluster, wanted))
        else:
            require_writable(cluster, live, adopt=False)
            keep_patched(cluster, live, base)
    if secret:
        with failing_as("ConfigError", prefix="creating config Secret"):
            write_secret(cluster, name, {FILE: secret}, metadata={"labels": labels})
    with failing_as("ConfigError", prefix="pruning config ConfigMaps"):
        history = [
            found
            for found in cluster.list(_CONFIG_MAP, labels)
            if found["metadata"]["name"].startswith(f"{base_name}-")
            and found["metadata"]["name"] != name
            and owns(cluster, found)
        ]
        history.sort(
            key=lambda found: (found["metadata"]["creationTimestamp"], found["metadata"]["name"]), reverse=True
        )
        _prune(cluster, [old for age, old in enumerate(history) if age >= keep or _has_secrets(old)], mounted_by)
    return name


def _listing(cluster: Cluster, spec: Manifest) -> str:
    lines = secret_option_names(spec)
    key = cluster.get(SECRET, key_secret_name(cluster.run.cr)) if cluster.run.check_mode else None
    if key and cluster.is_planned(key):
        # The real key will be another, and so will the name.
        lines.append(f"their digest: {UNKNOWN_VALUE.decode()}")
    return "".join(f"{line}\n" for line in lines)


def _has_secrets(config_map: Manifest) -> bool:
    """In its Secret, or in itself as an older version wrote it. Such a one is not kept as history."""
    data = config_map.get("data", {})
    return _LISTING in data or bool(secret_options(data))


def _texts(config_map: Manifest) -> dict[str, str]:
    """What is not text is the API server's to refuse."""
    return {key: str(value) for part in ("data", "binaryData") for key, value in config_map.get(part, {}).items()}


def _prune(cluster: Cluster, surplus: list[Manifest], mounted_by: str) -> None:
    mounted = set(_mounted(cluster, mounted_by)) if surplus else set()
    for config_map in surplus:
        name = config_map["metadata"]["name"]
        if name in mounted:
            continue
        # The Secret goes first, since only the ConfigMap leads to it.
        secret = cluster.get(SECRET, name) if _LISTING in config_map.get("data", {}) else None
        if secret and owns(cluster, secret):
            cluster.delete(secret)
        cluster.delete(config_map)


def _mounted(cluster: Cluster, kind: str) -> Iterator[str]:
    for pod in pod_specs(cluster, kind):
        for volume in pod.get("volumes", ()):
            yield volume.get("configMap", {}).get("name", "")
