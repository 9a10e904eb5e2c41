"""Serves the webhooks on kopf's admission server, which brings TLS and picks up a renewed certificate.

The server runs without a `kopf.operator()` around it. kopf's own dispatch cannot answer with a list of field errors,
and it would make every admission wait for API discovery.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any, Self

import kopf

from ansible_collections.smalt.openstack.plugins.module_utils.api.admission import Lookup, LookupFailed
from ansible_collections.smalt.openstack.plugins.module_utils.api.kind import Kind
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from . import answers
from .configuration import webhook_path

DEFAULT_PORT = 9443
DEFAULT_CERT_DIR = Path("/tmp/k8s-webhook-server/serving-certs")

_log = logging.getLogger(__name__)


class WebhookServerError(Exception):
    pass


class WebhookServer:
    """Listens on a thread of its own from `start` to `stop`, or for the length of a `with` block."""

    def __init__(
        self,
        kinds: Iterable[Kind],
        lookup: Lookup,
        *,
        host: str = "",
        port: int = DEFAULT_PORT,
        cert_dir: Path = DEFAULT_CERT_DIR,
    ) -> None:
        """No host means every interface, and port 0 a free port. `cert_dir` holds `tls.crt` and `tls.key`."""
        self._routes: dict[str, Callable[[Manifest], Manifest]] = {}
        for kind in kinds:
            if kind.has_webhooks:
                self._routes[webhook_path("mutate", kind.resource)] = partial(answers.mutate, kind, lookup)
                self._routes[webhook_path("validate", kind.resource)] = partial(answers.validate, kind, lookup)
        self._certificate, self._key = cert_dir / "tls.crt", cert_dir / "tls.key"
        self._server = kopf.WebhookServer(addr=host, port=port, certfile=self._certificate, pkeyfile=self._key)
        self._thread: threading.Thread | None = None
        self._cancel: Callable[[], object] | None = None
        self.url = ""

    @property
    def is_serving(self) -> bool:
        """For the probes. After a failure, `start` may be called again."""
        return self._cancel is not None

    def start(self) -> None:
        """Returns once the server listens. Raises WebhookServerError."""
        for file in (self._certificate, self._key):
            if not file.is_file():
                raise WebhookServerError(f"the webhooks need a serving certificate, but {file} does not exist")
        listening: Future[str] = Future()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(listening)), name="webhooks", daemon=True
        )
        self._thread.start()
        self.url = listening.result()

    def stop(self) -> None:
        """Answers the requests that have arrived, then returns."""
        if cancel := self._cancel:
            cancel()
        if self._thread:
            self._thread.join()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    async def _serve(self, listening: Future[str]) -> None:
        task: Any = asyncio.current_task()
        # It yields each time that it has begun to listen.
        starts: Any = self._server(self._review)
        try:
            async with aclosing(starts):
                async for client_config in starts:
                    self._cancel = partial(asyncio.get_running_loop().call_soon_threadsafe, task.cancel)
                    if not listening.done():
                        listening.set_result(client_config["url"])
        except asyncio.CancelledError:
            pass
        except Exception as error:
            problem = f"cannot serve the webhooks on port {self._server.port} with {self._certificate}: {error}"
            if listening.done():
                _log.error(problem)
            else:
                listening.set_exception(WebhookServerError(problem))
        finally:
            self._cancel = None

    async def _review(self, request: Any, *, webhook: str | None = None, **_: Any) -> Any:
        asked = request.get("request") if isinstance(request, dict) else None
        asked = asked if isinstance(asked, dict) else {}
        # A rule may read from the cluster, which must not hold up other requests.
        response = await asyncio.to_thread(self._answer, f"/{webhook}", asked)
        return {
            "apiVersion": "admission.k8s.io/v1",
            "kind": "AdmissionReview",
            "response": {"uid": asked.get("uid", ""), **response},
        }

    def _answer(self, path: str, request: Manifest) -> Manifest:
        if path not in self._routes:
            return answers.internal_error(f"this operator has no webhook at {path}; check its --controllers")
        if not isinstance(request.get("object"), dict):
            return answers.internal_error("the request has no object; the webhooks judge only CREATE and UPDATE")
        try:
            return self._routes[path](request)
        except LookupFailed as error:
            return answers.internal_error(str(error))
        except Exception:
            _log.exception("The webhook at %s failed", path)
            return answers.internal_error("the webhook failed; the operator's log has the cause")
