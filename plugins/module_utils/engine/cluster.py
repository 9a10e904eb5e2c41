"""One cluster as a pass sees it. Every read is noted, and in check mode every write only enters the overlay."""

import copy
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial

from ..api.resources import Manifest, Resource, UnknownKind, resource, resource_of
from ..kube import redaction
from ..kube.client import APPLY_PATCH, MERGE_PATCH, Client, describe
from ..kube.errors import ApiError, NamespaceNotAllowed, NotServed, StepError, Unreachable
from ..kube.local_apply import applied_locally
from ..kube.targets import PATIENCE_SECONDS, UNAVAILABLE
from . import overlay
from .course import Course
from .holding import answer_to, forget_answers
from .journal import Entry
from .mirroring import MirroredClient, Question
from .parts import Parts, picked
from .products import planned_pushes, product_of
from .readings import read_line
from .record import MANAGEMENT_CLUSTER, Change, cluster_title
from .write_loops import Attempt

_RBAC_REFUSAL = re.compile(r'cannot \w+ resource "')
_DRY_RUN = {"dryRun": "All"}
_CRD = resource("CustomResourceDefinition")
_SECRET = resource("Secret")
# What their controllers do on seeing one cannot be taken back: a migration, a new credential, a push over keys.
_ACTING_AT_ONCE = ("ApplicationCredential", "Job", "Keystone", "PushSecret")
# One step reads it, and another deletes what has become too large for it.
_BEHIND_LATER_STEPS = ("SizingProfile",)
# No object has this version, and the API server ignores it in an apply that creates.
_ONLY_IF_ABSENT = "1"
Manifests = list[Manifest]


def address(manifest: Manifest) -> tuple[Resource, str, str]:
    """For the kinds of Smalt's table. `Cluster.address` takes any."""
    return resource_of(manifest), manifest["metadata"].get("namespace", ""), manifest["metadata"]["name"]


