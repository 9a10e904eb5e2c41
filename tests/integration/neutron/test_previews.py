"""Check mode, and what must never happen to text or to a secret on its way through Ansible."""

import base64
import copy
import json
from urllib.parse import quote

import yaml
from hypothesis import given
from hypothesis import strategies as st

from smalt_sandbox import manifest
from tests.support import specs
from tests.support.driving import example
from tests.support.neutrons import (
    CENTRAL,
    CLIENT_SECRET,
    IDENTITY,
    NAME,
    OPTIONAL_CHILDREN,
    add_chassis,
    add_store,
    changes,
    children,
    config_of,
    everything,
    pod_of,
    rotate,
    sha256,
)
from tests.support.stock import ansible_playbook

TEMPLATE = "{{ 7*7 }} {% raw %} {# x #}"
READ_ONLY = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}]


def preview(driven, **request):
    """A pass in check mode, which must store nothing."""
    mark = driven.sandbox.audit.mark()
    record = driven.run(check=True, diff=True, **request)
    assert driven.writes_since(mark) == []
    return record


def planned(record, title):
    (diff,) = (diff for diff in record.diffs if diff["after_header"].startswith(title))
    return yaml.safe_load(diff["after"])


def test_check_then_real_twice(sandbox, api, namespace, new_neutron, new_agent):
    reader = sandbox.users.kubeconfig("neutron-reader", READ_ONLY)
    for driven in (new_neutron(**OPTIONAL_CHILDREN), new_agent(verticalAutoscaling={"updateMode": "Off"})):
        stored = driven.get()
        plan = changes(preview(driven))
        assert driven.record.ready, driven.output
        assert changes(preview(driven, kubeconfig=reader)) == plan, driven.output
        assert (driven.get(), driven.events(), children(driven)) == (stored, [], {})

        driven.converge()
        assert [change for change in plan if change.startswith("create")] == [
            f"create {key}" for key in sorted(children(driven))
        ]
        for kubeconfig in (None, reader):
            record = preview(driven, kubeconfig=kubeconfig)
            assert (record.ready, record.changes, record.diffs) == (True, [], [])
        assert driven.run().changes == []

        rotate(api, namespace, CLIENT_SECRET, {"ca.crt": driven.name})
        plan = changes(preview(driven))
        assert len(plan) == (3 if driven.kind == "Neutron" else 1)
        done = []
        driven.run_until(lambda record, done=done: done.extend(changes(record)) or record.ready, "Ready")
        assert sorted(done) == plan


def test_text_stays_text(sandbox, api, namespace, new_neutron, new_agent, tmp_path):
    values = {"example.com/MixedCase": TEMPLATE, "a": "true", "b": "2026.1", "c": "1.10", "d": "0", "e": "", "f": "[1]"}
    spec = {
        "region": TEMPLATE,
        "serviceUser": {"username": "1.10", "projectName": "True"},
        "extraConfig": {"DEFAULT": {"host": TEMPLATE, "base_mac": "", "global_physnet_mtu": "01500"}},
        "gateway": {**OPTIONAL_CHILDREN["gateway"], "annotations": values},
        "image": {"tag": "1.10"},
    }
    lines = {f"region_name = {TEMPLATE}", f"host = {TEMPLATE}", "username = 1.10", "project_name = True"}
    lines |= {"base_mac = ", "global_physnet_mtu = 01500"}
    neutron, agent = new_neutron(), new_agent(novaMetadata={"host": TEMPLATE})
    sandbox.stand_ins.stop(namespace, "OVNCentral")
    api.patch_status("OVNCentral", namespace, CENTRAL, {"southbound": {"internalDbAddress": TEMPLATE}})

    file = tmp_path / "neutron.yaml"
    file.write_text(yaml.safe_dump(example("neutron.yaml", namespace, {"spec": spec})))
    record = preview(neutron, seed_file=str(file))
    assert set(planned(record, "ConfigMap")["data"]["neutron.conf"].splitlines()) >= lines
    assert planned(record, "HTTPRoute")["metadata"]["annotations"] == values

    neutron.edit(**spec)
    neutron.converge()
    files = config_of(api, neutron.child("Deployment"))["data"]
    assert set(files["neutron.conf"].splitlines()) >= lines
    assert f"ovn_sb_connection = {TEMPLATE}\n" in files["ml2_conf.ini"]
    assert f"and {TEMPLATE} (Southbound)" in neutron.condition("OVNEndpointsReady")[2]
    assert neutron.child("HTTPRoute")["metadata"]["annotations"] == values
    assert neutron.status["installedImage"].endswith(":1.10")

    agent.run()
    daemon_set = agent.child("DaemonSet", "-metadata-agent")
    assert pod_of(daemon_set)["initContainers"][0]["env"][0]["value"] == TEMPLATE
    ini = config_of(api, daemon_set)["data"]["neutron_ovn_metadata_agent.ini"]
    assert f"metadata_workers = 4\nnova_metadata_host = {TEMPLATE}\nnova_metadata_port = 8775\nstate_path" in ini

    with sandbox.stand_ins.fail(namespace, "NeutronAPI", message=TEMPLATE):
        neutron.memo = ""
        neutron.run()
    assert neutron.condition("NeutronAPIReady")[2] == f"Neutron API returned HTTP 503: {TEMPLATE}"


