"""K-ORC's login to a Keystone in memory, which it keeps for each distinct cloud."""

import json
from contextlib import suppress

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .keystone_api import Keystone, KeystoneError, Refusal, Row

_PATHS = {"ApplicationCredential": "/users/{user}/application_credentials", "RoleAssignment": "/role_assignments"}


class Session:
    def __init__(self, keystone: Keystone, cloud: Manifest) -> None:
        self.keystone, self._cloud = keystone, cloud
        keystone.receive("POST", "/auth/tokens")
        self.token = keystone.authenticate(cloud)
        keystone.receive("GET", "/auth/tokens", self.token)
        # The catalog is the login's, so a later change of it goes unnoticed.
        region = {"region": cloud["region_name"]} if cloud.get("region_name") else {}
        self.is_in_catalog = any(
            keystone.find("Endpoint", serviceID=service["id"], interface=cloud.get("endpoint_type", "public"), **region)
            for service in keystone.find("Service", type="identity")
        )

    def send(self, method: str, sort: str, row_id: str = "") -> None:
        """Raises what the request would meet. A token whose user or credential has gone gets a 404 for any."""
        path = _PATHS.get(sort, f"/{sort.lower()}s").format(user=self.token.user_id) + (row_id and f"/{row_id}")
        self.keystone.receive(method, path, self.token)
        if not self.keystone.find("User", id=self.token.user_id):
            raise Refusal(404, f"Could not find user: {self.token.user_id}.", f"{method} {self.keystone.url}{path}")
        try:
            self.token = self.keystone.authenticate(self._cloud)
        except Refusal as refusal:
            if refusal.code == 404:
                raise
            raise KeystoneError(f"Unable to re-authenticate: {refusal}") from None

    def search(self, sort: str, **fields: object) -> list[Row]:
        """K-ORC takes a list that fails for an empty one."""
        with suppress(KeystoneError):
            self.send("GET", sort)
            return self.keystone.find(sort, **fields)
        return []

    def fetch(self, sort: str, row_id: str) -> Row | None:
        try:
            self.send("GET", sort, row_id)
        except KeystoneError as error:
            # Whatever fails, K-ORC concludes that a credential is not there.
            if sort == "ApplicationCredential" or (isinstance(error, Refusal) and error.code == 404):
                return None
            raise
        return next(iter(self.keystone.find(sort, id=row_id)), None)


def session_for(keystone: Keystone, cloud: Manifest) -> Session:
    key = json.dumps(cloud, sort_keys=True)
    if key not in keystone.sessions:
        keystone.sessions[key] = Session(keystone, cloud)
    session: Session = keystone.sessions[key]
    if not session.is_in_catalog:
        raise KeystoneError("No suitable endpoint could be found in the service catalog.")
    return session
