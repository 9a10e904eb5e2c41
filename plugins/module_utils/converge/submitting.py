"""Storing a file's objects, and Smalt's CRDs where they are absent."""

import time
from collections.abc import Iterator, Sequence

from ..api.kinds import KINDS
from ..api.resources import Manifest, resource
from ..engine.overlay import FILE_MANAGER, replaced
from ..kube.client import APPLY_PATCH
from ..kube.conditions import has_condition
from ..kube.errors import ApiError, NotServed, StepError
from ..kube.managed_fields import keeps_applied
from ..kube.redaction import content, scrub
from .connection import Connection, Ref
from .inputs import Wanted

CRD = resource("CustomResourceDefinition")
_NAMESPACE = resource("Namespace")
_ESTABLISH_SECONDS = 60
_CONFLICT_ATTEMPTS = 5


def absent_crds(connection: Connection) -> list[Manifest]:
    """By discovery, which needs no permission on CRDs."""
    versions = {kind.resource.api_version for kind in KINDS.values()}
    served = {one for version in versions for one in connection.client.served(version)}
    return [kind.crd() for kind in KINDS.values() if kind.resource not in served]


def install_crds(connection: Connection) -> Iterator[Ref]:
    """Never replaces one that is there."""
    absent = absent_crds(connection)
    for crd in absent:
        try:
            connection.client.call("POST", CRD, body=crd, query={"fieldManager": FILE_MANAGER})
        except ApiError as error:
            if error.code != 409:
                raise StepError(f"installing the CRD {crd['metadata']['name']}: {error}") from None
        else:
            yield Ref.of(crd)
    deadline = time.monotonic() + _ESTABLISH_SECONDS
    while absent := [crd for crd in absent if not _is_usable(connection, crd)]:
        if time.monotonic() > deadline:
            name, version = absent[0]["metadata"]["name"], absent[0]["spec"]["versions"][0]["name"]
            raise StepError(f"the CRD {name} exists, but the API server does not serve its version {version}")
        time.sleep(0.1)


def _is_usable(connection: Connection, crd: Manifest) -> bool:
    kind = KINDS[crd["spec"]["names"]["kind"]].resource
    established = has_condition(connection.get(CRD, kind.qualified_name), "Established")
    return established and kind in connection.client.served(kind.api_version)


def require_namespaces(connection: Connection, objects: Sequence[Wanted]) -> None:
    in_files = {wanted.ref.name for wanted in objects if wanted.resource == _NAMESPACE}
    for name in sorted({wanted.ref.namespace for wanted in objects} - in_files - {""}):
        try:
            absent = connection.get(_NAMESPACE, name) is None
        except ApiError as error:
            if error.code != 403:
                raise
            continue
        if absent:
            raise StepError(f"the namespace {name} does not exist; create it, or add it to the file")


def rehearse(connection: Connection, objects: Sequence[Wanted]) -> None:
    """Let the server refuse any of them before the first is stored."""
    for wanted in objects:
        try:
            submit(connection, wanted, dry_run=True)
        except ApiError as error:
            if not is_premature(error, wanted):
                raise


def is_premature(error: ApiError, wanted: Wanted) -> bool:
    """Its namespace or CRD is yet to come, or a webhook misses another object of the files."""
    return error.code == 404 or (wanted.is_smalts and "not found" in error.cause.lower())


def submit(connection: Connection, wanted: Wanted, dry_run: bool = False) -> tuple[Manifest | None, Manifest]:
    """Returns the object before and after. A write that would change nothing is not sent."""
    query = {"fieldManager": FILE_MANAGER, "fieldValidation": "Strict", **({"dryRun": "All"} if dry_run else {})}
    for attempts_left in reversed(range(_CONFLICT_ATTEMPTS)):
        live = connection.get(wanted.resource, wanted.ref.name, wanted.ref.namespace)
        if live and live["metadata"].get("deletionTimestamp"):
            raise StepError(f"{wanted.ref} is being deleted; let `smalt delete` finish that first")
        try:
            return live, (_replace if wanted.is_smalts else _apply)(connection, wanted, live, query)
        except ApiError as error:
            if error.code == 409 and attempts_left:
                continue
            if not isinstance(error, NotServed):
                error.args = (f"applying {wanted.ref}: {scrub(error.cause, wanted.manifest)}",)
            raise
    raise AssertionError("the last attempt returns or raises")


def _replace(connection: Connection, wanted: Wanted, live: Manifest | None, query: dict[str, str]) -> Manifest:
    """The file is the whole spec. An apply would keep a removed service if another tool had written it."""
    _, namespace, name = wanted.ref
    if live is None:
        return connection.client.call("POST", wanted.resource, namespace, body=wanted.manifest, query=query)
    body = replaced(live, wanted.manifest)
    if body == live:
        return live
    return connection.client.call("PUT", wanted.resource, namespace, name, body=body, query=query)


def _apply(connection: Connection, wanted: Wanted, live: Manifest | None, query: dict[str, str]) -> Manifest:
    def send(**more: str) -> Manifest:
        return connection.client.call(
            "PATCH",
            wanted.resource,
            wanted.ref.namespace,
            wanted.ref.name,
            body=wanted.manifest,
            content_type=APPLY_PATCH,
            query={**query, "force": "true", **more},
        )

    if live is None:
        return send()
    preview = send(dryRun="All")
    return live if content(preview) == content(live) or keeps_applied(live, preview, FILE_MANAGER) else send()


def action_between(before: Manifest | None, after: Manifest) -> str:
    return "created" if before is None else "unchanged" if content(before) == content(after) else "updated"
