"""A plane whose Keystone and OpenBao outlive its objects."""

import pytest

from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.losses import lose_identity, rows_of, stored_in
from tests.support.real import PATIENCE, issue_token, written

pytestmark = pytest.mark.timeout(3 * PATIENCE)

HOME = "recovering"
DELIVERED = ("k-orc-clouds-yaml", "cloud-placement-credentials")


@pytest.fixture(scope="module")
def file(way, sandbox, tmp_path_factory):
    spec = {"services": {"placement": {}}, "regionDescription": "First"}
    file = written(tmp_path_factory.mktemp("git"), example("controlplane-minimal.yaml", HOME, {"spec": spec}))
    sandbox.api.create(manifest("Namespace", "", HOME))
    sandbox.apply_examples("openbao-issuer.yaml", "openbao-store.yaml")
    sandbox.smalt("bootstrap", "-f", file)
    way.apply(file)
    way.settle()
    return file


def test_only_the_manifests_come_back(way, sandbox, api, file):
    keystone, vault = sandbox.stand_ins.keystones[HOME], sandbox.stand_ins.vault
    before = rows_of(keystone), stored_in(vault, HOME), [api.secret(HOME, name) for name in DELIVERED]
    for kind, name in (("ControlPlane", "cloud"), ("KeystoneService", "cloud-placement")):
        api.patch(kind, HOME, name, {"metadata": {"annotations": {"smalt/paused": "true"}}})
    way.settle()
    lose_identity(api, HOME)
    # The plane comes back with another UID and no annotation. Its Keystone and MariaDB go on running.
    api.patch("ControlPlane", HOME, "cloud", {"metadata": {"finalizers": None}})
    api.delete("ControlPlane", HOME, "cloud", propagation="Orphan")
    api.wait_until_gone("ControlPlane", HOME, "cloud", timeout=PATIENCE)
    keystone.log.clear()

    way.apply(file)
    assert keystone.log == []
    assert (rows_of(keystone), stored_in(vault, HOME), [api.secret(HOME, name) for name in DELIVERED]) == before
    assert all(issue_token(sandbox, api.secret(HOME, name)) for name in DELIVERED)
