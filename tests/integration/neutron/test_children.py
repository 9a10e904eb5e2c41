"""The exact shape of every child, and the pod templates that no new version of Smalt may change."""

from pathlib import Path

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Settings
from smalt_sandbox import manifest
from tests.support import neutron_shapes as shapes
from tests.support.driving import example
from tests.support.golden import assert_unchanged
from tests.support.neutron_shapes import CONF, STATE, TMP, labels, sized, tcp, variable
from tests.support.neutrons import (
    CLIENT_SECRET,
    IDENTITY,
    NAME,
    add_chassis,
    agent_manifest,
    children,
    entries_digest,
    is_silent,
    keyed,
    rotate,
)

HERE = Path(__file__).parent
# The database's address, and so its digest, holds the namespace.
NAMESPACE = "shapes"
BUS = "rabbit://neutron:bus@one:5671,neutron:bus@two/"
TAGGED = {"image": "ghcr.io/c5c3/neutron:2026.1", "imagePullPolicy": "Always"}
KEY = "a key that holds the digests still"
DIGESTS = {"authtoken": keyed(KEY, "service"), "transport_url": keyed(KEY, BUS), "ovn_client": entries_digest(IDENTITY)}
PLACEMENT = {"nodeSelector": {"example.com/Chassis": "true"}, "tolerations": [{"operator": "Exists"}]}


@pytest.fixture(scope="module")
def converged(sandbox, drive):
    api = sandbox.api
    with sandbox.namespace(NAMESPACE):
        sandbox.seed_neutron(NAMESPACE)
        rotate(api, NAMESPACE, "neutron-db", {"username": "brown", "password": "p@ss/+"})
        rotate(api, NAMESPACE, "keystone-admin", {"password": "service"})
        rotate(api, NAMESPACE, f"{NAME}-messaging", {"transport_url": BUS})
        rotate(api, NAMESPACE, CLIENT_SECRET, IDENTITY)
        api.put_secret(NAMESPACE, "extras", {"notifier": "nova", "shared_secret": "shared", "ca.pem": "ca"})
        add_chassis(api, NAMESPACE, **PLACEMENT)
        full = yaml.safe_load((HERE / "every_block.yaml").read_text())
        full["metadata"]["namespace"] = NAMESPACE
        nova = {"host": "nova.example.com", "port": 0, "protocol": "https", "sharedSecretRef": {"name": "extras"}}
        agent = agent_manifest(
            NAMESPACE,
            novaMetadata={**nova, "caBundleSecretRef": {"name": "extras", "key": "ca.pem"}},
            messaging=full["spec"]["messaging"],
            metadataWorkers=0,
            verticalAutoscaling={"updateMode": "Initial"},
        )
        resources = [drive(each) for each in (example("neutron.yaml", NAMESPACE), full, agent)]
        for driven in resources:
            api.put_secret(NAMESPACE, f"{driven.name}-{driven.kind.lower()}-digest-key", {"key": KEY})
            driven.settings = Settings(operator_namespace="smalt-system")
            driven.converge()
        yield {driven.name: driven for driven in resources}


