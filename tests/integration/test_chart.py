"""The Helm chart, against a real API server."""

import base64
import json
import subprocess
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.folder import load_site
from smalt.cli.main import main
from smalt_sandbox import manifest
from smalt_sandbox.crds import open_crd
from smalt_sandbox.pki import Authority
from smalt_sandbox.programs import HELM, ensure_programs
from smalt_sandbox.seeds import secret_store
from tests.support.driving import example
from tests.support.operating import RunningOperator
from tests.support.sites import EXAMPLE_SITE, assert_is_patched_as_the_example_says, chat, write_site

CHART = Path(__file__).parents[2] / "charts/smalt"
AUTHORITY = Authority().certificate
SCOPED = {"controllers": ["neutron"], "rbac": {"namespaceScoped": True}}
NO_WEBHOOKS = {"webhook": {"enabled": False}}
POLICY = {"enabled": True, "kubeApiServer": {"cidrs": ["192.0.2.1/32"], "ports": [6443]}}
POLICY["keystone"] = {"cidrs": ["198.51.100.0/24"]}
NETWORKS = {
    "kubeApiServer": {"cidrs": ["192.0.2.1/32", "2001:db8::1/128"], "ports": [6443]},
    "dns": {"cidrs": ["192.0.2.53/32", "2001:db8::53/128"], "ports": [53, 5353]},
    "extraEgress": [{"to": [{"ipBlock": {"cidr": "2001:db8:1::/48"}}], "ports": [{"port": 3128}]}],
}

WORKLOAD = {"ServiceAccount", "Deployment", "Service", "PodDisruptionBudget"}
CLUSTER_ROLE, ROLE = {"ClusterRole", "ClusterRoleBinding"}, {"Role", "RoleBinding"}
WEBHOOKS = {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}
BASE = WORKLOAD | CLUSTER_ROLE | ROLE
DEFAULT = BASE | WEBHOOKS | {"Issuer", "Certificate"}
MODES = {
    "default": ({}, DEFAULT),
    "own certificate": ({"webhook": {"existingSecret": "mine", "caBundle": AUTHORITY}}, BASE | WEBHOOKS),
    "no webhooks": (NO_WEBHOOKS, BASE),
    "webhooks only": ({"webhook": {"standalone": True}}, DEFAULT - ROLE),
    "one namespace": (SCOPED, DEFAULT),
    "nothing cluster-wide": (
        {**SCOPED, **NO_WEBHOOKS, "rbac": {"namespaceScoped": True, "clusterLookups": False}},
        WORKLOAD | ROLE,
    ),
    "a site": ({"site": {"files": {"patches/a.yml": "[]"}}}, DEFAULT | {"ConfigMap"}),
    "one replica": ({"replicas": 1}, DEFAULT - {"PodDisruptionBudget"}),
    "every extra": (
        {
            "networkPolicy": {**POLICY, **NETWORKS, "allowMetricsFrom": [{"namespaceSelector": {}}]},
            "podSecurityContext": {"runAsUser": 1000, "runAsGroup": None, "fsGroup": None},
            "podDisruptionBudget": {"maxUnavailable": "50%"},
            "image": {"digest": "sha256:" + "a" * 64},
            "imagePullSecrets": [{"name": "registry"}],
            "nodeSelector": {"role": "true"},
            "tolerations": [{"operator": "Exists"}],
            "priorityClassName": "system-cluster-critical",
            "extraArgs": ["--sync-period=5m"],
            "extraEnv": [{"name": "A", "value": "1"}],
            "extraVolumes": [{"name": "more", "emptyDir": {}}],
            "extraVolumeMounts": [{"name": "more", "mountPath": "/more"}],
        },
        DEFAULT | {"NetworkPolicy"},
    ),
}


def helm_template(values, namespace):
    command = [ensure_programs(HELM) / "helm", "template", "smalt", CHART, "--namespace", namespace, "--values=-"]
    return subprocess.run(command, input=json.dumps(values), capture_output=True, text=True)


def render(values, namespace="smalt-system"):
    result = helm_template(values, namespace)
    assert result.returncode == 0, result.stderr
    return [document for document in yaml.load_all(result.stdout, yaml.CSafeLoader) if document]


def of_kind(objects, *kinds):
    return [obj for obj in objects if obj["kind"] in kinds]


def pod_of(objects):
    return of_kind(objects, "Deployment")[0]["spec"]["template"]["spec"]


def permissions(objects, *kinds):
    rules = [rule for role in of_kind(objects, *(kinds or ("Role", "ClusterRole"))) for rule in role["rules"]]
    return {
        (group, plural, verb)
        for rule in rules
        for group in rule["apiGroups"]
        for plural in rule["resources"]
        for verb in rule["verbs"]
    }


