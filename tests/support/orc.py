"""K-ORC's objects, written by hand, for the contract tests."""

import secrets

import yaml

from smalt_sandbox import condition, manifest
from tests.support.identity import korc

ADMIN = {
    "username": "admin",
    "password": "secret",
    "project_name": "admin",
    "user_domain_name": "Default",
    "project_domain_name": "Default",
}


class Orc:
    def __init__(self, api, namespace, url):
        self.api, self.namespace, self._url = api, namespace, url
        self.cloud("password", ADMIN)

    def cloud(self, secret, auth, **settings):
        cloud = {"auth": {"auth_url": self._url, **auth}, "region_name": "RegionOne", **settings}
        self.api.put_secret(self.namespace, secret, {"clouds.yaml": yaml.safe_dump({"clouds": {"admin": cloud}})})

    def manage(self, kind, name, /, cloud="password", **resource):
        self._apply(kind, name, cloud, {"managementPolicy": "managed", "resource": resource})

    def find(self, kind, name, /, cloud="password", **wanted):
        self._apply(kind, name, cloud, {"managementPolicy": "unmanaged", "import": {"filter": wanted}})

    def mint(self, **fields):
        self.api.put_secret(self.namespace, "value", {"value": "minted"})
        self.find("User", "admin", name="admin")
        self.manage("ApplicationCredential", "credential", userRef="admin", secretRef="value", **fields)

    def log_in_with_credential(self):
        """Writes the Secret `minted`."""
        minted = self.available("ApplicationCredential", "credential")["id"]
        auth = {"application_credential_id": minted, "application_credential_secret": "minted"}
        self.cloud("minted", auth, auth_type="v3applicationcredential")

    def get(self, kind, name):
        return self.api.get(korc(kind), self.namespace, name)

    def available(self, kind, name):
        return self.says(kind, name, "up to date", whole=True)["status"]

    def says(self, kind, name, text, whole=False):
        def does(obj):
            said = condition(obj, "Progressing")
            return said.get("observedGeneration") == obj["metadata"]["generation"] and text in said["message"]

        obj = self.api.wait_for_object(korc(kind), self.namespace, name, does)
        return obj if whole else condition(obj, "Progressing")

    def touch(self, kind, name):
        """Spares the wait for K-ORC's next poll."""
        self.api.patch(korc(kind), self.namespace, name, {"metadata": {"annotations": {"a": secrets.token_hex(4)}}})

    def reopen(self, kind, name, **status):
        self.api.patch_status(korc(kind), self.namespace, name, {"conditions": [], **status})

    def settle(self):
        """Returns once K-ORC has handled a User that came after all earlier changes."""
        self.find("User", name := f"later-{secrets.token_hex(3)}", name="admin")
        self.available("User", name)

    def delete(self, kind, name):
        self.api.delete(korc(kind), self.namespace, name)

    def gone(self, kind, name):
        self.api.wait_until_gone(korc(kind), self.namespace, name)

    def _apply(self, kind, name, cloud, spec):
        spec["cloudCredentialsRef"] = {"secretName": cloud, "cloudName": "admin"}
        self.api.apply(manifest(korc(kind), self.namespace, name, spec=spec))
