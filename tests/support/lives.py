"""The life of a Neutron and of a ControlPlane in three stages, with what must hold after every pass on the way."""

import secrets
from dataclasses import dataclass, field

from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import condition, manifest
from smalt_sandbox.api import secret_data
from tests.support.disturbances import AtWrite, Disturbance
from tests.support.driving import example
from tests.support.end_states import assert_same, keystone_changes
from tests.support.identity import CREDENTIAL, DAY, cloud_of, korc
from tests.support.neutrons import NAME, OPTIONAL_CHILDREN, pod_of
from tests.support.restores import VELERO_LABELS
from tests.support.upgrades import NEW, ORDER, child_of, is_verified, moved, reported

_ADMIN, _PASSWORD = "adminApplicationCredential", "serviceAccountPassword"


def start_neutron(trial, **spec):
    trial.sandbox.seed_neutron(trial.namespace)
    return trial.create(example("neutron.yaml", trial.namespace, {"spec": spec}))


def start_plane(trial, file, patch=None):
    """Returns the admin password."""
    trial.dependent_kinds = ("KeystoneService", "Neutron")
    password = trial.sandbox.seed_control_plane(trial.namespace, "cloud", ovn="ovn")
    trial.create(example(file, trial.namespace, patch))
    return password


class NeutronLife:
    stages = ("install", "upgrade", "deletion")

    def __init__(self, trial):
        self._trial, self._api, self._namespace = trial, trial.api, trial.namespace
        self._jobs = {}
        trial.invariants.append(self._migrations_keep_their_order)

    def install(self):
        start_neutron(self._trial, **OPTIONAL_CHILDREN)
        self._trial.converge()

    def upgrade(self):
        """The rollout is held twice, so that a contract which does not wait for it is sure to show."""
        trial, hold = self._trial, self._trial.sandbox.stand_ins.hold
        draining = hold(self._namespace, "Deployment", name=NAME, where=lambda pod: _release(pod["spec"]) == "2026.1")
        with hold(self._namespace, "Deployment", name=NAME, where=lambda pod: _release(pod["spec"]) == "2026.2"):
            trial.main.edit(openStackRelease="2026.2", image={"tag": "2026.2"})
            trial.until(lambda _: "2026.2" in self._api_releases(), "the first new pod")
        with draining:
            self._api.wait_for_object("Deployment", self._namespace, NAME, _counts_only_new_pods)
            trial.until(lambda record: record.outcome == "waiting", "the wait for the old pods")
        trial.converge()
        assert trial.main.status["installedRelease"] == "2026.2"

    def deletion(self):
        self._trial.invariants.clear()
        self._trial.delete()
        assert (self._namespace, "neutron_basic") in self._trial.sandbox.stand_ins.schemas.present

    def facts(self):
        return {}

    def _api_releases(self):
        pods = self._api.list("Pod", self._namespace, labels="app.kubernetes.io/component=api")
        return {_release(pod["spec"]) for pod in pods}

    def _migrations_keep_their_order(self):
        deployment = self._trial.main.child("Deployment")
        jobs = {
            job["metadata"]["name"].removeprefix(f"{NAME}-db-"): job for job in self._api.list("Job", self._namespace)
        }
        complete = {name for name, job in jobs.items() if condition(job, "Complete").get("status") == "True"}
        for name, job in jobs.items():
            first = self._jobs.setdefault((name, _release(pod_of(job))), job["metadata"]["uid"])
            assert first == job["metadata"]["uid"], f"db-{name} ran twice"
        if "contract" in jobs:
            assert {"expand", "migrate"} <= complete, "contract ran early: before the other phases"
            assert self._api_releases() == {"2026.2"}, "contract ran early: beside an old pod"
        assert "migrate" not in jobs or "expand" in complete, "migrate ran early"
        if deployment and _release(pod_of(deployment)) == "2026.2":
            assert "migrate" in complete, "the new release started on the old schema"
        elif deployment:
            assert "sync" in complete, "the API started before its schema"


