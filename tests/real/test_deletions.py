"""A plane that is orphaned, pruned in the foreground, brought back, and deleted with its namespace."""

import pytest

from tests.support.driving import example
from tests.support.real import PATIENCE, issue_token, wait_until_nothing_terminates, written
from tests.support.restores import identities

pytestmark = pytest.mark.timeout(3 * PATIENCE)

KEYS = "cloud-keystone-credential-keys"
# Far below the teardown's deadline of seven minutes.
USUAL_SECONDS = 150


def test_no_deletion_costs_the_data_or_hangs(way, sandbox, api, namespace, tmp_path):
    plane = written(
        tmp_path, example("controlplane-minimal.yaml", namespace, {"spec": {"services": {"placement": {}}}})
    )
    address, vault = ("ControlPlane", namespace, "cloud"), sandbox.stand_ins.vault
    sandbox.apply_examples("openbao-issuer.yaml", "openbao-store.yaml")
    sandbox.smalt("bootstrap", "-f", plane)
    way.apply(plane)

    def lasting():
        keystone = sandbox.stand_ins.keystones[namespace]
        return {
            "users": sorted(row["id"] for row in keystone.find("User")),
            "server": api.get("MariaDB", namespace, "openstack-db")["metadata"]["uid"],
            "backup": vault.read(f"openstack/keystone/{namespace}/cloud-keystone/credential-keys"),
        }

    def credentials():
        return [row["id"] for row in sandbox.stand_ins.keystones[namespace].find("ApplicationCredential")]

    way.settle()
    before, keys, minted, objects = lasting(), api.secret(namespace, KEYS), credentials(), identities(api, namespace)
    assert before["backup"] == keys

    api.delete(*address, propagation="Orphan")
    api.wait_for(lambda: "orphan" not in (api.get(*address) or {}).get("metadata", {}).get("finalizers", ()), "orphans")
    way.outwait(*address, USUAL_SECONDS)
    way.apply(plane)
    own = {"controlplanes.c5c3.io/cloud": None}
    assert (identities(api, namespace) | own, credentials()) == (objects | own, minted)

    api.delete(*address, propagation="Foreground")
    way.outwait(*address, USUAL_SECONDS)
    api.wait_for(lambda: not api.list("Database", namespace), "the services to go", 60)
    wait_until_nothing_terminates(api, namespace)
    assert (lasting(), credentials()) == (before, [])

    # As if the cluster had been lost too, so that only OpenBao has the keys.
    for kept in ("credential", "fernet"):
        api.delete("Secret", namespace, f"cloud-keystone-kept-{kept}-keys")
    way.apply(plane)
    assert (lasting(), api.secret(namespace, KEYS)) == (before, keys)
    assert issue_token(sandbox, api.secret(namespace, "cloud-placement-credentials"))

    api.delete("Namespace", "", namespace)
    api.wait_for_object(*address, lambda live: live["metadata"]["deletionTimestamp"], "be deleted", 60)
    way.outwait(*address, USUAL_SECONDS)
    api.wait_until_gone("Namespace", "", namespace, timeout=90)
    said = "\n".join(one["message"] for one in api.list("Event", "default", fields=f"involvedObject.name={namespace}"))
    assert [path for path in vault.paths(namespace) if path.endswith("/app-credential") and path not in said] == []
