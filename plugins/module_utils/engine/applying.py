"""Bringing one object to a wanted state, or removing it, with no request that would change nothing."""

import copy
from collections.abc import Sequence
from functools import reduce
from typing import Any

from ..api.resources import Manifest, resource
from ..kube.client import describe
from ..kube.errors import ApiError, NotOwned, StepError
from ..kube.local_apply import applied_locally
from ..kube.managed_fields import applied_fields, is_applied, is_settled, keeps_applied
from ..kube.redaction import content, is_secret
from .cluster import Cluster
from .ownership import claimed, controller_of, is_reissued_by_labels, mark, owns, require_writable
from .site.patches import patched
from .unknown_fields import keeping_unknown_fields

_CONFLICT_ATTEMPTS = 3


def placed(cluster: Cluster, manifest: Manifest) -> Manifest:
    """A copy in the resource's namespace unless it names one, without nulls, and with the site's patches."""
    return patched(cluster.run.site.patches, _unpatched(cluster, manifest))


def _unpatched(cluster: Cluster, manifest: Manifest) -> Manifest:
    if not manifest.get("metadata", {}).get("name"):
        raise StepError(f"a {manifest.get('kind')} has no metadata.name")
    result: Manifest = _without_nulls(manifest)
    if cluster.kind_of(manifest).namespaced:
        result["metadata"].setdefault("namespace", cluster.run.namespace)
    return result


def keep_patched(cluster: Cluster, live: Manifest, manifest: Manifest) -> Manifest:
    """For an object that is created once and never applied: bring over what the site's patches change in it."""
    if not cluster.run.site.patches:
        return live
    change = _merge_patch(_unpatched(cluster, manifest), placed(cluster, manifest))
    return live if _holds(live, change) else cluster.patch(live, change)


def _merge_patch(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: _merge_patch(old.get(key), new.get(key)) for key in {**old, **new} if old.get(key) != new.get(key)}


def _holds(live: Any, change: Any) -> bool:
    """Defaults that its own operator has added are no difference, and nor is an empty value that it has dropped."""
    if isinstance(change, dict):
        return all(_holds(live.get(key) if isinstance(live, dict) else None, part) for key, part in change.items())
    if isinstance(change, list) and isinstance(live, list):
        return len(live) == len(change) and all(map(_holds, live, change))
    return bool(live == change or not (live or change))


def read_live(cluster: Cluster, manifest: Manifest) -> Manifest | None:
    kind, namespace, name = cluster.address(manifest)
    return cluster.get(kind, name, namespace)


def ensure(
    cluster: Cluster,
    manifest: Manifest,
    *,
    owned: bool = True,
    adopt: bool = False,
    preserve: Sequence[str] = (),
    recreate_on: Sequence[str] = (),
) -> Manifest:
    """Server-side apply the object if that changes it, and return it as it is stored.

    `preserve` names dotted fields whose live value stays, and `recreate_on` those that the server will not change.
    """
    wanted = placed(cluster, manifest)
    if is_secret(wanted) and wanted.keys() & {"data", "stringData"}:
        raise StepError(f"{describe(*cluster.address(wanted))}: secret values must not pass through Ansible variables")
    labels = wanted["metadata"].get("labels")
    if owned:
        wanted = claimed(cluster, wanted)

    def attempt(wanted: Manifest) -> Manifest:
        live = read_live(cluster, wanted)
        if live and cluster.is_mirrored and not is_settled(live, _preserving(live, wanted, preserve)):
            # A precondition would be refused for each change to its status.
            kind, namespace, name = cluster.address(wanted)
            live = cluster.get(kind, name, namespace, fresh=True)
        wanted = keeping_unknown_fields(cluster.run, live, wanted)
        if live is None:
            _require_free_target(cluster, wanted)
            return cluster.apply(None, wanted)
        if owned:
            require_writable(cluster, live, adopt)
            if _has_other_references(live, wanted):
                # An apply removes none that another field manager has written, and two controllers are refused.
                live = mark(cluster, live)
            if is_reissued_by_labels(cluster, live) and _holds(live["spec"], wanted["spec"]):
                wanted = _without_nulls({**wanted, "metadata": {**wanted["metadata"], "labels": labels}})
        if _must_recreate(cluster, live, wanted, recreate_on):
            cluster.delete(live)
            return cluster.apply(None, wanted) if read_live(cluster, wanted) is None else {**live, "status": {}}
        return _update(cluster, live, wanted, preserve)

    for _ in range(_CONFLICT_ATTEMPTS - 1):
        try:
            return attempt(wanted)
        except ApiError as error:
            if error.code != 409:
                raise
    return attempt(wanted)


def _must_recreate(cluster: Cluster, live: Manifest, wanted: Manifest, paths: Sequence[str]) -> bool:
    """A webhook may have made the difference, and would make it again."""

    def differs(other: Manifest) -> bool:
        return any(_value_at(live, path) != _value_at(other, path) for path in paths)

    try:
        return differs(wanted) and differs(cluster.preview_apply(live, wanted))
    except ApiError as error:
        if error.code != 422:
            raise
        return True


def _has_other_references(live: Manifest, wanted: Manifest) -> bool:
    controller = controller_of(live)
    return controller is not None and controller["uid"] != (controller_of(wanted) or {}).get("uid")


def _require_free_target(cluster: Cluster, wanted: Manifest) -> None:
    """External Secrets takes over a Secret that nobody controls, replaces its data, and deletes it in the end."""
    if wanted["kind"] != "ExternalSecret":
        return
    _, namespace, name = cluster.address(wanted)
    target = cluster.get(resource("Secret"), wanted["spec"].get("target", {}).get("name", name), namespace, fresh=True)
    if target and not owns(cluster, target) and (controller_of(target) or {}).get("kind") != "ExternalSecret":
        raise NotOwned(f"{describe(*cluster.address(target))} exists, and the ExternalSecret {name} would overwrite it")


def _update(cluster: Cluster, live: Manifest, wanted: Manifest, preserve: Sequence[str]) -> Manifest:
    wanted = _preserving(live, wanted, preserve)
    if is_settled(live, wanted):
        return live
    if preserve and "resourceVersion" in live["metadata"]:
        # The preserved values are only right for the version that was read.
        wanted["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"]
    preview = cluster.preview_apply(live, wanted)
    if content(preview) == content(live) and applied_fields(preview) == applied_fields(live):
        return live
    # Check mode's own guess knows no admission, and has the managedFields from before.
    is_guess = cluster.run.check_mode and content(preview) == content(applied_locally(live, wanted))
    return live if keeps_applied(live, preview) and not is_guess else cluster.apply(live, wanted)


def _preserving(live: Manifest, wanted: Manifest, paths: Sequence[str]) -> Manifest:
    """Repeat a value that Smalt owns, since leaving it out would reset it. Leave out one that another has taken."""
    result = copy.deepcopy(wanted) if paths else wanted
    for path in paths:
        *parents, leaf = keys = path.split(".")
        holder = reduce(lambda parent, key: parent.setdefault(key, {}), parents, result)
        holder.pop(leaf, None)
        if is_applied(live, keys):
            holder[leaf] = _value_at(live, path)
    return result


def _value_at(manifest: Manifest, path: str) -> Any:
    value: Any = manifest
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value
