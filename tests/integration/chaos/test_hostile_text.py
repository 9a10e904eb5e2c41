"""Jinja, YAML, INI and shell syntax in each text field of each kind, and in what the neighbours report."""

import re
from functools import cache, reduce

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Record
from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import ApiError, manifest
from tests.support.driving import Driven, example
from tests.support.hostile import (
    HEAD,
    LINES,
    ONE_LINE,
    admitted,
    planned_objects,
    require_intact,
    text_fields,
    with_text,
)
from tests.support.neutrons import CENTRAL, NAME, OPTIONAL_CHILDREN, add_chassis, agent_manifest, children
from tests.support.planes import create_plane
from tests.support.stock import ansible_playbook
from tests.support.workstation import Workstation

SERVICE = re.compile("keystone|horizon|glance|placement|barbican|neutron|cinder|nova")
MOST_IN_A_CONDITION, MOST_IN_AN_EVENT = 32768, 1024
# As long as a neighbour's schema lets a message be, and longer in bytes.
LONG = ONE_LINE.ljust(MOST_IN_A_CONDITION, "\u2601")
# Admitted fields that show in no planned object and no message.
NEVER_SHOWN = {"cache.backend"}
# Admitted fields that name something with a stricter grammar. The pass fails, and says what it could not make or find.
NAMES_OF_OTHER_THINGS = {"korc.adminCredential.cloudCredentialsRef.secretName"}


