"""From an admission request to its response."""

import base64
import json
from collections.abc import Iterator
from typing import Any

from ansible_collections.smalt.openstack.plugins.module_utils.api.admission import (
    ErrorType,
    Finding,
    Lookup,
    only_finishes_deletion,
)
from ansible_collections.smalt.openstack.plugins.module_utils.api.kind import Kind
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

# How Kubernetes opens a field error. The messages of the other types open that way themselves.
_OPENINGS: dict[ErrorType, str] = {
    "Invalid": "Invalid value: ",
    "Required": "Required value: ",
    "Forbidden": "Forbidden: ",
    "Duplicate": "Duplicate value: ",
    "InternalError": "Internal error: ",
}


def mutate(kind: Kind, lookup: Lookup, request: Manifest) -> Manifest:
    given = request["object"]
    # Defaults would make a change of an update that only removes a finalizer.
    if only_finishes_deletion(given, request.get("oldObject")):
        return {"allowed": True}
    defaulted = kind.default(given)
    if kind.default_from_cluster:
        defaulted = kind.default_from_cluster(defaulted, lookup)
    patch = list(_operations("", given, defaulted))
    if not patch:
        return {"allowed": True}
    return {"allowed": True, "patchType": "JSONPatch", "patch": base64.b64encode(json.dumps(patch).encode()).decode()}


def validate(kind: Kind, lookup: Lookup, request: Manifest) -> Manifest:
    # The stored object may date from a time without webhooks, and then lacks their defaults.
    old = kind.default(request["oldObject"]) if request.get("oldObject") else None
    new = kind.default(request["object"])
    review = kind.validate(new, old, lookup)
    response: Manifest = {"allowed": not review.errors, "warnings": [str(warning) for warning in review.warnings]}
    if review.errors:
        response["status"] = _invalid(kind, new["metadata"].get("name", ""), review.errors)
    return response


def internal_error(message: str) -> Manifest:
    return {
        "allowed": False,
        "status": {"status": "Failure", "reason": "InternalError", "code": 500, "message": message},
    }


def _invalid(kind: Kind, name: str, errors: list[Finding]) -> Manifest:
    resource = kind.resource
    causes = [
        {
            "reason": error.type if error.type == "InternalError" else f"FieldValue{error.type}",
            "field": error.path,
            "message": _OPENINGS.get(error.type, "") + error.message,
        }
        for error in errors
    ]
    listed = ", ".join(f"{cause['field']}: {cause['message']}" for cause in causes)
    return {
        "status": "Failure",
        "reason": "Invalid",
        "code": 422,
        "message": f'{resource.kind}.{resource.group} "{name}" is invalid: '
        + (f"[{listed}]" if len(causes) > 1 else listed),
        "details": {"name": name, "group": resource.group, "kind": resource.kind, "causes": causes},
    }


def _operations(pointer: str, before: Any, after: Any) -> Iterator[Manifest]:
    """A JSON patch. Unlike kopf's, it keeps a newly added `{}`."""
    if not (isinstance(before, dict) and isinstance(after, dict)):
        if before != after:
            yield {"op": "replace", "path": pointer, "value": after}
        return
    for key in {**before, **after}:
        here = f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in after:
            yield {"op": "remove", "path": here}
        elif key not in before:
            yield {"op": "add", "path": here, "value": after[key]}
        else:
            yield from _operations(here, before[key], after[key])
