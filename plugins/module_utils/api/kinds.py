"""Every kind that Smalt serves, by name."""

from .controlplane.kinds import CONTROL_PLANE_KINDS
from .kind import Kind
from .neutron.kinds import METADATA_AGENT, NEUTRON

KINDS: dict[str, Kind] = {kind.resource.kind: kind for kind in (NEUTRON, METADATA_AGENT, *CONTROL_PLANE_KINDS)}
