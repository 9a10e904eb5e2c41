"""The pod of a NeutronMetadataAgent: its contract with the node."""

from collections.abc import Mapping, Sequence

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
        "command": ["neutron-ovn-metadata-agent", *config_flags(spec, "neutron_ovn_metadata_agent.ini")],
        "env": environment or None,
        "securityContext": {
            "privileged": True,
            "allowPrivilegeEscalation": True,
            "readOnlyRootFilesystem": True,
            "runAsUser": 0,
            "runAsNonRoot": False,
        },
        "readinessProbe": {
            "exec": {"command": ["test", "-S", "/var/lib/neutron/metadata_proxy"]},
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


def _host_directory(name: str, path: str, propagation: str = "") -> Volume:
    source = {"hostPath": {"path": path, "type": "DirectoryOrCreate"}}
    return Volume(name, path, source, read_only=False, propagation=propagation)
