"""What a KeystoneService asks for, what its plane allows, and the names of its children. No I/O."""

import re
import unicodedata
from dataclasses import asdict

from ...api.controlplane.paths import value_at
from ...api.controlplane.plane import Plane
from ...api.resources import Manifest
from ...credentials.korc.access import Access
from ...engine.overlay import has_labels
from ...engine.ownership import controller_of, spanning_labels
from ...engine.parts import Parts
from ...engine.retention import DROP_ANNOTATION, drops_data
from ...kube.conditions import find_condition
from ...kube.digests import digest, shortened
from ..services.registrations import registration_names
from .plane import access_of

LONGEST_DESCRIPTION = 255
ADOPTABLE_USERS = "smalt/adoptable-users"
_CREDENTIAL_IS_READY = {"type": "AdminCredentialReady", "status": "True"}
# All that `standing` uses of a plane. Each other change would otherwise cost a pass of every registration.
PLANE_PARTS: Parts = (
    ("spec",),
    *(("metadata", "annotations", name) for name in (ADOPTABLE_USERS, DROP_ANNOTATION)),
    *(("status", "conditions", _CREDENTIAL_IS_READY, field) for field in _CREDENTIAL_IS_READY),
)


def folded(name: str) -> str:
    """Keystone's database compares names without case and accents."""
    letters = (letter for letter in unicodedata.normalize("NFD", name) if unicodedata.category(letter) != "Mn")
    return unicodedata.normalize("NFC", "".join(letters)).lower()


def role_slug(role: str) -> str:
    readable = re.sub("[^a-z0-9]+", "-", role.lower()).strip("-")[:16]
    return f"{readable}-{digest(role)[:8]}"


class Registration:
    def __init__(self, manifest: Manifest) -> None:
        self.name: str = manifest["metadata"]["name"]
        self.namespace: str = manifest["metadata"]["namespace"]
        self.catalog: Manifest | None = manifest["spec"].get("catalog")
        self.account: Manifest | None = manifest["spec"].get("account")
        self.plane_name: str = manifest["spec"]["controlPlaneRef"]["name"]
        self.plane_namespace: str = manifest["spec"]["controlPlaneRef"].get("namespace") or self.namespace
        # Children of several namespaces meet in the plane's, and the hash keeps them apart.
        self.prefix = f"{self.name}-{digest(f'{self.namespace}/{self.name}')[:8]}-registration-"
        self.labels = spanning_labels(manifest)
        self.secret_name = f"{self.name}-credentials"
        self.user_object = f"{self.prefix}user"
        self.password_prefix = f"{self.prefix}password-v"
        self.remote_path = f"openstack/keystone/{self.namespace}/{self.name}/service-accounts/credentials"
        self.user_name: str = (self.account or {}).get("userName") or self.name
        self.roles: list[str] = list(dict.fromkeys((self.account or {}).get("roles", ())))
        self.lookup_name = f"{self.prefix}stored"
        plane = {"kind": "ControlPlane", "metadata": {"name": self.plane_name, "namespace": self.plane_namespace}}
        is_controlled = (controller_of(manifest) or {}).get("kind") == plane["kind"]
        # Whether the plane has made it for a service of its own.
        self.is_built_in = is_controlled or has_labels(manifest, spanning_labels(plane))

    def mark(self, access: Access) -> str:
        """The description of the rows that it creates. It has nothing that a lost cluster would take along."""
        plane = f"ControlPlane {self.plane_namespace}/{self.plane_name} in {access.region}"
        text = f"Created by Smalt for KeystoneService {self.namespace}/{self.name} of {plane}"
        return shortened(text, LONGEST_DESCRIPTION)

    def guards_rows(self, plane: Manifest) -> bool:
        """Whether its rows and its password outlive their objects.

        The garbage collector may delete those before any pass runs, and a service's data names its user and project.
        """
        return self.is_built_in and not drops_data(plane["metadata"])

    def leaves_rows(self, plane: Manifest) -> bool:
        """Whether its deletion leaves them too. A plane that has dropped the service means them to go."""
        declared = registration_names(plane["spec"], self.plane_name, self.plane_namespace)
        is_missed = f"{self.namespace}/{self.name}" in declared
        if "deletionTimestamp" in plane["metadata"]:
            return self.guards_rows(plane)
        return self.is_built_in and is_missed

    def domain_name(self, access: Access) -> str:
        return str((self.account or {}).get("domainName") or access.admin_domain)

    def domain_object(self, access: Access) -> str:
        """The plane has already imported its admin domain."""
        shared = self.domain_name(access) == access.admin_domain
        return f"{access.plane}-domain-default" if shared else f"{self.prefix}domain"

    def is_user(self, access: Access, user: str, domain: str) -> bool:
        return (folded(self.user_name), folded(self.domain_name(access))) == (folded(user), folded(domain))

    def role_objects(self, detach: bool = False) -> list[Manifest]:
        """A Role import and a RoleAssignment for each role, as the module `korc` takes them."""
        objects: list[Manifest] = []
        for role in self.roles:
            name, assignment = (f"{self.prefix}{part}-{role_slug(role)}" for part in ("role", "assign"))
            fields = {"roleRef": name, "userRef": self.user_object, "projectRef": f"{self.prefix}project"}
            objects.append({"kind": "Role", "name": name, "filter": {"name": role}})
            objects.append({"kind": "RoleAssignment", "name": assignment, "resource": fields, "detach": detach})
        return objects

    def endpoint_objects(self, detach: bool = False) -> list[Manifest]:
        shared = {"serviceRef": f"{self.prefix}service", "regionRef": f"{self.prefix}region", "enabled": True}
        common = {"kind": "Endpoint", "detach": detach}
        return [
            common | {"name": f"{self.prefix}region-ep-{row['interface']}", "resource": row | shared}
            for row in (self.catalog or {}).get("endpoints", ())
        ]

    def regionless_endpoints(self) -> list[str]:
        """What older versions of CobaltCore named the declared endpoints."""
        return [f"{self.prefix}endpoint-{row['interface']}" for row in (self.catalog or {}).get("endpoints", ())]

    def is_child_name(self, name: str) -> bool:
        return name.startswith(self.prefix) or name == self.secret_name

    def declared_names(self) -> set[str]:
        """The children that the spec keeps, apart from the passwords."""
        parts = ["service", "service-probe", "region"] if self.catalog else []
        if self.account:
            parts += ["user", "user-probe", "project", "project-probe", "domain", "source", "backup", "stored"]
        names = {self.prefix + part for part in parts} | ({self.secret_name} if self.account else set())
        listed = {entry["name"] for entry in (*self.endpoint_objects(), *self.role_objects())}
        return names | listed | set(self.regionless_endpoints())


