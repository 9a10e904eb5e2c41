import threading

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
