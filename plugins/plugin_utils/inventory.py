"""An inventory host stands for a cluster and a namespace."""

from collections.abc import Mapping
from typing import Any


def take_cluster_options(options: dict[str, Any], variables: Mapping[str, Any], templar: Any) -> dict[str, str]:
    """Moves the kubeconfig, the context and the namespace out of `options`. One that is not given is the host's."""
    return {
        name: options.pop(name) or str(templar.template(variables.get(f"smalt_{name}")) or "")
        for name in ("kubeconfig", "context", "namespace")
    }


def host_label(host: str | None) -> str:
    """What starts a line of output, since the lines of several hosts mingle."""
    return "" if host in (None, "localhost") else f"[{host}] "
