"""Registering sandboxes as target clusters."""

from pathlib import Path

from .api import manifest
from .sandbox import Sandbox

CLUSTERS_NAMESPACE = "c5c3-clusters"
LABEL = {"sigs.k8s.io/multicluster-runtime-kubeconfig": "true"}


def register(sandbox: Sandbox, name: str, kubeconfig: Path | str, **more_keys: str) -> None:
    """Add or replace a registration. `kubeconfig` is a path, or the text itself."""
    sandbox.api.apply(manifest("Namespace", "", CLUSTERS_NAMESPACE))
    text = kubeconfig.read_text() if isinstance(kubeconfig, Path) else kubeconfig
    secret = manifest("Secret", CLUSTERS_NAMESPACE, name, stringData={"kubeconfig": text, **more_keys})
    secret["metadata"]["labels"] = LABEL
    (sandbox.api.replace if sandbox.api.get("Secret", CLUSTERS_NAMESPACE, name) else sandbox.api.create)(secret)


def deregister(sandbox: Sandbox, name: str) -> None:
    sandbox.api.delete("Secret", CLUSTERS_NAMESPACE, name)
