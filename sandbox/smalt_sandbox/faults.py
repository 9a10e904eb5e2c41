"""A proxy in front of the API server that refuses, ignores or delays chosen requests, or loses their answers."""

import itertools
import json
import re
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any, NamedTuple, Self

import urllib3

from .api import Api
from .kubeconfig import write_kubeconfig
from .pki import Authority
from .servers import Background

_REQUEST_HEADERS = ("Accept", "Content-Type", "User-Agent", "X-Auth-Token")
_RESPONSE_HEADERS = ("Content-Type", "Retry-After", "Warning", "X-Subject-Token")
_REASONS = {410: "Expired", 422: "Invalid", 500: "InternalError", 504: "Timeout"}


class Call(NamedTuple):
    method: str
    # With the query.
    path: str
    body: bytes

    @property
    def is_write(self) -> bool:
        return self.method != "GET" and "dryRun" not in self.path and "/proxy/" not in self.path

    @property
    def is_watch(self) -> bool:
        return bool(re.search(r"[?&]watch=(true|1)\b", self.path))


Where = Callable[[Call], bool]


@dataclass(eq=False)
class Fault:
    method: str
    pattern: str
    effect: Callable[["_Handler", "Fault"], None]
    times: int | None = None
    where: Where | None = None
    hits: int = 0
    released: threading.Event = field(default_factory=threading.Event, repr=False)

    def matches(self, call: Call) -> bool:
        spent = self.released.is_set() or (self.times is not None and self.hits >= self.times)
        if spent or self.method not in ("*", call.method) or not re.search(self.pattern, call.path):
            return False
        return self.where is None or self.where(call)

    def release(self) -> None:
        """End the rule. Requests that it left hanging lose their connection."""
        self.released.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def _status(code: int, message: str) -> dict[str, object]:
    reason = _REASONS.get(code) or HTTPStatus(code).phrase.replace(" ", "")
    return {
        "apiVersion": "v1",
        "kind": "Status",
        "status": "Failure",
        "code": code,
        "reason": reason,
        "message": message,
    }


class _Handler(BaseHTTPRequestHandler):
    server: "FaultProxy"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name: str) -> Callable[[], None]:
        if name.startswith("do_"):
            return self._serve
        raise AttributeError(name)

    def log_message(self, *_: Any) -> None:
        pass

    def _serve(self) -> None:
        self.call = Call(self.command, self.path, self.rfile.read(int(self.headers.get("Content-Length", 0))))
        fault = self.server.fault_for(self.call)
        try:
            fault.effect(self, fault) if fault else self.forward()
        except urllib3.exceptions.HTTPError:
            self.close_connection = True

    def refuse(self, code: int, message: str, retry_after: object) -> None:
        answer = json.dumps(_status(code, message)).encode()
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(answer)))
        if retry_after is not None:
            self.send_header("Retry-After", str(retry_after))
        self.end_headers()
        self.wfile.write(answer)

    def hang(self, fault: Fault) -> None:
        fault.released.wait()
        self.close_connection = True

    def lose_reply(self, _: Fault) -> None:
        self._ask().close()
        self.close_connection = True

    def forward(self) -> None:
        response = self._ask()
        self.server.answers[response] = self.call
        self.server.warnings += response.headers.getlist("Warning", "X-Subject-Token")
        try:
            self.send_response(response.status)
            for name in _RESPONSE_HEADERS:
                for value in response.headers.getlist(name):
                    self.send_header(name, value)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            self._relay(response)
            silent = response in self.server.stalled and response not in self.server.expired
        finally:
            del self.server.answers[response]
            self.server.stalled.discard(response)
            self.server.expired.discard(response)
            response.close()
        if silent:
            # A dead connection does not deliver the end of a watch either. This waits for the client to give up.
            self.close_connection = True
            with suppress(OSError):
                self.rfile.read(1)
        else:
            self._write_chunk(b"")

    def _ask(self) -> urllib3.BaseHTTPResponse:
        headers = {name: self.headers[name] for name in _REQUEST_HEADERS if name in self.headers}
        method, path, body = self.call
        return self.server.upstream.send(method, path, body or None, headers=headers, timeout=None, stream=True)

    def _relay(self, response: urllib3.BaseHTTPResponse) -> None:
        try:
            # A watch goes by whole lines, so that an event of the proxy's own can follow any of them.
            for chunk in response if self.call.is_watch else response.stream():
                if response not in self.server.stalled:
                    self._write_chunk(chunk)
        except urllib3.exceptions.HTTPError:
            if response not in self.server.expired:
                raise
        if response in self.server.expired:
            event = {"type": "ERROR", "object": _status(410, "too old resource version")}
            self._write_chunk(json.dumps(event).encode() + b"\n")

    def _write_chunk(self, chunk: bytes) -> None:
        self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))


