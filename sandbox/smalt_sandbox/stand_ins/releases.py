"""How CobaltCore's service operators install a release and go to the next: one step for each status write."""

from ansible_collections.smalt.openstack.plugins.module_utils.api import release
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .base import StandIn, dig, state

# Each with the reason that DatabaseReady has meanwhile.
_PHASES = {
    "Expanding": "ExpandInProgress",
    "Migrating": "MigrateInProgress",
    "RollingUpdate": "UpgradeRollingUpdate",
    "Contracting": "ContractInProgress",
}
# These run one db-sync, and report the release before their pods have it.
_WITHOUT_PHASES = ("Barbican", "Placement")


class Releasing(StandIn):
    ready_reason = "AllReady"
    failure_reason = "NotAllReady"
    status_has_generation = True

    def run(self, obj: Manifest) -> None:
        fields = self.converge(obj)
        # Horizon has no schema, and a Keystone with a digest has no release.
        wanted = "" if self.kind == "Horizon" else dig(obj, "spec.openStackRelease") or dig(obj, "spec.image.tag", "")
        if not (wanted and self._is_busy(obj, wanted)):
            installed = {"installedRelease": wanted} if wanted else {}
            self.report(obj, [state("Ready", True, self.ready_reason)], fields | installed)

    def _is_busy(self, obj: Manifest, wanted: str) -> bool:
        installed, target, phase = (
            dig(obj, f"status.{field}", "") for field in ("installedRelease", "targetRelease", "upgradePhase")
        )
        old, new, tagged = map(release.try_parse, (installed, wanted, dig(obj, "spec.image.tag", "")))
        if target and wanted == installed:
            self._step(obj, "WaitingForDeployment", targetRelease=None, upgradePhase=None)
        elif tagged and tagged != new:
            self._step(obj, "ImageReleaseMismatch")
        elif phase and wanted != target:
            self._step(obj, "UpgradeTargetChanged")
        elif not (old and new) or old == new:
            return False
        elif old.next() != new:
            self._step(obj, "DowngradeNotSupported" if new < old else "UpgradePathInvalid")
        elif phase == "Contracting" or (target and self.kind in _WITHOUT_PHASES):
            self._step(obj, "WaitingForDeployment", installedRelease=wanted, targetRelease=None, upgradePhase=None)
        elif self.kind in _WITHOUT_PHASES:
            self._step(obj, "DBSyncInProgress", targetRelease=wanted)
        else:
            phase = [*_PHASES][["", *_PHASES].index(phase)]
            self._step(obj, _PHASES[phase], targetRelease=wanted, upgradePhase=phase)
        return True

    def _step(self, obj: Manifest, reason: str, **fields: str | None) -> None:
        unmet = "DeploymentReady" if reason == "WaitingForDeployment" else "DatabaseReady"
        self.report(obj, [state(unmet, False, reason), state("Ready", False, self.failure_reason)], fields)
