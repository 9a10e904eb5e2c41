"""Digests of passwords that may stand in an annotation.

Whoever may list pods could test guesses against a plain digest. So each resource has a random key, in a Secret on the
cluster where its digests show. It depends on no UID and no status, so it serves after a restore too.
"""

import hmac
import secrets

from ..api.resources import Manifest
from ..engine.cluster import Cluster
from ..engine.ownership import claimed, owns
from ..kube.digests import shortened
from .values import SECRET, values_of, write_secret

_ENTRY = "key"
_KEY_BYTES = 32
_LONGEST_NAME = 253


def key_secret_name(owner: Manifest) -> str:
    return shortened(f"{owner['metadata']['name']}-{owner['kind'].lower()}-digest-key", _LONGEST_NAME)


def keyed_digest(cluster: Cluster, value: str | bytes) -> str:
    """Under the key of the pass's resource, which the first call creates."""
    name = key_secret_name(cluster.run.cr)
    live = cluster.get(SECRET, name)
    stored = _key_in(live)
    key = stored or secrets.token_hex(_KEY_BYTES).encode()
    if live and cluster.is_planned(live):
        return _digest(key, value)
    # A restored one needs its owner reference again. Someone else's serves as it is.
    if not (live and stored) or (owns(cluster, live) and claimed(cluster, live) != live):
        write_secret(cluster, name, {_ENTRY: key})
    return _digest(key, value)


def keyed_digest_of(owner: Manifest, cluster: Cluster, value: str | bytes) -> str | None:
    """Under the key of another resource; None while that has none. Writes nothing."""
    key = _key_in(cluster.get(SECRET, key_secret_name(owner), owner["metadata"]["namespace"]))
    return _digest(key, value) if key else None


def _key_in(secret: Manifest | None) -> bytes:
    """A short one could be guessed along with the password."""
    key = values_of(secret).get(_ENTRY, b"")
    return key if len(key) >= _KEY_BYTES else b""


def _digest(key: bytes, value: str | bytes) -> str:
    return hmac.new(key, value.encode() if isinstance(value, str) else value, "sha256").hexdigest()