def kubectl(sandbox, objects, *arguments):
    return sandbox.kubectl(*arguments, "--filename=-", stdin=yaml.safe_dump_all(objects))


@pytest.fixture(scope="module")
def restricted(sandbox):
    """A namespace at the restricted Pod Security level, in a cluster that knows cert-manager's Issuer."""
    issuers = sandbox.api.apply(open_crd(Resource("cert-manager.io/v1", "Issuer", "issuers")))["metadata"]["name"]
    sandbox.api.wait_for_condition("CustomResourceDefinition", "", issuers, "Established")
    with sandbox.namespace() as name:
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        sandbox.api.patch("Namespace", "", name, {"metadata": {"labels": labels}})
        sandbox.api.create(manifest("ServiceAccount", name, "smalt"))
        yield name
    sandbox.api.delete("CustomResourceDefinition", "", issuers)


@pytest.mark.parametrize("mode", MODES)
def test_the_api_server_accepts_each_mode_at_the_restricted_level(sandbox, restricted, mode):
    values, kinds = MODES[mode]
    objects = render(values, restricted)
    assert {obj["kind"] for obj in objects} == kinds
    assert not [part for permission in permissions(objects) for part in permission if "*" in part]
    # The level is enforced on pods, not on their Deployment.
    pod = manifest("Pod", restricted, "operator", spec=pod_of(objects))
    kubectl(sandbox, [*objects, pod], "apply", "--server-side", "--dry-run=server", "--validate=strict")


def test_monitoring_scrapes_the_service_and_ships_the_alerts_and_the_dashboard_unchanged():
    objects = render({"monitoring": {part: {"enabled": True} for part in ("serviceMonitor", "alerts", "dashboard")}})
    monitor, rule, dashboard, service = (
        of_kind(objects, kind)[0] for kind in ("ServiceMonitor", "PrometheusRule", "ConfigMap", "Service")
    )
    assert monitor["spec"]["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    assert monitor["spec"]["endpoints"] == [
        {"port": service["spec"]["ports"][0]["name"], "interval": "30s", "honorLabels": True}
    ]
    assert rule["spec"] == yaml.safe_load((CHART / "monitoring/alerts.yaml").read_text())
    assert dashboard["data"]["smalt.json"] == (CHART / "monitoring/dashboard.json").read_text()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"rbac": {"namespaceScoped": True}}, "rbac.namespaceScoped=true is not supported by the controlplane"),
        ({"webhook": {"enabled": False, "standalone": True}}, "needs webhook.enabled=true"),
        ({"webhook": {"existingSecret": "mine"}}, "webhook.caBundle together"),
        ({"podDisruptionBudget": {"minAvailable": 1, "maxUnavailable": 0}}, "not both"),
        ({"networkPolicy": {"enabled": True}}, "needs networkPolicy.kubeApiServer.cidrs"),
        ({"serviceAccount": {"create": False}}, "needs serviceAccount.name"),
        ({"metrics": {"port": 8081}}, "metrics.port cannot be"),
        ({"controllers": ["nova"]}, "controllers"),
        ({"replica": 3}, "replica"),
    ],
)
def test_bad_values_are_refused_by_name(values, message):
    result = helm_template(values, "smalt-system")
    assert result.returncode and message in result.stderr


def test_rbac_covers_only_what_is_enabled():
    neutron, plane = (permissions(render({"controllers": [name]})) for name in ("neutron", "controlplane"))
    assert ("apps", "deployments", "create") in neutron - plane
    assert not {group for group, *_ in neutron} & {"c5c3.io", "rbac.authorization.k8s.io", "openstack.k-orc.cloud"}
    assert "escalate" not in {verb for *_, verb in plane}
    assert {verb for *_, verb in permissions(render({"webhook": {"standalone": True}}))} == {"get", "list"}
    assert permissions(render(SCOPED), "ClusterRole") == {
        ("scheduling.k8s.io", "priorityclasses", verb) for verb in ("get", "list")
    }


def test_a_namespace_scoped_release_registers_its_own_certificate_for_its_own_namespace():
    objects = render({**SCOPED, **MODES["own certificate"][0]}, "tenant")
    webhooks = [webhook for configuration in of_kind(objects, *WEBHOOKS) for webhook in configuration["webhooks"]]
    assert [webhook["name"] for webhook in webhooks] == [
        f"{action}{kind}.kb.io" for action in "mv" for kind in ("neutron", "neutronmetadataagent")
    ]
    assert webhooks[0]["clientConfig"] == {
        "caBundle": base64.b64encode(AUTHORITY.encode()).decode(),
        "service": {
            "namespace": "tenant",
            "name": "smalt",
            "port": 443,
            "path": "/mutate-neutron-openstack-c5c3-io-v1alpha1-neutron",
        },
    }
    assert webhooks[0]["namespaceSelector"] == {"matchLabels": {"kubernetes.io/metadata.name": "tenant"}}
    assert pod_of(objects)["volumes"][1]["secret"]["secretName"] == "mine"


