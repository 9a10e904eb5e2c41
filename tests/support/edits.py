"""Seeded specs for a Neutron and a ControlPlane, bad edits to them, and what an edit may leave behind."""

import copy
import json
import re
from contextlib import ExitStack
from functools import partial, reduce
from typing import ClassVar

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from tests.support.driving import example
from tests.support.end_states import assert_same
from tests.support.identity import CREDENTIAL
from tests.support.lives import start_neutron, start_plane
from tests.support.neutrons import NAME, OPTIONAL_CHILDREN
from tests.support.trials import side_by_side

_FULL = example("controlplane-full.yaml", "")["spec"]["services"]
_CREDENTIAL_RULES = {"restricted": False, "accessRules": [{"service": "identity", "method": "GET", "path": "/v3/**"}]}


def _service(name, **fields):
    return {"services": {name: _FULL[name] | fields}}


class NeutronEdits:
    # A spec takes one of the choices of each line, or none.
    choices = (
        *([{field: block}] for field, block in OPTIONAL_CHILDREN.items()),
        [{"deployment": {"replicas": 1}}, {"deployment": {"replicas": 3, "nodeSelector": {"role": "api"}}}],
        [{"deployment": {"resources": {"limits": {"memory": "3Gi"}}, "terminationGracePeriodSeconds": 90}}],
        [{"workers": {"deployment": {"strategy": {"type": "Recreate"}}}}],
        [{"apiServer": {"uwsgi": {"processes": 4, "threads": 2}}}],
        [{"image": {"tag": "2026.1-p1"}}, {"image": {"repository": "registry.example.com/neutron"}}],
        [{"logging": {"format": "json"}}, {"logging": {"debug": True, "perLoggerLevels": {"amqp": "ERROR"}}}],
        [{"extraConfig": {"quotas": {"quota_port": "500"}}}, {"extraConfig": {"DEFAULT": {"dns_domain": "a.org."}}}],
        [{"cache": {"clusterRef": None, "servers": ["a:11211", "b:11211"]}}],
        [{"nova": {"serviceUser": {"secretRef": {"name": "keystone-admin", "key": "password"}}}}],
        [{"serviceUser": {"secretRef": {"name": "with-dollar"}}}],
        [{"messaging": {"tls": {"caBundleSecretRef": {"name": "bus-ca"}}}}],
        [{"messaging": {"secretRef": {"name": "other-bus"}}}],
        [{"database": {"port": 3307}}],
    )
    # By the reason that each must cause.
    bad: ClassVar = {
        "WaitingForDBCredentials": {"database": {"secretRef": {"name": "absent"}}},
        "WaitingForMessagingCredentials": {"messaging": {"secretRef": {"name": "absent"}}},
        "OVNCentralNotFound": {"ovn": {"centralRef": {"name": "absent"}}},
        "ImageReleaseMismatch": {"image": {"tag": "2026.2"}},
        "UpgradePathInvalid": {"openStackRelease": "2027.1", "image": {"tag": "2027.1"}},
        "InvalidSpec": {"ovnDBSync": {"schedule": "61 * * * *"}},
        "DBSyncFailed": {"image": {"repository": "broken.example.com/neutron"}},
        "DBSyncInProgress": {"image": {"repository": "absent.example.com/neutron"}},
    }
    base = example("neutron.yaml", "")["spec"]

    @staticmethod
    def start(trial, patch):
        trial.api.put_secret(trial.namespace, "with-dollar", {"password": "pa$word"})
        trial.api.put_secret(trial.namespace, "bus-ca", {"ca.crt": "authority"})
        trial.api.put_secret(trial.namespace, "other-bus", {"transport_url": "rabbit://neutron:other@bus:5673/"})
        fail_jobs = partial(trial.sandbox.stand_ins.fail, trial.namespace, "Job")
        fail_jobs(where=lambda pod: "broken.example" in json.dumps(pod))
        fail_jobs(where=lambda pod: "absent.example" in json.dumps(pod), reason="ImagePullBackOff")
        start_neutron(trial, **patch)

    @staticmethod
    def without_history(state):
        """Three older ConfigMaps are kept, and an autoscaled Deployment keeps its replicas."""
        state = copy.deepcopy(state)
        workloads = json.dumps([found for title, found in state.items() if title.startswith("Deployment/")])
        older = [title for title in state if title.startswith("ConfigMap/config") and title[10:] not in workloads]
        assert len(older) <= 3, f"too many older ConfigMaps: {older}"
        for title, found in [*state.items()]:
            if title in older:
                del state[title]
            elif title.startswith("Deployment/"):
                del found["metadata"]["annotations"]["deployment.kubernetes.io/revision"]
        if f"HorizontalPodAutoscaler/{NAME}" in state:
            del state[f"Deployment/{NAME}"]["spec"]["replicas"]
        return state


