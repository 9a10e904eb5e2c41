"""An OpenBao and a cluster that are not empty."""

from pathlib import Path

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.access import role_changes
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.changes import Survey
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.clusters import Clusters
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.databases import (
    addresses_by_namespace,
    database_changes,
)
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.login import login_from
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.needs import needs_of
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.passwords import password_changes
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.server import Server
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.token_review import Choices, review_changes
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt_sandbox import manifest
from tests.support.bootstrapping import MOUNT, NO_DATABASE, capabilities, shared_store, store_on
from tests.support.driving import example

MARK = {"managed-by": "external-secrets"}


def minimal(namespace, **spec):
    return example("controlplane-minimal.yaml", namespace, {"spec": spec})


def test_what_differs_is_named_and_changed_only_when_told(empty, namespace):
    root, admin = empty.bao.client(), f"bootstrap/{namespace}/cloud-keystone/admin"
    root.sys.enable_secrets_engine("kv", "kv-v2", options={"version": "2"})
    root.sys.enable_auth_method("kubernetes", path=MOUNT, config={"max_lease_ttl": "24h"})
    root.sys.create_or_update_acl_policy("eso-tenant", 'path "kv-v2/*" { capabilities = ["read"] }')
    root.auth.kubernetes.create_role("keystone-db", ["keystone-db-creds"], ["*"], ttl="1h", mount_point=MOUNT)
    server = Server(login_from(empty.bao.environment))
    server.write(f"kv-v2/data/{admin}", {"data": {"password": "chosen by hand"}})
    server.write(f"kv-v2/metadata/{admin}", {"custom_metadata": {"owner": "us"}})
    text, before = Path(empty.file(minimal(namespace))).read_text(), empty.contents()

    def run(*flags, **options):
        return empty.json("-f", "-", *flags, input=text, **options)

    assert run(exit_code=1)["error"].startswith(
        f"OpenBao differs from what the planes need: mount auth/{MOUNT} (max_lease_ttl); policy eso-tenant (rules);"
        f" role auth/{MOUNT}/role/keystone-db (token_policies, token_ttl, token_max_ttl). See how with --dry-run"
    )
    assert empty.contents() == before

    differing = [one["subject"] for one in run("--on-difference", "keep")["changes"] if one["action"] == "differs"]
    assert differing == [f"mount auth/{MOUNT}", "policy eso-tenant", f"role auth/{MOUNT}/role/keystone-db"]
    assert empty.read("sys/policies/acl/eso-tenant") == before["sys/policies/acl/eso-tenant"]
    assert empty.read(f"kv-v2/metadata/{admin}")["custom_metadata"] == {"owner": "us", **MARK}

    changes = run("--on-difference", "overwrite")["changes"]
    assert [(one["action"], one["subject"]) for one in changes] == [("updated", subject) for subject in differing]
    account = empty.login(namespace, "keystone-db-creds", "keystone-db")
    assert account.auth.token.lookup_self()["data"]["creation_ttl"] == 72 * 3600
    assert capabilities(empty.login(namespace, "eso-tenant-auth", "eso-tenant"), "kv-v2/data/other") == set()
    assert empty.stored(admin) == {"password": "chosen by hand"}


