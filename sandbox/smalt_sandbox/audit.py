"""What the API server saw, from its audit log."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from .api import resource, wait_for

CONTROLLER_MANAGER = "system:kube-controller-manager"
STAND_INS = "stand-ins"

_READS = ("get", "list", "watch")
_WRITES = ("create", "update", "patch", "delete", "deletecollection")
POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "rules": [
        {"level": "None", "users": ["system:apiserver"]},
        {"level": "None", "users": [CONTROLLER_MANAGER, STAND_INS], "verbs": list(_READS)},
        # A delete can ask for a dry run in its body.
        {"level": "Request", "verbs": ["delete", "deletecollection"]},
        {"level": "Metadata"},
    ],
}


@dataclass(frozen=True)
class Request:
    user: str
    verb: str
    api_version: str
    resource: str
    subresource: str
    namespace: str
    name: str
    dry_run: bool
    # None while a watch or a proxied request has no answer yet.
    code: int | None
    uri: str

    def __repr__(self) -> str:
        target = "/".join(filter(None, (self.resource, self.namespace, self.name, self.subresource))) or self.uri
        return f"<{self.user} {self.verb} {target}{' (dry run)' if self.dry_run else ''}: {self.code}>"


class Audit:
    def __init__(self, log: Path) -> None:
        self._log = log

    def mark(self) -> int:
        """A point in the log, for `requests` and `writes`."""
        return self._log.stat().st_size

    def requests(self, since: int = 0, *, kind: str = "", **wanted: object) -> list[Request]:
        """The requests since a mark, in order of arrival, filtered by kind and by any fields of Request."""
        return self._select(since, kind, wanted, skipped=())

    def writes(self, since: int = 0, *, kind: str = "", dry_run: bool = False, **wanted: object) -> list[Request]:
        """Attempts to change something, refused ones too. Dry runs and Leases count only when asked for.

        A login through the service proxy is a POST, and changes nothing.
        """
        leases = kind == "Lease" or wanted.get("resource") == "leases"
        return [
            entry
            for entry in self._select(since, kind, {**wanted, "dry_run": dry_run}, skipped=_READS)
            if entry.verb in _WRITES and entry.subresource != "proxy" and (leases or entry.resource != "leases")
        ]

    def _select(self, since: int, kind: str, wanted: dict[str, object], skipped: tuple[str, ...]) -> list[Request]:
        if kind:
            wanted = wanted | {"resource": resource(kind).plural, "api_version": resource(kind).api_version}
        # Lines that cannot match are not worth parsing.
        hints = [json.dumps(wanted[field]).encode() for field in ("user", "namespace") if wanted.get(field)]
        marks = [f'"verb":"{verb}","user":'.encode() for verb in skipped]

        def may_match(line: bytes) -> bool:
            return all(hint in line for hint in hints) and not any(mark in line for mark in marks)

        found = map(_request, self._events(since, may_match))
        return [entry for entry in found if all(getattr(entry, field) == value for field, value in wanted.items())]

    def _events(self, since: int, may_match: Callable[[bytes], bool]) -> list[dict[str, Any]]:
        """A request's arrival is logged before it is answered, and its outcome after; so wait for the outcomes."""
        events: dict[str, dict[str, Any]] = {}
        end = self.mark()
        position = since

        def read_on() -> Iterator[dict[str, Any]]:
            nonlocal position
            with self._log.open("rb") as log:
                log.seek(position)
                for line in log:
                    if not line.endswith(b"\n"):
                        return
                    position += len(line)
                    # A mark can fall inside a line that was being written.
                    if line.startswith(b'{"kind":"Event"') and may_match(line):
                        yield json.loads(line)

        def settled() -> bool:
            for event in read_on():
                if event["auditID"] in events or (event["stage"] == "RequestReceived" and position <= end):
                    events[event["auditID"]] = event
            return not any(map(_is_unanswered, events.values()))

        wait_for(settled, "the API server to answer the requests in its audit log", timeout=70)
        return list(events.values())


def _is_unanswered(event: dict[str, Any]) -> bool:
    long_running = event["verb"] == "watch" or event.get("objectRef", {}).get("subresource") == "proxy"
    return event["stage"] == "RequestReceived" and not long_running


def _request(event: dict[str, Any]) -> Request:
    target = event.get("objectRef", {})
    options = event.get("requestObject") or {}
    return Request(
        user=event["user"].get("username", ""),
        verb=event["verb"],
        api_version="/".join(filter(None, (target.get("apiGroup"), target.get("apiVersion")))),
        resource=target.get("resource", ""),
        subresource=target.get("subresource", ""),
        namespace=target.get("namespace", ""),
        name=target.get("name", ""),
        dry_run="dryRun" in parse_qs(urlsplit(event["requestURI"]).query) or bool(options.get("dryRun")),
        code=event.get("responseStatus", {}).get("code"),
        uri=event["requestURI"],
    )
