"""Fields that Smalt does not know: those of its own resource are named, and those of a child stay."""

import json
from collections.abc import Iterator
from typing import Any

from ..api.kinds import KINDS
from ..api.rendered_fields import RENDERED, Feature, Fields
from ..api.resources import Manifest
from ..api.schema.shape import unknown_paths
from ..kube.conditions import UNKNOWN_FIELDS
from ..kube.managed_fields import applied_fields
from ..kube.progress import title_of
from .course import Course
from .overlay import merged

# On a child: what Smalt set beyond its table, as a site's patch makes it do. It takes those back like its own.
_ADDED = "smalt/added-fields"
Path = tuple[str, ...]


def name_unknown_fields(run: Course) -> None:
    """They can be stored only under a CRD that is not this version's."""
    paths = sorted(unknown_paths("spec", KINDS[run.cr["kind"]].definition.spec, run.cr.get("spec")))
    if paths:
        message = f"Smalt does not know {', '.join(paths)}, and may not follow a change there"
        run.set_condition(UNKNOWN_FIELDS, True, UNKNOWN_FIELDS, message, "Warning")
    else:
        run.state.conditions[UNKNOWN_FIELDS] = None


def keeping_unknown_fields(run: Course, live: Manifest | None, wanted: Manifest) -> Manifest:
    """An apply removes what its manager set before and now leaves out, so repeat what was not Smalt's doing."""
    known = RENDERED.get(wanted["kind"])
    if known is None or not isinstance(spec := wanted.get("spec"), dict):
        return wanted
    if added := sorted(_beyond(known, spec, ())):
        wanted = merged(wanted, {"metadata": {"annotations": {_ADDED: json.dumps(added, separators=(",", ":"))}}})
    if live is None:
        return wanted
    ours = _added_before(live)
    for path, value in _left_out(known, applied_fields(live).get("f:spec", {}), live.get("spec"), spec, ()):
        if list(path) not in ours:
            wanted = _with(wanted, ("spec", *path), value)
            if run.check_mode:
                run.warnings.append(f"{title_of(live)} keeps spec.{'.'.join(path)}, which Smalt does not know.")
    return wanted


def _beyond(known: Fields, wanted: Manifest, path: Path) -> Iterator[Path]:
    for name, value in wanted.items():
        if name not in known:
            yield (*path, name)
        elif (below := known[name]) is not None and isinstance(value, dict):
            yield from _beyond(below, value, (*path, name))


def _left_out(known: Fields, owned: Manifest, live: Any, wanted: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if not (isinstance(live, dict) and isinstance(wanted, dict)):
        return
    for name, value in live.items():
        if f"f:{name}" not in owned or value is None:
            continue
        if name not in known:
            if name not in wanted:
                yield (*path, name), value
        elif (below := known[name]) is not None and (name in wanted or not isinstance(below, Feature)):
            yield from _left_out(below, owned[f"f:{name}"], value, wanted.get(name, {}), (*path, name))


def _added_before(live: Manifest) -> list[object]:
    try:
        added = json.loads(live["metadata"].get("annotations", {}).get(_ADDED, ""))
    except (RecursionError, ValueError):
        return []
    return added if isinstance(added, list) else []


def _with(holder: Manifest, path: Path, value: Any) -> Manifest:
    return {**holder, path[0]: _with(holder.get(path[0], {}), path[1:], value) if path[1:] else value}