def _release(pod):
    return pod["containers"][0]["image"].rpartition(":")[2]


def _counts_only_new_pods(deployment):
    return len({deployment["status"][count] for count in ("replicas", "updatedReplicas", "readyReplicas")}) == 1


class SmallPlaneLife:
    """Keystone alone."""

    stages = ("install", "remint", "teardown")
    example = "controlplane-minimal.yaml"
    generated = ()

    def __init__(self, trial):
        self._trial, self._api, self._namespace = trial, trial.api, trial.namespace
        self._stand_ins = trial.sandbox.stand_ins
        self._values, self._credentials, self._mints, self._keystone = {}, set(), 1, None
        trial.invariants += [self._generated_values_stay, self._credential_is_minted_once]

    def install(self):
        start_plane(self._trial, self.example, {"spec": {"namespaceAssignments": None}})
        self._converge()
        assert {name for name, _ in self._values} >= {*self.generated}

    def remint(self):
        password, self._mints = secrets.token_urlsafe(18), 2
        self._stand_ins.vault.write(f"bootstrap/{self._namespace}/cloud-keystone/admin", {"password": password})
        self._stand_ins.refresh("ExternalSecret", self._namespace, "cloud-keystone-admin-credentials")
        self._api.wait_for(lambda: self._keystone.accepts("admin", password), "Keystone's new password")
        old = self._keystone.one("ApplicationCredential")["secret"]
        self._converge()
        assert self._keystone.one("ApplicationCredential")["secret"] != old, "the revoked value was used again"

    def teardown(self):
        self._trial.main.annotate({"smalt/drop-database": "true"})
        self._trial.delete()
        assert self._keystone.find("ApplicationCredential") == []
        assert [user["name"] for user in self._keystone.find("User")] == ["admin"]
        assert self._stand_ins.vault.paths(self._namespace) == [f"bootstrap/{self._namespace}/cloud-keystone/admin"]

    def facts(self):
        return {"changes in Keystone": keystone_changes(self._keystone)}

    def _converge(self):
        self._trial.converge()
        self._keystone = self._stand_ins.keystones[self._namespace]
        auth = cloud_of(self._api, self._namespace, "k-orc-clouds-yaml")["auth"]
        login = {"id": auth["application_credential_id"], "secret": auth["application_credential_secret"]}
        assert self._keystone.find("ApplicationCredential", **login), "Keystone does not know K-ORC's credential"
        assert keystone_changes(self._keystone)["create ApplicationCredential"] == self._mints, "minted twice"

    def _generated_values_stay(self):
        for secret in self._api.list("Secret", self._namespace):
            name = secret["metadata"]["name"]
            if name in self.generated or "-password-v" in name or name.endswith("-db-credentials"):
                for key, value in secret_data(secret).items():
                    unchanged = self._values.setdefault((name, key), value) == value
                    assert unchanged, f"{key} of Secret {name} was replaced"

    def _credential_is_minted_once(self):
        credential = self._api.get(korc("ApplicationCredential"), self._namespace, CREDENTIAL)
        if credential and "deletionTimestamp" not in credential["metadata"]:
            value = (self._api.secret(self._namespace, CREDENTIAL) or {}).get("value")
            self._credentials.add((credential["metadata"]["uid"], value))
            asked, values = len({uid for uid, _ in self._credentials}), len(self._credentials)
            assert asked <= self._mints, "minted twice"
            assert values == asked, "the credential's value was replaced while in use"


class FullPlaneLife(SmallPlaneLife):
    """All eight services and a dedicated OpenBao, with real passes for the registrations and the Neutron."""

    example = "controlplane-full.yaml"
    generated = ("cloud-barbican-bao-unseal-key", "cloud-nova-metadata-secret")


