"""One run for several planes, with a token that has only the documented rights. Then what each login can do."""

import re
from types import SimpleNamespace

import hvac
import pytest

from tests.support.bootstrapping import MOUNT, NO_DATABASE, capabilities, is_refused
from tests.support.driving import ROOT, example
from tests.support.stock import ansible_playbook

LOGINS = ("keystone", "glance", "placement", "barbican", "neutron", "cinder", "nova-api", "nova-cell")
HOURS = 3600


@pytest.fixture(scope="module")
def run(sandbox, shared):
    """The namespaces' names are prefixes of one another."""
    with (
        sandbox.namespace() as full,
        sandbox.namespace(f"{full}-b") as mixed,
        sandbox.expected_namespace(f"{full}-b-images") as images,
        sandbox.namespace() as brownfield,
        sandbox.namespace() as external,
    ):
        glance = example("controlplane-full.yaml", full)["spec"]["services"]["glance"]
        services = {
            "keystone": {"dedicatedBackingServices": {"database": {}}},
            "glance": {**glance, "namespace": {"name": images}},
            "placement": {"databaseCredentialsMode": "Static"},
        }
        file = shared.file(
            example("controlplane-full.yaml", full),
            example("controlplane-minimal.yaml", mixed, {"spec": {"services": services}}),
            example("controlplane-brownfield.yaml", brownfield),
            example("controlplane-external.yaml", external),
        )
        documented = re.search(r"```hcl\n(.*?)```", (ROOT / "docs/bootstrap.md").read_text(), re.DOTALL)[1]
        login = {"BAO_TOKEN": shared.token_with(documented)}
        address = f"{full}={NO_DATABASE}"

        def playbook(*flags):
            environment = shared.bao.environment | login
            variables = {"smalt_file": file, "smalt_database_address": address}
            return ansible_playbook(
                "smalt.openstack.bootstrap", shared.kubeconfig, *flags, environment=environment, **variables
            )

        mark, before = sandbox.audit.mark(), shared.contents()
        preview = shared.json("-f", file, "--database-address", address, "--dry-run", variables=login)
        previewed = (shared.contents() == before, shared.cluster_writes(mark))
        first = playbook("--diff", "-vvv")
        assert first.returncode == 0, first.stdout[-2000:]
        mark, before = sandbox.audit.mark(), shared.contents()
        second = shared.run("-f", file, "--database-address", address, variables=login)
        repeated = (shared.contents() == before, shared.cluster_writes(mark))
        yield SimpleNamespace(**locals())


def test_a_dry_run_stores_nothing_and_names_what_the_run_then_creates(run):
    assert run.previewed == (True, [])
    created = re.findall(r"^created +(.*)$", run.first.stdout, re.MULTILINE)
    assert [change["subject"] for change in run.preview["changes"]] == created
    assert f"+++ after: role database/mariadb/roles/nova-api-{run.full}" in run.first.stdout


def test_a_second_run_changes_nothing(run):
    assert run.repeated == (True, [])
    assert run.second.stdout.endswith("/cloud. Nothing changed.\n")
    assert len(run.second.stdout.splitlines()) == 1


def test_no_secret_is_shown(run, shared, api):
    values = [
        run.login["BAO_TOKEN"],
        shared.stored(f"bootstrap/{run.full}/cloud-keystone/admin")["password"],
        shared.stored(f"openstack/placement/{run.mixed}/cloud/db")["password"],
        api.secret(run.full, "openstack-db-root")["password"],
        api.secret("kube-system", "openbao-token-reviewer-kubernetes-management")["token"],
        shared.read(f"database/mariadb/config/glance-{run.full}")["connection_details"]["smalt_password_check"],
    ]
    assert min(map(len, values)) >= 16
    assert [value for value in values if value in run.first.stdout + str(run.preview)] == []


def test_each_plane_gets_what_it_fetches_and_no_more(run, shared):
    contents = shared.contents()

    def below(folder):
        return {path.removeprefix(folder) for path in contents if path.startswith(folder)}

    dynamic = {f"{login}-{run.full}" for login in LOGINS} | {f"glance-{run.images}"}
    assert (below("database/mariadb/config/"), below("database/mariadb/roles/")) == (dynamic, dynamic)
    assert below(f"auth/{MOUNT}/role/") == {"eso-tenant", "eso-cluster-store", *(f"{login}-db" for login in LOGINS)}
    assert below("kv-v2/metadata/") == {
        f"bootstrap/{run.full}/cloud-keystone/admin",
        f"bootstrap/{run.mixed}/cloud-keystone/admin",
        f"openstack/keystone/{run.mixed}/cloud/db",
        f"openstack/placement/{run.mixed}/cloud/db",
    }
    assert shared.stored(f"openstack/placement/{run.mixed}/cloud/db")["username"] == "cloud-placement"
    marks = contents[f"kv-v2/metadata/bootstrap/{run.full}/cloud-keystone/admin"]["custom_metadata"]
    assert marks == {"managed-by": "external-secrets"}


