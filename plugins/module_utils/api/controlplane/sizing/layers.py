"""Resolves a ControlPlane's sizing: a built-in profile, then its SizingProfile, then its own values."""

from copy import deepcopy
from typing import Any

from ...resources import Manifest
from ..paths import block_at, put
from .components import COMPONENTS, PLACEMENT
from .profiles import DEFAULT_PROFILE, built_in


def profile_name(plane: Manifest) -> str:
    """The SizingProfile that the ControlPlane refers to, or an empty string."""
    return str(block_at(plane, "spec.sizing.profileRef").get("name", ""))


def base_profile(plane: Manifest, profile: Manifest | None = None) -> str:
    own = block_at(plane, "spec.sizing").get("profile")
    return str(own or block_at(profile, "spec").get("base") or DEFAULT_PROFILE)


def resolve(plane: Manifest, profile: Manifest | None = None) -> Manifest:
    """The sizing of a ControlPlane, given the SizingProfile that it refers to, if any."""
    return merge(built_in(base_profile(plane, profile)), block_at(profile, "spec"), block_at(plane, "spec.sizing"))


def merge(*layers: Manifest) -> Manifest:
    """Lay each sizing over the ones before it. The result shares nothing with them."""
    merged = _merge_settings(PLACEMENT, list(layers))
    for path, names in COMPONENTS.items():
        if settings := _merge_settings(names, [block_at(layer, path) for layer in layers]):
            put(merged, path, settings)
    return merged


def _merge_settings(names: tuple[str, ...], layers: list[Manifest]) -> Manifest:
    merged: Manifest = {}
    for layer in layers:
        for name in names:
            if not _is_set(name, layer.get(name)):
                continue
            if name != "resources":
                merged[name] = deepcopy(layer[name])
            elif resources := _merge_resources(merged.get(name, {}), layer[name]):
                merged[name] = resources
    return merged


def _is_set(name: str, value: Any) -> bool:
    # An empty class name is how a component opts out of the class that it would inherit.
    return value is not None if name == "priorityClassName" else bool(value)


def _merge_resources(lower: Manifest, upper: Manifest) -> Manifest:
    merged = dict(lower)
    for bound in ("requests", "limits"):
        if upper.get(bound):
            merged[bound] = lower.get(bound, {}) | upper[bound]
    if upper.get("claims"):
        merged["claims"] = deepcopy(upper["claims"])
    return merged