class RotatingPlaneLife(SmallPlaneLife):
    """Keystone and one account. Both credentials are due after 25 days, and the old admin one is valid for 2 more."""

    stages = ("install", "rotation", "end_of_grace", "second_rotation", "teardown")

    def install(self):
        trial, namespace = self._trial, self._namespace
        trial.set_clock(100 * DAY)
        super().install()
        trial.dependent_kinds += ("CredentialRotation",)
        account = {"project": {"name": "dns", "create": True}, "roles": ["service"]}
        for kind, name, spec in (
            ("KeystoneService", "dns", {"controlPlaneRef": {"name": "cloud"}, "account": account}),
            (
                "CredentialRotation",
                "admin",
                {"target": _ADMIN, "intervalDays": 30, "preRotationDays": 5, "gracePeriodDays": 2},
            ),
            ("CredentialRotation", "dns", {"target": _PASSWORD, "keystoneService": "dns", "intervalDays": 25}),
        ):
            self._api.create(manifest(kind, namespace, name, spec=spec))
        self._settle(day=0, credentials=1)
        trial.invariants.append(self._delivered_credential_works)

    def rotation(self):
        self._mints = 2
        self._settle(day=26, credentials=2)

    def end_of_grace(self):
        self._settle(day=29, credentials=1)

    def second_rotation(self):
        self._mints = 3
        self._settle(day=52, credentials=2)

    def teardown(self):
        self._trial.invariants.clear()
        for kind, name in (("CredentialRotation", "admin"), ("CredentialRotation", "dns"), ("KeystoneService", "dns")):
            self._api.delete(kind, self._namespace, name)
        self._trial.converge()
        super().teardown()

    def _settle(self, day, credentials):
        self._trial.set_clock((100 - day) * DAY)
        self._converge()
        assert len(self._keystone.find("ApplicationCredential")) == credentials
        account = self._api.get("KeystoneService", self._namespace, "dns")["status"]["account"]
        assert account["passwordGeneration"] == self._mints, "rotated twice, or not at all"
        assert self._keystone.accepts("dns", self._api.secret(self._namespace, "dns-credentials")["password"])

    def _delivered_credential_works(self):
        cloud = cloud_of(self._api, self._namespace, "k-orc-clouds-yaml")
        assert "application_credential_id" in cloud["auth"], "the admin password was delivered"
        assert self._keystone.authenticate(cloud)


class PlaneUpgradeLife(FullPlaneLife):
    stages = ("install", "upgrade")

    def upgrade(self):
        plane = self._trial.main
        self._trial.invariants.append(self._services_keep_their_order)
        self._moved = []
        plane.edit(openStackRelease=NEW)
        self._converge()
        for service in ORDER:
            spec = child_of(plane, service)["spec"]
            assert spec["image"] == {"repository": f"ghcr.io/c5c3/{service}", "tag": NEW}
            assert spec.get("openStackRelease") == (None if service in ("keystone", "horizon") else NEW)
        assert all(plane.child("Job", f"-neutron-db-{phase}") for phase in ("expand", "migrate", "contract"))
        assert (plane.status["updatePhase"], {*reported(plane, "release").values()}) == ("Idle", {NEW})

    def _services_keep_their_order(self):
        plane = self._trial.main
        before, self._moved = self._moved, moved(plane)
        assert self._moved == [*ORDER[: len(self._moved)]], "a service moved out of turn"
        assert len(self._moved) >= len(before), "a service was taken back"
        if len(self._moved) > len(before):
            assert all(is_verified(child_of(plane, name)) for name in self._moved[:-1]), "a service moved early"


