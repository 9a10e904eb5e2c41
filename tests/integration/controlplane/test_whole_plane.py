"""The full example from creation to deletion, with real passes for its registrations and its Neutron.

The tests share one plane and run in order.
"""

import copy
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from smalt_sandbox import manifest
from smalt_sandbox.bao_server import BaoServer
from tests.support.bootstrapping import Bootstrapper, capabilities, openbao_requests
from tests.support.comparing import comparing_runner
from tests.support.driving import SMALT, example
from tests.support.end_states import masked
from tests.support.golden import assert_unchanged
from tests.support.identity import korc
from tests.support.planes import belongings, create_plane
from tests.support.stirring import AfterPass, Stirring, failing

DEPENDENTS = ("KeystoneService", "Neutron")
SERVICES = ("keystone", "horizon", "glance", "placement", "barbican", "neutron", "cinder", "nova")
# The rows of CobaltCore's watch table in which a status wakes the plane.
REPORTING_KINDS = (
    *(name.title() for name in SERVICES),
    *("BarbicanSecretStore", "CinderBackend", "CinderBackupBackend", "GlanceBackend", "KeystoneService"),
    *("MariaDB", "Memcached", "OpenBaoCluster", "OpenBaoTenant", "OVNCentral", "RabbitmqCluster"),
    *("ClusterSecretStore", "ExternalSecret", "PushSecret", "SecretStore"),
    *map(korc, ("ApplicationCredential", "Domain", "Endpoint", "Region", "Service", "User")),
)


@pytest.fixture(scope="module")
def plane(sandbox, drive, real_schemas):
    with sandbox.namespace() as namespace, sandbox.namespace() as tenant:
        sandbox.api.put_secret(namespace, "glance-s3", {"access-key-id": "id", "secret-access-key": "key"})
        plane = create_plane(
            sandbox,
            drive,
            namespace,
            "controlplane-full.yaml",
            korc={"serviceRegistrations": {"allowedNamespaces": [tenant]}},
            namespaceAssignments=[{"namespace": tenant, "allowedRoles": ["service"]}],
        )
        catalog = {"controlPlaneRef": {"name": "cloud", "namespace": namespace}, "catalog": {"serviceType": "dns"}}
        sandbox.api.create(manifest("KeystoneService", tenant, "designate", spec=catalog))
        plane.tenant = tenant
        plane.preview = plane.run(check=True, diff=True)
        plane.mark = sandbox.audit.mark()
        direct = plane.kubeconfig
        with sandbox.fault_proxy(direct) as proxy:
            # The proxy collects warnings, which only the real schemas give.
            plane.kubeconfig = proxy.kubeconfig if real_schemas else direct
            plane.converge_all(DEPENDENTS, timeout=480)
        plane.kubeconfig, plane.server_warnings = direct, proxy.warnings
        yield plane


def test_it_becomes_ready(plane):
    conditions = plane.status["conditions"]
    assert (len(conditions), {each["status"] for each in conditions}) == (22, {"True"})
    assert plane.condition("Ready") == ("True", "AllReady", "All sub-conditions are ready")
    assert plane.status["services"] == [{"name": name, "ready": True, "release": "2026.1"} for name in SERVICES]
    assert plane.child("Neutron", "-neutron")["status"]["installedRelease"] == "2026.1"
    assert plane.child("Deployment", "-neutron")["status"]["readyReplicas"] == 3
    assert [event for event in plane.events() if event[0] == "Warning" and event[1] == "ReconcileError"] == []


def test_a_preview_of_the_new_plane_stored_nothing(plane):
    planned = {(change["kind"], change["name"]) for change in plane.preview.changes}
    assert plane.preview.errors == []
    assert planned >= {
        ("MariaDB", "openstack-db"),
        ("SecretStore", "openbao-tenant-store"),
        ("Keystone", "cloud-keystone"),
    }
    written = plane.writes_since(0, namespace=plane.namespace)
    assert written == plane.writes_since(plane.mark, namespace=plane.namespace)


def test_a_converged_pass_writes_nothing(sandbox, plane):
    mark = sandbox.audit.mark()
    for record in (plane.run(), plane.run(check=True, diff=True)):
        assert (record.outcome, record.changes, record.events, record.diffs) == ("done", [], [], [])
    assert plane.record.requeue is None

    variables = {"smalt_namespace": plane.namespace, "smalt_name": plane.name, "smalt_kubeconfig": plane.kubeconfig}
    command = [Path(sys.executable).parent / "ansible-playbook", "smalt.openstack.controlplane"]
    command += [f"-e{name}={value}" for name, value in variables.items()]
    environment = {**os.environ, "ANSIBLE_STDOUT_CALLBACK": "default"}
    stock = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, env=environment)
    assert stock.returncode == 0, stock.stdout[-3000:] + stock.stderr
    assert re.search(r"changed=0 .* failed=0 .* rescued=0", stock.stdout)
    assert sandbox.audit.writes(mark, user=SMALT) == []


