import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.admission import LookupFailed
from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.key_rotation import rotation_schedule
from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from tests.controlplane_cases import RULE_CASES, SCHEMA_CASES
from tests.controlplane_cases.case import DROP, FULL, MINIMAL, PROFILE, REGISTRATION, ROTATION, edited, full_path
from tests.controlplane_cases.extra_config import neutron
from tests.controlplane_cases.plane import CENTRAL, OWN_DATABASE
from tests.controlplane_cases.sizing import OVER_THE_LIMIT, REFERRING


class Objects:
    """A Lookup over a list of manifests. The same cases run against a real cluster in the integration tests."""

    def __init__(self, manifests):
        self.manifests = manifests

    def list(self, resource, namespace=""):
        return [manifest for manifest in self.manifests if manifest["kind"] == resource.kind]

    def get(self, resource, name, namespace=""):
        return next((manifest for manifest in self.list(resource) if manifest["metadata"]["name"] == name), None)


class Unreadable:
    def get(self, *arguments):
        raise LookupFailed("access denied")

    list = get


def admit(manifest, old=None, lookup=None):
    kind = KINDS[manifest["kind"]]
    manifest = kind.default(manifest)
    if lookup and kind.default_from_cluster:
        manifest = kind.default_from_cluster(manifest, lookup)
    return kind.validate(manifest, old and kind.default(old), lookup)


def stored(manifest):
    kind = KINDS[manifest["kind"]]
    return kind.validate_stored(kind.default(manifest))


def paths(findings):
    return sorted(finding.path for finding in findings)


@pytest.mark.parametrize("case", RULE_CASES, ids=str)
def test_rule(case):
    review = admit(case.after, case.before, Objects(case.cluster))
    assert sorted((error.type, error.path) for error in review.errors) == case.expected_errors, review.errors
    assert paths(review.warnings) == case.expected_warnings
    assert case.says in " ".join(map(str, review.errors + review.warnings))
    assert not review.skipped


@pytest.mark.parametrize("case", SCHEMA_CASES, ids=str)
def test_what_the_crd_refuses_is_refused_offline(case):
    [(_, path)] = case.expected_errors
    assert path in paths(admit(case.after, case.before).errors)


def test_all_violations_come_together():
    edits = {"region": "a,b", "infrastructure.database.replicas": 2, "placement": DROP, "sizing.cache.replicas": 0}
    assert paths(admit(edited(FULL, edits)).errors) == sorted(map(full_path, edits))


def test_rules_that_need_a_cluster_are_reported_as_skipped():
    review = admit(edited(REFERRING, {"sizing.priorityClassName": "high"}))
    assert not review.errors
    assert paths(review.skipped) == [
        "metadata.namespace",
        "spec.sizing.priorityClassName",
        "spec.sizing.profileRef.name",
    ]
    assert paths(admit(PROFILE).skipped) == ["spec"]


@pytest.mark.parametrize(
    ("manifest", "path"),
    [
        (MINIMAL, "metadata.namespace"),
        (
            edited(REFERRING, {"infrastructure.database": {"replicas": 1, "storageSize": "1Gi"}}),
            "sizing.profileRef.name",
        ),
        (edited(MINIMAL, {"sizing.priorityClassName": "high"}), "sizing.priorityClassName"),
        (PROFILE, "spec"),
    ],
)
def test_a_failed_read_refuses(manifest, path):
    [error] = admit(manifest, lookup=Unreadable()).errors
    assert (error.type, error.path) == ("InternalError", full_path(path))
    assert "access denied" in error.message


def test_an_unreadable_profile_stops_defaulting():
    with pytest.raises(LookupFailed):
        admit(REFERRING, lookup=Unreadable())


@pytest.mark.parametrize(("field", "allowed", "refused"), [("replicas", 3, 5), ("storageSize", "100Gi", "1Ti")])
def test_a_database_that_was_stored_without_a_size(field, allowed, refused):
    path = f"spec.infrastructure.database.{field}"
    assert not admit(edited(REFERRING, {path: allowed}), REFERRING, Objects([])).errors
    assert paths(admit(edited(REFERRING, {path: refused}), REFERRING, Objects([])).errors) == [path]


