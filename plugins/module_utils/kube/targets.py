"""Target clusters: a labelled Secret with a kubeconfig registers one under the Secret's name."""

import base64
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from ..api.resources import Manifest
from .client import Client
from .credentials import Credentials, credentials_from_mapping
from .errors import BadKubeconfig, Wait
from .intervals import SECRET_POLLING
from .kubeconfig import FILE_FIELDS

REGISTRATION_LABEL = "sigs.k8s.io/multicluster-runtime-kubeconfig"
UNAVAILABLE = "TargetClusterUnavailable"
_TIMEOUT = 10.0
# All of a pass's requests to one target together. Past it the pass still has time to report, before it is ended.
PATIENCE_SECONDS = 45
_DNS_LABEL = re.compile(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")
# Whoever may write a registration must not be able to run a program in the operator, or read its files.
_REFUSED = {
    "user": ("exec", "auth-provider", *FILE_FIELDS["user"]),
    "cluster": tuple(FILE_FIELDS["cluster"]),
}


class ClusterNotFound(Wait):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(UNAVAILABLE, f'target cluster "{name}": cluster not found ({cause})', SECRET_POLLING)


@dataclass(frozen=True)
class Registration:
    credentials: Credentials = field(repr=False)
    # Empty means all.
    namespaces: tuple[str, ...]

    def client(self) -> Client:
        return Client(lambda: self.credentials, _TIMEOUT)


def registration_of(name: str, namespace: str, secret: Manifest | None) -> Registration:
    """Raises ClusterNotFound, with the cause but nothing of the kubeconfig's content."""
    subject = f"Secret {namespace}/{name}"
    if secret is None or secret["metadata"].get("deletionTimestamp"):
        raise ClusterNotFound(name, f"no {subject} registers it")
    if secret["metadata"].get("labels", {}).get(REGISTRATION_LABEL) != "true":
        raise ClusterNotFound(name, f'{subject} lacks the label {REGISTRATION_LABEL}="true"')
    data = {
        key: base64.b64decode(value or "").decode(errors="replace") for key, value in (secret.get("data") or {}).items()
    }
    try:
        return Registration(
            credentials_from_mapping(_inert(data.get("kubeconfig", ""))), _namespaces(data.get("namespaces"))
        )
    except BadKubeconfig as error:
        raise ClusterNotFound(name, f"{subject}: {error}") from None


def _inert(text: str) -> dict[str, Any]:
    """Every entry is checked, not only those of the current context."""
    if not text.strip():
        raise BadKubeconfig("the key kubeconfig is missing or empty")
    try:
        config: dict[str, Any] = yaml.safe_load(text)
        for part, refused in _REFUSED.items():
            for entry in config.get(f"{part}s") or ():
                settings = entry.get(part) or {}
                for key in refused:
                    if settings.pop(key, None):
                        raise BadKubeconfig(
                            f"the kubeconfig uses {key}; only inline tokens and *-data fields are accepted"
                        )
    except (yaml.YAMLError, AttributeError, RecursionError, TypeError, ValueError):
        raise BadKubeconfig("the key kubeconfig does not hold a kubeconfig") from None
    return config


def _namespaces(text: str | None) -> tuple[str, ...]:
    names = () if text is None else tuple(dict.fromkeys(name.strip() for name in text.split(",")))
    if not all(map(_DNS_LABEL.fullmatch, names)):
        raise BadKubeconfig("the key namespaces is not a comma-separated list of namespace names")
    return names
