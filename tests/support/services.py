"""Driving a ControlPlane's service steps, with the test playing the KeystoneService controller."""

from smalt_sandbox import condition
from tests.support.planes import create_plane

REGISTERED = ("Glance", "Placement", "Barbican", "Neutron", "Cinder", "Nova")


def report(api, registration, catalog=("True", "CatalogRegistered", ""), account=("True", "AccountProvisioned", "")):
    """Writes a KeystoneService's status as its controller would."""
    metadata = registration["metadata"]
    ready = ("True", "AllReady", "") if catalog[0] == account[0] == "True" else ("False", "NotAllReady", "")
    stamp = {"observedGeneration": metadata["generation"], "lastTransitionTime": "2026-01-01T00:00:00Z"}
    conditions = [
        {"type": kind, "status": status, "reason": reason, "message": message, **stamp}
        for kind, (status, reason, message) in {
            "CatalogReady": catalog,
            "AccountReady": account,
            "Ready": ready,
        }.items()
    ]
    ids = {"projectID": f"project-of-{metadata['name']}", "userID": f"user-of-{metadata['name']}"}
    status = {
        "conditions": conditions,
        "observedGeneration": metadata["generation"],
        "account": {**ids, "passwordGeneration": 1},
    }
    api.patch_status("KeystoneService", metadata["namespace"], metadata["name"], status)


def deliver_password(plane, registration, password):
    metadata = registration["metadata"]
    credentials = {"password": password, "clouds.yaml": "clouds: {}"}
    path = f"openstack/keystone/{metadata['namespace']}/{metadata['name']}/service-accounts/credentials"
    plane.sandbox.stand_ins.vault.write(path, credentials)
    plane.api.put_secret(metadata["namespace"], f"{metadata['name']}-credentials", credentials)


def provision(plane):
    """Gives each of the plane's KeystoneServices that has no answer for its generation a password and Ready."""
    for dependent in plane.dependents():
        registration = dependent.get()
        if condition(registration, "Ready").get("observedGeneration") != registration["metadata"]["generation"]:
            if "conditions" not in registration["status"]:
                deliver_password(plane, registration, f"password-of-{dependent.name}")
            report(plane.api, registration)


def states(record, *steps):
    """The reason of each step's condition."""
    reasons = {each["type"]: each["reason"] for each in record.conditions}
    return {step: reasons.get(f"{step}Ready") for step in steps}


def reach(plane, **reasons):
    """Passes, with registrations provisioned in between, until each step's condition has this reason."""

    def arrived(record):
        if states(record, *reasons) == reasons:
            return True
        provision(plane)
        return False

    return plane.run_until(arrived, str(reasons), timeout=60)


def settle(plane):
    """Until every step is done and a pass changes nothing."""

    def settled(record):
        provision(plane)
        return not record.changes and all(step["outcome"] == "done" for step in record.steps.values())

    return plane.run_until(settled, "settled services", timeout=90)


def reports(plane, *steps):
    """The stored reason and message of each step's condition."""
    stored = plane.get()
    return {step: tuple(condition(stored, f"{step}Ready").get(key) for key in ("reason", "message")) for step in steps}


def outcomes(record, outcome):
    """The steps that ended so."""
    return [name for name, step in record.steps.items() if step["outcome"] == outcome]


def run_failing(plane, pattern, method="GET", code=500):
    """One pass in which the API server fails these requests with the message `boom`."""
    with plane.sandbox.fault_proxy(plane.kubeconfig) as proxy:
        proxy.fail(method, pattern, code, message="boom")
        return plane.run(kubeconfig=proxy.kubeconfig)


def names(api, kind, namespace):
    return sorted(found["metadata"]["name"] for found in api.list(kind, namespace))


def tenants(api, namespace):
    """The OpenBaoTenants that admit it, wherever they are."""
    return [one for one in api.list("OpenBaoTenant") if one["spec"]["targetNamespace"] == namespace]


def full_plane(sandbox, drive, namespace, **spec):
    """The full example, whose Neutron a stand-in reports as ready."""
    sandbox.stand_ins.play_neutron(namespace)
    return create_plane(sandbox, drive, namespace, "controlplane-full.yaml", **{"namespaceAssignments": None, **spec})


def settled_plane(sandbox, drive, **spec):
    """The body of a fixture that gives a module one converged full plane."""
    with sandbox.namespace() as namespace:
        plane = full_plane(sandbox, drive, namespace, **spec)
        settle(plane)
        yield plane


def without(*services):
    """The part of a merge patch that drops these services."""
    return dict.fromkeys(services)
