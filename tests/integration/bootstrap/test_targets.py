"""Services on a target cluster log in on an auth mount of that cluster's own."""

from pathlib import Path

import hvac
import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.access import role_changes
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.changes import Survey, require_no_obstacles
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.clusters import Clusters
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.login import login_from
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.needs import needs_of
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.server import Server
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.token_review import Choices, review_changes
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt_sandbox.targets import deregister, register
from tests.support.bootstrapping import MOUNT, NO_DATABASE, capabilities, is_refused, openbao_requests, store_on
from tests.support.driving import ROOT, example
from tests.support.planes import create_plane

EDGE = "kubernetes/edge"
READS_STORES = {"apiGroups": ["external-secrets.io"], "resources": ["clustersecretstores"], "verbs": ["get"]}


def placed(namespace, service, cluster="edge", **fields):
    place = {"namespace": {"name": namespace, "lifecycle": "External"}, "targetClusterRef": {"name": cluster}}
    url = f"https://{service}.example.com" + ("/v3" if service == "keystone" else "")
    return {service: {**place, "publicEndpoint": url, **fields}}


def plane_with(namespace, services):
    return example("controlplane-minimal.yaml", namespace, {"spec": {"services": services}})


@pytest.fixture
def far(sandbox, target, namespace):
    with sandbox.namespace(f"{namespace}-far") as name, target.namespace(name):
        yield name


def test_a_target_logs_in_as_the_plane_renders_it_and_gets_its_own_paths_alone(
    shared, sandbox, drive, namespace, target, far
):
    target.kubectl("apply", "-f", ROOT / "examples" / "target-cluster-controlplane-rbac.yaml")
    register(sandbox, "edge", target.users.service_account_kubeconfig("kube-system", "smalt"))
    services = placed(far, "keystone") | placed(far, "placement", databaseCredentialsMode="Static")
    with store_on(target, shared.bao.address, EDGE):
        shared.run("-f", shared.file(plane_with(namespace, services)), "--database-address", f"{far}={NO_DATABASE}")
    plane = create_plane(sandbox, drive, namespace, services=services)

    def rendered():
        vault = target.api.get("SecretStore", far, "openbao-tenant-store")["spec"]["provider"]["vault"]
        return vault["server"], vault["auth"]["kubernetes"]["mountPath"]

    with store_on(target), target.stand_ins.fail(far, "SecretStore"):
        advice = f"apply examples/openbao-store.yaml there, with the mountPath {EDGE}"
        plane.run_until(lambda _: advice in (plane.condition("ESOTenantStoreReady")[2] or ""), "the advice")
        assert rendered() == ("https://openbao.shared-services.svc:8200", MOUNT)

    with store_on(target, shared.bao.address, EDGE):
        plane.run_until(lambda _: len(target.api.list("ExternalSecret", far)) >= 2, "Keystone's two passwords")
        assert rendered() == (shared.bao.address, EDGE)
        # A registration that may no longer read the store must not turn the logins back to the other mount.
        rules = target.api.get("ClusterRole", "", "smalt-controlplane")["rules"]
        blind = target.users.kubeconfig("blind", [one for one in rules if one["resources"] != ["clustersecretstores"]])
        register(sandbox, "edge", blind)
        assert plane.run().outcome == "failed"
        assert "reading ClusterSecretStore openbao-cluster-store on" in plane.condition("ESOTenantStoreReady")[2]
        assert rendered() == (shared.bao.address, EDGE)

    requests = openbao_requests(target.api, far)
    admin = f"bootstrap/{far}/cloud-keystone/admin"
    assert {f"database/mariadb/creds/keystone-{far}", f"kv-v2/data/{admin}"} <= {path for _, path, _ in requests}
    for (account, role, mount), path, needed in requests:
        assert needed <= capabilities(shared.login(far, account, role, mount, target), path), path
        assert is_refused(shared.login, namespace, account, role, mount, target)
        assert is_refused(shared.login, far, account, role, mount)
    assert is_refused(shared.login, far, "eso-tenant-auth", "eso-tenant", MOUNT, target)

    tenant, keystone = shared.login(far, "eso-tenant-auth", "eso-tenant", EDGE, target), f"openstack/keystone/{far}"
    for path in (admin, f"openstack/placement/{far}/cloud/db"):
        assert tenant.read(f"kv-v2/data/{path}")["data"]["data"] == shared.stored(path)
    account = f"{keystone}/cloud-placement/service-accounts/credentials"
    twin = shared.login(far, "eso-tenant-auth", "eso-tenant")
    twin.write_data(f"kv-v2/data/{account}", data={"data": {"password": "pushed at home"}})
    assert tenant.read(f"kv-v2/data/{account}")["data"]["data"] == {"password": "pushed at home"}
    assert capabilities(tenant, f"kv-v2/data/{account}") == {"read"}
    for part in ("data", "metadata"):
        assert capabilities(tenant, f"kv-v2/{part}/{admin}") == {"create", "read", "update"}
        for keys in ("fernet-keys", "credential-keys"):
            path = f"kv-v2/{part}/{keystone}/cloud-keystone/{keys}"
            assert capabilities(tenant, path) == {"create", "read", "update", "delete"}
    for path in (
        f"kv-v2/data/{keystone}/designate/service-accounts/credentials",
        f"kv-v2/data/{keystone}/cloud/admin/app-credential",
        f"kv-v2/data/openstack/keystone/{namespace}/cloud/admin/app-credential",
        f"kv-v2/data/openstack/placement/{namespace}/cloud/db",
        f"database/mariadb/creds/keystone-{far}",
    ):
        assert is_refused(tenant.read, path), path
    # The namesake at home cannot take the target's database login.
    with pytest.raises(hvac.exceptions.InvalidRequest, match="invalid role name"):
        shared.login(far, "keystone-db-creds", "keystone-db")


