"""Delete one group of a ControlPlane's belongings."""

from collections.abc import Callable

from ..module_utils.controlplane.belongings import Belongings, Found
from ..module_utils.controlplane.identity.parting import settle_registrations
from ..module_utils.controlplane.teardown import can_purge, delete, is_awaited, is_stalled
from ..module_utils.engine.run import Pass
from ..module_utils.kube.targets import UNAVAILABLE
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, group: str, awaiting: str, deadline: float) -> Result:
        _forget_earlier_waits(run)
        if group == "registration_children":
            both = ([found.live for found in Belongings(run).group(name)] for name in ("registrations", group))
            settle_registrations(run.management, *both)
        members = Belongings(run).group(group)
        for found in members:
            delete(found)
        tests: dict[str, Callable[[Found], bool]] = {
            "all": lambda _: True,
            "purges": can_purge,
        }
        counts = tests[awaiting]
        # Check mode goes on, to show the whole teardown.
        awaited = [found for found in members if not run.check_mode and is_awaited(found.live) and counts(found)]
        stalled = is_stalled(run, [found.live for found in awaited], deadline)
        return {
            "remaining": ", ".join(found.title for found in awaited),
            "waiting": bool(awaited) and not stalled,
            "stalled": stalled,
        }


def _forget_earlier_waits(run: Pass) -> None:
    """Only the waits of this pass are reported, so that no condition names something that has gone."""
    for stored in run.cr["status"].get("conditions", ()):
        if stored["reason"].startswith("Finalizing") or stored["reason"] == UNAVAILABLE:
            run.state.conditions.setdefault(stored["type"], None)
