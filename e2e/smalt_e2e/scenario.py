"""The life of one Neutron, as its operator's users would see it."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from smalt_sandbox import ApiError, condition, wait_for

from .agent import Agent
from .checks import inventory, is_serving, require, require_no_restart, wait, wait_for_inventory
from .host import ROOT, say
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


def _names(objects: list[Manifest]) -> set[str]:
    return {obj["metadata"]["name"] for obj in objects}


def _urls_of(pod: Manifest) -> tuple[str, str]:
    ipv4, ipv6 = (address["ip"] for address in pod["status"]["podIPs"])
    return f"http://{ipv4}:9696", f"http://[{ipv6}]:9696"


class Scenario:
    def __init__(self, kubectl: Kubectl) -> None:
        self._kubectl, self._api, self._services = kubectl, kubectl.api, Services(kubectl)
        self.network = ""

    def play(self) -> None:
        before, agent = inventory(self._kubectl, NAMESPACE), Agent(self._kubectl)
        self.create()
        self.create_network()
        agent.create()
        agent.bind_port()
        agent.fail_to_start()
        self.rotate_password()
        self.repair_switch()
        self.abort_upgrade()
        self.upgrade()
        self.repair_switch()
        agent.upgrade(_NEW)
        agent.unbind_port()
        agent.delete()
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
        require("vneutron.kb.io" in refusal and "spec.region" in refusal, f"The webhook did not refuse: {refusal}")
        self._api.create(neutron)
        self._settle()
        say(f"The Neutron is Ready, with {len(self._pods(_DEPLOYED))} pods")

    def create_network(self) -> None:
        self.network = json.loads(self._services.openstack("network", "create", "--format=json", "blue"))["id"]
        require(self._has_switch(), "The Northbound database has no switch for the network")
        say("`openstack network create` has put a switch in the Northbound database")

    def rotate_password(self) -> None:
        old_pods, password = _names(self._pods(_DEPLOYED)), new_password()
        self._services.set_neutron_password(password)
        self._api.put_secret(NAMESPACE, "neutron-service-user", {"password": password})
        wait(lambda: not old_pods & _names(self._pods(_DEPLOYED)), "the pods to be replaced")
        self._settle()
        for pod in self._pods(_API):
            for url in _urls_of(pod):
                require_network(self.network, self._services.new_token(), url)
        say("A new service password has rolled the pods, and each API pod authenticates over IPv4 and IPv6")

    def repair_switch(self) -> None:
        self._services.nbctl("ls-del", f"neutron-{self.network}")
        require(not self._has_switch(), "The switch was not deleted")
        earlier = _names(self._api.list("Job", NAMESPACE, labels=_SYNC))

        def runs() -> list[Manifest]:
            jobs = self._api.list("Job", NAMESPACE, labels=_SYNC)
            return [job for job in jobs if job["metadata"]["name"] not in earlier]

        self._edit(ovnDBSync={"schedule": "* * * * *", "syncMode": "repair", "suspend": False})
        wait(runs, "the CronJob to fire")
        self._edit(ovnDBSync={"suspend": True})
        wait(lambda: all(condition(job, "Complete") or condition(job, "Failed") for job in runs()), "the sync to end")
        require(all(condition(job, "Complete") for job in runs()), "The sync Job failed")
        log = self._kubectl("logs", f"--namespace={NAMESPACE}", f"job/{min(_names(runs()))}")
        require(self.network in log and self._has_switch(), "The sync Job did not bring the switch back")
        say(f"The sync CronJob of {self._status()['installedRelease']} has repaired a deleted switch")

    def abort_upgrade(self) -> None:
        """The only expand that has work to do is this one, so the client runs here too."""
        revisions = self._revisions()
        with self._client_during("The expand and the abort"):
            self._ask_for(_NEW)
            wait_for(lambda: self._status().get("upgradePhase") not in (None, "Expanding"), "expand to end", PATIENCE)
            self._ask_for(_OLD)
            require(self._revisions() != revisions, "Expand changed no schema revision")
            wait(lambda: "upgradePhase" not in self._status(), "the abort")
        old_pods = _names(self._pods(_DEPLOYED))
        self._edit(extraConfig={"quotas": {"quota_network": "77"}})

        def rolled() -> bool:
            database = condition(self._api.get(*_NEUTRON), "DatabaseReady")
            require(database["reason"] != "DBSyncFailed", f"The Deployments are blocked: {database['message']}")
            return not old_pods & _names(self._pods(_DEPLOYED))

        wait(rolled, "the config edit to reach the pods")
        self._settle()
        self._require_release(_OLD)
        quota = json.loads(self._services.openstack("quota", "show", "--network", "--format=json"))
        require({"Resource": "networks", "Limit": 77} in quota, f"Neutron does not use the new config: {quota}")
        say(f"After an upgrade that was aborted past expand, {_OLD} has taken a config edit on the newer schema")

    def upgrade(self) -> None:
        with self._client_during(f"The upgrade to {_NEW}"):
            self._ask_for(_NEW)
            wait(lambda: self._status().get("installedRelease") == _NEW, "the upgrade")
            self._settle()
        self._require_release(_NEW)
        require(self._has_switch(), "The upgrade lost the switch")

    def drain(self) -> None:
        """A table lock keeps one request in the pod's only worker, and another waiting, past the pre-stop sleep."""
        pod, token = self._pods(_API)[0], self._services.new_token()
        name, grace = pod["metadata"]["name"], pod["spec"]["terminationGracePeriodSeconds"]
        url = _urls_of(pod)[0]
        require_network(self.network, token, url)

        def session(state: str) -> str:
            return self._services.sql(f"SELECT id FROM information_schema.processlist WHERE state LIKE '{state}'")

        with ThreadPoolExecutor(4) as meanwhile:
            log = meanwhile.submit(self._kubectl, "logs", "--follow", f"--namespace={NAMESPACE}", name)
            meanwhile.submit(self._services.sql, "LOCK TABLES neutron.networks WRITE; DO SLEEP(120)")
            locker = wait_for(lambda: session("User sleep"), "the lock")
            requests = [meanwhile.submit(require_network, self.network, token, url) for _ in range(2)]
            wait_for(lambda: session("Waiting for table%"), "a request to reach the database")
            began = time.monotonic()
            self._api.delete("Pod", NAMESPACE, name)
            time.sleep(12)
            require(not any(request.done() for request in requests), f"A request ended under the lock: {requests}")
            self._services.sql(f"KILL QUERY {locker}")
            for request in requests:
                require(not request.exception(), f"The pod's end cut off a request: {request.exception()!r}")
        took = time.monotonic() - began
        require(took < grace and "goodbye to uWSGI" in log.result(), f"uWSGI did not exit by itself in {took:.0f} s")
        say(f"A deleted pod has answered a running and a waiting request, and exited after {took:.0f} of {grace} s")

    def delete(self, before: set[str]) -> None:
        tables = self._services.sql(_TABLES)
        self._api.delete(*_NEUTRON)
        self._api.wait_until_gone(*_NEUTRON, PATIENCE)
        wait_for_inventory(self._kubectl, NAMESPACE, before)
        require(self._services.sql(_TABLES) == tables, "Deletion dropped tables")
        require(self._services.sql("SELECT id FROM neutron.networks") == self.network, "Deletion lost the network")
        say(f"Deletion has left no object, and the schema has its {tables} tables and the network")

    def check_operator(self) -> None:
        for pod in self._api.list("Pod", OPERATOR_NAMESPACE):
            require_no_restart(pod)
            log = self._kubectl("logs", f"--namespace={OPERATOR_NAMESPACE}", pod["metadata"]["name"])
            trouble = [line for line in log.splitlines() if "forbidden" in line.lower() or "Traceback" in line]
            require(not trouble, f"The operator logged: {trouble[:3]}")
        say("The operator never restarted, and its log shows nothing forbidden")

    @contextmanager
    def _client_during(self, what: str) -> Iterator[None]:
        began = time.monotonic()
        with listing_networks(self.network, self._services.new_token(), self._serving_pods) as tally:
            yield
        outcome = f"{tally.requests} requests, {tally.failures.total()} failed, the slowest in {tally.slowest:.1f} s"
        require(tally.requests and not tally.failures, f"{what}: {outcome}: {dict(tally.failures)}")
        require(min(tally.serving) >= 2, f"{what}: at one time only {min(tally.serving)} API pods were ready")
        say(f"{what} took {time.monotonic() - began:.0f} s: {outcome}")

    def _serving_pods(self) -> int:
        return sum(map(is_serving, self._pods(_API)))

    def _require_release(self, release: str) -> None:
        images = {pod["spec"]["containers"][0]["image"].rpartition(":")[2] for pod in self._pods(_DEPLOYED)}
        installed = self._status()["installedRelease"]
        require({installed, *images} == {release}, f"{installed} is installed, and the pods run {images}")

    def _settle(self) -> None:
        """Ready, with every rollout over, and no container has crashed."""

        def settled() -> bool:
            neutron, pods = self._api.get(*_NEUTRON) or {}, self._pods(_DEPLOYED)
            for pod in pods:
                require_no_restart(pod)
            ready, database = condition(neutron, "Ready"), condition(neutron, "DatabaseReady")
            require(not database.get("reason", "").endswith("Failed"), database.get("message", ""))
            current = ready.get("observedGeneration") == neutron["metadata"]["generation"]
            return current and ready["status"] == "True" and len(pods) == 4 and all(map(is_serving, pods))

        wait(settled, "the Neutron to be Ready")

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
