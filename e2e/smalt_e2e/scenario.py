"""The life of one Neutron, as its operator's users would see it."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from smalt_sandbox import ApiError, condition, wait_for

from .host import ROOT, Failure, say
from .images import RELEASES
from .installing import OPERATOR_NAMESPACE, new_password
from .node import PATIENCE, Kubectl
from .services import NAMESPACE, Services, listing_networks, require_network

_OLD, _NEW = RELEASES
_NEUTRON = ("Neutron", NAMESPACE, "neutron")
_OWN = "app.kubernetes.io/name=neutron"
_API = f"{_OWN},app.kubernetes.io/component=api"
_SYNC = f"{_OWN},app.kubernetes.io/component=ovn-db-sync"
_DEPLOYED = f"{_OWN},!batch.kubernetes.io/job-name"
_TABLES = "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = 'neutron'"


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def _wait(predicate: Callable[[], object], what: str) -> None:
    """Looks once a second, which leaves the cores to the pods."""
    deadline = time.monotonic() + PATIENCE
    while not predicate():
        _require(time.monotonic() < deadline, f"Waited {PATIENCE} s for {what}")
        time.sleep(1)


def _names(objects: list[Manifest]) -> set[str]:
    return {obj["metadata"]["name"] for obj in objects}


class Scenario:
    def __init__(self, kubectl: Kubectl) -> None:
        self._kubectl, self._api, self._services = kubectl, kubectl.api, Services(kubectl)
        self.network = ""

    def play(self) -> None:
        before = self.inventory()
        self.create()
        self.create_network()
        self.rotate_password()
        self.repair_switch()
        self.abort_upgrade()
        self.upgrade()
        self.repair_switch()
        self.drain()
        self.delete(before)
        self.check_operator()

    def create(self) -> None:
        neutron = yaml.safe_load((ROOT / "e2e/neutron.yaml").read_text())
        refusal = ""
        try:
            self._api.create({**neutron, "spec": {**neutron["spec"], "region": "\n"}}, dry_run=True)
        except ApiError as error:
            refusal = error.message
        _require("vneutron.kb.io" in refusal and "spec.region" in refusal, f"The webhook did not refuse: {refusal}")
        self._api.create(neutron)
        self._settle()
        say(f"The Neutron is Ready, with {len(self._pods(_DEPLOYED))} pods")

    def create_network(self) -> None:
        self.network = json.loads(self._services.openstack("network", "create", "--format=json", "blue"))["id"]
        _require(self._has_switch(), "The Northbound database has no switch for the network")
        say("`openstack network create` has put a switch in the Northbound database")

    def rotate_password(self) -> None:
        old_pods, password = _names(self._pods(_DEPLOYED)), new_password()
        self._services.set_neutron_password(password)
        self._api.put_secret(NAMESPACE, "neutron-service-user", {"password": password})
        _wait(lambda: not old_pods & _names(self._pods(_DEPLOYED)), "the pods to be replaced")
        self._settle()
        for pod in self._pods(_API):
            require_network(self.network, self._services.new_token(), self._url_of(pod))
        say("A new service password has rolled the pods, and each API pod authenticates")

    def repair_switch(self) -> None:
        self._services.nbctl("ls-del", f"neutron-{self.network}")
        _require(not self._has_switch(), "The switch was not deleted")
        earlier = _names(self._api.list("Job", NAMESPACE, labels=_SYNC))

        def runs() -> list[Manifest]:
            jobs = self._api.list("Job", NAMESPACE, labels=_SYNC)
            return [job for job in jobs if job["metadata"]["name"] not in earlier]

        self._edit(ovnDBSync={"schedule": "* * * * *", "syncMode": "repair", "suspend": False})
        _wait(runs, "the CronJob to fire")
        self._edit(ovnDBSync={"suspend": True})
        _wait(lambda: all(condition(job, "Complete") or condition(job, "Failed") for job in runs()), "the sync to end")
        _require(all(condition(job, "Complete") for job in runs()), "The sync Job failed")
        log = self._kubectl("logs", f"--namespace={NAMESPACE}", f"job/{min(_names(runs()))}")
        _require(self.network in log and self._has_switch(), "The sync Job did not bring the switch back")
        say(f"The sync CronJob of {self._status()['installedRelease']} has repaired a deleted switch")

    def abort_upgrade(self) -> None:
        """The only expand that has work to do is this one, so the client runs here too."""
        revisions = self._revisions()
        with self._client_during("The expand and the abort"):
            self._ask_for(_NEW)
            wait_for(lambda: self._status().get("upgradePhase") not in (None, "Expanding"), "expand to end", PATIENCE)
            self._ask_for(_OLD)
            _require(self._revisions() != revisions, "Expand changed no schema revision")
            _wait(lambda: "upgradePhase" not in self._status(), "the abort")
        old_pods = _names(self._pods(_DEPLOYED))
        self._edit(extraConfig={"quotas": {"quota_network": "77"}})

        def rolled() -> bool:
            database = condition(self._api.get(*_NEUTRON), "DatabaseReady")
            _require(database["reason"] != "DBSyncFailed", f"The Deployments are blocked: {database['message']}")
            return not old_pods & _names(self._pods(_DEPLOYED))

        _wait(rolled, "the config edit to reach the pods")
        self._settle()
        self._require_release(_OLD)
        quota = json.loads(self._services.openstack("quota", "show", "--network", "--format=json"))
        _require({"Resource": "networks", "Limit": 77} in quota, f"Neutron does not use the new config: {quota}")
        say(f"After an upgrade that was aborted past expand, {_OLD} has taken a config edit on the newer schema")

    def upgrade(self) -> None:
        with self._client_during(f"The upgrade to {_NEW}"):
            self._ask_for(_NEW)
            _wait(lambda: self._status().get("installedRelease") == _NEW, "the upgrade")
            self._settle()
        self._require_release(_NEW)
        _require(self._has_switch(), "The upgrade lost the switch")

    def drain(self) -> None:
        """A table lock keeps a request in flight from before the SIGTERM until well after it."""
        pod, token = self._pods(_API)[0], self._services.new_token()
        name, grace = pod["metadata"]["name"], pod["spec"]["terminationGracePeriodSeconds"]
        require_network(self.network, token, self._url_of(pod))

        def session(state: str) -> str:
            return self._services.sql(f"SELECT id FROM information_schema.processlist WHERE state LIKE '{state}'")

        with ThreadPoolExecutor() as meanwhile:
            meanwhile.submit(self._services.sql, "LOCK TABLES neutron.networks WRITE; DO SLEEP(120)")
            locker = wait_for(lambda: session("User sleep"), "the lock")
            request = meanwhile.submit(require_network, self.network, token, self._url_of(pod))
            wait_for(lambda: session("Waiting for table%"), "the request to reach the database")
            log = meanwhile.submit(self._kubectl, "logs", "--follow", f"--namespace={NAMESPACE}", name)
            began = time.monotonic()
            self._api.delete("Pod", NAMESPACE, name)
            # The preStop hook takes 5 s. Nothing shows the signal sooner, as uWSGI holds back its log while it drains.
            time.sleep(12)
            self._services.sql(f"KILL QUERY {locker}")
            _require(not request.exception(), f"SIGTERM cut off a request: {request.exception()!r}")
        _, _, draining = log.result().partition("graceful shutdown triggered")
        _require("GET /v2.0/networks" in draining, f"The request did not span the SIGTERM: {log.result()[-1000:]}")
        took = time.monotonic() - began
        _require(took < grace and "goodbye to uWSGI" in draining, f"uWSGI did not exit by itself in {took:.0f} s")
        say(f"On SIGTERM uWSGI has finished a request in flight, and exited after {took:.0f} of {grace} s")

    def delete(self, before: set[str]) -> None:
        tables = self._services.sql(_TABLES)
        self._api.delete(*_NEUTRON)
        self._api.wait_until_gone(*_NEUTRON, PATIENCE)
        wait_for(lambda: self.inventory() == before, "the children to go", 180, lambda: self.inventory() ^ before)
        _require(self._services.sql(_TABLES) == tables, "Deletion dropped tables")
        _require(self._services.sql("SELECT id FROM neutron.networks") == self.network, "Deletion lost the network")
        say(f"Deletion has left no object, and the schema has its {tables} tables and the network")

    def check_operator(self) -> None:
        for pod in self._api.list("Pod", OPERATOR_NAMESPACE):
            self._require_no_restart(pod)
            log = self._kubectl("logs", f"--namespace={OPERATOR_NAMESPACE}", pod["metadata"]["name"])
            trouble = [line for line in log.splitlines() if "forbidden" in line.lower() or "Traceback" in line]
            _require(not trouble, f"The operator logged: {trouble[:3]}")
        say("The operator never restarted, and its log shows nothing forbidden")

    def inventory(self) -> set[str]:
        """Every object in the namespace. Events are a log, and expire by themselves."""
        kinds = self._kubectl("api-resources", "--namespaced", "--verbs=list", "--output=name").split()
        listed = ",".join(kind for kind in kinds if not kind.startswith("events"))
        return set(self._kubectl("get", f"--namespace={NAMESPACE}", listed, "--output=name").split())

    @contextmanager
    def _client_during(self, what: str) -> Iterator[None]:
        began = time.monotonic()
        with listing_networks(self.network, self._services.new_token(), self._serving_pods) as tally:
            yield
        outcome = f"{tally.requests} requests, {tally.failures.total()} failed, the slowest in {tally.slowest:.1f} s"
        _require(tally.requests and not tally.failures, f"{what}: {outcome}: {dict(tally.failures)}")
        _require(min(tally.serving) >= 2, f"{what}: at one time only {min(tally.serving)} API pods were ready")
        say(f"{what} took {time.monotonic() - began:.0f} s: {outcome}")

    def _serving_pods(self) -> int:
        return sum(map(self._is_serving, self._pods(_API)))

    def _require_release(self, release: str) -> None:
        images = {pod["spec"]["containers"][0]["image"].rpartition(":")[2] for pod in self._pods(_DEPLOYED)}
        installed = self._status()["installedRelease"]
        _require({installed, *images} == {release}, f"{installed} is installed, and the pods run {images}")

    def _settle(self) -> None:
        """Ready, with every rollout over, and no container has crashed."""

        def settled() -> bool:
            neutron, pods = self._api.get(*_NEUTRON) or {}, self._pods(_DEPLOYED)
            for pod in pods:
                self._require_no_restart(pod)
            ready, database = condition(neutron, "Ready"), condition(neutron, "DatabaseReady")
            _require(not database.get("reason", "").endswith("Failed"), database.get("message", ""))
            current = ready.get("observedGeneration") == neutron["metadata"]["generation"]
            return current and ready["status"] == "True" and len(pods) == 4 and all(map(self._is_serving, pods))

        _wait(settled, "the Neutron to be Ready")

    def _edit(self, **spec: object) -> None:
        self._api.patch(*_NEUTRON, {"spec": spec})

    def _ask_for(self, release: str) -> None:
        self._edit(openStackRelease=release, image={"tag": release})

    def _status(self) -> Manifest:
        return dict((self._api.get(*_NEUTRON) or {})["status"])

    def _pods(self, labels: str) -> list[Manifest]:
        return self._api.list("Pod", NAMESPACE, labels=labels)

    def _revisions(self) -> str:
        return self._services.sql("SELECT version_num FROM neutron.alembic_version ORDER BY 1")

    def _has_switch(self) -> bool:
        return f"neutron-{self.network}" in self._services.nbctl("ls-list")

    @staticmethod
    def _is_serving(pod: Manifest) -> bool:
        return condition(pod, "Ready").get("status") == "True" and "deletionTimestamp" not in pod["metadata"]

    @staticmethod
    def _require_no_restart(pod: Manifest) -> None:
        for status in pod["status"].get("containerStatuses", []):
            _require(not status["restartCount"], f"{pod['metadata']['name']} restarted: {status['lastState']}")

    @staticmethod
    def _url_of(pod: Manifest) -> str:
        return f"http://{pod['status']['podIP']}:9696"
