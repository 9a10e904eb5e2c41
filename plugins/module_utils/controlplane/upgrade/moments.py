"""The moments of an upgrade at which a site's hooks run. Their occasion is the release."""

from ...api.release import Release, try_parse
from ...api.services import SERVICES
from ...engine import hooks
from ...engine.run import Pass

WHOLE = "upgrade"
# Present only while a hook waits or fails.
HOOKS_DONE = "UpgradeHooksDone"


def moment_of(service: str) -> str:
    return f"{WHOLE}_{service}"


def is_open(run: Pass, moment: str, release: Release) -> bool:
    """Whether the hook before it has succeeded, and the one after it has not."""
    return hooks.mark_of(run, moment) == hooks.Mark(str(release), hooks.BEGUN) and hooks.has_hooks_at(run, moment)


def abandoned(run: Pass, release: Release) -> list[str]:
    """The moments that were begun for a later release. A dump from then is stale by the next try."""
    marks = {moment: hooks.mark_of(run, moment) for moment in (WHOLE, *map(moment_of, SERVICES))}
    return [moment for moment, mark in marks.items() if (try_parse(mark.occasion) or release) > release]