def test_a_database_user_gets_its_schemas_alone_for_two_days(run, shared):
    def granted(login):
        statements = " ".join(shared.read(f"database/mariadb/roles/{login}-{run.full}")["creation_statements"])
        return re.findall(r"GRANT ALL PRIVILEGES ON `(.*?)`\.\*", statements)

    assert {login: granted(login) for login in LOGINS} == {
        **{login: [login] for login in LOGINS[:6]},
        "nova-api": [r"nova\_api"],
        "nova-cell": ["nova", r"nova\_cell0"],
    }
    role = shared.read(f"database/mariadb/roles/glance-{run.images}")
    assert (role["default_ttl"], role["max_ttl"]) == (48 * HOURS, 72 * HOURS)
    connection = shared.read(f"database/mariadb/config/glance-{run.images}")
    assert connection["allowed_roles"] == [f"glance-{run.images}"]
    assert f"@tcp(openstack-db.{run.images}.svc:3306)/" in connection["connection_details"]["connection_url"]


def test_a_managed_namespace_is_made_as_the_planes_own_with_a_root_password_of_its_own(run, api):
    labels = api.get("Namespace", "", run.images)["metadata"]["labels"]
    assert (labels["c5c3.io/controlplane-name"], labels["c5c3.io/controlplane-namespace"]) == ("cloud", run.mixed)
    assert api.secret(run.images, "openstack-db-root") != api.secret(run.full, "openstack-db-root")


def pushed_paths(namespace):
    leaves = ("cloud-keystone/fernet-keys", "cloud-keystone/credential-keys", "cloud/admin/app-credential")
    return [f"openstack/keystone/{namespace}/{leaf}" for leaf in (*leaves, "designate/service-accounts/credentials")]


def test_a_tenant_fetches_pushes_and_purges_as_external_secrets_does(run, shared):
    tenant = shared.login(run.mixed, "eso-tenant-auth", "eso-tenant")
    admin = f"bootstrap/{run.mixed}/cloud-keystone/admin"
    for path in (admin, f"openstack/placement/{run.mixed}/cloud/db"):
        assert tenant.read(f"kv-v2/data/{path}")["data"]["data"] == shared.stored(path)
    for path in pushed_paths(run.mixed):
        tenant.write_data(f"kv-v2/metadata/{path}", data={"custom_metadata": {"managed-by": "external-secrets"}})
        tenant.write_data(f"kv-v2/data/{path}", data={"data": {"key": "value"}})
        assert tenant.read(f"kv-v2/data/{path}")["data"]["data"] == {"key": "value"}
        tenant.delete(f"kv-v2/data/{path}")
        tenant.delete(f"kv-v2/metadata/{path}")
        assert shared.read(f"kv-v2/metadata/{path}") is None
    assert capabilities(tenant, f"kv-v2/data/{admin}") == {"create", "read", "update"}
    assert capabilities(tenant, f"kv-v2/data/openstack/keystone/{run.mixed}/cloud/db") == {"read"}
    tenant.auth.token.lookup_self()
    tenant.auth.token.revoke_self()


def test_a_tenant_is_refused_on_another_namespaces_paths(run, shared):
    for own, other in ((run.full, run.mixed), (run.mixed, run.full), (run.mixed, run.images)):
        tenant = shared.login(own, "eso-tenant-auth", "eso-tenant")
        fetched = (f"bootstrap/{other}/cloud-keystone/admin", f"openstack/placement/{other}/cloud/db")
        for path in (
            f"kv-v2/{part}/{path}" for part in ("data", "metadata") for path in (*fetched, *pushed_paths(other))
        ):
            assert is_refused(tenant.read, path), path
            assert is_refused(tenant.write_data, path, data={"data": {"password": "x"}}), path
            assert is_refused(tenant.delete, path), path
        assert is_refused(tenant.list, "kv-v2/metadata/bootstrap")
        assert is_refused(tenant.read, f"database/mariadb/creds/keystone-{own}")


def test_a_database_account_reads_its_own_login_alone_and_outlasts_the_lease(run, shared):
    for login in LOGINS:
        account = shared.login(run.full, f"{login}-db-creds", f"{login}-db")
        paths = [f"database/mariadb/creds/{name}-{place}" for name in LOGINS for place in (run.full, run.images)]
        held = account.sys.get_capabilities(paths)["data"]
        assert {path: held[path] for path in paths if held[path] != ["deny"]} == {
            f"database/mariadb/creds/{login}-{run.full}": ["read"]
        }
        assert account.auth.token.lookup_self()["data"]["creation_ttl"] == 72 * HOURS
    with pytest.raises(hvac.exceptions.InternalServerError, match=f"{NO_DATABASE}: connect: connection refused"):
        account.read(f"database/mariadb/creds/nova-cell-{run.full}")
    assert is_refused(shared.login, run.full, "nova-api-db-creds", "nova-cell-db")
    assert is_refused(shared.login, run.full, "default", "eso-tenant")


@pytest.mark.usefixtures("store_namespace")
def test_the_shared_store_logs_in_and_reads_nothing(run, shared):
    store = shared.login("external-secrets", "external-secrets", "eso-cluster-store")
    assert store.auth.token.lookup_self()["data"]["policies"] == ["default"]
    assert is_refused(shared.login, run.full, "external-secrets", "eso-cluster-store")
