"""What goes when a service is no longer declared."""

from ..api.resources import Manifest
from .layout import DBCredential
from .openbao_access import db_login_issuers


def unwanted_objects(service: Manifest, before: list[Manifest], after: list[Manifest]) -> list[Manifest]:
    """For a service of the registered layout, in the order of deletion and as the delete module takes them.

    Without the opt-in only what issues database logins goes, and only if no service is left to use them.
    """
    if service["preserved"]:
        return []
    # Keystone's login is kept up by a step of its own, whether or not Keystone is declared.
    credentials = [] if service["name"] == "keystone" else [DBCredential(**each) for each in service["db_credentials"]]
    if not service["may_delete"]:
        # Each pass asks this for every service that the plane never had.
        return [issuer | {"listed": True} for credential in credentials for issuer in db_login_issuers(credential)]
    objects = [*before, {"kind": service["kind"], "name": service["child"]}]
    for credential in credentials:
        objects += [{"kind": "ExternalSecret", "name": credential.secret}, *db_login_issuers(credential)]
    return [*objects, *after]
