"""The admin credential of a plane that has lost its objects or their status, while Keystone and the store have not."""

import re
from contextlib import suppress

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest
from ...credentials.korc.access import Access
from ...credentials.korc.asking import Keystone, Unanswered
from ...credentials.korc.clouds import CLOUDS_KEY, Credential, credential_in
from ...credentials.korc.objects import korc_kind
from ...engine.cluster import Cluster
from .round_trip import look_up


def lookup_name(access: Access) -> str:
    return f"{access.credential_name}-stored"


def stored_credential(cluster: Cluster, access: Access) -> Credential | None:
    """The one in the store, unless Keystone refuses it. The store is asked only if Keystone may have one."""
    names = re.compile(rf"{re.escape(access.credential_name)}(-\d+)?")
    with suppress(Unanswered):
        if not any(names.fullmatch(row["name"]) for row in Keystone(cluster, access).own_credentials()):
            return None
    path = f"openstack/keystone/{access.namespace}/{access.plane}/admin/app-credential"
    values = look_up(cluster, lookup_name(access), access.store, path, "WaitingForApplicationCredential")
    found = credential_in(values.get(CLOUDS_KEY, b""))
    return found if found and may_work(cluster, access, found) else None


def may_work(cluster: Cluster, access: Access, credential: Credential) -> bool:
    try:
        return Keystone(cluster, access).log_in(credential) is not None
    except Unanswered:
        return True


def is_minted_as(cluster: Cluster, row: Manifest, fields: Manifest) -> bool:
    """Whether a credential in Keystone has the rights that an object with these fields would ask for."""
    rules = fields.get("accessRules", ())
    types = {
        name: value_at(cluster.get(korc_kind("Service"), name) or {}, "status.resource.type")
        for name in {rule["serviceRef"] for rule in rules}
    }
    wanted = {(types[rule["serviceRef"]], rule["method"], rule["path"]) for rule in rules}
    held = {(rule["service"], rule["method"], rule["path"]) for rule in row.get("access_rules") or ()}
    return bool(held == wanted and bool(row.get("unrestricted")) == fields["unrestricted"])