class RestoredNeutronLife:
    """A restore takes the finished Jobs, so a migration may run again. It must still never run early."""

    stages = ("install", "upgrade")

    def __init__(self, trial):
        self._trial, self._api, self._namespace = trial, trial.api, trial.namespace
        self._started = []
        trial.invariants.append(self._migrations_keep_their_order)

    def install(self):
        start_neutron(self._trial, **OPTIONAL_CHILDREN)
        self._trial.converge()

    def upgrade(self):
        self._trial.main.edit(openStackRelease=NEW, image={"tag": NEW})
        self._trial.converge()
        assert self._started[-4:] == [(job, NEW) for job in ("expand", "migrate", "contract", "sync")]

    def facts(self):
        return {}

    def _migrations_keep_their_order(self):
        for job in self._api.list("Job", self._namespace):
            run = (job["metadata"]["name"].removeprefix(f"{NAME}-db-"), _release(pod_of(job)))
            if run not in self._started:
                self._started.append(run)
                if run == ("contract", NEW):
                    assert _release(pod_of(self._trial.main.child("Deployment"))) == NEW, "contract ran early"
        assert ("sync", NEW) not in self._started or ("contract", NEW) in self._started, "db-sync skipped the phases"


class RestoredPlaneLife(SmallPlaneLife):
    """Keystone and Placement. External Secrets answers a restore with new database logins, which may so change."""

    stages = ("install", "upgrade")

    def __init__(self, trial):
        super().__init__(trial)
        trial.invariants[:] = [self._services_keep_their_order]

    def install(self):
        start_plane(self._trial, self.example, {"spec": {"services": {"placement": {}}}})
        self._converge()

    def upgrade(self):
        self._trial.main.edit(openStackRelease=NEW)
        self._converge()
        assert reported(self._trial.main, "release") == {"keystone": NEW, "placement": NEW}

    def _services_keep_their_order(self):
        assert moved(self._trial.main) != ["placement"], "a service moved out of turn"


def _without_history(state):
    """No Job comes back from a backup, and a Deployment counts its revisions anew.

    Whether a neighbour takes its own Secrets back is that neighbour's matter.
    """
    for title, found in state.items():
        owners = found.get("metadata", {}).get("ownerReferences", ()) if title.startswith("Secret/") else ()
        if any(owner["kind"] not in (*PLAYBOOKS, "Secret") for owner in owners):
            del found["metadata"]["ownerReferences"]
        if isinstance(found, dict) and "labels" in found.get("metadata", {}):
            labels = found["metadata"].pop("labels").items() - VELERO_LABELS.items()
            found["metadata"] |= {"labels": dict(labels)} if labels else {}
        notes = found.get("metadata", {}).get("annotations", {}) if isinstance(found, dict) else {}
        for key in [key for key in notes if key.endswith(("-job-uid", "/revision"))]:
            del notes[key]
    return {title: found for title, found in state.items() if not title.startswith(("Job/", "ReplicaSet/"))}


@dataclass
class Lived:
    """By stage."""

    states: dict = field(default_factory=dict)
    disturbances: dict = field(default_factory=dict)

    @property
    def met(self):
        return {stage: len(disturbance.met) for stage, disturbance in self.disturbances.items()}

    def writes(self, stage):
        return self.disturbances[stage].chooses.seen


def live(trial, kind_of_life, disturbances=None, like=None):
    """Goes through the stages, as far as the last that has a disturbance. Each must end as it did in `like`."""
    life, lived = kind_of_life(trial), Lived()
    last = max(map(life.stages.index, disturbances or life.stages))
    for stage in life.stages[: last + 1]:
        lived.disturbances[stage] = disturbance = (disturbances or {}).get(stage) or Disturbance(AtWrite())
        trial.disturb(disturbance)
        try:
            getattr(life, stage)()
            lived.states[stage] = trial.state() | life.facts()
            if isinstance(life, RestoredNeutronLife | RestoredPlaneLife):
                lived.states[stage] = _without_history(lived.states[stage])
            if like:
                assert_same(lived.states[stage], like.states[stage], f"The {stage}")
        except Exception as error:
            error.add_note(f"In the {stage}, last disturbed at {disturbance.met[-3:]}")
            raise
    return lived
