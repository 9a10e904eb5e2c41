"""Limits that are too long to wait for through an operator, each shortened and tried by itself."""

import asyncio
import threading
import time
from contextlib import suppress

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine import cluster
from ansible_collections.smalt.openstack.plugins.module_utils.engine.course import Step
from ansible_collections.smalt.openstack.plugins.module_utils.engine.run import Pass
from ansible_collections.smalt.openstack.plugins.module_utils.engine.state import PassState
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import load_credentials
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import Unreachable
from smalt.shim import kopf_thread
from smalt_sandbox import wait_for


def test_a_target_that_answers_too_slowly_is_given_up_for_the_pass(sandbox, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.2)
    state = PassState(cr={"kind": "Neutron", "metadata": {"namespace": "default", "name": "a"}})
    run, read = Pass(state, Step(), check_mode=False, diff_mode=False), (resource("Namespace"), "default")
    with sandbox.fault_proxy() as proxy:
        slow = proxy.before("GET", "/namespaces/default", lambda: time.sleep(0.3))
        client = Client.from_kubeconfig(str(proxy.kubeconfig), "")
        management, target = (cluster.Cluster(run, name, client) for name in ("", "edge"))
        assert all(each.get(*read) for each in (management, management, target))
        with pytest.raises(Unreachable, match='on target cluster "edge": it is too slow') as raised:
            target.get(*read)
    assert (raised.value.reason, list(run.state.unreachable), slow.hits) == ("TargetClusterUnavailable", ["edge"], 3)


def test_watches_that_cannot_be_ended_count_as_dead_until_they_end(sandbox, monkeypatch):
    monkeypatch.setattr(kopf_thread, "_HEALTHY_SECONDS", 0.2)
    released, watchers = threading.Event(), []

    async def stubborn():
        while not released.is_set():
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(0.05)

    def configure(*_):
        watchers.append(asyncio.create_task(stubborn(), name="watcher for nothing"))

    mark = sandbox.audit.mark()
    kubeconfig = str(sandbox.users.kubeconfig("stubborn"))
    thread = kopf_thread.KopfThread("watches", lambda: load_credentials(kubeconfig, ""), configure)
    thread.start()
    try:
        wait_for(lambda: sandbox.audit.requests(mark, user="stubborn"), "kopf to start")
        assert thread.alive
        thread.restart()
        wait_for(lambda: not thread.alive, "the verdict")
        released.set()
        wait_for(lambda: len(watchers) == 2 and thread.alive, "a new start")
    finally:
        released.set()
        thread.stop()
