"""Woken passes that read from the operator's mirror, also while its watches have silently stalled.

The tests share one Neutron, whose passes they run by hand.
"""

import base64
import pickle
import zlib
from contextlib import contextmanager
from functools import partial

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.mirroring import Question
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import load_credentials
from smalt.shim.controllers import NEUTRON
from smalt.shim.mirror import Mirror
from smalt.shim.mirror_server import serve_mirror
from smalt.shim.watches import ClusterWatches, Watcher
from smalt_sandbox import manifest, wait_for
from tests.support.driving import SMALT, example
from tests.support.neutrons import NAME
from tests.support.planes import create_plane

WATCHED = [kind for kind in (*NEUTRON.watched, resource("ControlPlane")) if kind.namespaced]
FOREIGN = {
    "Service": {"spec": {"ports": [{"port": 80}]}},
    "Secret": {"stringData": {"connection": "theirs"}},
}


@contextmanager
def mirrored(driven, folder):
    """Its passes get a mirror of its namespace, `held`, whose watches go through `proxy`."""
    with driven.sandbox.fault_proxy() as proxy:
        driven.held, driven.proxy = Mirror(), proxy
        driven.mirror = serve_mirror(driven.held, folder)
        watcher = Watcher(WATCHED, 600, lambda *_: None, lambda *_: None)
        credentials = partial(load_credentials, str(proxy.kubeconfig))
        watches = ClusterWatches(watcher, "", credentials, [driven.namespace], driven.held)
        watches.thread.start()
        try:
            yield driven
        finally:
            watches.thread.stop()


@pytest.fixture(scope="module")
def shared(sandbox, drive, tmp_path_factory):
    with sandbox.namespace() as namespace:
        sandbox.seed_neutron(namespace)
        with mirrored(drive(example("neutron.yaml", namespace)), tmp_path_factory.mktemp("m")) as neutron:
            yield neutron


@pytest.fixture
def neutron(shared):
    shared.converge()
    caught_up(shared)
    shared.run()
    yield shared
    shared.proxy.clear()
    shared.proxy.expire_watches()


def caught_up(neutron, kinds=WATCHED):
    def agrees(kind):
        held = neutron.held.answer(kind.path(), Question(neutron.namespace))
        listed = neutron.api.request("GET", kind.path(neutron.namespace))["items"]
        return held is not None and {one[1] for one in held} == {one["metadata"]["resourceVersion"] for one in listed}

    for kind in kinds:
        wait_for(lambda kind=kind: agrees(kind), f"the mirror to have each {kind.kind}")


def reads_of(neutron, **how):
    mark = neutron.sandbox.audit.mark()
    assert neutron.run(**how).outcome == "done", neutron.output
    return {one.resource for one in neutron.sandbox.audit.requests(mark, user=SMALT) if not one.subresource}


def test_only_a_woken_pass_is_spared_its_reads_and_never_those_of_secrets(neutron):
    woken, other = reads_of(neutron, is_woken=True), reads_of(neutron)
    assert {"neutrons", "leases", "secrets"} <= woken
    assert {"deployments", "services", "configmaps", "ovncentrals"} <= other - woken
    neutron.annotate({"edited": "before the woken pass began"})
    assert reads_of(neutron, is_woken=True) == other
    neutron.memo = ""
    assert reads_of(neutron, is_woken=True) == other


def test_it_holds_no_value_of_a_secret(api, neutron):
    applied = {"annotations": {"kubectl.kubernetes.io/last-applied-configuration": "a-marked-value"}}
    api.patch("Secret", neutron.namespace, f"{NAME}-db-connection", {"metadata": applied})
    neutron.converge(is_woken=True)
    caught_up(neutron, [resource("Secret")])
    collections = neutron.held._collections.values()
    known = [one for each in collections for named in each.objects.values() for one in named.values()]
    held = pickle.dumps(known) + b"".join(zlib.decompress(one.body) for one in known if one.body)
    password = api.secret(neutron.namespace, neutron.get()["spec"]["database"]["secretRef"]["name"])["password"]
    assert b"neutron.conf" in held
    assert [
        text for text in (password.encode(), base64.b64encode(password.encode()), b"a-marked") if text in held
    ] == []


def test_a_kind_whose_watch_is_down_is_read_from_the_api_server(neutron):
    neutron.proxy.fail("GET", "/services")
    neutron.proxy.expire_watches("/services")
    wait_for(lambda: neutron.held.answer(resource("Service").path(), Question(neutron.namespace)) is None, "its end")
    assert reads_of(neutron, is_woken=True) & {"services", "deployments"} == {"services"}