def standing(registration: Registration, stored_plane: Manifest | None) -> Manifest:
    """All that the roles need to know. `stored_plane` has its defaults."""
    plane_title = f"{registration.plane_namespace}/{registration.plane_name}"
    guards = bool(stored_plane and registration.guards_rows(stored_plane))
    view: Manifest = {
        "plane": plane_title,
        "plane_namespace": registration.plane_namespace,
        "plane_found": stored_plane is not None,
        "prefix": registration.prefix,
        "labels": registration.labels,
        "secret_name": registration.secret_name,
        "remote_path": registration.remote_path,
        "user_name": registration.user_name,
        "role_objects": registration.role_objects(guards),
        "endpoint_objects": registration.endpoint_objects(guards),
        "guards_rows": guards,
        # Without the plane K-ORC has no login, so nothing can be deleted.
        "leaves_rows": True,
        "mark": "",
        "regionless_endpoints": registration.regionless_endpoints(),
        "admitted": False,
        "namespace_refusal": (
            f'ControlPlane {plane_title} does not list namespace "{registration.namespace}"'
            " in spec.korc.serviceRegistrations.allowedNamespaces"
        ),
        "account_refusal": "",
        "refusal_reason": "",
        "credential_ready": False,
    }
    if stored_plane is None or "korc" not in stored_plane.get("spec", {}):
        return view
    plane, access = Plane(stored_plane), access_of(stored_plane)
    at_home = registration.namespace in (plane.namespace, *plane.service_namespaces().values())
    allowed = value_at(plane.spec, "korc.serviceRegistrations.allowedNamespaces") or ()
    annotations = stored_plane["metadata"].get("annotations", {})
    reason, refusal = ("", "") if at_home else _account_refusal(registration, plane, annotations)
    return view | {
        "leaves_rows": registration.leaves_rows(stored_plane),
        "mark": registration.mark(access),
        "admitted": at_home or registration.namespace in allowed,
        "account_refusal": refusal,
        "refusal_reason": reason,
        # At whatever generation: an edit of the plane does not revoke its credential.
        "credential_ready": (find_condition(stored_plane, "AdminCredentialReady") or {}).get("status") == "True",
        "access": asdict(access),
        "domain_name": registration.domain_name(access),
        "domain_object": registration.domain_object(access),
        "is_admin": registration.is_user(access, access.admin_user, access.admin_domain),
    }


def _account_refusal(registration: Registration, plane: Plane, annotations: Manifest) -> tuple[str, str]:
    """The reason and the message, for a namespace that is not the plane's own."""
    subject, namespace = f"ControlPlane {plane.namespace}/{plane.name}", f'namespace "{registration.namespace}"'
    assigned = [
        entry.get("allowedRoles", [])
        for entry in plane.spec.get("namespaceAssignments", ())
        if entry["namespace"] == registration.namespace and not value_at(entry, "targetClusterRef.name")
    ]
    if assigned and (refused := [role for role in registration.roles if role not in assigned[0]]):
        return "RoleNotAllowed", (
            f"{subject} allows {namespace} the roles"
            f" [{', '.join(assigned[0])}] in spec.namespaceAssignments, and refuses [{', '.join(refused)}]"
        )
    # Keystone's database also ignores spaces at the end of a name.
    if not assigned and (refused := [role for role in registration.roles if folded(role).strip() == "admin"]):
        return "RoleNotAllowed", (
            f"{subject} has no entry for {namespace} in spec.namespaceAssignments,"
            f" and refuses [{', '.join(refused)}] unless one lists that in allowedRoles"
        )
    # An adopted user keeps its roles, so only a namespace that may have `admin` anyway needs no word for each.
    if (registration.account or {}).get("adopt") and not (assigned and "admin" in assigned[0]):
        entry = f"{registration.namespace}/{registration.user_name}"
        if domain := (registration.account or {}).get("domainName"):
            entry += f"@{domain}"
        if entry not in map(str.strip, annotations.get(ADOPTABLE_USERS, "").split(",")):
            return "AdoptionNotAllowed", (
                f'{subject} refuses spec.account.adopt unless its annotation {ADOPTABLE_USERS} lists "{entry}",'
                f" or spec.namespaceAssignments allows {namespace} the role admin"
            )
    return "", ""