def part_of(found, wanted):
    """What was found, without the fields that `wanted` does not name."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: part_of(found.get(key), value) for key, value in wanted.items()}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return [part_of(*pair) for pair in zip(found, wanted, strict=True)]
    return found


def with_scripts(wanted, found):
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: with_scripts(value, found.get(key)) for key, value in wanted.items()}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return [with_scripts(*pair) for pair in zip(wanted, found, strict=True)]
    return found if wanted is shapes.SCRIPT else wanted


def has_exactly(driven, files, secrets, specs):
    """`specs` has the labels and the spec of each other child. The server adds its defaults to them in a dry run."""
    api, found = driven.api, children(driven)
    config_map = f"ConfigMap/{driven.name}-config-{entries_digest(files)[:8]}"
    (stored,) = (child for child in found.values() if child["kind"] == "ConfigMap")
    assert (stored["data"], stored["immutable"]) == (files, True)
    owner = {"kind": driven.kind, "name": driven.name, "namespace": NAMESPACE}
    owned = {f"openstack.c5c3.io/owner-{key}": value for key, value in owner.items()}
    assert stored["metadata"]["labels"] == {"cobaltcore.c5c3.io/config-base": f"{driven.name}-config", **owned}
    assert found.keys() == {config_map, *specs, *(f"Secret/{name}" for name in secrets)}
    for name, values in secrets.items():
        assert (api.secret(NAMESPACE, name), found[f"Secret/{name}"]["type"]) == (values, "Opaque")
    for key, (wanted_labels, shape) in specs.items():
        child = found[key]
        spec = with_scripts(shape, child["spec"])
        assert part_of(child["spec"], spec) == spec, key
        if child["kind"] == "Job":
            spec = {**spec, "manualSelector": True, "selector": child["spec"]["selector"]}
            spec["template"] = {**spec["template"], "metadata": child["spec"]["template"]["metadata"]}
            child["spec"]["manualSelector"] = True
            assert not [label for label in child["metadata"]["labels"] if label.startswith("app.")]
        else:
            assert child["metadata"]["labels"] == (wanted_labels or {}) | owned, key
        twin = manifest("ConfigMap", NAMESPACE, "twin", spec=spec) | {key: child[key] for key in ("apiVersion", "kind")}
        addresses = dict.fromkeys(("clusterIP", "clusterIPs"))
        assert child["spec"] | addresses == api.create(twin, dry_run=True)["spec"] | addresses, key
    for child in found.values():
        (owner,) = child["metadata"]["ownerReferences"]
        assert (owner["kind"], owner["controller"], owner["blockOwnerDeletion"]) == (driven.kind, True, True)
        assert "cobaltcore-operator" in [entry["manager"] for entry in child["metadata"]["managedFields"]]
    is_silent(driven)


def workers(name, replicas, stamps, container, volumes, **fields):
    return {
        f"Deployment/{name}-{worker}": (
            labels(name, worker),
            shapes.deployment(
                name,
                worker,
                replicas,
                stamps,
                {"name": worker, "command": [f"neutron-{worker}", *CONF], **container},
                volumes,
                **fields,
            ),
        )
        for worker in ("periodic-workers", "ovn-maintenance-worker")
    }


def db_sync(name, image, volumes, **fields):
    container = {"name": "db-sync", "command": ["neutron-db-manage", *CONF, "upgrade", "head"], **image}
    container |= {"env": shapes.connections(name), "resources": sized("368Mi")}
    pod = shapes.pod(container, volumes, restartPolicy="Never", **fields)
    return None, {"backoffLimit": 4, "template": {"spec": pod}}


def test_the_example(converged):
    assert entries_digest({"uwsgi.ini": shapes.UWSGI_INI})[:8] == "9f7af0cf"
    files = {"neutron.conf": shapes.NEUTRON_CONF, "ml2_conf.ini": shapes.ML2_CONF, "uwsgi.ini": shapes.UWSGI_INI}
    dsn = f"mysql+pymysql://{NAME}:p%40ss%2F+@openstack-db.{NAMESPACE}.svc:3306/neutron_basic?charset=utf8"
    stamps = shapes.stamps(db_connection=keyed(KEY, dsn), **DIGESTS)
    volumes = shapes.base_volumes(NAME, f"{NAME}-config-{entries_digest(files)[:8]}")
    password = variable("OS_KEYSTONE_AUTHTOKEN__PASSWORD", "keystone-admin", "password")
    api = {"name": "neutron-api", "command": shapes.uwsgi(["--http-keepalive"], "2", "1"), "resources": sized("720Mi")}
    api |= {
        **TAGGED,
        **shapes.API_FIELDS,
        "env": [*shapes.CONFIG_VARIABLES, *shapes.connections(NAME), password, shapes.TIMEOUTS],
    }
    worker = {**TAGGED, "env": shapes.connections(NAME), "resources": sized("368Mi")}
    server = {"mariaDbRef": {"name": "openstack-db", "waitForIt": False}}
    schema = {"name": "neutron_basic", "characterSet": "utf8", "collate": "utf8_general_ci", "cleanupPolicy": "Skip"}
    user = {"passwordSecretKeyRef": {"name": "neutron-db", "key": "password"}, "maxUserConnections": 52}
    grant = {"privileges": ["ALL PRIVILEGES"], "database": "neutron_basic", "table": "*", "username": NAME}
    has_exactly(
        converged[NAME],
        files,
        {f"{NAME}-db-connection": {"connection": dsn}, f"{NAME}-transport-url": {"transport_url": BUS}},
        {
            f"Deployment/{NAME}": (
                labels(NAME, "api"),
                shapes.deployment(NAME, "api", 2, stamps, api, [*volumes, STATE]),
            ),
            **workers(NAME, 1, stamps, worker, [*volumes, STATE]),
            f"Job/{NAME}-db-sync": db_sync(NAME, TAGGED, volumes),
            f"Service/{NAME}": (labels(NAME), shapes.service(NAME)),
            f"PodDisruptionBudget/{NAME}": (labels(NAME), shapes.budget(NAME, minAvailable=1)),
            f"Database/{NAME}": (None, server | schema),
            f"User/{NAME}": (None, server | user),
            f"Grant/{NAME}": (None, server | grant),
        },
    )


def test_a_neutron_with_every_block(converged):
    name, neutron = "full", converged["full"]
    spec = neutron.get()["spec"]
    vlan = "[ml2_type_vlan]\nnetwork_vlan_ranges = physnet1:1:9\n\n[ovn]"
    files = {"neutron.conf": shapes.FULL_NEUTRON_CONF, "ml2_conf.ini": shapes.ML2_CONF.replace("[ovn]", vlan)}
    files |= {"uwsgi.ini": shapes.UWSGI_INI, "logging.conf": shapes.LOGGING_CONF}
    dsn = (
        "mysql+pymysql://brown:p%40ss%2F+@db.example.com:3307/networks?charset=utf8&ssl_ca=/etc/neutron-db-tls/ca.crt"
        "&ssl_cert=/etc/neutron-db-tls/tls.crt&ssl_key=/etc/neutron-db-tls/tls.key"
    )
    stamps = shapes.stamps(db_connection=keyed(KEY, dsn), nova_notifier=keyed(KEY, "nova"), **DIGESTS)
    image = {"image": "registry.example.com/neutron@sha256:" + "ab" * 32, "imagePullPolicy": "IfNotPresent"}
    sources = [
        {"secret": {"name": secret, "items": [{"key": key, "path": key} for key in keys]}}
        for secret, keys in (("db-ca", ["ca.crt"]), ("db-client", ["tls.crt", "tls.key"]))
    ]
    base = shapes.base_volumes(name, f"{name}-config-{entries_digest(files)[:8]}")
    tls = [
        ("db-tls", "/etc/neutron-db-tls/", {"projected": {"defaultMode": 256, "sources": sources}}),
        shapes.ca_volume("rabbitmq-ca", "bus-ca", "bundle.pem"),
    ]
    with_tmp = [*base, STATE, *tls, TMP]
    environment = [*shapes.connections(name), variable("OS_NOVA__PASSWORD", "extras", "notifier")]
    password = variable("OS_KEYSTONE_AUTHTOKEN__PASSWORD", "keystone-admin", "password")
    stale = " /tmp/neutron_start_time* /tmp/neutron_first_worker*"
    command = shapes.uwsgi(["--http-keepalive=7"], "4", "2", "--harakiri", "20", stale=stale)
    api = {"name": "neutron-api", "command": command, "resources": sized("1552Mi"), **image, **shapes.API_FIELDS}
    api["env"] = [*shapes.CONFIG_VARIABLES, *environment, password, shapes.TIMEOUTS]
    placement = {key: spec["deployment"][key] for key in ("priorityClassName", "nodeSelector", "tolerations")}
    placement |= {"affinity": spec["deployment"]["affinity"], "terminationGracePeriodSeconds": 60}
    job_placement = {
        "nodeSelector": placement["nodeSelector"],
        "affinity": {"nodeAffinity": placement["affinity"]["nodeAffinity"]},
    }
    worker = {**image, "env": environment, "resources": {"requests": {"cpu": "70m"}, "limits": {"memory": "1Gi"}}}
    sync = {"name": "ovn-db-sync", "command": ["neutron-ovn-db-sync-util", *CONF, "--ovn-neutron_sync_mode", "repair"]}
    sync |= {**image, "env": environment, "resources": {"requests": {"cpu": "70m", "memory": "256Mi"}}}
    sync_metadata = {"metadata": {"labels": labels(name, "ovn-db-sync")}}
    sync_pod = {**sync_metadata, "spec": shapes.pod(sync, with_tmp, restartPolicy="Never", **job_placement)}
    namespaces = [
        {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": each}}}
        for each in ("gateways", "smalt-system")
    ]
    dns = {"ports": [{"protocol": "UDP", "port": 53}, {"protocol": "TCP", "port": 53}]}
    common = {
        f"Service/{name}": shapes.service(name),
        f"PodDisruptionBudget/{name}": shapes.budget(name, maxUnavailable=1),
        f"CronJob/{name}-ovn-db-sync": {
            "schedule": "0 0 29 2 *",
            "suspend": False,
            "concurrencyPolicy": "Forbid",
            "jobTemplate": {
                **sync_metadata,
                "spec": {"backoffLimit": 0, "activeDeadlineSeconds": 3600, "template": sync_pod},
            },
        },
        f"HorizontalPodAutoscaler/{name}": {
            "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": name},
            "minReplicas": 1,
            "maxReplicas": 8,
            "metrics": [
                {
                    "type": "Resource",
                    "resource": {"name": resource, "target": {"type": "Utilization", "averageUtilization": percent}},
                }
                for resource, percent in (("cpu", 80), ("memory", 90))
            ],
            "behavior": {"scaleDown": {"stabilizationWindowSeconds": 0}},
        },
        f"HTTPRoute/{name}": {
            "parentRefs": [
                {
                    "group": "gateway.networking.k8s.io",
                    "kind": "Gateway",
                    "name": "public",
                    "namespace": "gateways",
                    "sectionName": "https",
                }
            ],
            "hostnames": ["network.example.com"],
            "rules": [
                {
                    "matches": [{"path": {"type": "PathPrefix", "value": "/network"}}],
                    "backendRefs": [{"group": "", "kind": "Service", "name": name, "port": 9696, "weight": 1}],
                }
            ],
        },
        f"NetworkPolicy/{name}": {
            "podSelector": {"matchLabels": shapes.selector(name)},
            "policyTypes": ["Ingress", "Egress"],
            "ingress": [{**tcp(9696), "from": [*spec["networkPolicy"]["ingress"], *namespaces]}],
            "egress": [dns, tcp(3307), tcp(443), tcp(11212, 11211), tcp(6641, 6642), tcp(5671, 5672), tcp(8774)],
        },
    }
    for worker_name in ("full-periodic-workers", "full-ovn-maintenance-worker"):
        update, bounds = (
            {"updateMode": "Off", "minReplicas": 1},
            {"minAllowed": {"cpu": "50m"}, "maxAllowed": {"memory": "2Gi"}},
        )
        common[f"VerticalPodAutoscaler/{worker_name}"] = shapes.vertical("Deployment", worker_name, update, **bounds)
    recreated = {"strategy": {"type": "Recreate"}, "topologySpreadConstraints": None}
    has_exactly(
        neutron,
        files,
        {
            "full-db-connection": {"connection": dsn},
            "full-transport-url": {"transport_url": BUS},
            "full-ovn-client": IDENTITY,
        },
        {
            "Deployment/full": (
                labels(name, "api"),
                shapes.deployment(name, "api", 1, stamps, api, with_tmp, sleep=0, **placement),
            ),
            **workers(name, 3, stamps, worker, [*base, STATE, *tls], **recreated),
            "Job/full-db-sync": db_sync(name, image, [*base, *tls], **job_placement),
            **{key: (labels(name), wanted) for key, wanted in common.items()},
        },
    )
    assert neutron.child("HTTPRoute")["metadata"]["annotations"] == {"example.com/Timeout": "30"}
    names = "full-periodic-workers, full-ovn-maintenance-worker"
    assert neutron.condition("VPAReady") == ("True", "VPAReady", f"VerticalPodAutoscalers are configured: {names}")


def test_an_agent_with_every_block(converged):
    agent, kind = converged["agent"], "neutronmetadataagent"
    files = {"neutron_ovn_metadata_agent.ini": shapes.AGENT_INI}
    volumes = [
        ("run-ovs", "/run/openvswitch", {"hostPath": {"path": "/run/openvswitch", "type": "DirectoryOrCreate"}}),
        ("run-netns", "/run/netns", {"hostPath": {"path": "/run/netns", "type": "DirectoryOrCreate"}}),
        ("config", "/etc/neutron", {"configMap": {"name": f"agent-config-{entries_digest(files)[:8]}"}}),
        ("ovn-tls", "/etc/ovn/tls", {"secret": {"secretName": CLIENT_SECRET}}),
        STATE,
        TMP,
        shapes.ca_volume("nova-metadata-ca", "extras", "ca.pem"),
        shapes.ca_volume("rabbitmq-ca", "bus-ca", "bundle.pem"),
    ]
    mounts = shapes.mounts(volumes)
    mounts[1]["mountPropagation"] = "Bidirectional"
    both = {**TAGGED, "resources": sized("2Gi", cpu="230m")}
    wait = {
        "name": "wait-for-chassis",
        "command": ["/bin/sh", "-c", shapes.SCRIPT],
        "securityContext": shapes.RESTRICTED,
    }
    wait |= {"env": [{"name": "OVN_SB_CONNECTION", "value": "ssl:10.96.0.41:6642"}], "volumeMounts": mounts[0:4:3]}
    container = {
        "name": "metadata-agent",
        "command": [
            *("python3", "-c", shapes.SCRIPT, "neutron-ovn-metadata-agent"),
            *("--config-file", "/etc/neutron/neutron_ovn_metadata_agent.ini"),
        ],
        "env": [
            variable("OS_DEFAULT__TRANSPORT_URL", "agent-transport-url", "transport_url"),
            variable("OS_DEFAULT__METADATA_PROXY_SHARED_SECRET", "extras", "shared_secret"),
        ],
        "securityContext": {
            **dict.fromkeys(("privileged", "allowPrivilegeEscalation", "readOnlyRootFilesystem"), True),
            "runAsUser": 0,
            "runAsNonRoot": False,
        },
        "readinessProbe": {
            "exec": {"command": ["grep", "-qwF", "-e", "/var/lib/neutron/metadata_proxy", "/proc/net/unix"]},
            **dict.fromkeys(("initialDelaySeconds", "periodSeconds", "timeoutSeconds"), 5),
        },
        "volumeMounts": mounts,
    }
    pod = {
        "hostNetwork": True,
        "shareProcessNamespace": True,
        "dnsPolicy": "ClusterFirstWithHostNet",
        "terminationGracePeriodSeconds": 30,
        "securityContext": {"seccompProfile": {"type": "RuntimeDefault"}},
        "initContainers": [both | wait],
        "containers": [both | container],
        "volumes": [{"name": name, **source} for name, _, source in volumes],
        **PLACEMENT,
    }
    stamps = shapes.stamps(
        transport_url=keyed(KEY, BUS), metadata_secret=keyed(KEY, "shared"), ovn_client=DIGESTS["ovn_client"]
    )
    own = labels("agent", "metadata-agent", kind)
    daemon_set = {
        "selector": {"matchLabels": shapes.selector("agent", "metadata-agent", kind)},
        "updateStrategy": {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 1}},
        "template": {"metadata": {"labels": own, "annotations": stamps}, "spec": pod},
    }
    autoscaler = shapes.vertical("DaemonSet", "agent-metadata-agent", {"updateMode": "Initial"})
    has_exactly(
        agent,
        files,
        {"agent-transport-url": {"transport_url": BUS}},
        {
            "DaemonSet/agent-metadata-agent": (own, daemon_set),
            "VerticalPodAutoscaler/agent-metadata-agent": (labels("agent", kind=kind), autoscaler),
        },
    )


def test_this_version_changes_no_pod_template(converged):
    """A difference restarts users' pods or runs db-sync again."""
    templates = {}
    for driven in converged.values():
        for key, child in children(driven).items():
            if child["kind"] == "Job":
                digest = child["metadata"]["annotations"]["cobaltcore.c5c3.io/pod-spec-hash"]
                templates[key] = {"hash": digest, "spec": child["spec"]["template"]["spec"]}
            elif child["kind"] in ("Deployment", "DaemonSet", "CronJob"):
                templates[key] = child["spec"].get("jobTemplate", child)["spec"]["template"]
    assert_unchanged(templates, HERE / "pod_templates.yaml")
