"""The pod settings that every sized component is projected with."""

from copy import deepcopy

from ...api.controlplane.paths import block_at
from ...api.controlplane.sizing.components import PLACEMENT
from ...api.resources import Manifest


def picked(settings: Manifest, *names: str) -> Manifest:
    return {name: deepcopy(settings[name]) for name in names if name in settings}


def pod_settings(sizing: Manifest, path: str) -> Manifest:
    """A component's resources and placement. Each placement setting falls back to the top-level one by itself."""
    settings = picked(sizing, *PLACEMENT) | picked(block_at(sizing, path), "resources", *PLACEMENT)
    return {name: value for name, value in settings.items() if value}
