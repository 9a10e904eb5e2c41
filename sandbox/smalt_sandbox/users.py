"""Credentials for named users, so that RBAC applies and the audit log tells callers apart."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .api import Api, manifest, resource, wait_for
from .cluster import Cluster
from .kubeconfig import write_kubeconfig
from .pki import KeyPair

_RBAC = "rbac.authorization.k8s.io"


class Users:
    def __init__(self, cluster: Cluster, api: Api, folder: Path) -> None:
        self._cluster = cluster
        self._api = api
        self._folder = folder
        self._serial = itertools.count()

    def kubeconfig(self, user: str, rules: Sequence[Manifest] | None = None, namespace: str = "") -> Path:
        """An administrator; or, with `rules`, a user who has just those, everywhere or in one namespace."""
        if rules is None:
            return self._write(self._cluster.admin_credential(user))
        self.grant(user, rules, namespace)
        return self._write(self._cluster.authority.issue(user))

    def service_account_kubeconfig(self, namespace: str, name: str, rules: Sequence[Manifest] | None = None) -> Path:
        """A ServiceAccount's token. It has what is bound to it already, and `rules` everywhere."""
        if rules is not None:
            self.grant(f"system:serviceaccount:{namespace}:{name}", rules)
        return self._write(self.token(namespace, name))

    def token(self, namespace: str, name: str, seconds: int = 86400) -> str:
        """A new token for a ServiceAccount, which is created if need be."""
        if not self._api.get("ServiceAccount", namespace, name):
            self._api.apply(manifest("ServiceAccount", namespace, name))
        path = resource("ServiceAccount").path(namespace, name) + "/token"
        return str(self._api.request("POST", path, {"spec": {"expirationSeconds": seconds}})["status"]["token"])

    def grant(self, user: str, rules: Sequence[Manifest], namespace: str = "") -> None:
        """Replace the user's rules in that scope, and return once the API server enforces the new ones."""
        kind, name = "Role" if namespace else "ClusterRole", f"sandbox:{user}"
        # A rule that nothing uses, whose arrival shows that the authorizer has caught up.
        witness = {"group": "sandbox.smalt", "resource": f"witness{next(self._serial)}", "verb": "get"}
        witness_rule = {"apiGroups": [witness["group"]], "resources": [witness["resource"]], "verbs": ["get"]}
        self._api.apply(manifest(kind, namespace, name, rules=[*rules, witness_rule]))
        subject = {"apiGroup": _RBAC, "kind": "User", "name": user}
        role = {"apiGroup": _RBAC, "kind": kind, "name": name}
        self._api.apply(manifest(f"{kind}Binding", namespace, name, roleRef=role, subjects=[subject]))
        review = {"spec": {"user": user, "resourceAttributes": {**witness, "namespace": namespace}}}
        path = "/apis/authorization.k8s.io/v1/subjectaccessreviews"
        wait_for(lambda: self._api.request("POST", path, review)["status"]["allowed"], f"the rules of {user}")

    def _write(self, credential: KeyPair | str) -> Path:
        path = self._folder / f"user-{next(self._serial)}.kubeconfig"
        return write_kubeconfig(path, self._cluster.server, self._cluster.authority.certificate, credential)
