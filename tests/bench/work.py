"""How much the operator does for an install, and for changes that call for little or nothing."""

import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import yaml

from smalt_sandbox import Sandbox, manifest
from smalt_sandbox.examples import EXAMPLES, NAMESPACE
from tests.support.driving import SMALT
from tests.support.operating import RunningOperator
from tests.support.revisions import environment_of

_TENANT = "dns"
_REGISTRATIONS = 50
_HEARTBEATS = 10
_INSTALL_SECONDS = 900


def measure(report, options):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sandbox = stack.enter_context(Sandbox())
        with _operator(sandbox) as operator:
            with Sandbox() as other, _operator(other, environment_of(options.release, folder)) as released:
                # Both at once, since the machine's speed drifts.
                now, before = ThreadPoolExecutor(2).map(_install, (operator, released))
            for side, work in ((options.release, before), ("now", now)):
                report.figure(f"Install, {side}: requests", [work.requests], "")
                report.figure(f"Install, {side}: passes", [len(work.passes)], "")
                report.figure(f"Install, {side}: CPU", [work.cpu], "s")
            report.at_most("Installing the full example", now.requests, 1500, "requests")
            report.at_most(f"Its CPU over that of {options.release}", now.cpu / before.cpu, 0.5, "times")
            _measure_small_changes(report, operator)
    with Sandbox() as sandbox:
        _measure_large_secrets(report, sandbox)


def _operator(sandbox, environment=None):
    flags = {"controllers": "neutron,controlplane", "environment": environment, "echo": False}
    return RunningOperator(sandbox, sandbox.users.kubeconfig(SMALT), **flags)


@contextmanager
def _counted(operator):
    operator.wait_until_idle(_INSTALL_SECONDS)
    work, audit = SimpleNamespace(), operator.sandbox.audit
    mark, first, cpu = audit.mark(), len(operator.passes()), operator.cpu_seconds()
    yield work
    operator.wait_until_idle(_INSTALL_SECONDS)
    work.requests = len(audit.requests(mark, user=SMALT))
    work.passes, work.cpu = operator.passes()[first:], operator.cpu_seconds() - cpu


def _install(operator):
    sandbox = operator.sandbox
    for namespace in (NAMESPACE, _TENANT):
        sandbox.create_namespace(namespace)
    sandbox.seed_control_plane(NAMESPACE, "cloud", ovn="ovn")
    with _counted(operator) as work:
        for document in yaml.safe_load_all((EXAMPLES / "controlplane-full.yaml").read_text()):
            sandbox.api.apply(document)
        sandbox.api.wait_for_condition("ControlPlane", NAMESPACE, "cloud", timeout=_INSTALL_SECONDS)
    return work


def _measure_small_changes(report, operator):
    api = operator.sandbox.api
    with _counted(operator) as work:
        for second in range(_HEARTBEATS):
            beat = {"refreshTime": f"2026-01-01T00:00:{second:02}Z"}
            api.patch_status("ExternalSecret", NAMESPACE, "cloud-keystone-db-credentials", beat)
    report.at_most("Ten heartbeats of an ExternalSecret", len(work.passes), 0, "passes")

    names = [f"extra-{number}" for number in range(_REGISTRATIONS - len(api.list("KeystoneService")))]
    for name in names:
        spec = {"controlPlaneRef": {"name": "cloud", "namespace": NAMESPACE}, "catalog": {"serviceType": name}}
        api.create(manifest("KeystoneService", _TENANT, name, spec=spec))
    for name in names:
        api.wait_for_condition("KeystoneService", _TENANT, name, timeout=_INSTALL_SECONDS)
    with _counted(operator) as work:
        api.patch("ControlPlane", NAMESPACE, "cloud", {"metadata": {"annotations": {"unrelated": "note"}}})
    report.at_most("An unrelated annotation on a plane with 50 registrations", len(work.passes), 1, "passes")
    with _counted(operator) as work:
        api.patch_status("KeystoneService", _TENANT, names[0], {"observedGeneration": 0})
    report.at_most("A foreign registration's status write", len(work.passes), 0, "passes")


def _measure_large_secrets(report, sandbox):
    sandbox.create_namespace("unrelated")
    without = _peak_mib(sandbox)
    for number in range(200):
        sandbox.api.put_secret("unrelated", f"release-{number}", {"release": secrets.token_hex(150_000)})
    peaks = [
        report.figure(f"The shim's peak RSS {what}", [mib], "MiB")
        for what, mib in (("alone", without), ("beside 200 Secrets of 300 KB", _peak_mib(sandbox)))
    ]
    report.at_most("With those Secrets over without", peaks[1] / peaks[0], 1.1, "times")


def _peak_mib(sandbox):
    mark = sandbox.audit.mark()
    with _operator(sandbox) as operator:
        # The watch follows the listing.
        sandbox.api.wait_for(
            lambda: sandbox.audit.requests(mark, user=SMALT, verb="watch", resource="secrets"), "a watch"
        )
        operator.wait_until_idle()
        status = Path(f"/proc/{operator.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
