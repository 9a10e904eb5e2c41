"""The one table of a ControlPlane's services. Kinds, fields, limits, sizing, RBAC and advice follow from it.

The defaults describe a plain service: one API with a schema, an account and `apiServer.uwsgi`.
What only one service has, such as Glance's backends, stands beside the fields or rules that it concerns.
"""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple


class Login(NamedTuple):
    """One schema of a service, and the names of its login."""

    # The field of the service's custom resource.
    field: str
    schema: str
    # As condition reasons spell it.
    title: str
    # In the names of its Secret, of its role in OpenBao, and of its static value there.
    stem: str
    role: str
    key: str


@dataclass(frozen=True)
class ServiceType:
    name: str
    # What the reference says of it.
    purpose: str
    _: KW_ONLY
    # Of its API; 0 if it has none.
    port: int
    # Services are upgraded in this order.
    stage: int
    # What the names of its children leave for the plane's; 0 for no limit.
    longest_plane_name: int = 0
    # What its catalog entries have after the host.
    path: str = ""
    # Kinds of which the plane applies one for each backend.
    satellites: tuple[str, ...] = ()
    # Kinds of its API group that the plane only reads.
    companions: tuple[str, ...] = ()
    # Services that must be declared with it.
    needs: tuple[str, ...] = ()
    uses_bus: bool = False
    # Whether it has an account and a catalog row from a KeystoneService.
    registers: bool = True
    # Whether its resource has `openStackRelease`. If not, its image's tag is its release.
    has_release_field: bool = True
    # Whether its resource reports `installedRelease`, which it does once its schema is migrated.
    reports_release: bool = True
    # Whether the nodes of `nova.remoteCompute` call it.
    serves_compute: bool = False
    # Whether Smalt is its operator too.
    is_ours: bool = False
    # None stands for one schema that is named after it.
    schemas: tuple[Login, ...] | None = None

    @property
    def kind(self) -> str:
        return self.name.capitalize()

    @property
    def group(self) -> str:
        return f"{self.name}.openstack.c5c3.io"

    @property
    def logins(self) -> tuple[Login, ...]:
        plain = Login("database", self.name, self.kind, self.name, self.name, "db")
        return (plain,) if self.schemas is None else self.schemas


_ROWS = (
    ServiceType(
        "keystone",
        "Identity.",
        port=5000,
        stage=10,
        path="/v3",
        companions=("KeystoneIdentityBackend",),
        registers=False,
        has_release_field=False,
    ),
    ServiceType(
        "horizon",
        "The dashboard.",
        port=0,
        stage=80,
        registers=False,
        has_release_field=False,
        reports_release=False,
        schemas=(),
    ),
    ServiceType(
        "glance",
        "Images.",
        port=9292,
        stage=20,
        longest_plane_name=36,
        satellites=("GlanceBackend",),
        serves_compute=True,
    ),
    ServiceType("placement", "Resource inventories.", port=8778, stage=40, longest_plane_name=53, serves_compute=True),
    ServiceType(
        "barbican",
        "Key management.",
        port=9311,
        stage=70,
        longest_plane_name=34,
        satellites=("BarbicanSecretStore",),
        serves_compute=True,
    ),
    ServiceType(
        "neutron",
        "Networking.",
        port=9696,
        stage=60,
        longest_plane_name=32,
        companions=("NeutronMetadataAgent",),
        uses_bus=True,
        serves_compute=True,
        is_ours=True,
    ),
    ServiceType(
        "cinder",
        "Block storage.",
        port=8776,
        stage=30,
        longest_plane_name=36,
        path="/v3",
        satellites=("CinderBackend", "CinderBackupBackend"),
        uses_bus=True,
        serves_compute=True,
    ),
    ServiceType(
        "nova",
        "Compute. Needs glance, placement and neutron.",
        port=8774,
        stage=50,
        longest_plane_name=36,
        path="/v2.1",
        companions=("NovaCompute",),
        needs=("placement", "neutron", "glance"),
        uses_bus=True,
        schemas=(
            Login("apiDatabase", "nova_api", "NovaAPI", "nova-api", "nova-api", "api-db"),
            Login("database", "nova", "NovaCell", "nova", "nova-cell", "db"),
        ),
    ),
)

# In the order of status.services. Where two services conflict, the later one is at fault.
SERVICES = {row.name: row for row in _ROWS}
SERVICE_KINDS = tuple(row.kind for row in _ROWS)
SATELLITE_KINDS = tuple(kind for row in _ROWS for kind in row.satellites)
UPGRADE_ORDER = tuple(sorted(SERVICES, key=lambda name: SERVICES[name].stage))
