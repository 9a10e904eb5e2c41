"""Taking back the restricted pod security that the OpenBao operator's provisioner stamps on a namespace.

Under it the API server refuses every pod that needs more, such as OVN's and the metadata agent's.
"""

import json

from ...api.resources import Manifest, resource
from ...engine.cluster import Cluster
from ...kube.errors import ApiError

_NAMESPACE = resource("Namespace")
_LABELS = tuple(f"pod-security.kubernetes.io/{mode}" for mode in ("enforce", "audit", "warn"))
_STAMP = dict.fromkeys(_LABELS, "restricted")
# The name of the provisioner's program, which the API server notes as the author of what it writes.
_STAMPER = "manager"
# The namespace's own labels, which a stamp overwrites. A note on the tenant would make the provisioner stamp again.
_NOTE = "smalt/pod-security"


def keep_pod_security(cluster: Cluster, holder: Manifest, may_be_stamped: bool) -> None:
    """Notes on `holder` the labels that its namespace has of its own, and puts them back in place of a stamp."""
    namespace = cluster.get(_NAMESPACE, holder["metadata"]["namespace"], fresh=not cluster.is_mirrored)
    if namespace is None:
        return
    current = {key: value for key, value in namespace["metadata"].get("labels", {}).items() if key in _LABELS}
    stamped = _written_by_stamper(namespace) if may_be_stamped and current == _STAMP else []
    noted = _noted(holder)
    own = {key: value for key in current if (value := (noted if key in stamped else current).get(key))}
    if own != noted:
        cluster.patch(holder, {"metadata": {"annotations": {_NOTE: json.dumps(own, sort_keys=True) if own else None}}})
    if own != current:
        _restore(cluster, namespace, {key: own.get(key) for key in stamped})


def _restore(cluster: Cluster, namespace: Manifest, labels: dict[str, str | None]) -> None:
    stamp = f"The OpenBao operator set restricted pod security on the namespace {namespace['metadata']['name']}"
    remedy = "its chart value tenancy.namespacePodSecurityLabels.mode=external stops that"
    try:
        cluster.patch(namespace, {"metadata": {"labels": labels}}, exact_version=True)
    except ApiError as error:
        if error.code != 403:
            raise
        cluster.run.warnings.append(f"{stamp} ({remedy}), and Smalt may not take it back: {error}")
    else:
        cluster.run.emit("Normal", "PodSecurityRestored", f"{stamp}, and Smalt took it back; {remedy}")


def _written_by_stamper(namespace: Manifest) -> list[str]:
    written = {
        field
        for entry in namespace["metadata"].get("managedFields", ())
        if (entry["manager"], entry["operation"]) == (_STAMPER, "Update")
        for field in entry.get("fieldsV1", {}).get("f:metadata", {}).get("f:labels", ())
    }
    return [key for key in _LABELS if f"f:{key}" in written]


def _noted(holder: Manifest) -> Manifest:
    try:
        noted = json.loads(holder["metadata"].get("annotations", {}).get(_NOTE, "{}"))
    except ValueError:
        return {}
    return noted if isinstance(noted, dict) else {}