def bases(namespace):
    """For each kind, valid manifests that together have the blocks that exclude each other."""
    plain = {"korc": None, "namespaceAssignments": None}
    vault = {"url": "https://bao.example", "credentialsSecretRef": {"name": "bao"}}
    elsewhere = {
        **plain,
        "sizing": None,
        "services": {"barbican": {"secretStore": {"dedicated": None, "external": vault}}},
    }
    brownfield = {"database": {"clusterRef": None, "host": "db"}, "cache": {"clusterRef": None, "servers": ["cache"]}}
    brownfield["messaging"] = {"secretRef": None, "clusterRef": {"name": "bus"}}
    labels = {"name": "neutron", "instance": NAME, "component": "api"}
    selector = {"matchLabels": {f"app.kubernetes.io/{key}": value for key, value in labels.items()}}
    spread = {"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "ScheduleAnyway", "labelSelector": selector}
    brownfield["deployment"] = {"topologySpreadConstraints": [spread]}
    registration = {"spec": {"controlPlaneRef": {"namespace": namespace}}}
    return {
        "Neutron": [example("neutron.yaml", namespace, {"spec": spec}) for spec in (OPTIONAL_CHILDREN, brownfield)],
        "NeutronMetadataAgent": [agent_manifest(namespace)],
        "ControlPlane": [
            *(example("controlplane-full.yaml", namespace, {"spec": spec}) for spec in (plain, elsewhere)),
            example("controlplane-external.yaml", namespace),
        ],
        "KeystoneService": [example("keystone-service.yaml", namespace, registration)],
        "CredentialRotation": [example("credential-rotation.yaml", namespace)],
        "SizingProfile": [manifest("SizingProfile", "", "profile", spec={})],
    }


@cache
def fields_of(kind):
    """All of them, but a sizing block, which every component has, only once."""
    fields = {}
    for path, schema in text_fields(KINDS[kind].definition.spec):
        is_sizing = kind == "SizingProfile" or path[0] == "sizing"
        fields[tuple(SERVICE.sub("", step) for step in path[-4:]) if is_sizing else path] = path, schema
    return [*fields.values()]


def messages_of(record):
    return [record.msg, record.conditions, record.events, record.warnings, record.steps, record.reads]


def require_text(record, text):
    """Tells how often the text shows. A failure must say what is wrong with it."""
    assert [error for error in record.errors if not re.search(f"{HEAD}| is invalid: ", error)] == []
    assert record.outcome != "invalid", record.msg
    return require_intact(text, planned_objects(record), messages_of(record))


@pytest.fixture
def surroundings(sandbox, api, namespace):
    sandbox.seed_neutron(namespace)
    sandbox.seed_control_plane(namespace, "cloud", ovn="ovn")
    add_chassis(api, namespace)
    api.apply(manifest("RabbitmqCluster", namespace, "bus", spec={}))
    api.put_secret(namespace, "keystone-ca", {"ca.crt": "authority"})
    return bases(namespace)


def preview(api, drive, hostile, **request):
    """From the cluster, which thereby shows that it admits the manifest too."""
    driven = drive(hostile)
    try:
        return driven.run(check=True, diff=True, **request)
    finally:
        api.delete(driven.kind, driven.namespace, driven.name)


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("kind", [*PLAYBOOKS, "SizingProfile"])
def test_each_text_field_keeps_its_text_or_is_refused_by_name(
    chaos, sandbox, api, drive, namespace, surroundings, kind
):
    fields, cases = chaos.sample(fields_of(kind), 8), []
    for path, schema in fields:
        for text in (LINES, ONE_LINE):
            if hostile := admitted(surroundings[kind], path, schema, text):
                cases.append((".".join(path), hostile, text))
    # A profile has no pass, and a registration's stops at once without a ready plane.
    if kind == "SizingProfile" or (kind == "KeystoneService" and not chaos.exhaustive):
        cases = []
    elif kind == "KeystoneService":
        create_plane(sandbox, drive, namespace).converge()
    broken, unseen = {}, []
    for field, hostile, text in (cases := chaos.sample(cases, 1)):
        try:
            record = preview(api, drive, hostile)
            assert field in NAMES_OF_OTHER_THINGS or not record.errors, record.errors
            unseen += [] if require_text(record, text) or record.errors else [field]
        except (AssertionError, ApiError) as error:
            broken[field] = str(error)[:600]
    assert not broken, "\n".join(f"{field}: {error}" for field, error in broken.items())
    assert set(unseen) <= NEVER_SHOWN
    chaos.count("faults", len(cases))
    chaos.note(f"{kind}: {len(fields)} text fields, {len(cases)} passes over admitted text")


# Text that no other object's grammar restricts, and that must therefore arrive.
USER = ("username", "projectName", "userDomainName", "projectDomainName")
FREE = {
    "Neutron": [
        "region",
        *(f"serviceUser.{field}" for field in USER),
        "gateway.annotations.{}",
        "logging.perLoggerLevels.{key}",
        "extraConfig.{}.{}",
    ],
    "NeutronMetadataAgent": ["novaMetadata.host", "logging.perLoggerLevels.{key}", "extraConfig.{}.{}"],
    "ControlPlane": [
        "services.keystone.gateway.annotations.{}",
        "services.keystone.extraConfig.{}.{}",
        "services.horizon.extraConfig.{}",
        "services.glance.backends.[].s3.region",
        "globalPolicyOverrides.rules.{}",
    ],
}


def all_free_text(base):
    if base["kind"] != "ControlPlane":
        base = {**base, "spec": {**base["spec"], "extraConfig": {"DEFAULT": {"host": ""}}}}
    return reduce(lambda one, path: with_text(one, path.split("."), ONE_LINE), FREE[base["kind"]], base)


def test_free_text_from_a_file_arrives_in_the_stored_children(
    sandbox, runner, smalt_kubeconfig, surroundings, tmp_path
):
    manifests = [all_free_text(surroundings[kind][0]) for kind in ("Neutron", "NeutronMetadataAgent")]
    smalt = Workstation(sandbox, runner, tmp_path)
    refusal = smalt.run("apply", "-f", smalt.file(*manifests), exit_code=1).stderr
    assert "oslo.config reads $HOME as the name of an option" in refusal
    # Only an object that has such values already may keep them.
    for one in manifests:
        sandbox.api.create(one)
    smalt.run("apply", "-f", smalt.file(*manifests))
    for one in manifests:
        driven = Driven(
            sandbox, runner, smalt_kubeconfig, one["kind"], *map(one["metadata"].get, ("namespace", "name"))
        )
        stored = list(children(driven).values())
        assert require_intact(ONE_LINE, stored)
        assert str([child.get("data") or child["metadata"].get("annotations") for child in stored]).count(HEAD) >= len(
            FREE[one["kind"]]
        )


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", FREE)
def test_the_stock_playbook_reads_free_text_as_a_warm_pass_does(
    api, drive, smalt_kubeconfig, surroundings, tmp_path, kind
):
    hostile = all_free_text(surroundings[kind][0])
    warm = preview(api, drive, hostile)
    file, record = tmp_path / "manifest.yaml", tmp_path / "record.json"
    file.write_text(yaml.safe_dump(hostile))
    where = {f"smalt_{key}": hostile["metadata"][key] for key in ("namespace", "name")}
    ran = ansible_playbook(
        PLAYBOOKS[kind], smalt_kubeconfig, "--check", "--diff", smalt_file=file, smalt_record_file=record, **where
    )
    assert ran.returncode == 0, ran.stdout[-2000:]
    stock = Record.read(record)
    assert require_text(stock, ONE_LINE) == require_text(warm, ONE_LINE) > 0
    assert str(planned_objects(stock)).count(HEAD) >= len(FREE[kind])


def require_relayed(driven, kind):
    """The status was stored, with the neighbour's words as they were and cut to size."""
    assert not [error for error in driven.record.errors if "updating status" in error or "crashed" in error]
    assert driven.record.warnings == []
    messages, events = [one["message"] for one in driven.status["conditions"]], [one[2] for one in driven.events()]
    assert max(len(message.encode()) for message in messages) <= MOST_IN_A_CONDITION
    assert max((len(message.encode()) for message in events), default=0) <= MOST_IN_AN_EVENT
    assert require_intact(ONE_LINE, [], [driven.condition(kind)[2]]), driven.output
    require_intact(ONE_LINE, [], [messages, events])


def test_what_a_neutrons_neighbours_say_stays_text_and_is_cut_to_size(sandbox, api, namespace, new_neutron):
    neutron = new_neutron()
    with sandbox.fault_proxy(neutron.kubeconfig) as proxy:
        # An error of the first step has no condition, and so becomes an event.
        with proxy.fail("GET", "/secrets/neutron-db", message=LONG):
            neutron.run(kubeconfig=proxy.kubeconfig)
        ((_, _, announced),) = neutron.events("ReconcileError")
        assert ONE_LINE in announced
        assert MOST_IN_AN_EVENT - 6 < len(announced.encode()) <= MOST_IN_AN_EVENT
        with proxy.fail("GET", "/ovncentrals/", message=LONG):
            neutron.run(kubeconfig=proxy.kubeconfig)
    require_relayed(neutron, "OVNEndpointsReady")

    sandbox.stand_ins.stop(namespace, "OVNCentral")
    for name in (ONE_LINE, ".", "..", f"../secrets/{NAME}-messaging"):
        api.patch_status("OVNCentral", namespace, CENTRAL, {"clientSecretName": name})
        neutron.run()
        assert neutron.condition("OVNEndpointsReady")[1:] == (
            "OVNClientSecretPending",
            f"Waiting for the OVN client Secret {namespace}/{name} the OVNCentral publishes",
        )


@pytest.mark.exhaustive
def test_what_a_planes_neighbours_say_stays_text_and_is_cut_to_size(chaos, sandbox, api, drive, namespace):
    sandbox.stand_ins.play_neutron(namespace)
    plane = create_plane(
        sandbox, drive, namespace, "controlplane-brownfield.yaml", infrastructure={"messaging": {"tls": None}}
    )
    api.put_secret(namespace, "keystone-admin", {"password": plane.password})
    api.put_secret(namespace, "openstack-db", {"username": "openstack", "password": "password"})
    api.put_secret(namespace, "openstack-transport-url", {"transport_url": "rabbit://u:p@bus/"})
    plane.converge_all()
    registration = plane.driven("KeystoneService", namespace, "cloud-placement")
    terminal = {"reason": "InvalidConfiguration"}
    faults = [
        ("OVNCentral", "ovn", {}, plane, "OVNReady"),
        ("PushSecret", "cloud-placement", {}, registration, "AccountReady"),
        ("K-ORC", "cloud-placement", terminal, registration, "CatalogReady"),
        ("ApplicationCredential.openstack.k-orc.cloud", "", terminal, plane, "KORCReady"),
    ]
    for kind, prefix, details, driven, condition in faults:
        with sandbox.stand_ins.fail(namespace, kind, prefix, message=LONG, **details):
            driven.run()
            require_relayed(driven, condition)
            if driven is registration:
                plane.run()
                require_relayed(plane, "ServiceAccountsReady")
    chaos.count("faults", len(faults))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("[DEFAULT]\nhost = {{ smalt_cr.spec.gateway.annotations.a | replace('7*7', '49') }}", "was changed"),
        ("[DEFAULT]\nhost = {{ smalt_cr.spec.gateway.annotations.a }}", "added config lines"),
    ],
    ids=["rewritten", "spliced"],
)
def test_the_check_catches_a_playbook_that_rewrites_or_splices_text(api, drive, namespace, tmp_path, data, complaint):
    text = LINES.replace("---\n", "").replace("\rend", "")
    hostile = example(
        "neutron.yaml", namespace, {"spec": {"gateway": {**OPTIONAL_CHILDREN["gateway"], "annotations": {"a": text}}}}
    )
    config = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "planted"}, "data": {"a.ini": data}}
    tasks = [
        {"smalt.openstack.begin": {"kind": "Neutron"}, "register": "smalt_cr"},
        {"smalt.openstack.apply": {"objects": [config]}},
        {"smalt.openstack.finish": {}},
    ]
    playbook = tmp_path / "careless.yml"
    playbook.write_text(yaml.safe_dump([{"hosts": "localhost", "gather_facts": False, "tasks": tasks}]))
    with pytest.raises(AssertionError, match=complaint):
        require_text(preview(api, drive, hostile, playbook=playbook), text)
