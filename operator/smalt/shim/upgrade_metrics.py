"""Each plane's releases and upgrade, as its last pass left them."""

from collections.abc import Callable, Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Record

_PLANE = ["namespace", "name"]


class UpgradeMetrics(Collector):
    def __init__(self, leading: Callable[[], bool]) -> None:
        self._leading = leading
        self._planes: dict[tuple[str, str], Manifest] = {}

    def observe(self, record: Record) -> None:
        if record.kind == "ControlPlane" and record.outcome == "gone":
            self._planes.pop((record.namespace, record.name), None)
        elif "updatePhase" in record.status:
            self._planes[record.namespace, record.name] = record.status

    def collect(self) -> Iterator[GaugeMetricFamily]:
        phases = GaugeMetricFamily("smalt_upgrade_phase", "1 for a plane's updatePhase", labels=[*_PLANE, "phase"])
        states = GaugeMetricFamily(
            "smalt_service_upgrade_state", "1 for a service's state in an upgrade", labels=[*_PLANE, "service", "state"]
        )
        releases = GaugeMetricFamily(
            "smalt_service_release", "1 for the release that a service has", labels=[*_PLANE, "service", "release"]
        )
        for plane, status in list(self._planes.items()) if self._leading() else ():
            phases.add_metric([*plane, status["updatePhase"]], 1)
            for entry in status.get("services") or ():
                for family, field in ((states, "upgrade"), (releases, "release")):
                    if field in entry:
                        family.add_metric([*plane, entry["name"], entry[field]], 1)
        yield from (phases, states, releases)
