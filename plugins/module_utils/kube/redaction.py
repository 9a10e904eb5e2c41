"""What of an object may become an Ansible variable or part of a diff."""

import base64
import re
from typing import Any

import yaml

from ..api.resources import Manifest
from .hiding import HIDDEN, forms_of, hide
from .option_masks import masked

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
SERVER_METADATA = ("creationTimestamp", "generation", "managedFields", "resourceVersion", "uid")
# A digest that CobaltCore or an older Smalt stored has no key, so a weak password could be guessed from it.
# A version may follow.
_DIGEST = re.compile(r"[0-9a-f]{64}(/.*)?")


def is_secret(manifest: Manifest) -> bool:
    return manifest.get("kind") == "Secret" and manifest.get("apiVersion") == "v1"


def public(manifest: Manifest) -> Manifest:
    """The object without bookkeeping. A Secret has `dataKeys` in place of its values."""
    metadata = {key: value for key, value in manifest["metadata"].items() if key != "managedFields"}
    if LAST_APPLIED in metadata.get("annotations", ()):
        metadata["annotations"] = {key: text for key, text in metadata["annotations"].items() if key != LAST_APPLIED}
    visible = {**manifest, "metadata": metadata}
    if is_secret(manifest):
        visible["dataKeys"] = sorted({*(visible.pop("data", None) or ()), *(visible.pop("stringData", None) or ())})
    return visible


def scrub(message: str, written: Manifest | None) -> str:
    """Take a Secret's values out of a refusal, since an admission webhook may quote them."""
    if written and is_secret(written):
        return hide(message, forms_of(base64.b64decode(value or "") for value in (written.get("data") or {}).values()))
    return message


def content(manifest: Manifest) -> Manifest:
    """The part of an object that a write can change on purpose."""
    metadata = {key: value for key, value in manifest["metadata"].items() if key not in SERVER_METADATA}
    return {key: value for key, value in {**manifest, "metadata": metadata}.items() if key != "status"}


def diff(title: str, before: Manifest | None, after: Manifest | None) -> dict[str, str]:
    """One entry in the shape that Ansible's diff mode prints."""
    old, new = before and _shown(before, None), after and _shown(after, before)
    return text_diff(title, _mask_digests(old, None), _mask_digests(new, old))


def text_diff(title: str, before: object, after: object) -> dict[str, str]:
    old, new = _as_yaml(masked(before)), _as_yaml(masked(after, before))
    return {"before_header": title, "after_header": title, "before": old, "after": new}


def _shown(manifest: Manifest, earlier: Manifest | None) -> Manifest:
    shown = content(public(manifest))
    if is_secret(manifest):
        values, earlier_values = manifest.get("data") or {}, (earlier or {}).get("data") or {}
        shown["data"] = {key: _hidden(values.get(key), earlier_values.get(key)) for key in shown.pop("dataKeys")}
    return shown


def _hidden(value: object, earlier: object) -> str:
    return HIDDEN if earlier in (None, value) else "(hidden, changed)"


def _mask_digests(value: Any, earlier: Any, in_annotations: bool = False) -> Any:
    if isinstance(value, dict):
        earlier = earlier if isinstance(earlier, dict) else {}
        return {
            key: _mask_digests(item, earlier.get(key), key == "annotations" or in_annotations)
            for key, item in value.items()
        }
    if in_annotations and isinstance(value, str) and _DIGEST.fullmatch(value):
        return _hidden(value, earlier)
    return value


class _BlockDumper(yaml.SafeDumper):
    """Writes multi-line text as a block, so that a config file diffs line by line."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)

    def ignore_aliases(self, data: object) -> bool:
        return True


_BlockDumper.add_representer(str, _BlockDumper.represent_text)


def _as_yaml(value: object) -> str:
    return yaml.dump(value, Dumper=_BlockDumper, allow_unicode=True, width=1000) if value else ""
