"""Write kubeconfig files that carry their credentials inline."""

import base64
from pathlib import Path

import yaml

from .pki import KeyPair


def encode(text: str) -> str:
    return base64.b64encode(text.encode(errors="surrogateescape")).decode()


def write_kubeconfig(path: Path, server: str, authority: str, credential: KeyPair | str) -> Path:
    """`credential` is a client certificate or a bearer token."""
    if isinstance(credential, KeyPair):
        user = {"client-certificate-data": encode(credential.certificate), "client-key-data": encode(credential.key)}
    else:
        user = {"token": credential}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [
            {"name": "sandbox", "cluster": {"server": server, "certificate-authority-data": encode(authority)}}
        ],
        "users": [{"name": "sandbox", "user": user}],
        "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": "sandbox"}}],
        "current-context": "sandbox",
    }
    path.touch(0o600)
    path.write_text(yaml.safe_dump(config))
    return path