def test_sizes_from_a_profile_are_not_judged_offline():
    old = edited(REFERRING, {"infrastructure.database": {"replicas": 1, "storageSize": "1Gi"}})
    review = admit(edited(REFERRING, {f"placement.{OWN_DATABASE}.replicas": 1}), old)
    assert not review.errors
    assert paths(review.skipped) == [
        "spec.infrastructure.database.replicas",
        "spec.infrastructure.database.storageSize",
        f"spec.services.placement.{OWN_DATABASE}.storageSize",
    ]


@pytest.mark.parametrize(
    "invalid",
    [edited(FULL, {"placement": DROP}), edited(REGISTRATION, {"catalog.endpoints.0.url": "https://:1"})],
)
def test_an_invalid_object_can_lose_its_finalizer(invalid):
    assert admit(invalid, invalid).errors
    going = edited(invalid, {"metadata.deletionTimestamp": "2026-01-01T00:00:00Z"})
    assert not admit(going, edited(going, {"metadata.finalizers": ["c5c3.io/any"]})).errors


def test_update_rules_hold_during_deletion():
    going = edited(FULL, {"metadata.deletionTimestamp": "2026-01-01T00:00:00Z"})
    assert paths(admit(edited(going, {"region": "Other"}), going).errors) == ["spec.region"]


@pytest.mark.parametrize(
    ("base", "edits"),
    [
        (FULL, {"keystone.rotationInterval": "36h"}),
        (FULL, {CENTRAL: "far"}),
        (FULL, {f"keystone.{OWN_DATABASE}.credentialsMode": "Dynamic", "keystone.databaseCredentialsMode": "Dynamic"}),
        (FULL, {"infrastructure.messaging": DROP, "neutron": DROP, "nova": DROP}),
        (REFERRING, {}),
        (MINIMAL, {"metadata.name": "n" * 54, "placement": {}}),
        (MINIMAL, {"openStackRelease": "2025.2"}),
        (MINIMAL, {"sizing.priorityClassName": "gone"}),
        (FULL, neutron("DEFAULT", "api_wrokers")),
        (FULL, neutron("DEFAULT", "auth_strategy")),
        (REGISTRATION, {"metadata.name": "n" * 211}),
        (ROTATION, {"target": "other"}),
    ],
    ids=lambda value: value.get("kind") or next(iter(value), "as it is"),
)
def test_a_pass_takes_what_a_step_handles_or_a_stored_object_may_keep(base, edits):
    manifest = edited(base, edits)
    assert admit(manifest, lookup=Objects([])).errors
    assert not stored(manifest).errors


@pytest.mark.parametrize(
    ("base", "edits", "path"),
    [
        (FULL, {"placement": DROP}, "placement"),
        (FULL, {"infrastructure.messaging": DROP}, "infrastructure.messaging"),
        (FULL, {"infrastructure.database.replicas": 2}, "infrastructure.database.replicas"),
        (FULL, {"nova.extraConfig": {"DEFAULT": {"web": "/"}}}, "nova.extraConfig[DEFAULT][web]"),
        (FULL, neutron("DEFAULT", "api_workers", "1\n[a]"), "neutron.extraConfig[DEFAULT][api_workers]"),
        (MINIMAL, {"sizing.database": OVER_THE_LIMIT["database"]}, "sizing.database.resources.requests.memory"),
        (REGISTRATION, {"catalog.endpoints.0.url": "https://:1"}, "catalog.endpoints[0].url"),
    ],
)
def test_a_pass_refuses_the_rest(base, edits, path):
    assert paths(stored(edited(base, edits)).errors) == [full_path(path)]


def test_a_plane_without_a_spec():
    assert paths(stored(edited(MINIMAL, {"spec": DROP})).errors) == ["spec.openStackRelease", "spec.services"]


def test_rotation_schedules():
    assert [rotation_schedule(interval) for interval in ("168h", "24h", "336h")] == ["0 0 * * 0", *["0 0 * * *"] * 2]