@pytest.fixture
def install_rbac(sandbox, namespace):
    """Applies a release's RBAC in the test's namespace. Returns its kubeconfig and its operator's flags."""
    installed = []

    def install(values):
        objects = render({**values, **NO_WEBHOOKS}, namespace)
        installed.extend(of_kind(objects, "ServiceAccount", *ROLE, *CLUSTER_ROLE))
        kubectl(sandbox, installed, "create")
        flags = [flag for flag in pod_of(objects)["containers"][0]["args"][1:] if "bind-address" not in flag]
        return sandbox.users.service_account_kubeconfig(namespace, "smalt"), flags

    yield install
    kubectl(sandbox, installed, "delete", "--wait=false")


def refused(sandbox, mark, namespace):
    requests = sandbox.audit.requests(mark, user=f"system:serviceaccount:{namespace}:smalt", code=403)
    return {(request.verb, request.resource) for request in requests}


@pytest.mark.parametrize("values", [{"controllers": ["neutron"]}, SCOPED], ids=["cluster-wide", "one namespace"])
def test_the_operator_runs_a_neutron_under_the_charts_rbac(sandbox, api, namespace, install_rbac, values):
    kubeconfig, flags = install_rbac(values)
    sandbox.seed_neutron(namespace)
    api.create(secret_store("SecretStore", namespace, "own"))
    store = {"secretStoreRef": {"kind": "SecretStore", "name": "own"}} if values is SCOPED else {}
    mark = sandbox.audit.mark()
    with RunningOperator(sandbox, kubeconfig, *flags, home=namespace) as operator:
        name = api.create(example("neutron.yaml", namespace, {"spec": store}))["metadata"]["name"]
        api.wait_for_condition("Neutron", namespace, name, timeout=120)
        assert api.list("Event", namespace, fields="reason=DatabaseSynced")
        api.delete("Neutron", namespace, name)
        api.wait_until_gone("Neutron", namespace, name, timeout=60)
        assert "may not be watched" not in operator.log
    assert refused(sandbox, mark, namespace) == set()


def test_the_operator_runs_the_example_site_from_the_chart(sandbox, api, namespace, install_rbac, tmp_path):
    printed = CliRunner().invoke(main, ["site", str(EXAMPLE_SITE), "-o", "values"], catch_exceptions=False).stdout
    values = {"controllers": ["neutron"], **yaml.safe_load(printed)}
    values["site"]["rules"] = [
        {"apiGroups": [""], "resources": ["persistentvolumeclaims"], "verbs": ["get", "create", "patch"]}
    ]
    objects = render(values, namespace)
    stored = api.create(of_kind(objects, "ConfigMap")[0])
    [volume] = (volume["configMap"] for volume in pod_of(objects)["volumes"] if volume["name"] == "site")
    assert volume["name"] == stored["metadata"]["name"]
    # As the kubelet lays it out.
    write_site(tmp_path / "..data", {item["path"]: stored["data"][item["key"]] for item in volume["items"]})
    for part in (tmp_path / "..data").iterdir():
        (tmp_path / part.name).symlink_to(f"..data/{part.name}")
    kubeconfig, flags = install_rbac(values)
    flags[flags.index("--site=/etc/smalt/site")] = f"--site={tmp_path}"
    sandbox.seed_neutron(namespace)
    mark = sandbox.audit.mark()
    with (
        chat() as (address, heard),
        RunningOperator(sandbox, kubeconfig, *flags, home=namespace, environment={"NOTIFY_URL": address}) as operator,
    ):
        name = api.create(example("neutron.yaml", namespace))["metadata"]["name"]
        api.wait_for_condition("Neutron", namespace, name, timeout=120)
        assert_is_patched_as_the_example_says(api, namespace, name)
        api.wait_for(lambda: heard, "the notification")
        with sandbox.stand_ins.fail(namespace, "Job", f"{name}-db-dump"):
            api.patch("Neutron", namespace, name, {"spec": {"openStackRelease": "2026.2", "image": {"tag": "2026.2"}}})
            operator.wait_for_pass(namespace, lambda line: "DumpFailed" in str(line), "the failed dump")
        assert api.get("Job", namespace, f"{name}-db-expand") is None
        assert heard == [f"Neutron {namespace}/{name} is Ready on 2026.1"] and address not in operator.log
        [lease] = api.list("Lease", namespace, labels="smalt/operator")
        assert load_site(str(EXAMPLE_SITE)).digest in lease["metadata"]["annotations"]["smalt/settings"]
    assert refused(sandbox, mark, namespace) == set()