@pytest.mark.usefixtures("store_namespace")
def test_a_plane_on_the_shared_store_of_another_mount_with_a_service_on_a_target(empty, sandbox, namespace, target):
    mount, placed = "kubernetes/east", f"{namespace}-edge"
    service = {"namespace": {"name": placed}, "targetClusterRef": {"name": "edge"}}
    services = {
        "keystone": {"publicEndpoint": "https://identity.example.com/v3"},
        "placement": {**service, "publicEndpoint": "https://placement.example.com"},
    }
    plane = minimal(namespace, services=services, secretStoreRef={"name": "openbao-cluster-store"})
    file = empty.file(shared_store(empty.bao.address, mount), plane)

    with store_on(target, empty.bao.address, "kubernetes/edge"):
        result = empty.run("-f", file, "--database-address", f"{placed}={NO_DATABASE}", exit_code=1)
        helpers = Helpers(empty, file)
    assert f"Error: Namespace {placed} on the cluster edge is for ControlPlane {namespace}/cloud to" in result.stderr
    store = empty.login("external-secrets", "external-secrets", "eso-cluster-store", mount)
    assert store.read(f"kv-v2/data/bootstrap/{namespace}/cloud-keystone/admin")["data"]["data"]["password"]
    assert capabilities(store, f"kv-v2/data/openstack/placement/{placed}/cloud/db") == {"read"}
    assert capabilities(store, f"kv-v2/data/bootstrap/{namespace}-other/cloud-keystone/admin") == set()
    account = empty.login(namespace, "keystone-db-creds", "keystone-db", mount)
    assert capabilities(account, f"database/mariadb/creds/keystone-{namespace}") == {"read"}
    with target.namespace("external-secrets"):
        far = empty.login("external-secrets", "external-secrets", "eso-cluster-store", "kubernetes/edge", target)
    assert capabilities(far, f"kv-v2/data/openstack/placement/{placed}/cloud/db") == {"read"}
    assert capabilities(far, f"kv-v2/data/bootstrap/{namespace}/cloud-keystone/admin") == set()

    with pytest.raises(StepError, match=f"is on the cluster edge; say where OpenBao reaches it .* {placed}=HOST:PORT"):
        helpers.databases()
    uid = sandbox.api.create(plane)["metadata"]["uid"]
    labels = {"c5c3.io/controlplane-name": "cloud", "c5c3.io/controlplane-namespace": namespace}
    with target.namespace(placed):
        target.api.patch("Namespace", "", placed, {"metadata": {"labels": labels}})
        with pytest.raises(StepError, match=f"Namespace {placed} on the cluster edge does not belong to ControlPlane"):
            helpers.databases(f"{placed}={NO_DATABASE}")
        target.api.patch("Namespace", "", placed, {"metadata": {"annotations": {"c5c3.io/controlplane-uid": uid}}})
        assert written(helpers.databases(f"{placed}={NO_DATABASE}")) == [
            f"Secret {placed}/openstack-db-root on the cluster edge",
            f"connection database/mariadb/config/placement-{placed}",
            f"role database/mariadb/roles/placement-{placed}",
        ]
        assert target.api.secret(placed, "openstack-db-root")["password"]


class Helpers:
    """One module's work at a time, which spares the start of a playbook."""

    def __init__(self, bootstrapper, file):
        self.server = Server(login_from(bootstrapper.bao.environment))
        self.clusters = Clusters(Connection(str(bootstrapper.kubeconfig)), [file])
        self.needs = needs_of(self.clusters)

    def databases(self, *addresses):
        lease = {"seconds": 60, "max_seconds": 60}
        return Survey.of(
            database_changes(self.server, self.clusters, self.needs.databases, addresses, lease, []), False
        )

    def admin_password(self):
        entries = [{**entry, "fields": {}} for entry in self.needs.admin_passwords]
        return Survey.of(password_changes(self.server, self.clusters, entries, MARK), False)

    def review(self):
        reviewer = {"namespace": "kube-system", "name": "reviewer", "cluster_role": "system:auth-delegator"}
        changes = review_changes(self.server, self.clusters, self.needs.servers, [], Choices({}, {}, {}), reviewer)
        return Survey.of(changes, False)


def written(survey):
    for change in survey.due:
        change.write()
    return [change.subject for change in survey.due]


@pytest.fixture(scope="module")
def helpers(shared):
    root = shared.bao.client()
    root.sys.enable_secrets_engine("kv", "kv-v2", options={"version": "2"})
    root.sys.enable_secrets_engine("database", "database/mariadb")
    root.sys.enable_auth_method("kubernetes", path=MOUNT)
    return lambda *objects: Helpers(shared, shared.file(*objects))


