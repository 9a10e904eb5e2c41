"""What identity handling needs to know of a ControlPlane. No I/O."""

from dataclasses import dataclass

from ...api.controlplane.paths import block_at, value_at
from ...api.resources import Manifest
from ...credentials.korc.access import Access
from ...engine.record import MANAGEMENT_CLUSTER, cluster_title
from ..layout import layout


@dataclass(frozen=True)
class Source:
    """One key of a Secret that Smalt only reads."""

    cluster: str
    namespace: str
    name: str
    key: str
    # The field of the ControlPlane that names it, if one does.
    field: str = ""

    def __str__(self) -> str:
        place = f" on {cluster_title(self.cluster)}" if self.cluster else ""
        return f'key "{self.key}" of Secret {self.namespace}/{self.name}{place}'


def access_of(plane: Manifest) -> Access:
    """Takes a ControlPlane with its defaults."""
    laid_out, admin = layout(plane), block_at(plane, "spec.korc.adminCredential")
    # A managed Keystone's public interface may be a Gateway that K-ORC cannot reach from inside.
    interface = value_at(plane, "spec.services.keystone.external.endpointType") if laid_out.external else "internal"
    return Access(
        plane=laid_out.name,
        namespace=laid_out.namespace,
        external=laid_out.external,
        auth_url=laid_out.auth_url,
        endpoint_type=interface,
        region=plane["spec"]["region"],
        cloud_name=admin["cloudCredentialsRef"]["cloudName"],
        clouds_secret=admin["cloudCredentialsRef"]["secretName"],
        admin_user=admin["userName"],
        admin_project=admin["projectName"],
        admin_domain=admin["domainName"],
        store=laid_out.store,
        has_access_rules=bool(value_at(admin, "applicationCredential.accessRules")),
    )


def access_for(given: Manifest | None, own: Manifest) -> Access:
    """A registration's roles pass the access on. A ControlPlane has its own."""
    return Access(**given) if given else access_of(own)


def admin_password_source(plane: Manifest) -> Source:
    password = layout(plane).admin_password
    return Source(password.cluster, password.namespace, password.name, password.key)


def ca_bundle_source(plane: Manifest) -> Source | None:
    for field in ("spec.services.keystone.external.caBundleSecretRef", "spec.services.keystone.caBundleSecretRef"):
        if reference := block_at(plane, field):
            key = reference.get("key") or "ca.crt"
            return Source(MANAGEMENT_CLUSTER, plane["metadata"]["namespace"], reference["name"], key, field)
    return None
