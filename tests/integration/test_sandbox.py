import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from smalt_sandbox import ApiError, SandboxError, WaitTimeout, manifest, wait_for
from smalt_sandbox.audit import CONTROLLER_MANAGER
from smalt_sandbox.programs import ensure_programs


def owner(obj):
    return {key: obj[key] for key in ("apiVersion", "kind")} | {key: obj["metadata"][key] for key in ("name", "uid")}


def test_a_custom_resource_takes_its_children_with_it(sandbox, namespace):
    parent = sandbox.api.create(manifest("NovaCompute", namespace, "parent", spec={}))
    sandbox.api.create(manifest("ConfigMap", namespace, "child", metadata={"ownerReferences": [owner(parent)]}))
    sandbox.api.delete("NovaCompute", namespace, "parent")
    sandbox.api.wait_until_gone("ConfigMap", namespace, "child", timeout=10)


def test_the_audit_log_tells_users_and_dry_runs_apart(sandbox, namespace):
    api = sandbox.api_for(sandbox.users.kubeconfig("alice"))
    mark = sandbox.audit.mark()
    api.create(manifest("ConfigMap", namespace, "planned"), dry_run=True)
    api.create(manifest("ConfigMap", namespace, "real"))
    api.request("DELETE", f"/api/v1/namespaces/{namespace}/configmaps/real", {"dryRun": ["All"]})
    sandbox.api.put_secret(namespace, "other", {"a": "b"})
    api.get("ConfigMap", namespace, "real")
    api.delete("ConfigMap", namespace, "real")

    writes = sandbox.audit.writes(mark, user="alice")
    assert [(write.verb, write.name, write.code) for write in writes] == [
        ("create", "real", 201),
        ("delete", "real", 200),
    ]
    assert [write.name for write in sandbox.audit.writes(mark, user="alice", dry_run=True)] == ["planned", "real"]
    assert len(sandbox.audit.requests(mark, user="alice", kind="ConfigMap", namespace=namespace)) == 5


def test_users_have_only_their_rules(sandbox, namespace):
    rules = [{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list"]}]
    for kubeconfig in (
        sandbox.users.kubeconfig(f"reader-{namespace}", rules, namespace),
        sandbox.users.service_account_kubeconfig(namespace, "reader", rules),
    ):
        api = sandbox.api_for(kubeconfig)
        assert api.list("ConfigMap", namespace) == []
        with pytest.raises(ApiError, match="403"):
            api.list("Secret", namespace)


def test_a_namespace_goes_despite_finalizers(sandbox):
    with sandbox.namespace() as name:
        sandbox.api.create(manifest("NovaCompute", name, "stuck", metadata={"finalizers": ["example.com/never"]}))
    assert sandbox.api.get("NovaCompute", name, "stuck") is None
    assert sandbox.api.get("Namespace", "", name) is None


def test_the_namespace_controller_keeps_out_of_a_slow_purge(sandbox, monkeypatch):
    """Its sweep goes by name, so it would also empty the next namespace of that name."""
    writes, delays = sandbox.audit.writes, [6]

    def slow_writes(*arguments, **filters):
        # The controller starts five seconds after a deletion.
        time.sleep(delays.pop() if delays else 0)
        return writes(*arguments, **filters)

    mark = sandbox.audit.mark()
    with sandbox.namespace() as name:
        monkeypatch.setattr(sandbox.audit, "writes", slow_writes)
    assert not delays
    assert writes(mark, namespace=name, user=CONTROLLER_MANAGER, verb="deletecollection") == []
    assert sandbox.api.get("Namespace", "", name) is None


def test_a_crd_can_go_and_come_back(sandbox, namespace):
    with sandbox.without_crd("CinderBackupBackend"):
        assert sandbox.kubectl("get", "cinderbackupbackends", check=False).returncode == 1
    sandbox.api.create(manifest("CinderBackupBackend", namespace, "back", spec={}))
    sandbox.api.wait_for_condition("CinderBackupBackend", namespace, "back", timeout=10)
    assert "back" in sandbox.kubectl("get", "cinderbackupbackends", "-n", namespace).stdout


def test_a_timeout_says_what_was_there(sandbox, namespace):
    sandbox.api.create(manifest("NovaCompute", namespace, "slow", spec={}))
    sandbox.api.patch_status("NovaCompute", namespace, "slow", {"phase": "Thinking"})
    with pytest.raises(WaitTimeout, match=r"(?s)NovaCompute .*/slow to have Ready=True.*phase: Thinking"):
        sandbox.api.wait_for_condition("NovaCompute", namespace, "slow", timeout=0.05)


HOLD_PROCESSES = """
import sys, time
from pathlib import Path
from smalt_sandbox.processes import Processes
processes = Processes()
processes.start(Path(sys.argv[1]), {})
print(processes.folder, flush=True)
time.sleep(60)
"""


def test_programs_and_files_go_when_the_parent_is_killed(tmp_path):
    program = tmp_path / "program"
    program.write_text(f"#!{sys.executable}\nimport time\ntime.sleep(60)\n")
    program.chmod(0o700)
    with subprocess.Popen([sys.executable, "-c", HOLD_PROCESSES, program], stdout=subprocess.PIPE, text=True) as parent:
        folder = Path(parent.stdout.readline().strip())
        wait_for(lambda: len(psutil.Process(parent.pid).children(recursive=True)) == 2, "the keeper and its program")
        program_process = psutil.Process(parent.pid).children()[0].children()[0]
        parent.kill()
    wait_for(lambda: not folder.exists(), "the folder to go")
    assert not program_process.is_running()


def test_a_failed_installation_names_the_cause(tmp_path, monkeypatch):
    (tmp_path / "channel").mkdir()
    monkeypatch.setenv("SMALT_SANDBOX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SMALT_SANDBOX_CHANNEL", (tmp_path / "channel").as_uri())
    with pytest.raises(SandboxError, match=r"Cannot install etcd, .* Cause: \S"):
        ensure_programs()
