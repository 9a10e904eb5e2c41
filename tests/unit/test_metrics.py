import threading
import time

from prometheus_client import CollectorRegistry

from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Record
from smalt.shim.controllers import CONTROLLERS
from smalt.shim.metrics import ControllerMetrics, ProcessMetrics


def test_a_replica_that_lost_its_lease_reports_nothing_as_stuck():
    registry, leading = CollectorRegistry(), threading.Event()
    metrics = ControllerMetrics(CONTROLLERS["neutron"], ProcessMetrics(registry), leading.is_set)
    unready = {"type": "Ready", "status": "False", "lastTransitionTime": "2020-01-01T00:00:00Z"}

    def gauges():
        names = ("smalt_unready_resources", "smalt_longest_unready_seconds")
        return [registry.get_sample_value(name, {"kind": "Neutron"}) for name in names]

    leading.set()
    metrics.observe(Record("Neutron", "openstack", "a", "waiting", conditions=[unready]), 1)
    count, seconds = gauges()
    assert (count, seconds > 1800) == (1, True)
    leading.clear()
    assert gauges() == [0, 0]


def test_a_stalled_resource_has_one_series_with_its_reason_until_it_is_done():
    registry, leading = CollectorRegistry(), threading.Event()
    metrics = ControllerMetrics(CONTROLLERS["neutron"], ProcessMetrics(registry), leading.is_set)

    def after(outcome, state="", reason="", conditions=()):
        said = [{"type": state, "reason": reason, "lastTransitionTime": "2020-01-01T00:00:00Z"}] if state else []
        progress = [state, reason, ""] if state else []
        metrics.observe(Record("Neutron", "ns", "a", outcome, conditions=[*said, *conditions], progress=progress), 1)
        samples = (sample for family in registry.collect() for sample in family.samples)
        return [(one.name, one.labels["reason"]) for one in samples if one.name.startswith("smalt_resource_")]

    assert after("waiting", "Reconciling", "RollingOut") == []
    leading.set()
    assert after("waiting", "Reconciling", "RollingOut") == [("smalt_resource_reconciling_seconds", "RollingOut")]
    assert after("waiting", "Stalled", "OOMKilled") == [("smalt_resource_stalled_seconds", "OOMKilled")]
    assert after("refused") == [("smalt_resource_stalled_seconds", "OOMKilled")]
    assert after("done", conditions=[{"type": "SecretsReady"}]) == []
    after("waiting", "Stalled", "OOMKilled")
    assert after("gone") == []


def test_a_credentials_series_grow_between_passes_and_go_with_it():
    registry, leading = CollectorRegistry(), threading.Event()
    metrics = ControllerMetrics(CONTROLLERS["controlplane"], ProcessMetrics(registry), leading.is_set)
    own, now = {"namespace": "openstack", "name": "a"}, time.time()

    def observe(kind, outcome="done", **times):
        metrics.observe(Record(kind, "openstack", "a", outcome, credential_times=times), 1)

    def hours():
        age = registry.get_sample_value("smalt_credential_age_seconds", own | {"kind": "ControlPlane"})
        delay = registry.get_sample_value("smalt_rotation_overdue_seconds", own)
        return [seconds and round(seconds / 3600) for seconds in (age, delay)]

    observe("ControlPlane", issued=now - 5 * 3600)
    observe("CredentialRotation", due=now + 3600)
    assert hours() == [None, None]
    leading.set()
    assert hours() == [5, 0]
    observe("ControlPlane", "failed")
    observe("CredentialRotation", due=now - 2 * 3600)
    assert hours() == [5, 2]
    observe("ControlPlane", "gone")
    observe("CredentialRotation")
    assert hours() == [None, None]


def test_a_planes_upgrade_has_series_for_its_present_state_alone():
    registry = CollectorRegistry()
    metrics = ControllerMetrics(CONTROLLERS["controlplane"], ProcessMetrics(registry), lambda: True)

    def after(outcome, phase="", **keystone):
        status = {"updatePhase": phase, "services": [{"name": "keystone", **keystone}]} if phase else {}
        metrics.observe(Record("ControlPlane", "ns", "cloud", outcome, status=status), 1)
        samples = (sample for family in registry.collect() for sample in family.samples)
        ours = (one for one in samples if one.name.startswith(("smalt_upgrade_", "smalt_service_")))
        return {one.name: [*one.labels.values()][2:] for one in ours}

    moving = {
        "smalt_upgrade_phase": ["UpdatingServices"],
        "smalt_service_release": ["keystone", "2026.1"],
        "smalt_service_upgrade_state": ["keystone", "Upgrading"],
    }
    assert after("waiting", "UpdatingServices", release="2026.1", upgrade="Upgrading") == moving
    assert after("refused") == moving
    done = {"smalt_upgrade_phase": ["Idle"], "smalt_service_release": ["keystone", "2026.2"]}
    assert after("done", "Idle", release="2026.2") == done
    assert after("gone") == {}
