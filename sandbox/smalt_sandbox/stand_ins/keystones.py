"""The Keystones that exist, and the ways to reach them."""

import socketserver
import ssl
import tempfile
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from ..pki import Authority
from ..servers import Background
from .engine import Engine, Key
from .keystone_api import NoAnswer
from .keystone_http import ServedKeystone

# What a stand-in depends on when it waits for any Keystone.
CHANGES: Key = ("Keystone API", "", "")


class _Visit(socketserver.BaseRequestHandler):
    server: "_Listener"

    def handle(self) -> None:
        tls = self.server.tls
        with tls.wrap_socket(self.request, server_side=True) if tls else self.request as connection:
            if keystone := self.server.keystones.at(self.server.url):
                keystone.serve(connection)


class _Listener(Background):
    def __init__(self, keystones: "Keystones", tls: ssl.SSLContext | None) -> None:
        self.keystones, self.tls = keystones, tls
        super().__init__(("127.0.0.1", 0), _Visit)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_address[1]}/v3"


class Keystones:
    def __init__(self, engine: Engine, authority: Authority) -> None:
        self._engine = engine
        self._authority = authority
        self._by_url: dict[str, ServedKeystone] = {}
        self._by_namespace: dict[str, ServedKeystone] = {}
        self._listeners: defaultdict[str, list[_Listener]] = defaultdict(list)

    def __getitem__(self, namespace: str) -> ServedKeystone:
        """A namespace's newest Keystone, also after it was deleted."""
        return self._by_namespace[namespace]

    def add(
        self, namespace: str, url: str, password: str, *, region: str = "RegionOne", public_url: str = ""
    ) -> ServedKeystone:
        """A bootstrapped Keystone that answers until the namespace is purged."""
        with self._engine.lock:
            keystone = ServedKeystone(url, self._engine.lock, lambda: self._engine.changed(CHANGES))
            keystone.bootstrap(password, region, public_url)
            self._by_namespace[namespace] = keystone
            self.publish(keystone, url)
        return keystone

    def external(self, namespace: str, password: str, *, tls: bool = False) -> ServedKeystone:
        return self.add(namespace, self.listen(namespace, tls=tls), password)

    def listen(self, namespace: str, *, tls: bool = False) -> str:
        """A URL on loopback for whichever Keystone is published at it. TLS is by the stand-ins' authority."""
        context = None
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            with tempfile.TemporaryDirectory() as folder:
                pair = self._authority.issue("keystone", hosts=["127.0.0.1"])
                context.load_cert_chain(*pair.write(Path(folder), "keystone"))
        self._listeners[namespace].append(listener := _Listener(self, context))
        return listener.url

    def publish(self, keystone: ServedKeystone, url: str) -> None:
        if self.at(url) is not keystone:
            self._by_url[_normal(url)] = keystone
            self._engine.changed(CHANGES)

    def at(self, url: str) -> ServedKeystone | None:
        return self._by_url.get(_normal(url))

    def connect(self, url: str, trusted: str) -> ServedKeystone:
        """For a stand-in, which dials nothing."""
        self._engine.depend_on(CHANGES)
        request = f'Post "{url}/auth/tokens"'
        if not (keystone := self.at(url)):
            raise NoAnswer(f"{request}: dial tcp: lookup {urlsplit(url).hostname}: no such host")
        if url.startswith("https:") and self._authority.certificate.strip() not in trusted:
            raise NoAnswer(
                f"{request}: tls: failed to verify certificate: x509: certificate signed by unknown authority"
            )
        return keystone

    def withdraw(self, keystone: ServedKeystone | None) -> None:
        self._by_url = {url: other for url, other in self._by_url.items() if other is not keystone}

    def forget(self, namespace: str) -> None:
        self.withdraw(self._by_namespace.pop(namespace, None))
        for listener in self._listeners.pop(namespace, ()):
            listener.stop()

    def close(self) -> None:
        for namespace in [*self._listeners]:
            self.forget(namespace)


def _normal(url: str) -> str:
    return url.rstrip("/").removesuffix("/v3").replace(".svc.cluster.local", ".svc")