@pytest.mark.parametrize(
    ("kind", "name", "unused"),
    [
        ("ControlPlane", "cloud", {"ExternalSecret", "KeystoneService"}),
        ("KeystoneService", "cloud-glance", {"ControlPlane"}),
        ("Neutron", "cloud-neutron", {"PodDisruptionBudget"}),
    ],
)
def test_what_wakes_no_pass_gives_a_forced_one_nothing_to_write(sandbox, plane, kind, name, unused):
    driven = plane.driven(kind, plane.namespace, name)
    driven.converge()
    mark = sandbox.audit.mark()
    stirring = Stirring(sandbox.api, driven.run(), seed=19)
    # A stand-in would put its status right before the pass reads it.
    with sandbox.stand_ins.stop(plane.namespace), stirring.quiet_changes():
        assert driven.run().outcome == "done"
    assert driven.writes_since(mark) == [], stirring.quiet
    assert unused <= {changed for changed, _ in stirring.quiet}
    assert len(stirring.waking) > len(stirring.quiet)


def test_each_row_of_the_watch_table_wakes_it(api, plane):
    after, namespace = AfterPass(plane.run()), plane.namespace
    wakes = after.wakes
    missed = [kind for kind in REPORTING_KINDS if not any(wakes(failing(one)) for one in after.read_objects(api, kind))]
    assert missed == []
    assert wakes(api.get("Secret", namespace, "cloud-keystone-admin-credentials") | {"data": {}})
    assert wakes(manifest("NovaCompute", namespace, "pool", spec={"novaRef": {"name": "cloud-nova"}}))
    assert wakes(manifest("NeutronMetadataAgent", namespace, "agent", spec={}))
    assert wakes(manifest("KeystoneService", plane.tenant, "new", spec={"controlPlaneRef": {"name": "cloud"}}))
    assert not wakes(manifest("NovaCompute", "elsewhere", "pool", spec={"novaRef": {"name": "cloud-nova"}}))
    assert not wakes(failing(api.get("KeystoneService", plane.tenant, "designate")))
    # These are a registration's, and the plane learns of them from its status.
    registration = AfterPass(plane.driven("KeystoneService", namespace, "cloud-glance").run())
    for kind in map(korc, ("Project", "Role", "RoleAssignment")):
        changed = [failing(one) for one in registration.read_objects(api, kind)]
        assert {(registration.wakes(one), wakes(one)) for one in changed} == {(True, False)}, kind


def test_only_the_sizing_profile_that_a_plane_names_wakes_it(sandbox, drive, namespace):
    named, other = (manifest("SizingProfile", "", name, spec={}) for name in (namespace, "other"))
    sizing = {"profile": None, "profileRef": {"name": namespace}}
    after = AfterPass(
        create_plane(sandbox, drive, namespace, sizing=sizing).reach("SizingReady", "SizingProfileNotFound")
    )
    assert (after.is_watched(named), after.is_woken_by(named), after.is_woken_by(other)) == (True, True, False)


def test_ansible_renders_each_template_as_the_warm_runner_does(plane, tmp_path):
    with comparing_runner(tmp_path / "comparisons") as runner:
        for driven in (plane, *plane.dependents(DEPENDENTS)):
            twin = copy.copy(driven)
            twin.runner = runner
            assert twin.run().outcome == "done", twin.output
    lines = (tmp_path / "comparisons").read_text().splitlines()
    assert (set(lines), len(lines) > 200) == ({"same"}, True)


def test_a_pass_asks_for_each_service_and_registration_once(sandbox, plane):
    mark = sandbox.audit.mark()
    plane.run()
    asked = Counter((one.resource, one.name) for one in sandbox.audit.requests(mark, user=SMALT, verb="get"))
    assert {asked[f"{name}s", f"cloud-{name}"] for name in SERVICES} == {1}
    assert asked["keystoneservices", "cloud-glance"] == 1