def test_a_target_that_could_not_log_in_stops_the_run(shared, sandbox, namespace, target):
    def needs(**more):
        file = shared.file(plane_with(namespace, placed("identity", "keystone") | more))
        return needs_of(Clusters(Connection(str(shared.kubeconfig)), [file]))

    absent = (
        "^the cluster edge has no ClusterSecretStore openbao-cluster-store; apply examples/openbao-store.yaml there,"
        f" with the mountPath {EDGE} and a server at which that cluster reaches OpenBao$"
    )
    with store_on(target), pytest.raises(StepError, match=absent):
        needs()
    taken = (
        f"on the cluster edge logs in at auth/{MOUNT}, which checks the tokens of the management cluster; .* {EDGE}$"
    )
    with store_on(target, shared.bao.address, MOUNT), pytest.raises(StepError, match=taken):
        needs()
    with store_on(target, shared.bao.address, EDGE):
        register(sandbox, "other", target.users.kubeconfig("reads-stores", [READS_STORES]))
        with pytest.raises(
            StepError, match=f"other logs in at auth/{EDGE}, which checks the tokens of the cluster edge"
        ):
            needs(**placed("placement", "placement", "other"))
        deregister(sandbox, "other")
        register(sandbox, "edge", target.users.kubeconfig("reads-nothing", []))
        with pytest.raises(StepError, match=r"reading ClusterSecretStore .* on the cluster edge: .*forbidden"):
            needs()
    # The management cluster, registered under a name, needs no second mount.
    register(sandbox, "edge", Path(sandbox.kubeconfig))
    assert needs().auth_mounts == [{"path": MOUNT}]


def test_who_creates_the_reviewer_on_a_target(shared, sandbox, namespace, target, tmp_path):
    mount, server = "kubernetes/reviewed", Server(login_from(shared.bao.environment))
    shared.bao.client().sys.enable_auth_method("kubernetes", path=mount)
    config = yaml.safe_load(shared.kubeconfig.read_text())
    theirs = yaml.safe_load(Path(target.kubeconfig).read_text())
    config["clusters"].append({**theirs["clusters"][0], "name": "far"})
    config["users"].append({**theirs["users"][0], "name": "far"})
    config["contexts"].append({"name": "far", "context": {"cluster": "far", "user": "far"}})
    (tmp_path / "both").write_text(yaml.safe_dump(config))
    file = shared.file(plane_with(namespace, placed("identity", "keystone")))

    def review(*contexts, addresses=()):
        clusters = Clusters(Connection(str(tmp_path / "both")), [file])
        targets = needs_of(clusters).targets
        reviewer = {"namespace": "kube-system", "name": namespace, "cluster_role": "system:auth-delegator"}
        choices = Choices.of(targets, addresses, (), contexts)
        survey = Survey.of(review_changes(server, clusters, {}, targets, choices, reviewer), False)
        require_no_obstacles(*survey.obstacles(server))
        return survey

    remedy = "; name an administrator's context for that cluster with --target-context .*, as edge=CONTEXT$"
    reads = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["get"]}
    with store_on(target, shared.bao.address, mount):
        register(sandbox, "edge", Path(target.kubeconfig), namespaces="identity")
        with pytest.raises(StepError, match=f"leaves out the namespace kube-system, .*{remedy}"):
            review()
        for verb, rule in (("creating", reads), ("reading", READS_STORES)):
            register(sandbox, "edge", target.users.kubeconfig("registered", [rule]))
            with pytest.raises(StepError, match=f"^{verb} ServiceAccount .* on the cluster edge: .*{remedy}"):
                review()
        with pytest.raises(StepError, match="the context sandbox does not lead to the cluster that is registered as"):
            review("edge=sandbox")
        for change in review("edge=far").due:
            change.write()
        assert shared.read(f"auth/{mount}/config")["kubernetes_host"] == target.server
        assert review("edge=far") == Survey([], [])
        (moved,) = review("edge=far", addresses=["https://home.example.com", "edge=https://edge.example.com"]).left
        assert moved.after["kubernetes_host"] == "https://edge.example.com"
    target.api.delete("ClusterRoleBinding", "", namespace)


def test_a_targets_role_gains_each_files_namespace_and_keeps_no_pattern(shared):
    mount, server = "kubernetes/grown", Server(login_from(shared.bao.environment))
    shared.bao.client().sys.enable_auth_method("kubernetes", path=mount)
    role = {
        "auth_mount": mount,
        "name": "r",
        "account": "a",
        "policies": ["p"],
        "shares": "",
        "shares_namespaces": True,
    }

    def survey(namespace):
        return Survey.of(role_changes(server, [{**role, "account_namespaces": [namespace]}], 60, 60), False)

    for namespace in ("b", "a"):
        survey(namespace).due[0].write()
    assert shared.read(f"auth/{mount}/role/r")["bound_service_account_namespaces"] == ["a", "b"]
    assert survey("b") == Survey([], [])
    server.write(f"auth/{mount}/role/r", {"bound_service_account_namespaces": ["*"]})
    assert [change.after["bound_service_account_namespaces"] for change in survey("a").left] == [["a"]]


@pytest.mark.parametrize(
    ("addresses", "contexts", "message"),
    [
        (["edge=api"], [], "is not a URL"),
        (["egde=https://a"], [], "names the cluster egde"),
        (["https://a", "https://b"], [], "two values for one cluster"),
        ([], ["admin"], "takes CLUSTER=CONTEXT"),
    ],
)
def test_an_option_that_names_no_single_cluster(addresses, contexts, message):
    with pytest.raises(StepError, match=message):
        Choices.of([{"cluster": "edge"}], addresses, [], contexts)
