import base64
import copy
import os
import re
import subprocess
import tarfile

from click.testing import CliRunner

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Resource
from smalt.cli.main import main
from smalt_sandbox import manifest
from smalt_sandbox.crds import open_crd
from tests.support.driving import example
from tests.support.operating import BIN
from tests.support.workstation import consequences

NAME = "neutron-basic"
STORE_IT = "store the value, or correct the key in the manifest"


def missing(smalt, *arguments, **options):
    checks = smalt.json("preflight", *arguments, exit_code=1, **options)["checks"]
    return "\n".join(
        ": ".join(filter(None, (one["subject"], one["message"], one["next"])))
        for one in checks
        if one["state"] == "missing"
    )


def test_preflight_names_every_missing_prerequisite_at_once(smalt, sandbox, api, namespace, neutron, reader):
    mark = sandbox.audit.mark()
    assert smalt.run("preflight", "-f", smalt.file(neutron), "-n", namespace).stdout.endswith("Nothing is missing.\n")
    api.delete("Secret", namespace, "neutron-db")
    neutron["spec"] |= {"secretStoreRef": {"kind": "SecretStore", "name": "own"}}
    neutron["spec"] |= {"gateway": {"hostname": "network.example.com", "parentRef": {"name": "public"}}}
    with sandbox.without_crd("HTTPRoute"):
        found = missing(smalt, "-f", smalt.file(neutron), "-n", namespace, kubeconfig=reader)
    assert "not installed: httproutes.gateway.networking.k8s.io: install the Gateway API 1.0.0 or later" in found
    assert f"SecretStore {namespace}/own: does not exist" in found
    assert f"Secret {namespace}/neutron-db: does not exist: run `kubectl -n {namespace} create secret" in found
    assert f"deployments.apps in {namespace}: this user may not create, update, patch, delete" in found
    assert smalt.writes(mark) == []


def test_preflight_names_what_a_plane_lacks_and_how_to_make_it(smalt, sandbox, namespace):
    sandbox.seed_control_plane(namespace, "cloud")
    sandbox.api.delete("Secret", namespace, "horizon-secret-key")
    file = smalt.file(example("controlplane-full.yaml", namespace))
    with sandbox.stand_ins.fail("", "ClusterSecretStore", message="permission denied"):
        found = missing(smalt, "-f", file, "-n", namespace).splitlines()
    expected = [
        "ClusterIssuer openbao-ca-issuer: does not exist: run `smalt apply -f examples/openbao-issuer.yaml`",
        "ClusterSecretStore openbao-cluster-store: is not ready: .*permission denied: .*`smalt bootstrap -f FILE`",
        f"Gateway {namespace}/public: does not exist: .*",
        f"OVNCentral {namespace}/ovn: does not exist: .*examples/ovn-central.yaml.*",
        f"Secret {namespace}/glance-s3: does not exist: .* --from-file=secret-access-key=FILE`",
        f"Secret {namespace}/horizon-secret-key: does not exist: .* --from-file=secret-key=FILE`",
    ]
    assert re.fullmatch("\n".join(expected), "\n".join(sorted(found))), found


def test_preflight_checks_each_key_and_says_what_it_could_not_check(smalt, sandbox, api, namespace, neutron):
    nothing = smalt.run("preflight", "-n", namespace).stdout
    assert "Nothing was checked" in nothing and "Nothing is missing" not in nothing
    neutron["spec"]["serviceUser"]["secretRef"]["key"] = "passwd"
    empty = manifest("Secret", namespace, "neutron-db", stringData={"password": ""})
    assert sorted(missing(smalt, "-f", smalt.file(neutron, empty)).splitlines()) == [
        f'Secret {namespace}/keystone-admin: has no key "passwd": it has password; {STORE_IT}',
        f'Secret {namespace}/neutron-db: has nothing under the key "password": it has password, username; {STORE_IT}',
    ]
    with sandbox.fault_proxy(smalt.kubeconfig) as proxy, proxy.fail("GET", "/secrets/", 403):
        said = smalt.run("preflight", "-f", smalt.file(neutron), kubeconfig=proxy.kubeconfig).stdout
    assert f"Secret {namespace}/keystone-admin: not checked" in said
    assert said.endswith("No problem was found, but 3 checks could not be made.\n")


