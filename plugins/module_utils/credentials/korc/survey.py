"""Applying K-ORC objects, and summing up for a role where they stand."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest
from ...engine.applying import ensure
from ...engine.cluster import Cluster
from ...kube.errors import StepError, failing_as
from ...kube.progress import RECONCILING, Progress
from . import status
from .access import Access
from .asking import Keystone, Unanswered
from .dependents import DEPENDENT_KINDS, with_origin
from .failures import diagnose
from .objects import DETACH, imported, managed
from .restoring import restore_unless_just_seen
from .taking_over import is_catalog_row, take
from .unlatching import is_latched, unlatch


@dataclass
class Survey:
    """Each text is about the first object that it applies to, and empty if there is none."""

    objects: list[Manifest] = field(default_factory=list)
    retry_error: str = ""
    failure_reason: str = ""
    failure: str = ""
    terminal: str = ""
    # An import that holds a row of another name than its filter's.
    outdated: str = ""
    # The kind of the terminal object, if it is an import with several matches.
    ambiguous_kind: str = ""
    stalled: str = ""
    stalled_kind: str = ""
    pending: str = ""
    pending_is_stalled: bool = False

    def as_result(self) -> Manifest:
        return asdict(self) | {"problem": self.retry_error or self.terminal or self.pending}


def apply_all(
    cluster: Cluster,
    access: Access,
    entries: Sequence[Manifest],
    labels: dict[str, str] | None,
    with_password: bool,
    take_over: bool = False,
    verify: bool = False,
    adopt: bool = False,
    on_adopted: bool = False,
) -> Survey:
    keystone, stored = Keystone(cluster, access), list[Manifest]()
    for entry in entries:
        wanted = _manifest(access, entry, labels, with_password)
        with failing_as(entry["error_reason"] or ""):
            if on_adopted and wanted["kind"] in DEPENDENT_KINDS:
                wanted = with_origin(keystone, wanted, stored)
            stored.append(
                take(keystone, wanted, stored)
                if take_over and is_catalog_row(wanted)
                else ensure(cluster, wanted, adopt=False)
            )
    result = survey(cluster, access, stored, optional=[entry["name"] for entry in entries if entry["optional"]])
    if verify and not result.as_result()["problem"]:
        # K-ORC has seen the rows, so without an answer its word stands.
        with suppress(Unanswered):
            result.pending = restore_unless_just_seen(keystone, stored, may_adopt=("Service",) if adopt else ())
    return result


def survey(cluster: Cluster, access: Access, stored: Sequence[Manifest], optional: Sequence[str] = ()) -> Survey:
    """Unlatches the objects first. Nothing waits for an optional one."""
    result, objects, cleared = Survey(), list(stored), set()
    try:
        for index, korc in enumerate(stored):
            objects[index] = unlatch(cluster, korc)
            if objects[index] is not korc:
                cleared.add(status.title(korc))
    except StepError as error:
        result.retry_error = str(error)
    result.objects = [_row(korc) for korc in objects]
    result.outdated = next(filter(None, map(_holds_another_row, objects)), "")
    unresolved = [korc for korc in objects if not status.is_current(korc)]
    awaited = [korc for korc in unresolved if korc["metadata"]["name"] not in optional]

    # A cleared object still has the old message on its other condition.
    result.failure_reason, result.failure = diagnose(access, (k for k in unresolved if status.title(k) not in cleared))
    for korc in objects:
        given_up, is_optional = status.terminal_error(korc), korc["metadata"]["name"] in optional
        # No edit can repair the filter of an optional import, and nothing depends on it.
        if given_up and not (is_optional and given_up["reason"] == status.INVALID_CONFIGURATION):
            result.terminal = f"{status.title(korc)} failed: {given_up.get('message', '')}"
            result.ambiguous_kind = korc["kind"] if status.matches_several(korc) else ""
            if is_latched(korc):
                cluster.run.note_progress(Progress(RECONCILING, "RetryingKORC", result.terminal))
            break
    if stalled := next((korc for korc in awaited if status.is_stalled(korc, cluster.run.clock)), None):
        result.stalled, result.stalled_kind = status.title(stalled), stalled["kind"]
    if awaited:
        result.pending, result.pending_is_stalled = status.progress(awaited[0]), awaited[0] is stalled
    return result


def _holds_another_row(korc: Manifest) -> str:
    """K-ORC resolves an import once. Under a new filter it reads the old row again, and reports it as found."""
    wanted, found = value_at(korc, "spec.import.filter.name"), value_at(korc, "status.resource.name")
    if not (wanted and found) or wanted.casefold() == found.casefold():
        return ""
    return (
        f'{status.title(korc)} has imported "{found}", and K-ORC would not look for "{wanted}"; set the name back.'
        " To change it, first pause this resource and delete that object with those that refer to it"
    )


def _manifest(access: Access, entry: Manifest, labels: dict[str, str] | None, with_password: bool) -> Manifest:
    if (entry["filter"] is None) == (entry["resource"] is None):
        raise StepError(f'{entry["kind"]} "{entry["name"]}" needs either a filter or a resource')
    if entry["filter"] is not None:
        return imported(access, entry["kind"], entry["name"], entry["filter"], labels)
    manifest = managed(access, entry["kind"], entry["name"], entry["resource"], labels, with_password)
    if entry["detach"]:
        manifest["spec"] |= DETACH
    return manifest


def _row(korc: Manifest) -> Manifest:
    fields = korc["spec"].get("resource") or korc["spec"]["import"]["filter"]
    known = {"interface": fields.get("interface"), "id": status.row_id(korc)}
    row = {"name": korc["metadata"]["name"], "kind": korc["kind"], "resolved": status.is_current(korc)}
    return row | {key: value for key, value in known.items() if value}
