"""Talking to the real MariaDB, OVN, Keystone and Neutron."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from threading import Event

import urllib3

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .host import Failure
from .node import Kubectl

NAMESPACE = "openstack"
# For the chassis and the metadata agent, whose pods the restricted level would refuse.
COMPUTE_NAMESPACE = "compute"
KEYSTONE_URL = f"http://keystone.{NAMESPACE}.svc.cluster.local:5000/v3"
NEUTRON_URL = f"http://neutron.{NAMESPACE}.svc.cluster.local:9696"


def call(
    method: str, url: str, token: str = "", body: object = None, kept: urllib3.PoolManager | None = None
) -> urllib3.BaseHTTPResponse:
    """With no retry, on a new connection or on one that is kept."""
    with nullcontext(kept) if kept else urllib3.PoolManager() as pool:
        response = pool.request(method, url, json=body, headers={"X-Auth-Token": token}, retries=False, timeout=60)
    if response.status >= 300:
        raise Failure(f"{method} {url} gave {response.status}: {response.data[:300]!r}")
    return response


@dataclass
class Tally:
    requests: int = 0
    slowest: float = 0
    failures: Counter[str] = field(default_factory=Counter)
    # How many pods were ready, after each request.
    serving: list[int] = field(default_factory=list)


class Services:
    def __init__(self, kubectl: Kubectl) -> None:
        self._kubectl = kubectl

    def _run_in(self, pod: str, container: str, *command: str, stdin: str = "") -> str:
        where = (f"--namespace={NAMESPACE}", pod, f"--container={container}")
        return self._kubectl("exec", "--stdin", *where, "--", *command, stdin=stdin).strip()

    def sql(self, statements: str) -> str:
        client = ("mariadb", "--no-defaults", "--socket=/tmp/socket", "--user=root", "--skip-column-names")
        return self._run_in("mariadb", "mariadb", *client, stdin=statements)

    def nbctl(self, *arguments: str) -> str:
        return self._run_in("ovn", "northbound", "ovn-nbctl", "--db=unix:/tmp/socket", *arguments)

    def openstack(self, *arguments: str) -> str:
        return self._run_in("keystone", "keystone", "openstack", *arguments)

    def new_token(self) -> str:
        """The administrator's. No cache has seen it, so Neutron must log in to Keystone to check it."""
        password = (self._kubectl.api.secret(NAMESPACE, "keystone") or {})["OS_PASSWORD"]
        admin = {"name": "admin", "domain": {"id": "default"}}
        identity = {"methods": ["password"], "password": {"user": {**admin, "password": password}}}
        body = {"auth": {"identity": identity, "scope": {"project": admin}}}
        return call("POST", f"{KEYSTONE_URL}/auth/tokens", body=body).headers["X-Subject-Token"]

    def register_neutron(self, password: str) -> None:
        token = self.new_token()

        def create(kind: str, **fields: object) -> str:
            return str(call("POST", f"{KEYSTONE_URL}/{kind}s", token, {kind: fields}).json()[kind]["id"])

        project, user = create("project", name="service"), create("user", name="neutron", password=password)
        role = self._find("roles", "service", token)["id"]
        call("PUT", f"{KEYSTONE_URL}/projects/{project}/users/{user}/roles/{role}", token)
        service = create("service", name="neutron", type="network")
        create("endpoint", service_id=service, interface="public", region_id="RegionOne", url=NEUTRON_URL)

    def set_neutron_password(self, password: str) -> None:
        token = self.new_token()
        user = self._find("users", "neutron", token)["id"]
        call("PATCH", f"{KEYSTONE_URL}/users/{user}", token, {"user": {"password": password}})

    def _find(self, plural: str, name: str, token: str) -> Manifest:
        return dict(call("GET", f"{KEYSTONE_URL}/{plural}?name={name}", token).json()[plural][0])


def require_network(network: str, token: str, url: str = NEUTRON_URL, kept: urllib3.PoolManager | None = None) -> None:
    listed = call("GET", f"{url}/v2.0/networks", token, kept=kept).json()["networks"]
    if network not in [found["id"] for found in listed]:
        raise Failure(f"{url} does not list the network {network}")


@contextmanager
def listing_networks(network: str, token: str, count_serving: Callable[[], int]) -> Iterator[Tally]:
    """A client that keeps asking through the Service. An answer without the network is a failure too."""
    tally, done, kept = Tally(), Event(), urllib3.PoolManager()

    def keep_listing() -> None:
        while not done.wait(0.2):
            began = time.monotonic()
            try:
                require_network(network, token, kept=kept if tally.requests % 2 else None)
            except Exception as error:
                tally.failures[repr(error)] += 1
            tally.requests += 1
            tally.slowest = max(tally.slowest, time.monotonic() - began)
            tally.serving.append(count_serving())

    with kept, ThreadPoolExecutor(1) as meanwhile:
        client = meanwhile.submit(keep_listing)
        try:
            yield tally
        finally:
            done.set()
    client.result()