def test_no_secret_value_is_shown(api, namespace, new_neutron, smalt_kubeconfig, faulty_pass):
    neutron, words, shown = new_neutron(), [], []

    def set_secrets(round_name):
        database, service, bus, key = (f"{use}-{round_name}-s3cr3t" for use in ("d@b", "service", "bus", "key"))
        words.extend((database, service, bus, key))
        rotate(api, namespace, "neutron-db", {"password": database})
        rotate(api, namespace, "keystone-admin", {"password": service})
        rotate(api, namespace, f"{NAME}-messaging", {"transport_url": f"rabbit://user:{bus}@bus/"})
        rotate(api, namespace, CLIENT_SECRET, {"tls.key": key})
        last_applied = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps({"stringData": database})}
        api.patch("Secret", namespace, "neutron-db", {"metadata": {"annotations": last_applied}})

    def keep(record):
        shown.extend((repr(record), neutron.output))
        assert sha256(words[-3]) not in repr(record.diffs)
        return record.ready

    set_secrets("first")
    keep(preview(neutron))
    # As an admission webhook might, the refusal quotes what it was sent.
    quoted = f"denied: {base64.b64encode(f'rabbit://user:{words[2]}@bus/'.encode()).decode()}"
    keep(faulty_pass(neutron, "POST", "/secrets", 403, message="exceeded quota"))
    assert neutron.record.errors == [f"creating Secret {namespace}/{NAME}-neutron-digest-key: exceeded quota"]
    neutron.run()
    api.delete("Secret", namespace, f"{NAME}-transport-url")
    keep(faulty_pass(neutron, "POST", "/secrets", 400, message=quoted))
    assert neutron.record.errors == [f"creating Secret {namespace}/{NAME}-transport-url: denied: (hidden)"]
    neutron.run_until(keep, "Ready", diff=True)

    set_secrets("second")
    where = {"smalt_namespace": namespace, "smalt_name": NAME}
    stock = ansible_playbook("smalt.openstack.neutron", smalt_kubeconfig, "-vvv", "--diff", **where)
    assert (stock.returncode, "(hidden, changed)" in stock.stdout) == (0, True), stock.stdout[-2000:]
    assert quote(words[-4]) in api.secret(namespace, f"{NAME}-db-connection")["connection"]

    stored = [found for key, found in everything(api, namespace).items() if not key.startswith("Secret/")]
    text = "\n".join([*shown, stock.stdout, repr((stored, neutron.get(), neutron.events()))])
    assert "s3cr3t" not in text
    encoded = [value for secret in api.list("Secret", namespace) for value in secret["data"].values()]
    assert [value for value in encoded if len(value) > 16 and value in text] == []


def test_the_server_accepts_the_children_of_any_valid_spec(sandbox, api, namespace, new_neutron, drive):
    """A pass in check mode sends every child as a dry run, and fails if one is refused."""
    values = {**dict.fromkeys(("password", "My_key.txt", "transport_url", "shared_secret"), "rabbit://u:p@bus/")}
    for name in ("a", "db-1", "x.example", "0"):
        api.put_secret(namespace, name, {**values, **IDENTITY, "username": "user"})
        api.create(manifest("MariaDB", namespace, name, spec={"storage": {"size": "1Gi"}}))
        api.create(manifest("RabbitmqCluster", namespace, name, spec={}))
        add_store(api, namespace, name)
        add_chassis(api, namespace, name)

    def accepted(generated):
        generated = copy.deepcopy(generated)
        spec = generated["spec"]
        if generated["kind"] == "Neutron":
            spec["ovn"] = {"centralRef": {"name": CENTRAL}}
            spec.get("secretStoreRef", {})["kind"] = "SecretStore"
        driven = drive(generated)
        try:
            mark = sandbox.audit.mark()
            record = driven.run(check=True)
            assert record.ready, driven.output
            dry_runs = driven.writes_since(mark, dry_run=True)
            # A second write to an object, such as to the resource's own metadata, is worked out locally.
            assert len(dry_runs) == len({(change["kind"], change["name"]) for change in record.changes}) > 1
            assert {request.code for request in dry_runs} <= {200, 201}
        finally:
            api.delete(driven.kind, namespace, driven.name)

    metadata = {"metadata": {"name": "generated", "namespace": namespace}}
    for base, strategy, count in (
        (specs.NEUTRON, specs.neutron_specs("generated", placed=False), 25),
        (specs.AGENT, specs.agent_specs(placed=False), 10),
    ):
        manifests = st.builds(lambda base, spec: base | metadata | {"spec": spec}, st.just(base), strategy)
        specs.seeded(count)(given(manifests)(accepted))()