@pytest.mark.parametrize(
    ("kind", "name", "seen_as"),
    [("Service", NAME, "absent"), ("Service", NAME, "edited"), ("Secret", f"{NAME}-db-connection", "absent")],
)
def test_what_has_become_someone_elses_behind_a_stalled_watch_is_not_written(api, neutron, kind, name, seen_as):
    place = kind, neutron.namespace, name
    if seen_as == "absent":
        api.delete(*place)
    else:
        api.patch(*place, {"spec": {"selector": {"app.kubernetes.io/name": "edited"}}})
    caught_up(neutron, [resource(kind)])
    neutron.proxy.stall_watches()
    api.delete(*place)
    theirs = api.create(manifest(*place, **FOREIGN[kind]))
    try:
        neutron.run_until(lambda record: "is not owned" in record.msg, "the refusal", is_woken=True)
        assert api.get(*place) == theirs
    finally:
        api.delete(*place)


def test_nothing_is_deleted_for_what_a_stalled_watch_last_showed(api, neutron):
    """The policy that the spec does not ask for has stopped being the Neutron's, with the same UID."""
    place = "NetworkPolicy", neutron.namespace, NAME
    marks = {key: neutron.child("Service")["metadata"][key] for key in ("labels", "ownerReferences")}
    api.create(manifest(*place, metadata=marks, spec={"podSelector": {}}))
    caught_up(neutron, [resource("NetworkPolicy")])
    neutron.proxy.stall_watches()
    api.patch(*place, {"metadata": dict.fromkeys(marks)})
    record = neutron.run(is_woken=True)
    assert (record.requeue, record.stable, record.errors, record.changes) == (0, False, [], [])
    assert "has changed since the pass read it" in record.msg
    neutron.run(is_woken=True)
    assert api.delete(*place)


def test_a_woken_pass_sees_the_last_ones_writes_and_a_new_password_though_no_watch_does(api, neutron):
    def template():
        return neutron.child("Deployment")["spec"]["template"]

    neutron.proxy.stall_watches()
    before, secret = template(), neutron.get()["spec"]["database"]["secretRef"]["name"]
    api.patch("Secret", neutron.namespace, secret, {"stringData": {"password": "a-new-one"}})
    neutron.run_until(lambda _: template() != before, "new pods", is_woken=True)
    assert "a-new-one" in api.secret(neutron.namespace, f"{NAME}-db-connection")["connection"]
    mark = neutron.sandbox.audit.mark()
    neutron.run(is_woken=True)
    assert [one for one in neutron.writes_since(mark) if one.name == NAME and one.resource == "deployments"] == []


def test_a_consent_that_was_withdrawn_behind_a_stalled_watch_counts(api, drive, neutron, namespace):
    def allowing(*namespaces):
        return {"spec": {"korc": {"serviceRegistrations": {"allowedNamespaces": [*namespaces]}}}}

    plane = drive(example("controlplane-minimal.yaml", neutron.namespace, allowing(namespace)))
    spec = {"controlPlaneRef": {"name": plane.name, "namespace": plane.namespace}, "catalog": {"serviceType": "dns"}}
    registration = drive(manifest("KeystoneService", namespace, "dns", spec=spec))
    registration.mirror = neutron.mirror
    caught_up(neutron, [resource("ControlPlane")])
    assert "WaitingForAdminCredential" in registration.run().msg
    neutron.proxy.stall_watches()
    plane.edit(**allowing()["spec"])
    assert "NamespaceNotAllowed" in registration.run(is_woken=True).msg


def test_keystones_keys_are_read_again_only_after_a_change(sandbox, api, drive, namespace, tmp_path_factory):
    keys, copy = "cloud-keystone-fernet-keys", "cloud-keystone-kept-fernet-keys"
    with mirrored(create_plane(sandbox, drive, namespace), tmp_path_factory.mktemp("m")) as plane:
        plane.run_until(lambda _: api.secret(namespace, copy), "a copy of the keys")
        caught_up(plane, [resource("Secret")])
        mark = sandbox.audit.mark()
        plane.run(is_woken=True)
        assert sandbox.audit.requests(mark, user=SMALT, name=keys) == []
        api.patch("Secret", namespace, keys, {"stringData": {"9": "a-new-key"}})
        caught_up(plane, [resource("Secret")])
        plane.run_until(lambda _: api.secret(namespace, copy).get("9") == "a-new-key", "the new key", is_woken=True)
