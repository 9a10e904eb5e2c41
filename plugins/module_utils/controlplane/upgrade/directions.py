"""What the roles of a pass need to know of an upgrade: the parts of `smalt_plane` that come from the cluster."""

from ...api.resources import Manifest
from ...engine.hooks import has_hooks_at
from .moments import moment_of
from .stages import IDLE, VERIFYING, Stages

# For a pass that has stopped before it looked.
NO_UPGRADE: Manifest = {
    "is_known": False,
    "phase": IDLE,
    "is_under_way": False,
    "due": "",
    "verified": [],
    "serving": [],
    "hooks": {"after": "", "before": ""},
    "is_verified": False,
}
UNHINDERED: Manifest = {"kept": {}, "withheld": []}


def of_plane(stages: Stages) -> Manifest:
    is_under_way = stages.phase != IDLE or stages.refusal is not None
    running = [one for one in stages.standings if one.installed or (one.child and not one.asked)]
    opening = moment_of(stages.due.name) if stages.due else ""
    has_all = stages.phase == VERIFYING and len(stages.verified) == len(stages.standings)
    return {
        "is_known": True,
        "phase": stages.phase,
        "is_under_way": is_under_way,
        "due": stages.due.name if stages.due else "",
        "verified": [one.name for one in stages.verified],
        # Their old pods serve whatever becomes of the upgrade, so the steps that need them go on.
        "serving": [one.row.kind for one in running if is_under_way],
        "hooks": {
            "after": f"after_{stages.unclosed[0]}" if stages.unclosed else "",
            "before": f"before_{opening}" if has_hooks_at(stages.run, opening) else "",
        },
        "is_verified": has_all and len(stages.unclosed) < 2,
        "releases": {one.name: str(one.installed or "") for one in stages.standings if one.asked or not one.child},
    }


def of_services(stages: Stages) -> dict[str, Manifest]:
    """`kept` replaces fields of the child's spec. `withheld` says why the child is not applied at all."""
    directions: dict[str, Manifest] = {}
    for one in stages.standings:
        if one.error:
            directions[one.name] = _withheld(f"{one.row.kind}Error", one.error, "fail")
        elif one in stages.waiting and (kept := stages.kept_fields(one)) is not None:
            directions[one.name] = {"kept": kept}
        elif one in stages.waiting:
            message = f"{one.name} has an image of its own, so it is created when its turn for {stages.target} comes"
            directions[one.name] = _withheld("WaitingForUpgrade", message, "wait")
    return directions


def _withheld(reason: str, message: str, then: str) -> Manifest:
    """As the option `unless` takes it."""
    return {"withheld": [{"applies": True, "reason": reason, "msg": message, "then": then}]}
