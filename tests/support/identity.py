"""Planes, registrations and assertions for the tests of identity handling."""

import base64
import hashlib
import hmac
import json
import secrets

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from smalt_sandbox import manifest
from tests.support.planes import create_plane

CREDENTIAL = "cloud-admin-app-credential"
PASSWORD_HASH = "cobaltcore.c5c3.io/admin-password-hash"
GENERATION = "cobaltcore.c5c3.io/password-generation"
ISSUED_AT = "smalt/issued-at"
DAY = 24 * 3600
CLUSTER_STORE = {"kind": "ClusterSecretStore", "name": "openbao-cluster-store"}
REFUSED = "dial tcp 192.0.2.1:5000: connect: connection refused"


def korc(kind):
    return f"{kind}.openstack.k-orc.cloud"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def keyed(plane, text):
    key = plane.api.secret(plane.namespace, f"{plane.name}-controlplane-digest-key")["key"]
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def mark_of(service, plane):
    owner = f"KeystoneService {service.namespace}/{service.name}"
    return f"Created by Smalt for {owner} of ControlPlane {plane.namespace}/{plane.name} in RegionOne"


def external_plane(sandbox, drive, namespace, password=None, external=None, **spec):
    """The cheapest plane that has a Keystone, which is its attribute `keystone`."""
    url = sandbox.stand_ins.keystones.listen(namespace, tls="caBundleSecretRef" in (external or {}))
    external = {"authURL": url, "caBundleSecretRef": None, **(external or {})}
    defaults = {"services": {"keystone": {"external": external}}, "secretStoreRef": CLUSTER_STORE}
    plane = create_plane(sandbox, drive, namespace, "controlplane-external.yaml", **defaults | spec)
    plane.password = password or plane.password
    plane.keystone = sandbox.stand_ins.keystones.add(namespace, url, plane.password)
    sandbox.api.put_secret(namespace, "keystone-admin", {"password": plane.password})
    return plane


def settled_external_plane(sandbox, drive):
    """The body of a fixture that gives a module one converged external plane."""
    with sandbox.namespace() as namespace:
        plane = external_plane(sandbox, drive, namespace)
        plane.converge()
        yield plane


def registration(drive, plane, namespace=None, name=None, **spec):
    """A KeystoneService with a name of its own. `account=True` and `catalog=True` give ordinary blocks."""
    namespace, name = namespace or plane.namespace, name or f"svc-{secrets.token_hex(3)}"
    ordinary = {
        "account": {"project": {"name": f"service-{name}", "create": True}, "roles": ["service"]},
        "catalog": {"serviceType": "dns", "endpoints": [{"interface": "public", "url": f"https://{name}.example.com"}]},
    }
    blocks = {key: merged(ordinary.get(key), {} if block is True else block) for key, block in spec.items()}
    reference = {"controlPlaneRef": {"name": plane.name, "namespace": plane.namespace}}
    driven = drive(manifest("KeystoneService", namespace, name, spec=reference | blocks))
    driven.prefix = f"{name}-{sha256(f'{namespace}/{name}')[:8]}-registration-"
    driven.part = lambda kind, suffix: driven.api.get(kind, plane.namespace, driven.prefix + suffix)
    driven.password = lambda: driven.api.secret(namespace, f"{name}-credentials")["password"]
    return driven


def rotation(drive, namespace, of=None, **spec):
    """Of the admin credential, or of the password of the KeystoneService named `of`."""
    target = (
        {"target": "serviceAccountPassword", "keystoneService": of} if of else {"target": "adminApplicationCredential"}
    )
    return drive(manifest("CredentialRotation", namespace, f"rotate-{secrets.token_hex(3)}", spec=target | spec))


def superseded(plane):
    """By id, until when each earlier admin credential is valid."""
    return {
        one["id"]: one.get("validUntil") for one in plane.status["adminApplicationCredential"].get("superseded", ())
    }


def reported(record, kind):
    return next((condition for condition in record.conditions if condition["type"] == kind), {})


def expect(driven, kind, reason, *words, status="False", requeue=10, **request):
    """Runs passes until the condition has this reason and these words, and checks its status and the requeue."""

    def reached(record):
        found = reported(record, kind)
        return found.get("reason") == reason and all(word in found["message"] for word in words)

    record = driven.run_until(reached, f"{kind}: {reason} {words}", timeout=40, **request)
    assert (reported(record, kind)["status"], record.requeue, record.errors) == (status, requeue, []), driven.output
    return record


def expect_error(driven, proxy, method, pattern, kind, reason, code=500, **request):
    """One pass meets a failing request. The condition quotes it, and the pass is left to the backoff."""
    with proxy.fail(method, pattern, code) as fault:
        record = driven.run(kubeconfig=proxy.kubeconfig, **request)
    assert fault.hits, driven.output
    assert driven.condition(kind)[:2] == ("False", reason), driven.output
    assert "injected fault" in driven.condition(kind)[2]
    assert (record.outcome, record.requeue) == ("failed", None)
    return record


def run_cut(driven, proxy, done, pattern="", each=lambda: None):
    """Cuts every pass after its first write, until one that is not cut satisfies `done`."""
    for _ in range(80):
        with proxy.cut_after(1, pattern) as cut:
            record = driven.run(kubeconfig=proxy.kubeconfig)
        each()
        if not cut.hits and not record.changes and done(record):
            return
    raise AssertionError(driven.output)


def latch(api, kind, namespace, name, message=REFUSED, reason="InvalidConfiguration"):
    """Leaves the status with which K-ORC gives up. Its stand-in then ignores the object, as K-ORC would."""
    generation = api.get(korc(kind), namespace, name)["metadata"]["generation"]
    shared = {"status": "False", "reason": reason, "message": message, "observedGeneration": generation}
    conditions = [
        {"type": kind, "lastTransitionTime": "2026-01-01T00:00:00Z", **shared} for kind in ("Available", "Progressing")
    ]
    api.patch_status(korc(kind), namespace, name, {"conditions": conditions})


def revive(api, kind, namespace, name):
    """Makes K-ORC look at the object again, and waits until it is available."""
    api.patch_status(korc(kind), namespace, name, {"conditions": []})
    api.wait_for_condition(korc(kind), namespace, name, "Available")


def cloud_of(api, namespace, secret, name="admin"):
    return yaml.safe_load(api.secret(namespace, secret)["clouds.yaml"])["clouds"][name]


def add_admin(keystone, name, password):
    user = keystone.add("User", name=name, domainID="default", password=password)
    role, project = (keystone.one(kind, name="admin")["id"] for kind in ("Role", "Project"))
    keystone.add("RoleAssignment", roleID=role, userID=user["id"], projectID=project)
    return user


def changes_of(keystone, verb, kind):
    return [row for done, sort, row in keystone.log if (done, sort) == (verb, kind)]


class Transcript:
    """All that the passes of a resource show to people: records with diffs, output, status and events."""

    def __init__(self, driven):
        self._driven, self._run, self.shown, self.diffs = driven, driven.run, [], []
        driven.run = self._recorded

    def _recorded(self, **request):
        record = self._run(**request | {"diff": True})
        self.shown += [json.dumps(vars(record)), self._driven.output]
        self.diffs += record.diffs
        return record

    def assert_hides(self, *values):
        assert self.diffs
        text = "\n".join([*self.shown, json.dumps([self._driven.get(), self._driven.events()])])
        for value in values:
            for form in (value, json.dumps(value)[1:-1], base64.b64encode(value.encode()).decode(), sha256(value)):
                assert form not in text