def test_a_password_that_is_stored_meanwhile_stands(helpers, shared, namespace):
    plane, path = helpers(minimal(namespace)), f"bootstrap/{namespace}/cloud-keystone/admin"
    survey = plane.admin_password()
    plane.server.write(f"kv-v2/data/{path}", {"data": {"password": "first"}})
    written(survey)
    assert shared.stored(path) == {"password": "first"}


def test_a_running_plane_keeps_its_admin_password_and_a_damaged_entry_is_named(helpers, shared, api, namespace):
    api.put_secret(namespace, "cloud-keystone-admin-credentials", {"password": "in use"})
    plane, path = helpers(minimal(namespace)), f"bootstrap/{namespace}/cloud-keystone/admin"
    written(plane.admin_password())
    assert shared.stored(path) == {"password": "in use"}
    plane.server.write(f"kv-v2/data/{path}", {"data": {"pasword": "misspelt"}})
    with pytest.raises(StepError, match=f"kv-v2/{path} lacks the key password; add it"):
        plane.admin_password()
    shared.bao.client().delete(f"kv-v2/data/{path}")
    with pytest.raises(StepError, match=f"kv-v2/{path} was deleted; bring it back"):
        plane.admin_password()


def test_a_mariadb_that_exists_is_used_as_it_is_and_verified(helpers, sandbox, api, namespace):
    spec = {"storage": {"size": "1Gi"}, "port": 3307, "rootPasswordSecretKeyRef": {"name": "own", "key": "root"}}
    plane = helpers(minimal(namespace))
    with sandbox.stand_ins.stop(namespace, "MariaDB"):
        api.create(manifest("MariaDB", namespace, "openstack-db", spec=spec))
        with pytest.raises(StepError, match=f"Secret {namespace}/own, the root password of MariaDB .* is missing"):
            plane.databases()
        api.put_secret(namespace, "own", {"root": "hunter2hunter2"})
        assert f"openstack-db.{namespace}.svc:3307" in plane.databases().due[0].after["connection_url"]
    api.wait_for_condition("MariaDB", namespace, "openstack-db")
    with pytest.raises(StepError, match=f"connection refused; check Secret {namespace}/own, or say where") as raised:
        written(plane.databases(NO_DATABASE))
    assert "hunter2" not in str(raised.value)


def test_a_root_password_that_changed_or_was_lost_is_a_difference(helpers, api, namespace):
    supplied = manifest("Secret", namespace, "openstack-db-root", stringData={"password": "from the file"})
    written(helpers(minimal(namespace), supplied).databases())
    assert api.secret(namespace, "openstack-db-root") == {"password": "from the file"}
    plane = helpers(minimal(namespace))
    assert plane.databases() == Survey([], [])
    api.put_secret(namespace, "openstack-db-root", {"password": "another"})
    assert [change.differing_fields for change in plane.databases().left] == [["password"]]
    with pytest.raises(StepError, match="the files would change the root password"):
        helpers(minimal(namespace), supplied).databases()
    api.delete("Secret", namespace, "openstack-db-root")
    survey = plane.databases()
    assert (survey.due, [change.differing_fields for change in survey.left]) == ([], [["password"]])


def test_a_root_password_needs_a_namespace_that_is_the_planes_or_in_the_file(helpers, sandbox, namespace):
    with pytest.raises(StepError, match="Namespace nowhere does not exist; create it, or add it to the file"):
        helpers(minimal("nowhere")).databases()
    with sandbox.expected_namespace(f"{namespace}-new") as new:
        survey = helpers(manifest("Namespace", "", new), minimal(new)).databases()
        assert [change.refusal() for change in survey.due] == [""] * 4
        assert written(survey)[:2] == [f"Namespace {new}", f"Secret {new}/openstack-db-root"]
    with sandbox.namespace() as foreign, pytest.raises(StepError, match=f"Namespace {foreign} does not belong to"):
        helpers(minimal(namespace, services={"keystone": {"namespace": {"name": foreign}}})).databases()


