"""Running a bootstrap against a real OpenBao or Vault, and looking at what it left."""

import json
import os
from contextlib import contextmanager

import hvac
import yaml
from click.testing import CliRunner

from smalt.cli.main import main
from smalt_sandbox import manifest

MOUNT = "kubernetes/management"
USER = "bootstrapper"
# Nothing listens there, and a connection that is not verified never dials.
NO_DATABASE = "127.0.0.1:1"


def shared_store(server, mount=MOUNT):
    login = {"mountPath": mount, "role": "eso-cluster-store"}
    vault = {"server": server, "path": "kv-v2", "version": "v2", "auth": {"kubernetes": login}}
    return manifest("ClusterSecretStore", "", "openbao-cluster-store", spec={"provider": {"vault": vault}})


@contextmanager
def store_on(cluster, server=None, mount=MOUNT):
    """For one block that cluster has this shared store, or without a server none. Other tests share the cluster."""
    api, key = cluster.api, ("ClusterSecretStore", "", "openbao-cluster-store")

    def put(store):
        if api.get(*key):
            api.delete(*key)
        if store:
            api.apply(manifest(*key, spec=store["spec"]))

    before = api.get(*key)
    put(server and shared_store(server, mount))
    try:
        yield
    finally:
        put(before)


def login_environment(bao, **variables):
    """As click takes it: without any login that the developer has set."""
    inherited = dict.fromkeys(name for name in os.environ if name.startswith(("BAO_", "VAULT_")))
    return {**inherited, **bao.environment, **variables}


def environment_of(bao, **variables):
    return {name: value for name, value in {**bao.environment, **variables}.items() if value is not None}


class Bootstrapper:
    def __init__(self, sandbox, bao, folder):
        self.sandbox, self.bao, self.folder = sandbox, bao, folder
        self.kubeconfig = sandbox.users.kubeconfig(USER)

    def file(self, *objects):
        """With the shared store, which says that OpenBao is outside the cluster, unless there is one already."""
        stores = [] if any(one["kind"] == "ClusterSecretStore" for one in objects) else [shared_store(self.bao.address)]
        path = self.folder / "cloud.yaml"
        path.write_text(yaml.safe_dump_all([*stores, *objects]))
        return str(path)

    def run(self, *arguments, exit_code=0, variables=None, kubeconfig=None, **options):
        command = ["bootstrap", *arguments, "--kubeconfig", str(kubeconfig or self.kubeconfig)]
        environment = login_environment(self.bao, **(variables or {}))
        result = CliRunner().invoke(main, command, env=environment, catch_exceptions=False, **options)
        assert result.exit_code == exit_code, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "-o", "json", **options).stdout)

    def cluster_writes(self, mark):
        return self.sandbox.audit.writes(mark, user=USER)

    def login(self, namespace, account, role, mount=MOUNT, cluster=None):
        """As External Secrets logs in."""
        client = self.bao.client("")
        token = (cluster or self.sandbox).users.token(namespace, account)
        client.auth.kubernetes.login(role, token, mount_point=mount)
        return client

    def token_with(self, policy):
        root = self.bao.client()
        root.sys.create_or_update_acl_policy("administrator", policy)
        return root.auth.token.create(policies=["administrator"])["auth"]["client_token"]

    def read(self, path):
        found = self.bao.client().read(path)
        return found and found["data"]

    def stored(self, path):
        return self.read(f"kv-v2/data/{path}")["data"]

    def contents(self):
        """All that a bootstrap could write in OpenBao."""
        found = {path: self.read(path) for path in ("sys/mounts", "sys/auth", f"auth/{MOUNT}/config")}
        folders = ["sys/policies/acl/", f"auth/{MOUNT}/role/", "kv-v2/metadata/"]
        folders += ["database/mariadb/config/", "database/mariadb/roles/"]
        for folder in folders:
            listed = self.bao.client().list(folder)
            for path in (folder + key for key in (listed["data"]["keys"] if listed else ()) if key != "root"):
                if path.endswith("/"):
                    folders.append(path)
                else:
                    found[path] = self.read(path)
        return found


def capabilities(client, path):
    return set(client.sys.get_capabilities([path])["capabilities"]) - {"deny"}


def is_refused(request, *arguments, **options):
    try:
        request(*arguments, **options)
    except hvac.exceptions.Forbidden:
        return True
    return False


def openbao_requests(api, namespace):
    """What External Secrets would ask for the objects there: (account, role and auth mount), path, capabilities."""

    def login(vault):
        kubernetes = vault["auth"]["kubernetes"]
        return kubernetes["serviceAccountRef"]["name"], kubernetes["role"], kubernetes["mountPath"]

    generators = [one["spec"] for one in api.list("VaultDynamicSecret", namespace)]
    requests = [(login(spec["provider"]), spec["path"], {"read"}) for spec in generators]
    store = api.get("SecretStore", namespace, "openbao-tenant-store")["spec"]["provider"]["vault"]
    for fetched in api.list("ExternalSecret", namespace):
        for entry in fetched["spec"].get("data", ()):
            requests.append((login(store), f"{store['path']}/data/{entry['remoteRef']['key']}", {"read"}))
    for pushed in api.list("PushSecret", namespace):
        key = pushed["spec"]["data"][0]["match"]["remoteRef"]["remoteKey"]
        for part in ("data", "metadata"):
            requests.append((login(store), f"{store['path']}/{part}/{key}", {"create", "read", "update", "delete"}))
    return requests
