"""Registering sandboxes as target clusters."""

from pathlib import Path

from smalt_sandbox import manifest

CLUSTERS_NAMESPACE = "c5c3-clusters"
LABEL = {"sigs.k8s.io/multicluster-runtime-kubeconfig": "true"}


def register(sandbox, name, kubeconfig, **more_keys):
    """`kubeconfig` is a path, or the text itself."""
    sandbox.api.apply(manifest("Namespace", "", CLUSTERS_NAMESPACE))
    text = kubeconfig.read_text() if isinstance(kubeconfig, Path) else kubeconfig
    secret = manifest("Secret", CLUSTERS_NAMESPACE, name, stringData={"kubeconfig": text, **more_keys})
    secret["metadata"]["labels"] = LABEL
    live = sandbox.api.get("Secret", CLUSTERS_NAMESPACE, name)
    return sandbox.api.replace(secret) if live else sandbox.api.create(secret)


def deregister(sandbox, name):
    sandbox.api.delete("Secret", CLUSTERS_NAMESPACE, name)
