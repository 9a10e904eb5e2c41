"""Which service may take the plane's release next, and what the others keep until then."""

from functools import cached_property
from itertools import takewhile

from ...api.controlplane.releases import (
    HOLD_ANNOTATION,
    Refusal,
    hold_of,
    hold_problem,
    refusal_of,
    release_at,
    span_of,
)
from ...api.release import parse
from ...api.resources import Manifest
from ...api.services import SERVICES, UPGRADE_ORDER
from ...engine.run import Pass
from ..layout import Layout
from . import moments
from .standing import Standing

IDLE, UPDATING, UPDATING_SERVICES = "Idle", "Updating", "UpdatingServices"
VERIFYING, ROLLING_BACK = "Verifying", "RollingBack"


class Stages:
    """One look at the plane's services. The stored phase only names what is left once all have the release."""

    def __init__(self, run: Pass, plane: Layout) -> None:
        self.run, self.target, self.hold = run, parse(run.cr["spec"]["openStackRelease"]), hold_of(run.cr)
        projected = (plane.services[name] for name in UPGRADE_ORDER if not plane.external)
        self.standings = [Standing(run, service, self.target) for service in projected if service.declared]
        self._stored_phase = run.cr["status"].get("updatePhase") or IDLE
        self._has_stragglers = any(one.is_behind for one in self.standings)

    @cached_property
    def refusal(self) -> Refusal | None:
        """Of a release that no webhook has seen. Every service then keeps its own."""
        spans = {one.name: span_of(one.name, one.child) for one in self.standings if one.follows_plane}
        refusal = refusal_of(self.target, {name: span for name, span in spans.items() if span})
        return refusal and refusal._replace(message=f"spec.openStackRelease: {refusal.message}")

    @cached_property
    def phase(self) -> str:
        if self.refusal:
            return self._stored_phase
        if self._is_rolling_back:
            return ROLLING_BACK
        if not self._has_stragglers:
            if self._stored_phase == IDLE and not self.open_moments:
                return IDLE
            return UPDATING_SERVICES if self._unmoved else VERIFYING
        has_begun = any(one.follows_plane and one.has_moved for one in self.standings)
        return UPDATING_SERVICES if has_begun or self.is_at_hold else UPDATING

    @property
    def is_staged(self) -> bool:
        return self.phase not in (IDLE, ROLLING_BACK) and not self.refusal

    @cached_property
    def waiting(self) -> list[Standing]:
        """Those that keep the release which they have."""
        if self.refusal:
            return self.standings
        return self._unmoved if self.is_staged else []

    @cached_property
    def verified(self) -> list[Standing]:
        """From the first, up to one that is not."""
        return list(takewhile(lambda one: one.is_verified, self.standings)) if self.is_staged else []

    @cached_property
    def obstacle(self) -> Refusal | None:
        """What a person must mend before another service moves."""
        if self.refusal or not self.waiting:
            return self.refusal
        if problem := hold_problem(self.hold):
            return Refusal("InvalidHold", f"the annotation {HOLD_ANNOTATION}: {problem}")
        problems = [one.image_problem for one in self.standings if not self.is_held(one) and one.image_problem]
        return Refusal("ImageReleaseMismatch", "; ".join(problems)) if problems else None

    @cached_property
    def due(self) -> Standing | None:
        """The one that may move now, once the site's hooks have run."""
        is_open = self.is_staged and not (self.obstacle or self.is_at_hold)
        # A pass runs one service's closing hook.
        return self._first_in_line if is_open and len(self.unclosed) < 2 else None

    @cached_property
    def open_moments(self) -> list[str]:
        """Those whose hook after them is yet to succeed."""
        ours = (moments.WHOLE, *(moments.moment_of(one.name) for one in self.standings))
        return [moment for moment in ours if moments.is_open(self.run, moment, self.target)]

    @cached_property
    def unclosed(self) -> list[str]:
        """The open moments of the services that are verified."""
        return [moment for one in self.verified if (moment := moments.moment_of(one.name)) in self.open_moments]

    @property
    def is_at_hold(self) -> bool:
        return self._first_in_line is not None and self.is_held(self._first_in_line)

    def is_held(self, one: Standing) -> bool:
        return self.hold in SERVICES and one.row.stage >= SERVICES[self.hold].stage

    def kept_fields(self, one: Standing) -> Manifest | None:
        """A service that is added before its turn starts on the release of those that wait with it."""
        others = (other.installed or other.present for other in self.standings if other.follows_plane)
        return one.fields_at(one.present if one.child else min(filter(None, others), default=self.target))

    @cached_property
    def _unmoved(self) -> list[Standing]:
        def has_moved(one: Standing) -> bool:
            if one.child or one.error:
                return one.has_moved
            later = (other for other in self.standings if other.row.stage > one.row.stage and other.follows_plane)
            return not self._has_stragglers or any(other.has_moved for other in later)

        return [one for one in self.standings if not has_moved(one)]

    @cached_property
    def _first_in_line(self) -> Standing | None:
        if self.refusal or any(one.error or (one.has_moved and one.is_behind) for one in self.standings):
            return None
        first = next((one for one in self.standings if not one.is_verified), None)
        return first if first in self._unmoved else None

    @property
    def _is_rolling_back(self) -> bool:
        former = release_at(self.run.cr, "status.targetRelease") or self.target
        was_set_back = former > self.target or (former == self.target and self._stored_phase == ROLLING_BACK)
        was_set_back |= bool(moments.abandoned(self.run, self.target))
        return not self._has_stragglers and (was_set_back or any(one.is_ahead for one in self.standings))
