"""The cluster that each Molecule scenario starts from.

`python -m smalt_sandbox.stages SCENARIO FOLDER` starts a sandbox in the background, and returns once FOLDER has its
`kubeconfig` and `kubectl`. The sandbox ends when that kubeconfig is deleted.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml

from .api import manifest, wait_for
from .examples import EXAMPLES, NAMESPACE
from .sandbox import Sandbox
from .targets import deregister, register

# A forgotten sandbox ends by itself.
_LIFETIME = 4 * 3600
_EXTERNAL = "controlplane-external.yaml"
Target = Callable[[], Sandbox]


@contextmanager
def staged(sandbox: Sandbox, scenario: str, folder: Path, second_cluster: Target) -> Iterator[None]:
    api = sandbox.api
    with ExitStack() as cleanup:
        cleanup.enter_context(sandbox.namespace(NAMESPACE))
        if scenario in ("neutron", "upgrade"):
            sandbox.seed_neutron(NAMESPACE)
        elif scenario == "agent":
            api.create(manifest("OVNCentral", NAMESPACE, "ovn", spec={}))
            api.create(manifest("OVNChassis", NAMESPACE, "compute", spec={"centralRef": {"name": "ovn"}}))
            api.put_secret(NAMESPACE, "nova-metadata-secret", {"shared_secret": secrets.token_hex(12)})
        elif scenario == "placed":
            _stage_target(sandbox, second_cluster(), folder, cleanup)
        elif scenario == "external":
            _stage_external_keystone(sandbox, folder)
        else:
            sandbox.seed_control_plane(NAMESPACE, "cloud", ovn="ovn")
        (folder / "kubectl").unlink(missing_ok=True)
        (folder / "kubectl").symlink_to(sandbox.programs / "kubectl")
        shutil.copy(sandbox.kubeconfig, folder / "kubeconfig")
        yield


def _stage_target(sandbox: Sandbox, target: Sandbox, folder: Path, cleanup: ExitStack) -> None:
    cleanup.enter_context(target.namespace(NAMESPACE))
    target.seed_neutron(NAMESPACE)
    sandbox.stand_ins.add_target_cluster("edge", target.stand_ins)
    sandbox.api.create(
        manifest("OVNCentral", NAMESPACE, "neutron-basic-ovn", spec={"targetClusterRef": {"name": "edge"}})
    )
    register(sandbox, "edge", target.kubeconfig)
    cleanup.callback(deregister, sandbox, "edge")
    shutil.copy(target.kubeconfig, folder / "edge.kubeconfig")


def _stage_external_keystone(sandbox: Sandbox, folder: Path) -> None:
    """Leaves the example in the folder, with the address of a Keystone that answers."""
    password = secrets.token_hex(12)
    sandbox.seed_control_plane(NAMESPACE, "cloud")
    keystone = sandbox.stand_ins.keystones.external(NAMESPACE, password, tls=True)
    plane = yaml.safe_load((EXAMPLES / _EXTERNAL).read_text())
    plane["spec"]["services"]["keystone"]["external"]["authURL"] = keystone.url
    (folder / _EXTERNAL).write_text(yaml.safe_dump(plane))
    sandbox.api.put_secret(NAMESPACE, "keystone-admin", {"password": password})
    sandbox.api.put_secret(NAMESPACE, "keystone-ca", {"ca.crt": sandbox.stand_ins.authority.certificate})


def _serve(scenario: str, folder: Path, ready: int) -> None:
    with ExitStack() as cleanup:
        sandbox = cleanup.enter_context(Sandbox())
        cleanup.enter_context(
            staged(sandbox, scenario, folder, lambda: cleanup.enter_context(Sandbox(smalt_crds=False)))
        )
        # Whoever started this waits until its output closes.
        for descriptor in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        os.write(ready, b"ready")
        wait_for(lambda: not (folder / "kubeconfig").exists(), "the scenario's end", _LIFETIME)


def main(scenario: str, folder: str) -> None:
    hear, tell = os.pipe()
    if os.fork() == 0:
        os.setsid()
        _serve(scenario, Path(folder), tell)
    else:
        os.close(tell)
        sys.exit(0 if os.read(hear, 5) else "The sandbox did not start.")


if __name__ == "__main__":
    main(*sys.argv[1:])