def _interrupt(responses: set[urllib3.BaseHTTPResponse]) -> None:
    for response in responses:
        with suppress(ValueError, RuntimeError, OSError):
            response.shutdown()


class FaultProxy(Background):
    """Whoever uses `kubeconfig` reaches the API server as the user of `upstream`."""

    def __init__(self, upstream: Api, folder: Path) -> None:
        self.upstream = upstream
        self.answers: dict[urllib3.BaseHTTPResponse, Call] = {}
        self.stalled: set[urllib3.BaseHTTPResponse] = set()
        self.expired: set[urllib3.BaseHTTPResponse] = set()
        self.warnings: list[str] = []
        self._faults: list[Fault] = []
        self._lock = threading.Lock()
        authority = Authority("fault proxy")
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cadata=authority.certificate)
        self._tls.verify_mode = ssl.CERT_REQUIRED
        self._tls.load_cert_chain(*authority.issue("proxy", hosts=["127.0.0.1"]).write(folder, "proxy"))
        super().__init__(("127.0.0.1", 0), _Handler)
        server = f"https://127.0.0.1:{self.server_address[1]}"
        client = authority.issue("client")
        self.kubeconfig = write_kubeconfig(folder / "kubeconfig", server, authority.certificate, client)

    def get_request(self) -> tuple[ssl.SSLSocket, Any]:
        connection, address = super().get_request()
        return self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False), address

    def fail(
        self,
        method: str,
        pattern: str,
        code: int = 500,
        *,
        times: int | None = None,
        where: Where | None = None,
        message: str = "injected fault",
        retry_after: object = None,
    ) -> Fault:
        """Answer with `code`. `method` may be `*`; `pattern` is searched for in the path and query."""
        return self._add(
            Fault(method, pattern, lambda handler, _: handler.refuse(code, message, retry_after), times, where)
        )

    def hang(self, method: str, pattern: str, *, times: int | None = None) -> Fault:
        """Accept the request and never answer."""
        return self._add(Fault(method, pattern, _Handler.hang, times))

    def lose_reply(self, method: str, pattern: str, *, times: int | None = None, where: Where | None = None) -> Fault:
        """Let the API server carry the request out, then close the connection without an answer."""
        return self._add(Fault(method, pattern, _Handler.lose_reply, times, where))

    def before(
        self,
        method: str,
        pattern: str,
        action: Callable[[], object],
        *,
        times: int | None = None,
        where: Where | None = None,
    ) -> Fault:
        """Keep the request waiting while `action` runs, so that its sender acts on what is no longer true."""

        def effect(handler: _Handler, _: Fault) -> None:
            action()
            handler.forward()

        return self._add(Fault(method, pattern, effect, times, where))

    def cut_after(self, writes: int, pattern: str = "") -> Fault:
        """Let this many writes through and refuse the rest, which stores what a crash at that point would."""
        seen = itertools.count()
        return self.fail(
            "*", pattern, where=lambda call: call.is_write and next(seen) >= writes, message="the pass was cut"
        )

    def open_watches(self, pattern: str = "") -> set[urllib3.BaseHTTPResponse]:
        answers = self.answers.copy()
        return {answer for answer, call in answers.items() if call.is_watch and re.search(pattern, call.path)}

    def stall_watches(self, pattern: str = "") -> None:
        """The watches that are open now stay open and deliver nothing more."""
        self.stalled |= self.open_watches(pattern)

    def expire_watches(self, pattern: str = "") -> int:
        """End the open watches with a 410 event, as after a compaction. Returns their number."""
        watches = self.open_watches(pattern)
        self.expired |= watches
        _interrupt(watches)
        return len(watches)

    def fault_for(self, call: Call) -> Fault | None:
        with self._lock:
            fault = next((fault for fault in self._faults[::-1] if fault.matches(call)), None)
            if fault:
                fault.hits += 1
            return fault

    def clear(self) -> None:
        with self._lock:
            while self._faults:
                self._faults.pop().release()

    def stop(self) -> None:
        self.clear()
        super().stop()
        _interrupt(set(self.answers))

    def _add(self, fault: Fault) -> Fault:
        with self._lock:
            self._faults.append(fault)
        return fault
