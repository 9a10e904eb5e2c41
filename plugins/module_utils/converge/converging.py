"""From files to Ready: all that `smalt apply` and the module `converge` do."""

from collections.abc import Sequence

from ..api.resources import Manifest
from .connection import Connection, Ref
from .driving import Driver, NotConverged, Progress
from .family import ROTATION
from .inputs import Wanted
from .passes import Passes
from .site_agreement import require_agreed_site
from .submitting import action_between, install_crds, rehearse, require_namespaces, submit

DEFAULT_TIMEOUT = 1800


class Convergence:
    """Its attributes say how far it got, also after an error."""

    def __init__(self, connection: Connection, passes: Passes, progress: Progress) -> None:
        self._connection = connection
        self._progress = progress
        # Each object of the files, and each CRD that was installed: created, updated or unchanged.
        self.applied: list[tuple[Ref, str]] = []
        self.driver = Driver(connection, passes, progress)

    @property
    def changed(self) -> bool:
        return self.driver.changed or any(action != "unchanged" for _, action in self.applied)

    def run(self, objects: Sequence[Wanted], timeout: float, wait: bool = True) -> None:
        """The objects must have been judged. Without `wait` they are only stored."""
        if wait:
            manifests = (wanted.manifest for wanted in objects if wanted.is_reconciled)
            require_agreed_site(self._connection, manifests, self._progress)
        require_namespaces(self._connection, objects)
        rehearse(self._connection, objects)
        for crd in install_crds(self._connection):
            self._note(crd, "created")
        for wanted in objects:
            before, after = submit(self._connection, wanted)
            action = action_between(before, after)
            self._note(wanted.ref, action)
            if action != "unchanged" and _leaves_no_generation(wanted, before, after):
                self.driver.expect_work()
        refs = [wanted.ref for wanted in objects if wanted.is_reconciled and wait]
        self.driver.run(refs, timeout)
        if gone := [ref for ref in refs if self.driver.resources[ref].state == "gone"]:
            raise NotConverged(f"{gone[0]} was deleted before it became Ready")

    def _note(self, ref: Ref, action: str) -> None:
        self.applied.append((ref, action))
        self._progress(ref, action, "")

    def summary(self) -> dict[str, object]:
        """The fields of `smalt apply -o json`, and of the module's result."""
        return {
            "changed": self.changed,
            "applied": [{**ref._asdict(), "action": action} for ref, action in self.applied],
            **self.driver.summary(),
        }


def _leaves_no_generation(wanted: Wanted, before: Manifest | None, after: Manifest) -> bool:
    """Whether the change makes work that no observedGeneration accounts for."""
    if wanted.ref.kind == ROTATION or not wanted.is_reconciled:
        return wanted.ref.kind == ROTATION or before is not None
    parts = ("annotations", "labels")
    return before is not None and any(before["metadata"].get(part) != after["metadata"].get(part) for part in parts)