def test_a_password_made_with_echo_is_named_and_used_as_it_is(smalt, api, namespace, neutron, drive):
    echoed = manifest("Secret", namespace, "neutron-db", data={"password": base64.b64encode(b"dbpass\n").decode()})
    said = f'Secret {namespace}/neutron-db: key "password" ends with a line break'

    def names_it(*command):
        output = smalt.run(*command).output
        return said in output and "dbpass" not in output

    assert names_it("preflight", "-f", smalt.file(neutron, echoed))
    assert names_it("plan", "--diffs", "all", "-f", smalt.file(neutron, echoed))
    driven = drive(neutron)
    assert not names_it("status", "-n", namespace)
    assert names_it("apply", "-f", smalt.file(echoed))
    assert names_it("status", "-n", namespace)
    driven.run()
    assert ":dbpass%0A@" in api.secret(namespace, f"{NAME}-db-connection")["connection"]


def test_preflight_asks_for_the_service_proxy_where_keystone_is(smalt, sandbox, namespace):
    elsewhere = {"spec": {"services": {"keystone": {"namespace": {"name": "identity"}}}}}
    file = smalt.file(example("controlplane-minimal.yaml", namespace, elsewhere))
    reader = sandbox.users.kubeconfig("reader", [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}])
    assert "services/proxy in identity: this user may not create" in missing(smalt, "-f", file, kubeconfig=reader)


def test_preflight_tells_an_operator_that_is_too_old_by_its_crd(smalt, api, namespace, neutron):
    name, file = "databases.k8s.mariadb.com", smalt.file(neutron)
    current = api.get("CustomResourceDefinition", "", name)["spec"]["versions"]
    older = copy.deepcopy(current)
    older[0]["schema"]["openAPIV3Schema"]["properties"]["spec"] = {"type": "object"}
    api.patch("CustomResourceDefinition", "", name, {"spec": {"versions": older}})
    try:
        assert missing(smalt, "-f", file, "-n", namespace) == (
            "k8s.mariadb.com/v1alpha1: too old: it has no Database.spec.cleanupPolicy:"
            " install mariadb-operator 0.0.30 or later"
        )
    finally:
        api.patch("CustomResourceDefinition", "", name, {"spec": {"versions": current}})


def test_preflight_names_the_fields_of_a_newer_cobaltcore_and_apply_keeps_its_crd(smalt, api, namespace, neutron):
    name = KINDS["Neutron"].resource.qualified_name
    ours = api.get("CustomResourceDefinition", "", name)["spec"]["versions"]
    newer = copy.deepcopy(ours)
    newer[0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]["bgp"] = {"type": "string"}
    api.patch("CustomResourceDefinition", "", name, {"spec": {"versions": newer}})
    try:
        api.create(neutron)
        patch = {"spec": {"bgp": "on"}}
        api.wait_for(lambda: "bgp" in api.patch("Neutron", namespace, NAME, patch)["spec"], "the newer schema")
        assert (
            missing(smalt, "-n", namespace) == f"Neutron {namespace}/{NAME} spec.bgp: Smalt's CRD would drop this field"
        )
        smalt.run("apply", "-f", smalt.file(manifest("ConfigMap", namespace, "any")))
        assert api.get("CustomResourceDefinition", "", name)["spec"]["versions"] == newer
    finally:
        api.patch("CustomResourceDefinition", "", name, {"spec": {"versions": ours}})