def test_this_version_changes_no_services_spec(plane):
    """A difference makes that service's operator roll its pods."""
    kinds = (
        *map(str.capitalize, SERVICES),
        "GlanceBackend",
        "BarbicanSecretStore",
        "CinderBackend",
        "CinderBackupBackend",
    )
    specs = {
        f"{kind}/{child['metadata']['name']}": child["spec"]
        for kind in kinds
        for child in plane.api.list(kind, plane.namespace)
    }
    assert_unchanged(json.loads(masked(json.dumps(specs))), Path(__file__).with_name("service_specs.yaml"))


def test_no_child_loses_a_field(sandbox, plane, real_schemas):
    """The API server refuses an apply with a field that it does not know, and only warns of one in any other write."""
    if not real_schemas:
        pytest.skip("needs the neighbours' real CRDs")
    refused = [write for write in plane.writes_since(plane.mark) if write.code in (400, 422, 500)]
    assert refused == []
    assert [warning for warning in plane.server_warnings if "unknown field" in warning] == []

    with sandbox.fault_proxy(plane.kubeconfig) as proxy:
        misspelt = manifest("Memcached", plane.namespace, "control", spec={"replicaz": 1})
        sandbox.api_for(proxy.kubeconfig).create(misspelt, dry_run=True)
    assert "unknown field" in proxy.warnings[0]


def test_bootstrap_allows_all_that_it_asks_of_openbao(sandbox, plane, namespace, tmp_path):
    """For a twin in another namespace, because a MariaDB that is Ready would have to answer."""
    requests = openbao_requests(sandbox.api, plane.namespace)
    assert len({login for login, _, _ in requests}) == 9
    with BaoServer(sandbox.processes, sandbox.authority, name="twin") as bao:
        twin = Bootstrapper(sandbox, bao, tmp_path)
        twin.run("-f", twin.file(example("controlplane-full.yaml", namespace)))
        clients = {login: twin.login(namespace, *login) for login in {login for login, _, _ in requests}}
        pushed = {path for _, path, needed in requests if "create" in needed}
        for login, path, needed in requests:
            own = path.replace(plane.namespace, namespace)
            assert needed <= capabilities(clients[login], own), path
            assert path in pushed or twin.read(own.replace("/creds/", "/roles/")), path


def test_the_teardown_keeps_its_order_and_leaves_nothing(sandbox, api, plane):
    namespace, uid, keystone = (
        plane.namespace,
        plane.get()["metadata"]["uid"],
        sandbox.stand_ins.keystones[plane.namespace],
    )
    assert ("SecretStore", plane.tenant, "openbao-tenant-store") in belongings(api, plane, uid)
    plane.drop_data()
    mark = sandbox.audit.mark()

    plane.delete_all(("KeystoneService", "Neutron"))

    steps = [
        (write.resource, write.name)
        for write in plane.writes_since(mark)
        if write.verb == "delete" or (write.resource, write.subresource) == ("controlplanes", "")
    ]
    order = [
        ("keystoneservices", "cloud-placement"),
        ("applicationcredentials", "cloud-admin-app-credential"),
        ("pushsecrets", "cloud-admin-app-credential-backup"),
        ("services", "cloud-identity-service"),
        next(step for step in steps if step[0] == "clusterrolebindings"),
        ("keystones", "cloud-keystone"),
        ("rabbitmqclusters", "openstack-rabbitmq"),
        ("openbaoclusters", "cloud-barbican-bao"),
        ("secretstores", "openbao-tenant-store"),
        ("controlplanes", "cloud"),
    ]
    assert [step for step in steps if step in order] == order
    revocation = steps.index(order[1])
    assert [step for step in steps[revocation:] if "-registration-" in step[1]] == []
    assert [event for event in plane.events() if event[0] == "Warning" and "Stalled" in event[1]] == []
    assert keystone.find("ApplicationCredential") == []
    assert ([row["type"] for row in keystone.find("Service")], len(keystone.find("Endpoint"))) == (["identity"], 3)
    for secret in ("k-orc-clouds-yaml", "cloud-admin-password-cloud"):
        api.wait_until_gone("Secret", namespace, secret)
    assert [user["name"] for user in keystone.find("User")] == ["admin"]
    assert sandbox.stand_ins.vault.paths(namespace) == [f"bootstrap/{namespace}/cloud-keystone/admin"]

    assert [name for place, name in sandbox.stand_ins.schemas.present if place == namespace] == []
    api.wait_for(lambda: not belongings(api, plane, uid), "the garbage collector", timeout=60)
    assert api.get("OVNCentral", namespace, "ovn")
    assert api.get("KeystoneService", plane.tenant, "designate")
    assert api.secret(namespace, "glance-s3")
