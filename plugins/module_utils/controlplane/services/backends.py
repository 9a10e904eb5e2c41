"""The satellites for the storage entries of a ControlPlane, as the satellites module takes them."""

from typing import Any

from ...api.resources import Manifest


def glance_backends(entries: list[Manifest], glance: str) -> list[Manifest]:
    """The name and spec of each GlanceBackend."""
    satellites = []
    for entry in entries:
        s3 = {("host" if key == "endpoint" else key): value for key, value in entry["s3"].items()}
        spec = {"glanceRef": {"name": glance}, "type": entry["type"], "isDefault": entry.get("isDefault") or None}
        satellites.append({"name": entry["name"], "spec": _without_blanks({**spec, "s3": s3})})
    return satellites


def cinder_backends(entries: list[Manifest], cinder: str) -> list[Manifest]:
    """The name and spec of each of Cinder's backends.

    For volume and backup backends alike, whose fields are those of the entry.
    """
    return [
        {"name": entry["name"], "spec": _without_blanks({**entry, "name": None, "cinderRef": {"name": cinder}})}
        for entry in entries
    ]


def _without_blanks(value: Any) -> Any:
    """An empty string would stand in the way of the satellite's own default."""
    if not isinstance(value, dict):
        return value
    return {key: _without_blanks(item) for key, item in value.items() if item not in ("", None)}
