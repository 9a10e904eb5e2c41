"""Which releases a plane may go to, by what its Keystone says."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.releases import refusal_of, span_of
from ansible_collections.smalt.openstack.plugins.module_utils.api.release import parse

MOVING = {"installedRelease": "2026.1", "targetRelease": "2026.2"}


@pytest.mark.parametrize(
    ("tag", "status", "allowed"),
    [
        ("2026.1", {"installedRelease": "2026.1"}, ["2026.1", "2026.2"]),
        ("2026.2-p1", {"installedRelease": "2026.2-p1"}, ["2026.2", "2027.1"]),
        ("2026.2", {**MOVING, "upgradePhase": "RollingUpdate"}, ["2026.1", "2026.2"]),
        ("2026.2", {**MOVING, "upgradePhase": "Contracting"}, ["2026.2"]),
        ("2027.1", {"installedRelease": "2026.1"}, ["2026.1", "2026.2"]),
        ("2026.2", {}, ["2026.1", "2026.2", "2027.1"]),
    ],
)
def test_allowed_releases(tag, status, allowed):
    spans = {"keystone": span_of("keystone", {"spec": {"image": {"tag": tag}}, "status": status})}
    releases = ("2026.1", "2026.2", "2027.1", "2027.2")
    assert [name for name in releases if refusal_of(parse(name), spans) is None] == allowed


def test_what_has_no_known_schema_bounds_nothing():
    stale = {"spec": {"image": {"digest": "sha256:1"}}, "status": {"installedRelease": "2026.1"}}
    assert span_of("keystone", stale) is None
    assert span_of("horizon", {"spec": {"image": {"tag": "2026.1"}}}) is None
