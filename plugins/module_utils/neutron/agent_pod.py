"""The pod of a NeutronMetadataAgent: its contract with the node."""

from collections.abc import Mapping, Sequence
from string import Template

from ..api.options import options_of
from ..api.resource_defaults import METADATA_AGENT, with_resource_defaults
from ..api.resources import Manifest
from .pods import (
    STATE_VOLUME,
    TMP_VOLUME,
    broker_volumes,
    config_flags,
    config_volumes,
    password_variable,
    rollout_metadata,
    transport_variable,
)
from .wait_for_chassis import WAIT_FOR_CHASSIS
from .workloads.containers import Volume, image_fields, restricted_context
from .workloads.deployments import object_labels

# When the agent's start fails, a thread of its own keeps the process alive, and nothing would ever restart it.
_EXIT_ON_ERROR = """\
import os, runpy, shutil, sys
del sys.argv[0]
try:
    runpy.run_path(shutil.which(sys.argv[0]), run_name="__main__")
except Exception:
    sys.excepthook(*sys.exc_info())
    os._exit(1)
"""


def agent_pod_template(
    cr: Manifest, chassis: Manifest, config_map: str, digests: Mapping[str, str], escaped: Sequence[str] = ()
) -> Manifest:
    """The pod template of a metadata agent's DaemonSet."""
    spec = cr["spec"]
    nova = spec.get("novaMetadata", {})
    switch = _host_directory("run-ovs", "/run/openvswitch")
    identity = Volume("ovn-tls", "/etc/ovn/tls", {"secret": {"secretName": chassis["client_secret"]}})
    volumes = [
        switch,
        # The node must see the network namespaces that the agent creates.
        _host_directory("run-netns", "/run/netns", propagation="Bidirectional"),
        *config_volumes(spec, config_map),
        identity,
        STATE_VOLUME,
        TMP_VOLUME,
    ]
    if "caBundleSecretRef" in nova:
        volumes.append(Volume.ca_bundle("nova-metadata-ca", "/etc/nova-metadata-ca", nova["caBundleSecretRef"]))
    volumes += broker_volumes(spec)
    environment = [transport_variable(cr)] if "messaging" in spec else []
    if shared := nova.get("sharedSecretRef"):
        variable = "OS_DEFAULT__METADATA_PROXY_SHARED_SECRET"
        environment.append(password_variable(cr, variable, shared, "metadata-secret", escaped))
    common = {**image_fields(cr), "resources": with_resource_defaults(spec.get("resources"), METADATA_AGENT)}
    wait = {
        **common,
        "name": "wait-for-chassis",
        "command": ["/bin/sh", "-c", WAIT_FOR_CHASSIS],
        "env": [{"name": "OVN_SB_CONNECTION", "value": chassis["central"]["southbound"]}],
        "securityContext": restricted_context(),
        "volumeMounts": [switch.mount, identity.mount],
    }
    agent = {
        **common,
        "name": "metadata-agent",
        "command": [
            *("python3", "-c", _EXIT_ON_ERROR, "neutron-ovn-metadata-agent"),
            *config_flags(spec, "neutron_ovn_metadata_agent.ini"),
        ],
        "env": environment or None,
        "securityContext": {
            "privileged": True,
            "allowPrivilegeEscalation": True,
            "readOnlyRootFilesystem": True,
            "runAsUser": 0,
            "runAsNonRoot": False,
        },
        "readinessProbe": {
            # The socket's file outlives a crash, so ask the kernel.
            "exec": {"command": ["grep", "-qwF", "-e", _proxy_socket(spec), "/proc/net/unix"]},
            "initialDelaySeconds": 5,
            "periodSeconds": 5,
            "timeoutSeconds": 5,
        },
        "volumeMounts": [volume.mount for volume in volumes],
    }
    return {
        "metadata": {**rollout_metadata(digests), "labels": object_labels(cr, "metadata-agent")},
        "spec": {
            "hostNetwork": True,
            # As process 1 the agent would ignore SIGTERM, and leave a zombie of each haproxy that ends.
            "shareProcessNamespace": True,
            "dnsPolicy": "ClusterFirstWithHostNet",
            "terminationGracePeriodSeconds": 30,
            "nodeSelector": chassis["node_selector"] or None,
            "tolerations": chassis["tolerations"] or None,
            "securityContext": {"seccompProfile": {"type": "RuntimeDefault"}},
            "initContainers": [wait],
            "containers": [agent],
            "volumes": [volume.definition for volume in volumes],
        },
    }


def _proxy_socket(spec: Manifest) -> str:
    # A value from a Secret is only a reference here.
    options = {key: value for key, value in options_of(spec).get("DEFAULT", {}).items() if isinstance(value, str)}
    socket = Template(options.get("metadata_proxy_socket", "$state_path/metadata_proxy"))
    return socket.safe_substitute(state_path=options.get("state_path", STATE_VOLUME.mount["mountPath"]))


def _host_directory(name: str, path: str, propagation: str = "") -> Volume:
    source = {"hostPath": {"path": path, "type": "DirectoryOrCreate"}}
    return Volume(name, path, source, read_only=False, propagation=propagation)