def test_the_operator_runs_a_whole_plane_under_the_charts_rbac(sandbox, api, namespace, install_rbac):
    """Without the neutron controller, whose rules could hide one that is missing."""
    kubeconfig, flags = install_rbac({"controllers": ["controlplane"]})
    # A pod reaches Keystone directly. This operator is in none, so it asks through the API server.
    proxy = {"apiGroups": [""], "resources": ["services/proxy"], "verbs": ["get", "create"]}
    api.create(manifest("Role", namespace, "proxy", rules=[proxy]))
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "proxy"}
    account = {"kind": "ServiceAccount", "name": "smalt", "namespace": namespace}
    api.create(manifest("RoleBinding", namespace, "proxy", roleRef=role, subjects=[account]))
    sandbox.stand_ins.play_neutron(namespace)
    sandbox.seed_control_plane(namespace, "cloud", ovn="ovn")
    api.put_secret(namespace, "glance-s3", {"access-key-id": "id", "secret-access-key": "key"})
    mark = sandbox.audit.mark()
    with RunningOperator(sandbox, kubeconfig, *flags, home=namespace):
        api.create(example("controlplane-full.yaml", namespace))
        api.wait_for_condition("ControlPlane", namespace, "cloud", timeout=240)
        api.delete("ControlPlane", namespace, "cloud")
        api.wait_until_gone("ControlPlane", namespace, "cloud", timeout=240)
    assert refused(sandbox, mark, namespace) == set()


def test_the_network_policy_lets_the_operator_reach_keystone():
    [policy] = of_kind(render({"networkPolicy": POLICY}), "NetworkPolicy")
    allowed = [([port["port"] for port in rule["ports"]], *rule["to"]) for rule in policy["spec"]["egress"]]
    pods = {"podSelector": {"matchLabels": {"app.kubernetes.io/name": "keystone"}}, "namespaceSelector": {}}
    assert ([5000], pods) in allowed
    assert ([443, 5000], {"ipBlock": {"cidr": "198.51.100.0/24"}}) in allowed


def egress_with(**values):
    [policy] = of_kind(render({"networkPolicy": {**POLICY, **values}}), "NetworkPolicy")
    return policy["spec"]["egress"]


@pytest.mark.parametrize(
    ("given", "namespaces", "pods"),
    [
        ({}, {"kubernetes.io/metadata.name": "kube-system"}, {"k8s-app": "kube-dns"}),
        (
            {"podSelector": {"app.kubernetes.io/name": "coredns"}, "namespaceSelector": {"role": "dns"}},
            {"role": "dns"},
            {"app.kubernetes.io/name": "coredns"},
        ),
        # A null was how the default label could be removed.
        ({"podSelector": {"k8s-app": None, "app": "dns"}, "namespaceSelector": {}}, {}, {"app": "dns"}),
        ({"podSelector": None}, {"kubernetes.io/metadata.name": "kube-system"}, {}),
    ],
)
def test_the_dns_selectors_are_exactly_those_given(given, namespaces, pods):
    assert egress_with(dns=given)[1] == {
        "ports": [{"protocol": "UDP", "port": 53}, {"protocol": "TCP", "port": 53}],
        "to": [{"namespaceSelector": {"matchLabels": namespaces}, "podSelector": {"matchLabels": pods}}],
    }


def test_the_network_policy_takes_ipv6_node_local_dns_and_more_rules():
    api_server, dns, *_, last = egress_with(**NETWORKS)
    assert api_server["to"] == [{"ipBlock": {"cidr": cidr}} for cidr in NETWORKS["kubeApiServer"]["cidrs"]]
    assert dns["to"][1:] == [{"ipBlock": {"cidr": cidr}} for cidr in NETWORKS["dns"]["cidrs"]]
    assert dns["ports"] == [{"protocol": protocol, "port": port} for port in (53, 5353) for protocol in ("UDP", "TCP")]
    assert [last] == NETWORKS["extraEgress"]


def test_the_pods_user_can_be_chosen_or_left_to_the_cluster():
    fixed = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    numbers = dict.fromkeys(("runAsUser", "runAsGroup", "fsGroup"), 65532)
    assert pod_of(render({}))["securityContext"] == fixed | numbers
    values = {"podSecurityContext": {"runAsUser": 1000680000, "runAsGroup": None, "fsGroup": None}}
    chosen = pod_of(render(values))["securityContext"]
    assert chosen == fixed | {"runAsUser": 1000680000}
