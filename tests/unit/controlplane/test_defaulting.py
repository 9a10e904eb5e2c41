from copy import deepcopy

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.paths import value_at
from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from tests.controlplane_cases import RULE_CASES
from tests.controlplane_cases.case import (
    BROWNFIELD,
    DROP,
    EXTERNAL,
    FULL,
    MINIMAL,
    PROFILE,
    REGISTRATION,
    edited,
    full_path,
    profile,
)
from tests.controlplane_cases.plane import CENTRAL, OWN_CACHE, OWN_DATABASE, REMOTE
from tests.controlplane_cases.sizing import REFERRING

DATABASE = {"database": "keystone", "secretRef": {"name": "keystone-db"}}
BACKEND = {"backend": "dogpile.cache.pymemcache"}
RESTRICTED = "korc.adminCredential.applicationCredential.restricted"


def default(manifest):
    return KINDS[manifest["kind"]].default(manifest)


def test_a_minimal_plane():
    assert default(MINIMAL)["spec"] == {
        "openStackRelease": "2026.1",
        "region": "RegionOne",
        "sizing": {"profile": "Minimal"},
        "services": {"keystone": {"mode": "Managed"}},
        "infrastructure": {
            "database": DATABASE | {"clusterRef": {"name": "openstack-db"}, "replicas": 1, "storageSize": "512Mi"},
            "cache": BACKEND | {"clusterRef": {"name": "openstack-memcached"}},
        },
        "korc": {
            "adminCredential": {
                "cloudCredentialsRef": {"cloudName": "admin", "secretName": "k-orc-clouds-yaml"},
                "passwordSecretRef": {"name": "keystone-admin", "key": "password"},
                "userName": "admin",
                "projectName": "admin",
                "domainName": "Default",
                "applicationCredential": {"restricted": True, "rotation": {"mode": "PasswordDriven"}},
            }
        },
    }


@pytest.mark.parametrize(
    ("base", "edits", "path", "expected"),
    [
        (MINIMAL, {"region": ""}, "region", "RegionOne"),
        (MINIMAL, {RESTRICTED: False}, RESTRICTED, False),
        (MINIMAL, {"keystone.namespace.name": "far"}, "keystone.namespace.lifecycle", "Managed"),
        (FULL, {}, "barbican.secretStore.external.kvMountpoint", "barbican"),
        (REMOTE, {}, "nova.remoteCompute.transportURLSecretRef.key", "transport_url"),
        (FULL, {"nova.metadataSharedSecretRef.name": "a"}, "nova.metadataSharedSecretRef.key", None),
        (EXTERNAL, {}, "keystone.external.endpointType", "public"),
        (EXTERNAL, {}, "keystone.external.caBundleSecretRef.key", "ca.crt"),
        (EXTERNAL, {}, "infrastructure", None),
        (
            FULL,
            {f"nova.{OWN_DATABASE}": {}},
            f"nova.{OWN_DATABASE}",
            DATABASE
            | {"clusterRef": {"name": "cloud-nova-db"}, "credentialsMode": "Static"}
            | {"replicas": 3, "storageSize": "100Gi"},
        ),
        (
            MINIMAL,
            {f"keystone.{OWN_DATABASE}.host": "db", "sizing.database.storageSize": "2Gi"},
            f"keystone.{OWN_DATABASE}",
            DATABASE | {"host": "db", "replicas": 1, "storageSize": "2Gi"},
        ),
        (
            FULL,
            {f"horizon.{OWN_CACHE}.servers": []},
            f"horizon.{OWN_CACHE}",
            BACKEND | {"servers": [], "clusterRef": {"name": "cloud-horizon-cache"}},
        ),
        (BROWNFIELD, {}, "infrastructure.cache.clusterRef", None),
        (
            FULL,
            {"infrastructure.messaging": {}},
            "infrastructure.messaging",
            {"clusterRef": {"name": "openstack-rabbitmq"}},
        ),
        (
            BROWNFIELD,
            {},
            "infrastructure.messaging",
            {
                "secretRef": {"name": "openstack-transport-url", "key": "transport_url"},
                "tls": {"caBundleSecretRef": {"name": "rabbitmq-ca", "key": "ca.crt"}},
            },
        ),
        (REFERRING, {}, "infrastructure.database.replicas", None),
        (MINIMAL, {"keystone.caBundleSecretRef.name": "ca"}, "keystone.caBundleSecretRef.key", "ca.crt"),
        (FULL, {}, CENTRAL, "openstack"),
        (PROFILE, {"spec": DROP}, "base", "Standard"),
        (REGISTRATION, {}, "account.userName", "designate"),
        (REGISTRATION, {}, "account.domainName", None),
        (REGISTRATION, {}, "account.rotation", None),
        (REGISTRATION, {}, "catalog.serviceName", None),
        (REGISTRATION, {"account.rotation": {}}, "account.rotation.mode", "Manual"),
    ],
)
def test_one_default(base, edits, path, expected):
    assert value_at(default(edited(base, edits)), full_path(path)) == expected


def test_databases_are_sized_by_the_profile_which_is_read_only_when_needed():
    reads = []

    class Profiles:
        def get(self, resource, name):
            reads.append(name)
            return profile(name, base="Minimal", database={"storageSize": "20Gi"})

    from_cluster = KINDS["ControlPlane"].default_from_cluster
    sized = from_cluster(default(REFERRING), Profiles())
    database = sized["spec"]["infrastructure"]["database"]
    assert (database["replicas"], database["storageSize"]) == (1, "20Gi")
    assert from_cluster(sized, Profiles()) == sized
    assert reads == ["site"]


def test_defaulting_is_idempotent_and_leaves_its_input_alone():
    for case in RULE_CASES:
        manifest = case.after
        untouched = deepcopy(manifest)
        once = default(manifest)
        assert default(once) == once, case
        assert manifest == untouched, case


def every_path(tree, prefix=""):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield f"{prefix}{key}"
        if isinstance(value, dict | list):
            yield from every_path(value, f"{prefix}{key}.")


RICH = default(
    edited(
        REMOTE,
        {
            f"nova.{OWN_DATABASE}": {},
            "nova.namespace.name": "far",
            "nova.targetClusterRef.name": "edge",
            "keystone.image": {"repository": "a/b", "tag": "c"},
            "sizing": {"profile": "Minimal", "database": {"replicas": 1}},
            "sizing.nova.api.autoscaling": {"maxReplicas": 2, "targetCPUUtilization": 50},
        },
    )
)


def test_defaulting_leaves_a_value_of_the_wrong_type_for_the_schema_to_refuse():
    for path in every_path(RICH["spec"], "spec."):
        for wrong in (["x"], 7):
            block = default(edited(RICH, {path: wrong}))
            for key in path.split("."):
                block = block[int(key) if key.isdigit() else key]
            assert block == wrong, path


def test_any_one_field_may_be_missing_from_a_file():
    kind = KINDS["ControlPlane"]
    for path in every_path(RICH["spec"], "spec."):
        manifest = default(edited(RICH, {path: DROP}))
        for old in (None, RICH):
            assert all(error.path.startswith("spec") for error in kind.validate(manifest, old, None).errors), path
