"""A `kopf.operator()` in a thread and event loop of its own, started again if it ends."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import aiohttp
import kopf

from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import Credentials
from ansible_collections.smalt.openstack.plugins.module_utils.kube.proxies import Proxy, parse_proxy

_LOG = logging.getLogger(__name__)
_RESTART_SECONDS = 1.0
# This many runs in a row, each ending sooner than a healthy one would, mean that starting over does not help.
_TOO_MANY_FAILURES = 60
_HEALTHY_SECONDS = 60
_SOCKS_PORT = 1080
Configure = Callable[[kopf.OperatorRegistry, kopf.OperatorSettings], None]


class KopfThread:
    """Stopping one `kopf.operator()` cancels the other tasks of its loop, so none shares a loop."""

    def __init__(
        self,
        name: str,
        credentials: Callable[[], Credentials],
        configure: Configure,
        namespaces: Sequence[str] = (),
        middlewares: Sequence[aiohttp.ClientMiddlewareType] = (),
    ) -> None:
        self._middlewares = middlewares
        self._credentials = credentials
        self._in_use: Credentials | None = None
        self._configure = configure
        self._namespaces = namespaces
        self._stopping = threading.Event()
        self._stop_this_run = threading.Event()
        self.name = name
        self._failures = 0
        self._began = time.monotonic()
        self._ending_since: float | None = None
        self._thread = threading.Thread(target=self._keep_running, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def restart(self) -> None:
        self._stop_this_run.set()

    def stop(self) -> None:
        self._stopping.set()
        self._stop_this_run.set()

    @property
    def alive(self) -> bool:
        failing = self._failures >= _TOO_MANY_FAILURES and time.monotonic() - self._began < _HEALTHY_SECONDS
        ending_since = self._ending_since
        stuck = ending_since is not None and time.monotonic() - ending_since > _HEALTHY_SECONDS
        return self._thread.is_alive() and not failing and not stuck

    def _keep_running(self) -> None:
        last_error = ""
        while True:
            self._stop_this_run = stop = threading.Event()
            if self._stopping.is_set():
                return
            self._began, self._ending_since = time.monotonic(), None
            try:
                asyncio.run(self._run(stop))
            except Exception as error:
                if last_error != (last_error := str(error) or type(error).__name__):
                    _LOG.warning("The %s stopped and will start again: %s", self.name, last_error)
            self._failures = self._failures + 1 if time.monotonic() - self._began < _HEALTHY_SECONDS else 0
            self._stopping.wait(_RESTART_SECONDS)

    async def _run(self, stop: threading.Event) -> None:
        registry, settings = kopf.OperatorRegistry(), kopf.OperatorSettings()
        settings.posting.enabled = False
        # Otherwise kopf kills the whole process when a stop takes long.
        settings.process.ultimate_exiting_timeout = None
        settings.networking.connect_timeout = 10
        self._in_use = None
        kopf.on.login(registry=registry)(self._log_in)
        kopf.on.cleanup(registry=registry)(self._end_watchers)
        self._configure(registry, settings)
        try:
            await kopf.operator(
                registry=registry,
                settings=settings,
                standalone=True,
                clusterwide=not self._namespaces,
                namespaces=self._namespaces,
                stop_flag=stop,
            )
        finally:
            # kopf waits for the flag in a thread, which would keep the loop from closing.
            stop.set()

    async def _end_watchers(self, **_: Any) -> None:
        """When one watch fails, kopf closes the session under the others, and can then wait for them for ever."""
        self._ending_since = time.monotonic()
        while watchers := [task for task in asyncio.all_tasks() if task.get_name().startswith("watcher for ")]:
            # A watcher that is between two listings swallows a cancellation.
            for watcher in watchers:
                watcher.cancel()
            await asyncio.wait(watchers, timeout=1)

    async def _log_in(self, **_: Any) -> kopf.AiohttpSession:
        """kopf calls this again after a 401, so a rotated token is read anew."""
        if self._in_use:
            self._in_use.renew()
        self._in_use = credentials = self._credentials()
        proxy = parse_proxy(credentials.proxy) if credentials.proxy else None
        http_proxy = proxy if proxy and not proxy.is_socks else None
        session = aiohttp.ClientSession(
            connector=_connector(proxy, limit=0, ssl=credentials.tls),
            headers=[("User-Agent", "smalt"), *credentials.headers.items(), *credentials.impersonation],
            proxy=http_proxy.address.url if http_proxy else None,
            middlewares=[*([_addressing(http_proxy)] if http_proxy else []), *self._middlewares],
        )
        return kopf.AiohttpSession(server=credentials.server, aiohttp_session=session)


def _connector(proxy: Proxy | None, **options: Any) -> aiohttp.TCPConnector:
    if not (proxy and proxy.is_socks):
        return aiohttp.TCPConnector(**options)
    from aiohttp_socks import ProxyConnector

    host, port = str(proxy.address.host).strip("[]"), proxy.address.port or _SOCKS_PORT
    return ProxyConnector(host, port, username=proxy.user, password=proxy.password, rdns=True, **options)


def _addressing(proxy: Proxy) -> aiohttp.ClientMiddlewareType:
    """aiohttp would send the proxy the session's headers, and so the cluster's token."""

    async def middleware(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        request.proxy_headers = type(request.headers)(proxy.headers)
        if not request.is_ssl():
            request.headers.update(proxy.headers)
        return await send(request)

    return middleware
