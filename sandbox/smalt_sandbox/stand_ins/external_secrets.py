"""External Secrets. Like the real one, it syncs when its own object changes, not when the source does."""

import hashlib
import json
import re
import secrets
import string
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import condition, manifest, secret_data
from ..kubeconfig import encode
from . import vault
from .base import NotReady, StandIn, dig, is_true, name_of, namespace_of, now, owned_by, state
from .engine import Engine

_DATA_HASH = "reconcile.external-secrets.io/data-hash"
_MANAGED = "reconcile.external-secrets.io/managed"
_DEFAULT_STORE_KIND = "SecretStore"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def _version(obj: Manifest) -> str:
    marks = [dig(obj, "metadata.labels"), dig(obj, "metadata.annotations")]
    return f"{obj['metadata']['generation']}-{_digest(marks)}"


def _store_key(reference: Manifest) -> str:
    return f"{reference.get('kind') or _DEFAULT_STORE_KIND}/{reference.get('name', '')}"


def _purges(push: Manifest) -> bool:
    return bool(dig(push, "spec.deletionPolicy") == "Delete")


class _NoSecret(NotReady):
    """The store has answered, and has nothing at the path."""


class _Eso(StandIn):
    conditions_have_generation = False
    ready_message = ""

    def run(self, obj: Manifest) -> None:
        fields = self.converge(obj)
        self.report(obj, [state("Ready", True, self.ready_reason, self.ready_message)], fields)

    def log_in(self, namespace: str, provider: Manifest) -> vault.Token:
        """A Vault provider needs the ServiceAccount and the client certificate that it names."""
        account = dig(provider, "auth.kubernetes.serviceAccountRef", {})
        for kind, reference in {"ServiceAccount": account, "Secret": dig(provider, "tls.certSecretRef")}.items():
            if reference and not self.read(kind, reference.get("namespace", namespace), reference["name"]):
                raise NotReady("", f'unable to log in: {kind} "{reference["name"]}" not found')
        role = dig(provider, "auth.kubernetes.role", "")
        return vault.log_in(role, account.get("namespace", namespace), account.get("name", ""))

    @contextmanager
    def saying_only(self, obj: Manifest, message: str, event_reason: str) -> Iterator[None]:
        """The condition gets a fixed message. The cause is only in an event."""
        try:
            yield
        except NotReady as cause:
            involved = {key: obj["metadata"].get(key) for key in ("namespace", "name", "uid")}
            event = manifest(
                "Event",
                namespace_of(obj) or "default",
                f"{name_of(obj)[:200]}.{_digest([involved, cause.message])[:16]}",
                involvedObject={"apiVersion": obj["apiVersion"], "kind": obj["kind"], **involved},
                type="Warning",
                reason=event_reason,
                message=cause.message,
                lastTimestamp=now(),
            )
            self.api.apply(event)
            raise NotReady("", message) from cause


class SecretStore(_Eso):
    finalizer = "secretstore.externalsecrets.io/finalizer"
    ready_reason = "Valid"
    ready_message = "store validated"
    failure_reason = "InvalidProviderConfig"

    def __init__(self, engine: Engine, kind: str) -> None:
        super().__init__(engine, kind)
        self._validated: dict[str, str] = {}

    def needs_finalizer(self, obj: Manifest) -> bool:
        """While a PushSecret will need the store for its purge."""
        return any(
            f"{self.kind}/{name_of(obj)}" in [*map(_store_key, push["spec"]["secretStoreRefs"]), *_synced(push)]
            for push in self.read_all("PushSecret", namespace_of(obj))
            if _purges(push)
        )

    def handle(self, obj: Manifest) -> None:
        finalizers = obj["metadata"].get("finalizers", [])
        if self.finalizer in finalizers and not self.needs_finalizer(obj):
            self.write(obj, {"metadata": {"finalizers": [entry for entry in finalizers if entry != self.finalizer]}})
        elif not obj["metadata"].get("deletionTimestamp"):
            super().handle(obj)

    def converge(self, obj: Manifest) -> Manifest:
        """A valid store is not tried again until it changes, so Ready outlasts its login."""
        if not is_true(obj) or self._validated.get(obj["metadata"]["uid"]) != _version(obj):
            with self.saying_only(obj, "unable to create client", self.failure_reason):
                self.log_in(namespace_of(obj), dig(obj, "spec.provider.vault", {}))
            self._validated[obj["metadata"]["uid"]] = _version(obj)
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

    def store(self, obj: Manifest, key: str) -> Manifest:
        kind, name = key.split("/")
        if store := self.read(kind, namespace_of(obj) if kind == _DEFAULT_STORE_KIND else "", name):
            return store
        raise NotReady("", f'could not get {kind} "{name}", {kind}.external-secrets.io "{name}" not found')

    def token(self, obj: Manifest, store_key: str) -> vault.Token:
        """A store that a test has made to fail stands for one whose server cannot be reached."""
        store = self.store(obj, store_key)
        if not is_true(store):
            raise NotReady("", f'{store["kind"]} "{name_of(store)}" is not ready')
        return self.log_in(namespace_of(obj), dig(store, "spec.provider.vault", {}))


