"""Where the settings are that older versions of CobaltCore had on a service, or that a user may look for there."""

from ..sizing.components import COMPONENTS, UWSGI


def moved_to_sizing(component: str) -> dict[str, str]:
    """For the block of a service's API or of a backing service: each of its sizing fields, by name."""
    path = f"spec.sizing.{component}"
    moved = {name: f"{path}.{name}" for name in COMPONENTS[component]}
    if service := component.rpartition(".")[0]:
        siblings = (other.partition(".")[2] for other in COMPONENTS if other.startswith(f"{service}."))
        moved |= {name: f"spec.sizing.{service}.{name}" for name in siblings}
        moved |= {"deployment": path, "topologySpreadConstraints": f"{path}.spreadConstraints"}
    if UWSGI[0] in COMPONENTS[component]:
        moved |= dict.fromkeys(("uwsgi", "apiServer"), path)
    return moved
