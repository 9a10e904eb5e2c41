"""Which address of an OVN database, and which client identity, a workload on a given cluster must use."""

import re
from typing import Any

import jmespath

from ..api.ports import port_number
from ..api.resources import Manifest, resource
from ..engine.run import Pass
from ..kube.errors import StepError, failing_as

_CENTRAL = resource("OVNCentral")
_CHASSIS = resource("OVNChassis")
_CLUSTER = "spec.targetClusterRef.name || ''"
_CLIENT_SECRET = "status.clientSecretName || ''"
_PORT = re.compile(r"(?:ssl|tcp):.+:(\d{1,5})")


def resolve_central(run: Pass, name: str, namespace: str, error_reason: str) -> dict[str, Any]:
    """Inside the central's cluster its Service addresses apply; from another one only its node ports are routable."""
    with failing_as(error_reason):
        central = run.management.get(_CENTRAL, name, namespace)
        cluster = _search(_CLUSTER, central)
        same_cluster = cluster == run.children_cluster_name
        address = "internalDbAddress" if same_cluster else "dbAddress"
        northbound, southbound = (
            _search(f"status.{db}.{address} || ''", central) for db in ("northbound", "southbound")
        )
        if re.search(r"[\r\n]", northbound + southbound):
            raise StepError(f"reading OVNCentral {namespace}/{name}: a published address contains a line break")
    members = (_PORT.fullmatch(member.strip()) for member in f"{northbound},{southbound}".split(","))
    return {
        "name": name,
        "namespace": namespace,
        "found": central is not None,
        "cluster": cluster,
        "same_cluster": same_cluster,
        "externally_reachable": _search("spec.southbound.externallyReachable || `false`", central),
        "northbound": northbound,
        "southbound": southbound,
        "ports": sorted({port for member in members if member and (port := port_number(member[1]))}),
        "client_secret": _search(_CLIENT_SECRET, central),
    }


def resolve_chassis(run: Pass, name: str) -> dict[str, Any]:
    with failing_as("ChassisReadError"):
        chassis = run.management.get(_CHASSIS, name)
    cluster = _search(_CLUSTER, chassis)
    same_cluster = cluster == run.children_cluster_name
    central_name = _search("spec.centralRef.name || ''", chassis)
    central: dict[str, Any] = {"name": central_name, "found": False, "cluster": "", "same_cluster": False}
    central |= {"externally_reachable": False, "southbound": "", "client_secret": ""}
    if central_name and same_cluster:
        central = resolve_central(run, central_name, run.namespace, "CentralReadError")
    # On a shared cluster the central names the same Secret, which stands in until the chassis publishes it.
    fallback_secret = central["client_secret"] if central["same_cluster"] else ""
    return {
        "name": name,
        "found": chassis is not None,
        "cluster": cluster,
        "same_cluster": same_cluster,
        "node_selector": _search("spec.nodeSelector", chassis),
        "tolerations": _search("spec.tolerations", chassis),
        "client_secret": _search(_CLIENT_SECRET, chassis) or fallback_secret,
        "central": central,
    }


def _search(expression: str, manifest: Manifest | None) -> Any:
    return jmespath.search(expression, manifest or {})