class ExternalSecret(_Syncer):
    kind = "ExternalSecret"
    finalizer = "externalsecrets.external-secrets.io/externalsecret-cleanup"
    ready_reason = "SecretSynced"
    ready_message = "secret synced"
    failure_reason = "SecretSyncedError"

    def _target(self, obj: Manifest) -> tuple[str, str]:
        return namespace_of(obj), dig(obj, "spec.target.name") or name_of(obj)

    def run(self, obj: Manifest) -> None:
        try:
            super().run(obj)
        except _NoSecret:
            self.api.delete("Secret", *self._target(obj))
            deleted = state("Ready", True, "SecretDeleted", "secret deleted due to DeletionPolicy=Delete")
            self.report(obj, [deleted], {"syncedResourceVersion": _version(obj)})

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
        with self.saying_only(obj, "could not get secret data from provider", "UpdateFailed"):
            for source in dig(obj, "spec.dataFrom", []):
                data |= self._bulk(obj, source)
            for entry in dig(obj, "spec.data", []):
                remote = entry["remoteRef"]
                stored = self._fetch(obj, remote["key"])
                if "property" in remote and remote["property"] not in stored:
                    raise NotReady("", f'cannot find secret data for key: "{remote["property"]}"')
                data[entry["secretKey"]] = stored[remote["property"]] if "property" in remote else json.dumps(stored)
        if not data and dig(obj, "spec.target.deletionPolicy") == "Delete":
            raise _NoSecret("", "")
        self._write_target(obj, data)

    def _fetch(self, obj: Manifest, path: str) -> dict[str, str]:
        token = self.token(obj, _store_key(dig(obj, "spec.secretStoreRef", {})))
        self.backend().authorize(token.reads, path)
        stored = self.backend().read(path)
        if stored is None and dig(obj, "spec.target.deletionPolicy", "Retain") == "Retain":
            raise NotReady("", f"{path}: Secret does not exist")
        return stored or {}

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
            length = dig(generator, "spec.length", 24)
            symbols = dig(generator, "spec.symbols", length // 4)
            alphabets = [string.ascii_letters + string.digits] * (length - symbols) + [string.punctuation] * symbols
            return {"password": "".join(map(secrets.choice, alphabets))}
        token = self.log_in(namespace_of(obj), dig(generator, "spec.provider", {}))
        return self.backend().issue_login(token, generator["spec"]["path"])

    def _write_target(self, obj: Manifest, data: dict[str, str]) -> None:
        """A Secret that has no owner is taken over, and loses the keys that others gave it."""
        live = self.api.get("Secret", *self._target(obj))
        for owner in dig(live, "metadata.ownerReferences", []):
            if owner.get("controller") and (owner["kind"], owner["name"]) != (self.kind, name_of(obj)):
                rival = owner["kind"] == self.kind
                taken = "target is owned by another ExternalSecret"
                raise NotReady("", taken if rival else "failed to take ownership of target secret")
        frozen: Manifest = {"immutable": True} if dig(obj, "spec.target.immutable") else {}
        source, data = (live, secret_data(live)) if live and frozen else (obj, data)
        metadata = {
            "labels": {**dig(source, "metadata.labels", {}), _MANAGED: "true"},
            "annotations": {**dig(source, "metadata.annotations", {}), _DATA_HASH: _digest(data)},
            **(owned_by(obj) if dig(obj, "spec.target.creationPolicy", "Owner") == "Owner" else {}),
        }
        encoded = {key: encode(value) for key, value in data.items()}
        if live:
            self.api.replace({**live, "metadata": {**live["metadata"], **metadata}, "data": encoded, **frozen})
        else:
            self.api.create(manifest("Secret", *self._target(obj), metadata=metadata, data=encoded, **frozen))


def _synced(push: Manifest) -> dict[str, Manifest]:
    """By store and then by path, what has been pushed."""
    return dict(dig(push, "status.syncedPushSecrets", {}))


class PushSecret(_Syncer):
    kind = "PushSecret"
    finalizer = "pushsecret.externalsecrets.io/finalizer"
    ready_reason = "Synced"
    ready_message = "PushSecret synced successfully"
    failure_reason = "Errored"

    def __init__(self, engine: Engine, backend: Callable[[], vault.Vault]) -> None:
        super().__init__(engine, backend)
        # The UID and version of each that purged its paths for want of a source.
        self._given_up: set[tuple[str, str]] = set()

    def needs_finalizer(self, obj: Manifest) -> bool:
        return _purges(obj)

    def run(self, obj: Manifest) -> None:
        """After such a purge only a change of the PushSecret starts it again, not the source's return."""
        given_up = (obj["metadata"]["uid"], _version(obj)) in self._given_up
        if not given_up or condition(obj, "Ready").get("reason") != "SourceDeleted":
            super().run(obj)

    def sync(self, obj: Manifest) -> None:
        source = self.read("Secret", namespace_of(obj), dig(obj, "spec.selector.secret.name", ""))
        if not source and _purges(obj) and _synced(obj):
            self._purge(obj, keep={})
            self._record(obj, {})
            self._given_up.add((obj["metadata"]["uid"], _version(obj)))
            raise NotReady("SourceDeleted", "source secret deleted; provider secrets cleaned up")
        if not source:
            raise NotReady("", "could not get source secret")
        entries = {entry["match"]["remoteRef"]["remoteKey"]: entry for entry in dig(obj, "spec.data", [])}
        synced = dict.fromkeys(map(_store_key, obj["spec"]["secretStoreRefs"]), entries)
        for store in synced:
            token = self.token(obj, store)
            for entry in dig(obj, "spec.data", []):
                try:
                    self._push(token, entry["match"], secret_data(source))
                except NotReady as refusal:
                    raise NotReady("", f"set secret failed: {refusal.message}") from refusal
        if _purges(obj):
            self._purge(obj, keep=synced)
        self._record(obj, synced)

    def finalize(self, obj: Manifest) -> None:
        if _purges(obj):
            self._purge(obj, keep={})

    def _push(self, token: vault.Token, match: Manifest, data: dict[str, str]) -> None:
        backend, path, key = self.backend(), match["remoteRef"]["remoteKey"], match.get("secretKey")
        backend.authorize(token.writes, path)
        stored = backend.read(path)
        if stored is not None and path not in backend.pushed:
            raise NotReady("", "secret not managed by external-secrets")
        if key and key not in data:
            raise NotReady("", f"secret key {key} does not exist")
        backend.pushed.add(path)
        backend.write(path, {**(stored or {}), match["remoteRef"].get("property", key): data[key]} if key else data)

    def _purge(self, obj: Manifest, keep: dict[str, Manifest]) -> None:
        try:
            for store, paths in _synced(obj).items():
                for path in paths.keys() - keep.get(store, {}).keys():
                    self.backend().authorize(self.token(obj, store).writes, path)
                    if path in self.backend().pushed:
                        self.backend().delete(path)
        except NotReady as refusal:
            raise NotReady("", f"Failed to Delete Secrets from Provider: {refusal.message}") from refusal

    def _record(self, obj: Manifest, synced: dict[str, Manifest]) -> None:
        # A merge patch would keep the old paths.
        if _synced(obj) and _synced(obj) != synced:
            self.write_status(obj, {"syncedPushSecrets": None})
        self.write_status(obj, {"syncedPushSecrets": synced or None})
