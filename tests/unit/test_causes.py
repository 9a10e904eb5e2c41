"""Words for stray white space, for pods that ended or cannot end, for kinds of one name and for old neighbours."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.neighbours import other_versions
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import kind_title
from ansible_collections.smalt.openstack.plugins.module_utils.converge.advice import next_step
from ansible_collections.smalt.openstack.plugins.module_utils.converge.causes import Finding
from ansible_collections.smalt.openstack.plugins.module_utils.converge.health import Health
from ansible_collections.smalt.openstack.plugins.module_utils.converge.inventory import Found
from ansible_collections.smalt.openstack.plugins.module_utils.converge.needs import DELIVERED, needs_of
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.forms import (
    BUS_URL,
    OPTION,
    PEM,
    UNUSED,
    WORD,
    Key,
    blemish,
    lack,
)
from ansible_collections.smalt.openstack.plugins.module_utils.kube.clock import Clock
from ansible_collections.smalt.openstack.plugins.module_utils.kube.pods import held_open, last_words
from ansible_collections.smalt.openstack.plugins.module_utils.kube.refusals import refusal_in
from tests.support.driving import example


@pytest.mark.parametrize(
    ("value", "form", "said"),
    [
        (b"pass\n", WORD, "ends with a line break"),
        (b"pass\r\n", WORD, "ends with a line break"),
        (b" pass\t", WORD, "begins with white space and ends with white space"),
        ("pass\u00a0".encode(), WORD, "ends with white space"),
        ("\u200bpass".encode(), WORD, "begins with white space"),
        (b"\xef\xbb\xbfpass", WORD, "begins with a byte-order mark"),
        (b"wrapped\nbase64", WORD, "has a line break inside"),
        (b"rabbit://a:b@one, a:b@two/", BUS_URL, "has white space inside"),
        (b"LS0tLS1CRUdJTg==", PEM, "holds no PEM block"),
        (b"correct horse battery", WORD, ""),
        (b"\x80\x81binary\xff", WORD, ""),
        (b"-----BEGIN CERTIFICATE-----\nAA==\n-----END CERTIFICATE-----\n", PEM, ""),
    ],
)
def test_what_is_stray_in_a_value(value, form, said):
    assert blemish({"k": value}, Key("k", form)) == (said and f'key "k" {said}')


@pytest.mark.parametrize(
    ("value", "form", "said"),
    [
        (b"", WORD, "has nothing"),
        (b" rabbit://a", BUS_URL, "has no URL"),
        (b"pass\n", OPTION, "has a line break"),
        (b"pass\n", WORD, ""),
        (b"", OPTION, ""),
        (b"", UNUSED, ""),
    ],
)
def test_a_value_is_missing_only_where_a_pass_would_refuse_it(value, form, said):
    found = lack({"k": value}, Key("k", form))
    assert found.startswith(said) if said else not found


def ref(name, **more):
    return {"name": name, **more}


TLS = {"mode": "require", "caBundleSecretRef": ref("db-ca"), "clientCertSecretRef": ref("db-client")}
BUS = {"clusterRef": None, "secretRef": ref("bus"), "tls": {"caBundleSecretRef": ref("bus-ca", key="root.pem")}}
SHARED = "db-ca:ca.crt db-client:tls.crt,tls.key bus:transport_url bus-ca:root.pem"
PLANE = {
    "infrastructure": {"database": {"host": "db.test", "secretRef": ref("db"), "tls": TLS}, "messaging": BUS},
    "globalPolicyOverrides": {"configMapRef": ref("rules")},
    "sizing": {"profile": None, "profileRef": ref("large"), "neutron": {"api": {"priorityClassName": "high"}}},
    "services": {
        "horizon": {"secretKeyRef": None},
        "neutron": {"extraConfigFrom": {"designate": {"password": {"secretRef": ref("option", key="pw")}}}},
        "barbican": {"secretStore": {"dedicated": None, "external": {"credentialsSecretRef": ref("approle")}}},
        "cinder": {"backends": [{"name": "ceph", "type": "RBD", "rbd": {"keySecretRef": ref("ceph")}}]},
        "nova": {
            "metadataSharedSecretRef": ref("shared"),
            "metadataGateway": {"hostname": "metadata.test", "parentRef": ref("inner")},
            "remoteCompute": {"transportURLSecretRef": ref("far", key="url")},
        },
    },
}
NEUTRON = {
    "database": {"tls": TLS},
    "extraConfigFrom": {"designate": {"password": {"secretRef": ref("dns", key="pw")}}},
    "messaging": BUS,
    "nova": {"serviceUser": {"secretRef": ref("notifier", key="pw")}},
    "networkPolicy": {"ingress": [{"podSelector": {"matchLabels": {"istio.io/gateway": "x"}}}]},
}


@pytest.mark.parametrize(
    ("file", "spec", "expected"),
    [
        (
            "neutron.yaml",
            NEUTRON,
            f"{SHARED} neutron-db:username,password keystone-admin:password notifier:pw dns:pw"
            " openbao-cluster-store neutron-basic-ovn openstack-db openstack-memcached",
        ),
        (
            "controlplane-full.yaml",
            PLANE,
            f"{SHARED} db:username,password keystone-admin:password horizon-secret-key:secret-key ceph:userKey"
            " glance-s3:access-key-id,secret-access-key approle:role-id,secret-id shared:shared_secret far:url"
            " openbao-cluster-store openbao-ca-issuer ovn public inner rules large high dns option:pw",
        ),
    ],
)
def test_every_reference_and_key_of_a_spec_is_needed(file, spec, expected):
    needs = [need for need in needs_of(example(file, "ns", {"spec": spec})) if need.name and need.level != DELIVERED]
    found = {f"{need.name}:{','.join(key.name for key in need.keys)}".rstrip(":") for need in needs}
    assert found == set(expected.split())


def pod(phase, restart="Never", status=None, **states):
    containers = [{"name": name.replace("_", "-"), "state": state} for name, state in states.items()]
    spec = {"restartPolicy": restart, "containers": [{"name": "sync", "resources": {"limits": {"memory": "64Mi"}}}]}
    status = {"phase": phase, "containerStatuses": containers, **(status or {})}
    return {"metadata": {"creationTimestamp": Clock().timestamp()}, "spec": spec, "status": status}


RUNS, DONE, KILLED = {"running": {}}, {"terminated": {"exitCode": 0}}, {"terminated": {"exitCode": 137}}
PREEMPTED = {"type": "DisruptionTarget", "status": "True", "reason": "PreemptionByScheduler", "message": "for another"}


@pytest.mark.parametrize(
    ("own", "found", "holder"),
    [
        (["sync"], pod("Running", sync=DONE, anything=RUNS), "anything"),
        (["sync"], pod("Running", sync=KILLED, anything=RUNS), "anything"),
        (["sync", "cloud-sql-proxy"], pod("Running", sync=DONE, cloud_sql_proxy=RUNS), "cloud-sql-proxy"),
        (None, pod("Running", sync=DONE, linkerd_proxy=RUNS), "linkerd-proxy"),
        (["sync"], pod("Running", sync=RUNS, helper=DONE), None),
        (["sync", "upload"], pod("Running", sync=DONE, upload=RUNS), None),
        (None, pod("Running", "Always", sync=DONE, istio_proxy=RUNS), None),
    ],
)
def test_only_a_sidecar_beside_finished_work_holds_a_job_open(own, found, holder):
    job = own and {"spec": {"template": {"spec": {"containers": list(map(ref, own))}}}}
    held = held_open(found, Clock(), job)
    assert f"the container {holder} runs on" in held.message if holder else held is None


@pytest.mark.parametrize(
    ("found", "said"),
    [
        (pod("Failed", status={"reason": "Evicted", "message": "low on disk"}, sync=KILLED), "Evicted: low on disk"),
        (pod("Failed", status={"conditions": [PREEMPTED]}, sync=KILLED), "PreemptionByScheduler: for another"),
        (
            pod("Failed", sync={"terminated": {"exitCode": 137, "reason": "OOMKilled"}}),
            "container sync exited with 137, out of memory (OOMKilled, with a limit of 64Mi)",
        ),
    ],
)
def test_an_exit_code_does_not_hide_what_ended_a_pod(found, said):
    assert last_words(found) == said


def test_a_refusal_reads_the_same_for_each_try_and_ends_with_a_pod():
    def event(second, message):
        return {"reason": "FailedCreate", "lastTimestamp": f"2026-01-01T00:00:0{second}Z", "message": message}

    events = [
        event(1, 'Error creating: pods "a-x" is forbidden: no'),
        event(3, '(combined from similar events): Error creating: pods "a-y" is forbidden: no'),
    ]
    assert refusal_in(events[:1], []) == refusal_in(events, []) == ("no", "2026-01-01T00:00:01Z")
    assert refusal_in(events, [{"metadata": {"creationTimestamp": "2026-01-01T00:00:04Z"}}]) is None


@pytest.mark.parametrize(
    ("reason", "message", "step"),
    [
        ("OOMKilled", "Pod a/b: container c exited (see kubectl logs -n a b -c c --previous)", "Raise the memory"),
        ("ProgressDeadlineExceeded", "Deployment a/b is past it: Unschedulable: Pod a/c: 0/3", "nodes' capacity"),
        (
            "ReconcileError",
            "(a/b; k8s.mariadb.com/v1alpha1, Kind=Database): .spec.cleanupPolicy: field not declared in schema",
            "upgrade the operator of k8s.mariadb.com;",
        ),
        ("WriteLoop", "Deployment a/b: another writer keeps deleting it", "Exempt the object"),
    ],
)
def test_a_cause_that_a_resource_passes_on_gets_its_own_advice(reason, message, step):
    assert step in next_step(Finding(Found("", example("neutron.yaml", "a")), Health("failed", reason, message)))


def test_a_kind_has_its_group_where_it_could_be_anothers():
    korc = "openstack.k-orc.cloud"
    grouped = [(korc, "Service"), (korc, "Role"), (korc, "User"), (korc, "Endpoint"), ("k8s.mariadb.com", "User")]
    for group, kind in (*grouped, ("serving.knative.dev", "Service")):
        assert kind_title(f"{group}/v1alpha1", kind) == f"{kind}.{group}"
    for version, kind in (("v1", "Service"), ("rbac.authorization.k8s.io/v1", "Role"), (f"{korc}/v1alpha1", "Domain")):
        assert kind_title(version, kind) == kind


def test_a_neighbour_that_is_too_new_is_not_to_be_upgraded():
    crd = "pushsecrets.external-secrets.io"
    assert other_versions(crd, ["v1"], "v1alpha1")[1] == "install a release of External Secrets that serves v1alpha1"