class Cluster:
    def __init__(self, run: Course, name: str, client: Client, namespaces: tuple[str, ...] = ()) -> None:
        self.run = run
        self.name = name
        self.client = client
        self.mirrored = client if isinstance(client, MirroredClient) else None
        # The only namespaces that the registration allows; empty means all.
        self.namespaces = namespaces

    @property
    def is_remote(self) -> bool:
        return self.name != MANAGEMENT_CLUSTER

    @property
    def is_mirrored(self) -> bool:
        """Then reads may be out of order, and are confirmed before a write that depends on it."""
        return self.mirrored is not None and self.mirrored.relies

    def kind_named(self, name: str) -> Resource | None:
        """`Kind.group`, or `Kind` for one of the table or of the core group. None if its CRD is absent."""
        with suppress(UnknownKind):
            return resource(name)
        kind, _, group = name.partition(".")
        with self._tolerating_missing_crd():
            return self._discovered(kind, group)
        return None

    def kind_of(self, manifest: Manifest) -> Resource:
        """Raises NotServed if its CRD is absent."""
        api_version = manifest.get("apiVersion")
        with suppress(UnknownKind):
            if api_version in (None, (known := resource_of(manifest)).api_version):
                return known
        if not (api_version and manifest.get("kind")):
            raise StepError(f"the object {manifest['metadata']['name']} needs an apiVersion and a kind")
        return self._discovered(manifest["kind"], str(api_version).rpartition("/")[0], str(api_version))

    def address(self, manifest: Manifest) -> tuple[Resource, str, str]:
        return self.kind_of(manifest), manifest["metadata"].get("namespace", ""), manifest["metadata"]["name"]

    def get(
        self, kind: Resource, name: str, namespace: str | None = None, *, only: Parts = (), fresh: bool = False
    ) -> Manifest | None:
        """The object, or None if it or its CRD is absent. The namespace defaults to the resource's own.

        An earlier answer of this pass may serve. `fresh` is for one that must be no older than all read so far.
        """
        namespace = self._scope(kind, namespace)
        key = overlay.object_key(self.name, kind, namespace, name)
        if key in self.run.planned:
            self._note_read(kind, namespace, name, {}, [])
            found = copy.deepcopy(self.run.planned[key])
        else:
            found = None
            with self._request("reading", kind, namespace, name), self._tolerating_missing_crd():
                found = self._get(kind, name, namespace, fresh)
            self._note_read(kind, namespace, name, {}, [found] if found else [], only)
            if seed := self.run.seeds.get(key):
                found = overlay.seeded(found, seed, self.run.clock)
        return found and picked(found, only)

    def list(
        self, kind: Resource, labels: Mapping[str, str] | None = None, namespace: str | None = None, *, only: Parts = ()
    ) -> Manifests:
        """The objects with these labels; none if the CRD is absent. The empty namespace means every namespace."""
        namespace, labels = self._scope(kind, namespace), dict(labels or {})
        found: Manifests = []
        with self._request("listing", kind, namespace, ""), self._tolerating_missing_crd():
            found = self._list(kind, namespace, labels)
        self._note_read(kind, namespace, "", labels, found, only)
        if self.run.check_mode:
            found = self._overlaid(found, kind, namespace, labels)
        return [picked(item, only) for item in found]

    def mirrored_version(self, kind: Resource, name: str, namespace: str) -> str:
        """For leaving out work that was done for this version. Empty unless the operator's mirror knows the object."""
        version = self.mirrored.version_of(kind, Question(namespace, name)) if self.mirrored else ""
        if version:
            metadata = {"namespace": namespace, "name": name, "resourceVersion": version}
            self._note_read(kind, namespace, name, {}, [{"metadata": metadata}])
        return version

    def serves(self, kind: Resource) -> bool:
        """Ask discovery, which needs no permission on the kind."""
        with self._request("discovering", kind, "", kind.api_version):
            plurals = self.client.plurals(kind.api_version)
        if kind.plural not in plurals:
            self._note_missing_crd(kind.qualified_name)
        return kind.plural in plurals or self._will_be_installed(kind.qualified_name)

    def key_of(self, manifest: Manifest) -> str:
        return overlay.object_key(self.name, *self.address(manifest))

    def is_planned(self, manifest: Manifest) -> bool:
        """Whether this is check mode's guess, and not what the cluster holds."""
        return self.key_of(manifest) in self.run.planned

    def create(self, wanted: Manifest) -> Manifest:
        kind, namespace, _ = self.address(wanted)
        return self._write(
            "creating", None, wanted, lambda query: self.client.call("POST", kind, namespace, body=wanted, query=query)
        )

    def replace(self, live: Manifest, wanted: Manifest) -> Manifest:
        """Fails with a conflict if the object changed since it was read."""
        version = {"resourceVersion": live["metadata"].get("resourceVersion", "")}
        body = {**wanted, "metadata": {**wanted["metadata"], **version}}
        return self._write(
            "updating", live, wanted, lambda query: self.client.call("PUT", *self.address(live), body=body, query=query)
        )

    def patch(
        self,
        live: Manifest,
        patch: Manifest,
        subresource: str = "",
        exact_version: bool = False,
        *,
        is_harmless: bool = False,
    ) -> Manifest:
        """Send a merge patch, unless the object already is as the patch would leave it.

        A harmless write costs nothing if it comes too early or too often, so the step's reads need not be confirmed.
        """
        wanted = overlay.merged(live, patch)
        if wanted == live:
            return live
        # A UID that differs is refused, so the patch cannot land on a successor of the same name.
        identity = {
            key: live["metadata"].get(key) for key in (("uid", "resourceVersion") if exact_version else ("uid",))
        }
        body = {**patch, "metadata": {**patch.get("metadata", {}), **identity}}

        def send(query: Mapping[str, str]) -> Manifest:
            return self.client.call(
                "PATCH", *self.address(live), subresource=subresource, body=body, content_type=MERGE_PATCH, query=query
            )

        return self._write("patching", live, wanted, send, is_harmless)

    def apply(self, live: Manifest | None, wanted: Manifest) -> Manifest:
        """Forced server-side apply. Callers go through `applying.ensure`, which leaves out the needless ones."""
        body = wanted
        if self.mirrored and self.mirrored.has_told_of(*self.address(wanted)):
            version = live["metadata"]["resourceVersion"] if live else _ONLY_IF_ABSENT
            body = {**wanted, "metadata": {**wanted["metadata"], "resourceVersion": version}}
        # A later pass puts a declared state right.
        is_harmless = wanted["kind"] not in _ACTING_AT_ONCE
        return self._write("applying", live, self._guess(live, wanted), partial(self._apply, body), is_harmless)

    def preview_apply(self, live: Manifest, wanted: Manifest) -> Manifest:
        """What an apply would store."""
        with self._request("applying", *self.address(wanted)):
            return self._dry_run(live, self._guess(live, wanted), lambda query: self._apply(wanted, query))

    def delete(self, live: Manifest, propagation: str = "Background", *, is_harmless: bool = False) -> None:
        """Delete exactly this object, never a successor of the same name. See `patch` for `is_harmless`."""
        if live["metadata"].get("deletionTimestamp"):
            return
        kind, namespace, name = self.address(live)
        if not self.run.check_mode:
            attempt = Attempt(self.run, self.key_of(live), live, None)
            attempt.require_due()
            if not is_harmless:
                self.run.confirm_reads()
            forget_answers()
            options = {"preconditions": {"uid": live["metadata"]["uid"]}, "propagationPolicy": propagation}
            try:
                with self._request("deleting", kind, namespace, name):
                    self.client.call("DELETE", kind, namespace, name, body=options)
            except ApiError as error:
                # After any conflict but the precondition's, the object is still there.
                if error.code == 404 or (error.code == 409 and "UID" in error.cause):
                    return
                raise
            attempt.note_sent(None)
        self._note_write(live, None)

    def confirm_reads(self) -> None:
        """Raises Outdated unless all that the operator's mirror has told this step still holds."""
        if self.mirrored:
            with self._request("confirming what was read for", *address(self.run.cr)):
                self.mirrored.confirm(self.run.step.name)

    def _is_the_resource(self, kind: Resource, namespace: str, name: str) -> bool:
        run = self.run
        return (self.name, kind.kind, namespace, name) == (MANAGEMENT_CLUSTER, run.cr["kind"], run.namespace, run.name)

    def _get(self, kind: Resource, name: str, namespace: str, fresh: bool) -> Manifest | None:
        fresh = fresh or (self.is_mirrored and kind.kind in _BEHIND_LATER_STEPS)
        if self.mirrored and self.mirrored.relies and not fresh and name and bool(namespace) == kind.namespaced:
            return next(iter(self.mirrored.recall(kind, Question(namespace, name), self.run.step.name)), None)
        question = f"{kind.path(namespace)}|{name}|"
        return answer_to(self.name, question, lambda: self.client.get(kind, name, namespace), fresh)

    def _list(self, kind: Resource, namespace: str, labels: Mapping[str, str]) -> Manifests:
        if self.mirrored and self.mirrored.relies:
            return self.mirrored.recall(kind, Question(namespace, "", tuple(labels.items())), self.run.step.name)
        scopes = (self.namespaces if kind.namespaced and not namespace else ()) or (namespace,)
        return answer_to(
            self.name,
            f"{kind.path(namespace)}|{sorted(labels.items())}",
            lambda: [item for scope in scopes for item in self.client.list(kind, scope, labels)],
        )

    def _discovered(self, kind: str, group: str, api_version: str = "") -> Resource:
        """Asked once in a pass."""
        known, key = self.run.state.discovered, f"{self.name}|{api_version or group}|{kind}"
        if key not in known:
            # Nothing watches a kind outside the table.
            self.run.note_unwatchable()
            with self._request("discovering", Resource(api_version, kind, kind), "", ""):
                versions = [api_version] if api_version else self.client.versions(group)
                offered = (one for version in versions for one in self.client.served(version) if one.kind == kind)
                if (found := next(offered, None)) is None:
                    raise self._no_such_kind(kind, group, api_version)
            known[key] = known[f"{self.name}|{found.api_version}|{kind}"] = asdict(found)
        return Resource(**known[key])

    def _no_such_kind(self, kind: str, group: str, api_version: str) -> StepError:
        if api_version and self.client.versions(group):
            return StepError(f"{cluster_title(self.name)} has no kind {kind} in {api_version}")
        if not group:
            return StepError(f"{kind} is no kind of the core group; add its group, as in StatefulSet.apps")
        return NotServed(f"{kind}.{group}")

    def _guess(self, live: Manifest | None, wanted: Manifest) -> Manifest:
        return applied_locally(live, wanted) if self.run.check_mode else wanted

    def _apply(self, wanted: Manifest, query: Mapping[str, str]) -> Manifest:
        forced = {"force": "true", **query}
        return self.client.call("PATCH", *self.address(wanted), body=wanted, content_type=APPLY_PATCH, query=forced)

    def _write(
        self,
        verb: str,
        live: Manifest | None,
        wanted: Manifest,
        send: Callable[[Mapping[str, str]], Manifest],
        is_harmless: bool = False,
    ) -> Manifest:
        attempt = Attempt(self.run, self.key_of(wanted), live, wanted, is_apply=verb == "applying")
        if live and attempt.is_overruled():
            return live
        attempt.require_due()
        # The resource's own annotations are as its status is.
        if not (is_harmless or self._is_the_resource(*self.address(wanted))):
            self.run.confirm_reads()
        if not self.run.check_mode:
            forget_answers()
        with self._request(verb, *self.address(wanted), secret=wanted):
            stored = self._dry_run(live, wanted, send) if self.run.check_mode else send({})
        attempt.note_sent(stored)
        return self._note_write(live, stored) or stored

    def _dry_run(
        self, live: Manifest | None, wanted: Manifest, send: Callable[[Mapping[str, str]], Manifest]
    ) -> Manifest:
        key = self.key_of(wanted)
        if key not in self.run.planned and key not in self.run.seeds:
            try:
                return send(_DRY_RUN)
            except ApiError as error:
                # A target's token is the same for every user, so its refusal is the real pass's too.
                read_only = error.code == 403 and not self.is_remote and _RBAC_REFUSAL.search(str(error))
                not_there_yet = (
                    self._will_be_installed(error.crd) if isinstance(error, NotServed) else error.code == 404
                )
                # A plan goes by what it read at its start.
                has_moved_on = error.code == 409 and self.run.state.journal
                if not (self.run.check_mode and (read_only or not_there_yet or has_moved_on)):
                    raise
        return overlay.simulate(live, wanted, self.run.clock)

    def _note_write(self, before: Manifest | None, after: Manifest | None) -> Manifest | None:
        kind, namespace, name = self.address(after or before or {})
        action = "delete" if after is None else "update" if before else "create"
        change = Change(
            action=action,
            cluster=self.name,
            apiVersion=kind.api_version,
            kind=kind.kind,
            namespace=namespace,
            name=name,
        )
        self.run.state.changes.append(change)
        self.run.changed = True
        if self.run.diff_mode:
            self.run.diffs.append(redaction.diff(describe(kind, namespace, name), before, after))
        if not self.run.check_mode:
            # A deletion takes time, so its end is news.
            if after:
                self._note_read(kind, namespace, name, after["metadata"].get("labels") or {}, [after], wrote=True)
            return after
        key = overlay.object_key(self.name, kind, namespace, name)
        self.run.plan(Entry(key, after and overlay.as_planned(after), is_write=True, before=before))
        if planned := self.run.planned[key]:
            pushes = planned_pushes(self.run.planned, self.name)
            if product := product_of(planned, lambda name: self.get(_SECRET, name, namespace), pushes, self.run.clock):
                self.run.plan(Entry(self.key_of(product), product))
        return copy.deepcopy(planned)

    def _note_read(
        self,
        kind: Resource,
        namespace: str,
        name: str,
        labels: Mapping[str, str],
        found: Manifests,
        parts: Parts = (),
        wrote: bool = False,
    ) -> None:
        run = self.run
        # The caller watches the resource itself, and must not take the pass's own status write for news.
        if self._is_the_resource(kind, namespace, name):
            return
        place = self.name, kind.qualified_name, namespace, name
        run.state.reads += read_line(place, labels, found, None if run.step.is_sites else parts, wrote)

    def _overlaid(self, found: Manifests, kind: Resource, namespace: str, labels: Mapping[str, str]) -> Manifests:
        view: dict[str, Manifest | None] = {self.key_of(item): item for item in found}
        prefix = f"{self.name}|{kind.qualified_name}|" + (namespace and f"{namespace}|")
        for key, seed in self.run.seeds.items():
            if key.startswith(prefix):
                view[key] = overlay.seeded(view.get(key), seed, self.run.clock)
        view |= {key: planned for key, planned in self.run.planned.items() if key.startswith(prefix)}
        return [copy.deepcopy(item) for item in view.values() if item and overlay.has_labels(item, labels)]

    def _scope(self, kind: Resource, namespace: str | None) -> str:
        if not kind.namespaced:
            return ""
        return self.run.namespace if namespace is None else namespace

    @contextmanager
    def _tolerating_missing_crd(self) -> Iterator[None]:
        try:
            yield
        except NotServed as error:
            self._note_missing_crd(error.crd)

    def _will_be_installed(self, crd: str) -> bool:
        return overlay.object_key(self.name, _CRD, "", crd) in self.run.planned

    def _note_missing_crd(self, crd: str) -> None:
        if self._will_be_installed(crd):
            return
        self._note_read(_CRD, "", crd, {}, [])
        self.run.note_missing_crd(crd, self.name)

    @contextmanager
    def _request(
        self, verb: str, kind: Resource, namespace: str, name: str, secret: Manifest | None = None
    ) -> Iterator[None]:
        """Name the object in any error, and do not wait twice for a cluster that gave no answer."""
        subject = f"{verb} {describe(kind, namespace, name)}" if name else f"{verb} {kind.qualified_name}"
        unreachable = self.run.state.unreachable
        if self.namespaces and namespace and namespace not in self.namespaces:
            allowed = f"the registration of {cluster_title(self.name)} allows only {', '.join(self.namespaces)}"
            raise NamespaceNotAllowed(f"{subject}: {allowed}, not the namespace {namespace}")
        began, waited = time.monotonic(), self.run.state.seconds_waited
        try:
            if self.name in unreachable:
                raise Unreachable(unreachable[self.name])
            if waited.get(self.name, 0) > PATIENCE_SECONDS:
                raise Unreachable(f"it is too slow: its answers have taken over {PATIENCE_SECONDS}s in this pass")
            yield
        except NotServed as error:
            self._note_missing_crd(error.crd)
            raise
        except Unreachable as error:
            unreachable[self.name] = error.cause
            self._blame(error, subject, whole_cluster=True)
            raise
        except ApiError as error:
            # After a conflict, the caller reads again.
            forget_answers()
            if self.mirrored:
                self.mirrored.stop_relying()
            error.cause = redaction.scrub(error.cause, secret)
            self._blame(error, subject, whole_cluster=error.code == 401)
            raise
        finally:
            if self.is_remote:
                waited[self.name] = waited.get(self.name, 0) + time.monotonic() - began

    def _blame(self, error: StepError, subject: str, whole_cluster: bool) -> None:
        self.run.note_unwatchable()
        place = f" on {cluster_title(self.name)}" if self.is_remote else ""
        error.args = (f"{subject}{place}: {error.cause}",)
        if self.is_remote and whole_cluster:
            error.reason = UNAVAILABLE
