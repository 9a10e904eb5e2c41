"""Changing the finalizers and annotations of the resource that is being reconciled."""

from collections.abc import Callable, Mapping, Sequence

from ..api.resources import Manifest
from ..kube.client import describe
from ..kube.errors import ApiError, StepError
from .cluster import address
from .parts import fingerprint_of
from .run import Pass

_CONFLICT_ATTEMPTS = 5
_NEVER_PATCHED = ("generation", "labels")


class Vanished(StepError):
    """The resource was deleted during the pass."""


def set_finalizers(run: Pass, names: Sequence[str], present: bool) -> None:
    def wanted(metadata: Manifest) -> Manifest:
        current = metadata.get("finalizers", [])
        kept = [name for name in current if present or name not in names]
        return {"finalizers": [*kept, *(name for name in names if present and name not in current)] or None}

    _patch_metadata(run, wanted)
    metadata = run.cr["metadata"]
    run.state.released = bool(metadata.get("deletionTimestamp")) and not metadata.get("finalizers")


def annotate(run: Pass, annotations: Mapping[str, str | None]) -> None:
    """None removes an annotation."""
    _patch_metadata(run, lambda _: {"annotations": dict(annotations)})


def _patch_metadata(run: Pass, make_patch: Callable[[Manifest], Manifest]) -> None:
    known = run.cr["metadata"]
    if _has(known, make_patch(known)):
        return
    cluster, (kind, namespace, name) = run.management, address(run.cr)
    for attempts_left in reversed(range(_CONFLICT_ATTEMPTS)):
        live = cluster.get(kind, name, namespace)
        if live is None or live["metadata"]["uid"] != known["uid"]:
            raise Vanished(f"{describe(kind, namespace, name)} was deleted during the pass")
        patch = make_patch(live["metadata"])
        try:
            # A merge patch replaces the whole list of finalizers, so it holds only for the version that was read.
            stored = cluster.patch(live, {"metadata": patch}, exact_version=True)
        except ApiError as error:
            if error.code == 409 and attempts_left:
                continue
            raise
        # Admission may have changed more than the patch has.
        is_as_patched = all(live["metadata"].get(key) == stored["metadata"].get(key) for key in _NEVER_PATCHED)
        if is_as_patched and fingerprint_of(live) == run.state.fingerprint:
            run.state.fingerprint = fingerprint_of(stored)
        # The answer to the removal of the last finalizer still lists it.
        known |= {key: patch[key] or [] if key == "finalizers" else stored["metadata"].get(key, {}) for key in patch}
        return


def _has(metadata: Manifest, patch: Manifest) -> bool:
    annotations = metadata.get("annotations", {})
    same_annotations = all(annotations.get(key) == value for key, value in patch.get("annotations", {}).items())
    return same_annotations and (
        "finalizers" not in patch or (patch["finalizers"] or []) == metadata.get("finalizers", [])
    )
