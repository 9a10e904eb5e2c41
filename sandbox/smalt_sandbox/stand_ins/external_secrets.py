"""External Secrets. Like the real one, it syncs when its own object changes, not when the source does."""

import hashlib
import json
import re
import secrets
import string
from collections.abc import Callable

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import manifest, secret_data
from ..kubeconfig import encode
from . import vault
from .base import NotReady, StandIn, dig, is_true, name_of, namespace_of, now, owned_by
from .engine import Engine

_DATA_HASH = "reconcile.external-secrets.io/data-hash"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def _version(obj: Manifest) -> str:
    marks = [dig(obj, "metadata.labels"), dig(obj, "metadata.annotations")]
    return f"{obj['metadata']['generation']}-{_digest(marks)}"


class _Eso(StandIn):
    conditions_have_generation = False

    def log_in(self, namespace: str, provider: Manifest) -> None:
        """A Vault provider needs the ServiceAccount and the client certificate that it names."""
        needs = {"ServiceAccount": "auth.kubernetes.serviceAccountRef.name", "Secret": "tls.certSecretRef.name"}
        for kind, path in needs.items():
            if (name := dig(provider, path)) and not self.read(kind, namespace, name):
                raise NotReady("", f"unable to log in: {kind} {name} not found")


class SecretStore(_Eso):
    ready_reason = "Valid"
    failure_reason = "InvalidProviderConfig"

    def converge(self, obj: Manifest) -> Manifest:
        if namespace_of(obj):
            self.log_in(namespace_of(obj), dig(obj, "spec.provider.vault", {}))
        return {"capabilities": "ReadWrite"}


class _Syncer(_Eso):
    def __init__(self, engine: Engine, backend: Callable[[], vault.Vault]) -> None:
        super().__init__(engine)
        self._backend = backend

    def is_current(self, obj: Manifest) -> bool:
        return bool(dig(obj, "status.syncedResourceVersion") == _version(obj))

    def sync(self, obj: Manifest) -> None:
        raise NotImplementedError

    def converge(self, obj: Manifest) -> Manifest:
        if self.is_current(obj):
            return {}
        self.sync(obj)
        return {"syncedResourceVersion": _version(obj), "refreshTime": now()}

    def backend(self) -> vault.Vault:
        self.engine.depend_on(vault.CHANGES)
        return self._backend()

    def open_path(self, obj: Manifest, store_reference: Manifest, path: str) -> vault.Vault:
        kind, name = store_reference.get("kind") or "SecretStore", store_reference.get("name", "")
        namespace = namespace_of(obj) if kind == "SecretStore" else ""
        store = self.read(kind, namespace, name)
        if not is_true(store):
            raise NotReady("", f'{kind} "{name}" is not {"ready" if store else "found"}')
        if namespace:
            self.log_in(namespace, dig(store, "spec.provider.vault", {}))
        self.backend().authorize(path)
        return self.backend()


