"""Changing an object as a site's patches say, before Smalt takes its digest, compares it or writes it."""

import copy
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ...api.resources import Manifest
from ...kube.errors import StepError
from ...kube.selectors import selects

EVERY_ITEM = "*"
DIRECTIVE = "$patch"
# K-ORC's objects stand for rows in Keystone, and share the kinds Service, Role and User with other groups.
KORC_GROUP = "openstack.k-orc.cloud"
# Nothing at or below these may change.
IDENTITY = (
    ("apiVersion",),
    ("kind",),
    *(("metadata", key) for key in ("name", "generateName", "namespace", "uid", "ownerReferences", "finalizers")),
    ("spec", "selector"),
)


@dataclass(frozen=True)
class Patch:
    # `file:line`
    place: str
    # The group, version, kind, name and namespace are regular expressions, as in Kustomize.
    target: Mapping[str, str]
    # A mapping merges, and a list is a JSON patch.
    body: Manifest | list[Manifest]

    def applies_to(self, manifest: Manifest) -> bool:
        metadata, (group, _, version) = manifest["metadata"], manifest["apiVersion"].rpartition("/")
        if manifest["kind"] == "Secret" or group == KORC_GROUP:
            return False
        facts = {"group": group, "version": version, "kind": manifest["kind"]}
        facts |= {key: metadata.get(key, "") for key in ("name", "namespace")}
        return (
            all(re.fullmatch(self.target[key], value) for key, value in facts.items() if key in self.target)
            and selects(self.target.get("labelSelector", ""), metadata.get("labels"))
            and selects(self.target.get("annotationSelector", ""), metadata.get("annotations"))
        )


def patched(patches: Iterable[Patch], manifest: Manifest) -> Manifest:
    result = manifest
    for patch in patches:
        if patch.applies_to(result):
            try:
                result = _merged(result, patch.body) if isinstance(patch.body, dict) else _operated(result, patch.body)
                _require_same_identity(manifest, result)
            except ValueError as error:
                subject = f"{manifest['kind']} {manifest['metadata']['name']}"
                raise StepError(f"the patch at {patch.place} does not fit {subject}: {error}", "PatchFailed") from None
    return result


def loosely_patched(patches: Iterable[Patch], manifest: Manifest) -> Manifest:
    """For a look at some fields of an object that has been patched before, so that not every operation fits."""
    for patch in patches:
        for body in [patch.body] if isinstance(patch.body, dict) else [[operation] for operation in patch.body]:
            with suppress(StepError):
                manifest = patched([replace(patch, body=body)], manifest)
    return manifest


def _operated(manifest: Manifest, operations: list[Manifest]) -> Manifest:
    import jsonpatch  # Only a site that has a JSON patch pays for the import.

    result = copy.deepcopy(manifest)
    for operation in operations:
        try:
            result = jsonpatch.apply_patch(result, [copy.deepcopy(operation)], in_place=True)
        except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, TypeError):
            # The library's message quotes the whole object.
            problem = "the value differs" if operation["op"] == "test" else "the object has no such place"
            raise ValueError(f"{operation['op']} {operation['path']}: {problem}") from None
    return result


def _merged(value: Any, patch: Any) -> Any:
    if isinstance(patch, dict):
        base = value if isinstance(value, dict) else {}
        changed = {key: _merged(base.get(key), part) for key, part in patch.items() if part is not None}
        # A patch that only removes must not leave an empty parent where there was none.
        changed = {key: part for key, part in changed.items() if part not in ({}, []) or key in base or not patch[key]}
        return {key: part for key, part in (base | changed).items() if patch.get(key, True) is not None}
    if isinstance(patch, list) and patch and all(isinstance(item, dict) and "name" in item for item in patch):
        return _merged_items(value if isinstance(value, list) else [], patch)
    return patch


def _merged_items(items: list[Any], patch: list[Manifest]) -> list[Any]:
    for wanted in patch:
        fields = {key: part for key, part in wanted.items() if key not in ("name", DIRECTIVE)}
        found = [_is_meant(item, wanted) for item in items]
        if wanted.get(DIRECTIVE) == "delete":
            items = [item for item, is_meant in zip(items, found, strict=True) if not is_meant]
        elif any(found) or wanted["name"] == EVERY_ITEM:
            items = [_merged(item, fields) if is_meant else item for item, is_meant in zip(items, found, strict=True)]
        else:
            items = [*items, _merged({}, wanted)]
    return items


def _is_meant(item: Any, wanted: Manifest) -> bool:
    if not isinstance(item, dict):
        return False
    # One volume may be mounted in several places.
    key = "mountPath" if "mountPath" in wanted else "name"
    return bool(wanted[key] in (EVERY_ITEM, item.get(key)))


def _require_same_identity(before: Manifest, after: Manifest) -> None:
    # Smalt finds its objects by the labels that it gives them.
    labels = [("metadata", "labels", key) for key in before["metadata"].get("labels") or ()]
    for path in (*IDENTITY, *labels):
        if _at(before, path) != _at(after, path):
            raise ValueError(f"it may not change {'.'.join(path)}")


def _at(value: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value