def test_preflight_refuses_a_takeover_of_kinds_that_smalt_does_not_serve(smalt, sandbox, api, namespace, neutron):
    used, unused = (
        Resource("c5c3.io/v1alpha1", kind, f"{kind.lower()}s") for kind in ("KeystoneUser", "RabbitMQVhost")
    )
    for kind in (used, unused):
        api.create(open_crd(kind))
    try:
        body = {"apiVersion": used.api_version, "kind": used.kind, "metadata": {"name": "alice"}}
        api.wait_for(lambda: api.send("POST", used.path(namespace), body).status == 201, "the CRD")
        api.create(neutron)
        api.wait_for(lambda: "KeystoneUser" in str(api.request("GET", "/apis/c5c3.io/v1alpha1")), "its discovery")
        (refusal,) = missing(smalt, "-n", namespace).splitlines()
        assert refusal.startswith("KeystoneUser: Smalt does not serve") and f"expire for {namespace}/alice:" in refusal
        assert "warning  KeystoneUser" in smalt.run("preflight", "-f", smalt.file(neutron), "-n", namespace).stdout
    finally:
        for kind in (used, unused):
            api.delete("CustomResourceDefinition", "", kind.qualified_name)
        for kind in (used, unused):
            api.wait_until_gone("CustomResourceDefinition", "", kind.qualified_name)


def test_a_report_has_children_events_and_logs_and_no_secret_value(smalt, sandbox, namespace, new_neutron, tmp_path):
    password = "s3cr@t/value"
    sandbox.api.put_secret(namespace, "neutron-db", {"username": "neutron", "password": password})
    neutron = new_neutron(extraConfig={"designate": {"password": "inline-one"}})
    neutron.converge()
    derived = sandbox.api.secret(namespace, f"{NAME}-db-connection")["connection"]
    archive = tmp_path / "report.tar.gz"
    # No container runs in the sandbox, so the proxy plays the log.
    with sandbox.fault_proxy(smalt.kubeconfig) as proxy:
        proxy.fail("GET", r"/log\?", 200, message=f"login with {password} to {derived} refused")
        smalt.run("report", "-n", namespace, "--to", str(archive), kubeconfig=proxy.kubeconfig)
    with tarfile.open(archive) as opened:
        files = {member.name: opened.extractfile(member).read().decode() for member in opened}

    here = f"smalt-report/namespaces/{namespace}"
    assert "is ready" in files["smalt-report/status.txt"]
    assert "DatabaseSynced" in files["smalt-report/events.txt"]
    assert {f"{here}/Deployment.apps/{NAME}.yaml", f"{here}/MariaDB.k8s.mariadb.com/openstack-db.yaml"} <= files.keys()
    assert "- connection" in files[f"{here}/Secret/{NAME}-db-connection.yaml"]
    assert any("login with (hidden) to (hidden) refused" in text for name, text in files.items() if "/logs/" in name)
    everything = "\n".join(files.values())
    secrets = (password, base64.b64encode(password.encode()).decode(), "s3cr%40t", "inline-one")
    assert [secret for secret in secrets if secret in everything] == []
    assert not re.search("[0-9a-f]{64}", everything)
    assert "File exists" in smalt.run("report", "-n", namespace, "--to", str(archive), exit_code=1).stderr

    edit = {"spec": {"extraConfig": {"designate": {"password": "inline-two"}}}}
    plan = smalt.json("plan", "-f", smalt.file(example("neutron.yaml", namespace, edit)))
    assert "password: (hidden, changed)" in str(plan)
    assert "inline-" not in smalt.last.output
    assert set(consequences(plan, "restart").values()) == {"the config changes"}


def test_every_command_has_examples_and_names_complete(smalt, namespace, new_neutron):
    for command in ("adopt", "apply", "delete", "pause", "plan", "preflight", "report", "resume", "status", "validate"):
        assert f"smalt {command} " in CliRunner().invoke(main, [command, "--help"]).stdout.partition("Example")[2]
    new_neutron()
    asked = {"_SMALT_COMPLETE": "bash_complete", "COMP_WORDS": f"smalt status -n {namespace} neu", "COMP_CWORD": "4"}
    environment = {**os.environ, **asked, "KUBECONFIG": str(smalt.kubeconfig)}
    assert subprocess.check_output([BIN / "smalt"], env=environment, text=True) == f"plain,neutron/{NAME}\n"