class ExternalSecret(_Syncer):
    kind = "ExternalSecret"
    ready_reason = "SecretSynced"
    failure_reason = "SecretSyncedError"

    def _target(self, obj: Manifest) -> tuple[str, str]:
        return namespace_of(obj), dig(obj, "spec.target.name") or name_of(obj)

    def is_current(self, obj: Manifest) -> bool:
        """A target that was deleted or edited is written again. With no interval, nothing else is a reason."""
        target = self.read("Secret", *self._target(obj))
        if not target or dig(target, "metadata.annotations", {}).get(_DATA_HASH) != _digest(secret_data(target)):
            return False
        once = dig(obj, "spec.refreshInterval") in ("0", "0s")
        return super().is_current(obj) or (once and bool(dig(obj, "status.syncedResourceVersion")))

    def sync(self, obj: Manifest) -> None:
        if dig(obj, "spec.target.template"):
            raise NotReady("", "the stand-in renders no templates")
        data: dict[str, str] = {}
        for source in dig(obj, "spec.dataFrom", []):
            data |= self._bulk(obj, source)
        for entry in dig(obj, "spec.data", []):
            remote = entry["remoteRef"]
            stored = self._fetch(obj, remote["key"])
            if "property" in remote and remote["property"] not in stored:
                raise NotReady("", f'cannot find secret data for key: "{remote["property"]}"')
            data[entry["secretKey"]] = stored[remote["property"]] if "property" in remote else json.dumps(stored)
        self._write_target(obj, data)

    def _fetch(self, obj: Manifest, path: str) -> dict[str, str]:
        stored = self.open_path(obj, dig(obj, "spec.secretStoreRef", {}), path).read(path)
        if stored is None:
            raise NotReady("", f"{path}: Secret does not exist")
        return stored

    def _bulk(self, obj: Manifest, source: Manifest) -> dict[str, str]:
        generator = dig(source, "sourceRef.generatorRef")
        data = self._generate(obj, generator) if generator else self._fetch(obj, dig(source, "extract.key", ""))
        for rewrite in source.get("rewrite", []):
            data = {re.sub(rewrite["regexp"]["source"], rewrite["regexp"]["target"], key): data[key] for key in data}
        return data

    def _generate(self, obj: Manifest, reference: Manifest) -> dict[str, str]:
        generator = self.read(reference["kind"], namespace_of(obj), reference["name"])
        if not generator:
            raise NotReady("", f'{reference["kind"]} "{reference["name"]}" not found')
        if reference["kind"] == "Password":
            letters = (secrets.choice(string.ascii_letters) for _ in range(dig(generator, "spec.length", 24)))
            return {"password": "".join(letters)}
        self.log_in(namespace_of(obj), dig(generator, "spec.provider", {}))
        return self.backend().issue_login(generator["spec"]["path"])

    def _write_target(self, obj: Manifest, data: dict[str, str]) -> None:
        metadata = {
            "labels": dig(obj, "metadata.labels", {}),
            "annotations": {**dig(obj, "metadata.annotations", {}), _DATA_HASH: _digest(data)},
            **(owned_by(obj) if dig(obj, "spec.target.creationPolicy", "Owner") == "Owner" else {}),
        }
        encoded = {key: encode(value) for key, value in data.items()}
        secret = manifest("Secret", *self._target(obj), metadata=metadata, data=encoded)
        live = self.api.get("Secret", *self._target(obj))
        owners = [owner["uid"] for owner in dig(live, "metadata.ownerReferences", []) if owner.get("controller")]
        if owners not in ([], [obj["metadata"]["uid"]]):
            raise NotReady("", "the target Secret has another owner")
        if live:
            self.api.replace({**live, "metadata": {**live["metadata"], **metadata}, "data": encoded})
        else:
            self.api.create(secret)


class PushSecret(_Syncer):
    kind = "PushSecret"
    finalizer = "pushsecret.externalsecrets.io/finalizer"
    ready_reason = "Synced"
    failure_reason = "Errored"

    def needs_finalizer(self, obj: Manifest) -> bool:
        return bool(dig(obj, "spec.deletionPolicy") == "Delete")

    def _destinations(self, obj: Manifest) -> list[tuple[vault.Vault, Manifest]]:
        return [
            (self.open_path(obj, store, entry["match"]["remoteRef"]["remoteKey"]), entry["match"])
            for store in obj["spec"]["secretStoreRefs"]
            for entry in dig(obj, "spec.data", [])
        ]

    def sync(self, obj: Manifest) -> None:
        source = self.read("Secret", namespace_of(obj), dig(obj, "spec.selector.secret.name", ""))
        if not source:
            raise NotReady("", "could not get source secret")
        data = secret_data(source)
        for backend, match in self._destinations(obj):
            path, key = match["remoteRef"]["remoteKey"], match.get("secretKey")
            if not key:
                backend.write(path, data)
            elif key in data:
                backend.write(path, {**(backend.read(path) or {}), match["remoteRef"].get("property", key): data[key]})
            else:
                raise NotReady("", f"secret key {key} does not exist")

    def finalize(self, obj: Manifest) -> None:
        if self.needs_finalizer(obj) and dig(obj, "status.refreshTime"):
            for backend, match in self._destinations(obj):
                backend.delete(match["remoteRef"]["remoteKey"])