def test_token_review_inside_and_outside_the_cluster(helpers, shared, api, namespace):
    inside = helpers(shared_store("https://openbao.shared-services.svc:8200"), minimal(namespace))
    (change,) = inside.review().due
    assert change.after == {"kubernetes_host": "https://kubernetes.default.svc"}
    with pytest.raises(StepError, match=r"cannot reach the API server at .*; say where it can"):
        helpers(shared_store("https://bao.example.com"), minimal(namespace)).review()

    outside = helpers(minimal(namespace))
    written(outside.review())
    assert outside.review() == Survey([], [])
    assert [change.differing_fields[0] for change in inside.review().left] == ["kubernetes_host"]
    api.delete("ClusterRoleBinding", "", "reviewer")
    assert written(outside.review()) == ["ClusterRoleBinding reviewer"]
    api.delete("Secret", "kube-system", "reviewer-kubernetes-management")
    assert [change.differing_fields for change in outside.review().left] == [["token"]]


def test_the_shared_role_gains_each_files_policies_and_loses_none(helpers, shared, namespace):
    server = helpers(minimal(namespace)).server
    role = {"auth_mount": MOUNT, "name": "shared", "account": "a", "account_namespaces": ["b"], "shares": "ours-"}
    role["shares_namespaces"] = False
    for policy in ("ours-b", "ours-a"):
        written(Survey.of(role_changes(server, [{**role, "policies": [policy]}], 60, 60), False))
    assert shared.read(f"auth/{MOUNT}/role/shared")["token_policies"] == ["ours-a", "ours-b"]
    server.write(f"auth/{MOUNT}/role/shared", {"token_policies": ["ours-a", "everything"]})
    assert len(Survey.of(role_changes(server, [{**role, "policies": ["ours-a"]}], 60, 60), False).left) == 1


def test_a_store_of_the_planes_own(helpers, namespace):
    plane = minimal(namespace, secretStoreRef={"kind": "SecretStore", "name": "own"})
    with pytest.raises(StepError, match=f"SecretStore {namespace}/own, which ControlPlane .* names, does not exist"):
        helpers(plane)
    vault = {"server": "https://127.0.0.1:1", "path": "team", "auth": {"kubernetes": {"mountPath": "k", "role": "r"}}}
    store = manifest("SecretStore", namespace, "own", spec={"provider": {"vault": vault}})
    needs = helpers(plane, store).needs
    assert (needs.kv_mounts, needs.database_roles[0]["auth_mount"]) == ([{"path": "team"}], "k")
    assert needs.warnings == [
        f"SecretStore own has a login of your own; give it the policies eso-namespace-{namespace}"
    ]
    vault["auth"]["kubernetes"]["mountPath"] = "../sys"
    with pytest.raises(StepError, match=r"mountPath of SecretStore .* is not a mount's path"):
        helpers(plane, store)


def test_files_without_a_plane_or_with_an_invalid_one(helpers, namespace):
    with pytest.raises(StepError, match="the files hold no ControlPlane"):
        helpers()
    with pytest.raises(StepError, match=r"the manifests are invalid(.|\n)*database\.database"):
        helpers(minimal(namespace, infrastructure={"database": {"database": "a`; DROP USER root"}}))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["db"], "takes HOST:PORT"),
        (["db:70000"], "takes HOST:PORT"),
        (["db:1)/?x=(:1"], "takes HOST:PORT"),
        (["c=db:1"], "names the namespace c"),
        (["a=db:1", "a=db:2"], "two addresses"),
        (["db:1"], "a and b each have a MariaDB"),
    ],
)
def test_a_database_address_that_is_unclear(given, message):
    with pytest.raises(StepError, match=message):
        addresses_by_namespace(given, ["a", "b"])
