"""Keystone's keys. Without the credential keys, every credential that its database stores is unreadable.

Keystone's operator deletes them with the Keystone, purges their backups, and makes up new ones where it finds none.
So the plane keeps a copy of each, and puts it back.
"""

import base64
from collections.abc import Iterator
from contextlib import nullcontext, suppress

from ..api.resources import Manifest, resource
from ..credentials.values import SECRET, values_of, write_secret
from ..engine.applying import ensure
from ..engine.cluster import Cluster
from ..engine.ownership import controller_of, owns
from ..engine.retention import kept_keys_prefix
from ..engine.run import Pass
from ..kube.errors import Wait
from ..kube.intervals import SECRET_POLLING
from .identity.round_trip import end_lookup, look_up
from .layout import Layout
from .openbao_access import new_object
from .schemas import labels_of_children

_KEY_SETS = ("credential-keys", "fernet-keys")
_PUSH_SECRET = resource("PushSecret")
# On a Secret that came from a copy, until it has its Keystone as its owner.
_PUT_BACK = "smalt/put-back"
_BACKED_UP_BY = "smalt/backed-up-by"


class Keys:
    def __init__(self, run: Pass, plane: Layout, cluster: Cluster) -> None:
        self._cluster, self._store, self._plane_uid = cluster, plane.store, run.cr["metadata"]["uid"]
        self._service = service = plane.services["keystone"]
        self._copies = {keys: kept_keys_prefix(plane.name) + keys for keys in _KEY_SETS}
        self._keystone = run.management.get(resource(service.kind), service.child, service.namespace)
        self._is_ours = self._keystone is not None and owns(run.management, self._keystone)

    def copy(self) -> None:
        cluster = self._cluster
        for keys, name in self._copies.items() if self._is_ours else ():
            both, slot = (self._original(keys), name), f"copied {keys}"
            versions = [cluster.mirrored_version(SECRET, one, self._service.namespace) for one in both]
            if all(versions) and cluster.run.state.memo.get(slot) == versions:
                continue
            if self._secret(name) is None:
                end_lookup(self._cluster, self._lookup(keys), self._service.namespace)
            if values := values_of(live := self._secret(self._original(keys))):
                copy = write_secret(self._cluster, name, values, namespace=self._service.namespace)
            if live and _PUT_BACK in live["metadata"].get("annotations", {}):
                self._hand_over(live)
            elif live and values and cluster.mirrored:
                cluster.run.state.memo[slot] = [one["metadata"]["resourceVersion"] for one in (live, copy)]

    def put_back(self) -> None:
        """Before the Keystone is created. After the loss of the cluster, only the store has them."""
        copies, waits = dict(self._kept()), []
        for keys in _KEY_SETS if self._keystone is None else ():
            try:
                self._put_back(keys, copies.get(keys))
            except Wait as wait:
                waits.append(wait)
        if waits:
            raise waits[0]

    def _put_back(self, keys: str, copy: Manifest | None) -> None:
        name, namespace = self._original(keys), self._service.namespace
        if live := self._secret(name):
            is_leaving = (
                "deletionTimestamp" in live["metadata"] or (controller_of(live) or {}).get("kind") == "Keystone"
            )
            if is_leaving:
                message = f"Waiting for the Secret {namespace}/{name} of the earlier Keystone to be deleted"
                raise Wait("WaitingForKeystone", message, SECRET_POLLING)
        elif values := values_of(copy) or self._stored(keys):
            data = {key: base64.b64encode(value).decode() for key, value in values.items()}
            fresh = new_object("Secret", namespace, name, type="Opaque", data=data)
            fresh["metadata"]["annotations"] = {_PUT_BACK: "true"}
            if self._cluster.is_remote:
                fresh["metadata"]["labels"] = labels_of_children(self._service)
            self._cluster.create(fresh)

    def _stored(self, keys: str) -> dict[str, bytes]:
        place = self._lookup(keys), self._store, self._path(keys)
        with suppress(Wait) if self._cluster.run.check_mode else nullcontext():
            values = look_up(self._cluster, *place, "LookingForKeys", self._service.namespace)
        # A preview cannot know, and takes the Keystone for a new one.
        return {} if self._cluster.run.check_mode else values

    def spare_backups(self) -> None:
        """Just before the Keystone is deleted. Its operator may still undo this, which `back_up` then mends."""
        for keys in _KEY_SETS if self._is_ours else ():
            if push := self._cluster.get(_PUSH_SECRET, f"{self._original(keys)}-backup", self._service.namespace):
                self._cluster.patch(push, {"spec": {"deletionPolicy": "None"}})

    def back_up(self) -> Iterator[Manifest]:
        """Once the Keystone has gone, push each copy to the path of its backup. Gives the PushSecrets."""
        for keys, copy in self._kept():
            if copy["metadata"].get("annotations", {}).get(_BACKED_UP_BY) == self._plane_uid:
                continue
            name = copy["metadata"]["name"]
            spec = {
                "deletionPolicy": "None",
                "secretStoreRefs": [self._store],
                "selector": {"secret": {"name": name}},
                "data": [{"match": {"remoteRef": {"remoteKey": self._path(keys)}}}],
            }
            yield ensure(self._cluster, new_object("PushSecret", self._service.namespace, name, spec=spec))

    def end_backup(self) -> None:
        """The teardown now takes the PushSecrets and their store, and its later passes must not push again."""
        for _, copy in self._kept():
            self._cluster.patch(copy, {"metadata": {"annotations": {_BACKED_UP_BY: self._plane_uid}}})

    def _kept(self) -> Iterator[tuple[str, Manifest]]:
        """The copies, while there is no Keystone."""
        for keys, name in self._copies.items() if self._keystone is None else ():
            if (copy := self._secret(name)) and owns(self._cluster, copy):
                yield keys, copy

    def _hand_over(self, live: Manifest) -> None:
        marks: Manifest = {"annotations": {_PUT_BACK: None}}
        if self._keystone and not (self._cluster.is_remote or controller_of(live)):
            owner = {key: self._keystone[key] for key in ("apiVersion", "kind")} | {"controller": True}
            marks["ownerReferences"] = [owner | {key: self._keystone["metadata"][key] for key in ("name", "uid")}]
        self._cluster.patch(live, {"metadata": marks})

    def _original(self, keys: str) -> str:
        return f"{self._service.child}-{keys}"

    def _lookup(self, keys: str) -> str:
        return f"{self._original(keys)}-stored"

    def _path(self, keys: str) -> str:
        return f"openstack/keystone/{self._service.namespace}/{self._service.child}/{keys}"

    def _secret(self, name: str) -> Manifest | None:
        return self._cluster.get(SECRET, name, self._service.namespace)
