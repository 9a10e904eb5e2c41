"""Each credential's age, and how late each scheduled rotation is. Both grow between passes."""

import time
from collections.abc import Callable, Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Record


class CredentialMetrics(Collector):
    def __init__(self, leading: Callable[[], bool]) -> None:
        self._leading = leading
        # By kind, namespace and name.
        self._times: dict[tuple[str, str, str], dict[str, float]] = {}

    def observe(self, record: Record) -> None:
        """A pass that stopped before it came to the credential changes nothing."""
        key = (record.kind, record.namespace, record.name)
        if record.credential_times:
            self._times[key] = record.credential_times
        elif record.outcome in ("done", "gone"):
            self._times.pop(key, None)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        ages = GaugeMetricFamily(
            "smalt_credential_age_seconds",
            "Age of a ControlPlane's admin credential or of a KeystoneService's password",
            labels=["kind", "namespace", "name"],
        )
        delays = GaugeMetricFamily(
            "smalt_rotation_overdue_seconds",
            "Time since a CredentialRotation's credential became due, or 0",
            labels=["namespace", "name"],
        )
        now = time.time()
        # A replica that has lost its Lease would not learn of a rotation.
        for key, times in self._times.copy().items() if self._leading() else ():
            if "issued" in times:
                ages.add_metric(key, max(now - times["issued"], 0))
            if "due" in times:
                delays.add_metric(key[1:], max(now - times["due"], 0))
        yield from (ages, delays)
