"""Judges an object from a file as the API server and the webhooks would together, with no cluster."""

import re
from collections.abc import Sequence
from contextlib import suppress

from .admission import Finding, Lookup, LookupFailed, Review, only_finishes_deletion
from .controlplane.plane import Plane
from .controlplane.rules.namespaces import check_neighbours
from .controlplane.rules.sizing import check_against_profiles
from .fields.kubernetes import STRING_MAP, STRINGS
from .kind import Kind
from .resources import Manifest
from .rules.labels import check_annotations, check_labels, check_namespace_name, check_object_name
from .schema.checking import check_schema
from .schema.language import anything, block, string
from .schema.shape import conform

_SET_BY_THE_SERVER = (
    "uid resourceVersion generation managedFields selfLink "
    "creationTimestamp deletionTimestamp deletionGracePeriodSeconds"
)
_METADATA = block(
    "",
    {
        "name": string(required=True, min_size=1),
        "generateName": string(),
        "namespace": string(),
        "labels": STRING_MAP,
        "annotations": STRING_MAP,
        "finalizers": STRINGS,
        "ownerReferences": anything(),
        **dict.fromkeys(_SET_BY_THE_SERVER.split(), anything()),
    },
)


def review_offline(
    kind: Kind,
    manifest: Manifest,
    old: Manifest | None = None,
    namespace: str = "default",
    lookup: Lookup | None = None,
    beside: Sequence[Manifest] = (),
) -> Review:
    """`old` is the stored object, for an update. `namespace` is for an object that names none.

    `beside` has the ControlPlanes and SizingProfiles of the same input that it must suit, each as `admitted` gives it.
    """
    misshapen = Review()
    new = _prepare(misshapen, kind, manifest, namespace)
    if lookup and kind.default_from_cluster:
        # The rules report a read that fails.
        with suppress(LookupFailed):
            new = kind.default_from_cluster(new, lookup)
    stored = _prepare(Review(), kind, old, namespace) if old else None
    if old and stored and kind.definition.status and "status" in old:
        # Some update rules ask what is running, which only the stored status says.
        stored["status"] = conform(Review(), "status", kind.definition.status, old["status"])

    review = kind.validate(new, stored, lookup)
    _check_metadata(review, new["metadata"], kind.resource.namespaced)
    if not only_finishes_deletion(new, stored):
        check_schema(review, "", kind.definition.root.with_fields(metadata=_METADATA), new, stored)
    # What the rules say of a value that had to be replaced is not about the user's value.
    replaced = {error.path for error in misshapen.errors}
    review.errors = misshapen.errors + [error for error in review.errors if not _within(error, replaced)]
    review.warnings = [warning for warning in review.warnings if not _within(warning, replaced)]
    if kind.resource.kind == "ControlPlane" and lookup is None and not review.errors:
        plane, was = Plane(new), Plane(stored) if stored else None
        check_against_profiles(review, plane, was, (one for one in beside if one["kind"] == "SizingProfile"))
        check_neighbours(review, plane, was, [Plane(one) for one in beside if one["kind"] == "ControlPlane"])
    return review


def admitted(kind: Kind, manifest: Manifest, namespace: str = "default") -> Manifest:
    """A valid object as the cluster would store it."""
    return _prepare(Review(), kind, manifest, namespace)


def _prepare(review: Review, kind: Kind, manifest: Manifest, namespace: str) -> Manifest:
    # A create or an update never writes the status.
    writable = {name: value for name, value in manifest.items() if name != "status" or not kind.definition.status}
    conforming = conform(review, "", kind.definition.root.with_fields(metadata=_METADATA), writable)
    metadata = conforming.setdefault("metadata", {})
    if kind.resource.namespaced and not metadata.get("namespace"):
        metadata["namespace"] = namespace
    return kind.default(conforming)


def _check_metadata(review: Review, metadata: Manifest, namespaced: bool) -> None:
    if metadata.get("name"):
        check_object_name(review, "metadata.name", metadata["name"])
    if namespaced:
        check_namespace_name(review, "metadata.namespace", metadata["namespace"])
    check_labels(review, "metadata.labels", metadata.get("labels", {}))
    check_annotations(review, "metadata.annotations", metadata.get("annotations", {}))


def _within(finding: Finding, paths: set[str]) -> bool:
    if not paths:
        return False
    ends = [step.start() for step in re.finditer(r"[.\[]|\Z", finding.path)]
    if len(paths) < len(ends):
        return any(f"{finding.path}.".startswith((f"{path}.", f"{path}[")) for path in paths)
    return any(finding.path[:end] in paths for end in ends)