class PlaneEdits:
    choices = (
        [{"regionDescription": "First"}, {"regionDescription": "Second"}],
        [{"imagePullPolicy": "Always"}],
        [{"globalExtraConfig": {"DEFAULT": {"executor_thread_pool_size": "8"}}}],
        [{"sizing": {"keystone": {"api": {"replicas": 2}}}}, {"sizing": {"cache": {"replicas": 2}}}],
        [{"korc": {"adminCredential": {"applicationCredential": _CREDENTIAL_RULES}}}],
        [_service("keystone"), {"services": {"keystone": {"rotationInterval": "24h"}}}],
        [_service("horizon")],
        [_service("placement"), _service("placement", publicEndpoint="https://placement.example.com")],
        [_service("glance"), _service("glance", backends=[_FULL["glance"]["backends"][0] | {"name": "other"}])],
        [_service("barbican")],
        [_service("cinder"), _service("cinder", backupBackend=None)],
        [_service("neutron"), {"services": {name: _FULL[name] for name in ("glance", "placement", "neutron", "nova")}}],
    )
    bad: ClassVar = {
        "SizingProfileNotFound": {"sizing": {"profile": None, "profileRef": {"name": "absent"}}},
        "InvalidRotationInterval": {"services": {"keystone": {"rotationInterval": "5h"}}},
        "InvalidSpec": {"services": {"nova": {}, "neutron": None}},
    }
    _bus: ClassVar = {"infrastructure": {"messaging": {"clusterRef": {"name": "openstack-rabbitmq"}}}}
    base = example("controlplane-minimal.yaml", "", {"spec": _bus})["spec"]

    @classmethod
    def start(cls, trial, patch):
        """Without these opt-ins a service that is no longer declared is preserved."""
        opt_ins = [*_FULL, "barbican-secret-store-data"]
        annotations = {f"c5c3.io/allow-{what}-deletion": "true" for what in opt_ins}
        manifest = {"metadata": {"annotations": annotations}, "spec": cls._bus | patch}
        start_plane(trial, "controlplane-minimal.yaml", manifest)

    @staticmethod
    def without_history(state):
        """cert-manager's Secrets outlive their Certificates, and a schema outlives its service."""
        state = _as_if_minted_once(NeutronEdits.without_history(state))
        in_use = {found["spec"]["name"] for title, found in state.items() if title.startswith("Database/")}
        state["schemas"] = [name for name in state["schemas"] if name in in_use]
        issued = {found["spec"]["secretName"] for title, found in state.items() if title.startswith("Certificate/")}
        return {
            title: found
            for title, found in state.items()
            if not (title.startswith("Secret/") and "tls.crt" in found["data"])
            or title.removeprefix("Secret/") in issued
        }


def _as_if_minted_once(state):
    """Other access rules need another credential, whose name has a number, and another login for K-ORC.

    K-ORC keeps its finalizers on a Secret that it once used until that is deleted.
    """
    state = json.loads(re.sub(rf"{CREDENTIAL}-\d+", CREDENTIAL, json.dumps(state)))
    asked = state[f"ApplicationCredential.k-orc/{CREDENTIAL}"]["spec"]["resource"]
    asked.setdefault("name", CREDENTIAL)
    for metadata in (found["metadata"] for title, found in state.items() if title.startswith("Secret/")):
        metadata["finalizers"] = [one for one in metadata.get("finalizers", ()) if "k-orc.cloud/" not in one]
    return state


def random_patches(edits, random, number):
    """Each line is left out of one patch and used by another, so every run both adds and removes each feature."""
    picks = []
    for line in edits.choices:
        options = [{}, *random.sample(line, len(line))]
        picks.append(random.sample([options[index % len(options)] for index in range(number)], number))
    return [reduce(_combined, chosen, {}) for chosen in zip(*picks, strict=True)]


def _combined(first, second):
    """Unlike a merge, it keeps the nulls for the merge that follows."""
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return second
    return first | {key: _combined(first.get(key), value) for key, value in second.items()}


def replace_spec(trial, edits, patch):
    spec = merged(edits.base, copy.deepcopy(patch))
    trial.api.patch(trial.main.kind, trial.namespace, trial.main.name, [{"op": "add", "path": "/spec", "value": spec}])


def settled_state(trial, edits):
    """Ready does not wait for the old pods, and what only they use goes in a pass after them."""
    api, namespace = trial.api, trial.namespace

    def old_pods_are_gone():
        running = api.list("Pod", namespace, fields="status.phase!=Succeeded,status.phase!=Failed")
        owners = (pod["metadata"]["ownerReferences"][0] for pod in running)
        sets = {owner["name"] for owner in owners if owner["kind"] == "ReplicaSet"}
        deployments = api.list("Deployment", namespace)
        return len(sets) == len(deployments) and all(
            each["status"].get("updatedReplicas") == each["spec"]["replicas"] for each in deployments
        )

    trial.converge()
    api.wait_for(old_pods_are_gone, "the rollouts to end")
    trial.converge()
    return edits.without_history(trial.state())


def check_sequences(new_trial, edits, patches, routes):
    """Installs each patch afresh, then takes the install with a route's first index along that route.

    A further step is the index of a patch, or the reason of a bad edit. Returns the number of comparisons.
    """
    with ExitStack() as stack:
        trials = [stack.enter_context(new_trial()) for _ in patches]

        def install(index):
            edits.start(trials[index], patches[index])
            return settled_state(trials[index], edits)

        def follow(route):
            trial, good = trials[route[0]], route[0]
            for done, step in enumerate(route[1:], 2):
                if step in edits.bad:
                    replace_spec(trial, edits, _combined(patches[good], edits.bad[step]))
                    trial.until(lambda record, step=step: step in _complaints(record), step)
                    continue
                replace_spec(trial, edits, patches[good := step])
                assert_same(settled_state(trial, edits), fresh[good], f"The sequence {route[:done]}")
            return sum(step not in edits.bad for step in route[1:])

        fresh = side_by_side(install, range(len(patches)))
        return sum(side_by_side(follow, routes))


def _complaints(record):
    return [] if record.ready else [each["reason"] for each in record.conditions if each["status"] == "False"]
