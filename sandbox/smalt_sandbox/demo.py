"""`smalt demo`: the real operator against a real API server, with stand-ins for everything else."""

import secrets
import signal
import sys
import time
from pathlib import Path

import click

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.kube.conditions import has_condition
from ansible_collections.smalt.openstack.plugins.module_utils.kube.readiness import rolled_out

from .api import wait_for
from .errors import SandboxError, WaitTimeout
from .examples import NAMESPACE, read_example
from .sandbox import Sandbox

_INTRODUCTION = """\
Real:      etcd, kube-apiserver, kube-controller-manager, and Smalt's operator with its roles.
Stand-ins: the node (pods are reported as running, but no container starts), the Neutron API, MariaDB, Memcached,
           RabbitMQ, OVN, External Secrets with OpenBao, cert-manager, K-ORC, and the other services' operators."""
_PATIENCE = 600


@click.command()
@click.option("--keep", is_flag=True, help="Leave the cluster and the operator running until Ctrl-C.")
@click.option("--empty", is_flag=True, help="Only start a cluster for examples/neutron.yaml, and keep it until Ctrl-C.")
def command(keep: bool, empty: bool) -> None:
    """Watch Smalt bring up a Neutron and a whole control plane in a local sandbox."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    click.echo(_INTRODUCTION)
    _heading("Starting the sandbox (the first start downloads its programs)" + ("" if empty else " and the operator"))
    try:
        with Sandbox() as sandbox:
            sandbox.create_namespace(NAMESPACE)
            if empty:
                sandbox.seed_neutron(NAMESPACE)
                _stay(sandbox, "smalt plan -f examples/neutron.yaml")
            else:
                _show_everything(sandbox, keep)
    except (SandboxError, WaitTimeout) as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("\nInterrupted. The sandbox is removed.")
        sys.exit(130)
    click.echo("\nDone. The sandbox is removed.")


def _show_everything(sandbox: Sandbox, keep: bool) -> None:
    _start_operator(sandbox)
    _rotate_password(sandbox, _bring_up_neutron(sandbox))
    _bring_up_control_plane(sandbox)
    if keep:
        listing = f"kubectl -n {NAMESPACE} get controlplanes,neutrons,deployments"
        _stay(sandbox, listing, f"smalt status -n {NAMESPACE}", f"tail -f {sandbox.folder}/smalt.log")


def _start_operator(sandbox: Sandbox) -> None:
    flags: dict[str, object] = {"kubeconfig": sandbox.users.kubeconfig("smalt"), "log-format": "text"}
    flags |= {"enable-webhooks": "false", "metrics-bind-address": 0, "health-probe-bind-address": 0}
    sandbox.processes.start(Path(sys.executable).with_name("smalt"), flags, "operator")

    def is_leading() -> bool:
        sandbox.processes.check()
        return bool(sandbox.api.list("Lease", labels="smalt/operator"))

    wait_for(is_leading, "the operator to start", _PATIENCE)


def _bring_up_neutron(sandbox: Sandbox) -> Manifest:
    _heading("Applying examples/neutron.yaml, with no webhook running")
    sandbox.seed_neutron(NAMESPACE)
    return _follow(sandbox, sandbox.api.create(read_example("neutron.yaml")))


def _rotate_password(sandbox: Sandbox, neutron: Manifest) -> None:
    api, reference = sandbox.api, neutron["spec"]["serviceUser"]["secretRef"]
    _heading(f"Rotating the password in the Secret {reference['name']}")
    old_pods = _pods(sandbox)
    generations = {
        each["metadata"]["name"]: each["metadata"]["generation"] for each in api.list("Deployment", NAMESPACE)
    }
    api.put_secret(NAMESPACE, reference["name"], {reference["key"]: secrets.token_hex(12)})
    for name, generation in generations.items():

        def has_rolled(deployment: Manifest, before: int = generation) -> bool:
            return deployment["metadata"]["generation"] > before and rolled_out(deployment)

        api.wait_for_object("Deployment", NAMESPACE, name, has_rolled, "roll out", _PATIENCE)
        click.echo(f"  Deployment {name} has rolled out")
    wait_for(lambda: not _pods(sandbox) & old_pods, "the old pods to go", _PATIENCE)
    click.echo(f"  All {len(old_pods)} pods are replaced.")


def _bring_up_control_plane(sandbox: Sandbox) -> None:
    _heading("Applying examples/controlplane-full.yaml: eight services, with Smalt reconciling the Neutron too")
    plane = read_example("controlplane-full.yaml")
    central = plane["spec"]["services"]["neutron"]["ovn"]["centralRef"]["name"]
    sandbox.seed_control_plane(NAMESPACE, plane["metadata"]["name"], ovn=central)
    _follow(sandbox, sandbox.api.create(plane))


def _follow(sandbox: Sandbox, created: Manifest) -> Manifest:
    """Print each condition as it turns true, until Ready does."""
    began, shown = time.monotonic(), set[str]()

    def is_ready(current: Manifest) -> bool:
        sandbox.processes.check()
        conditions = sorted(current.get("status", {}).get("conditions", ()), key=lambda each: each["type"] == "Ready")
        for each in conditions:
            if each["status"] == "True" and each["type"] not in shown:
                shown.add(each["type"])
                true = click.style("True", fg="green")
                click.echo(f"  {time.monotonic() - began:5.1f}s  {each['type']:30} {true}  {each['reason']}")
        return has_condition(current)

    name = created["metadata"]["name"]
    return sandbox.api.wait_for_object(created["kind"], NAMESPACE, name, is_ready, "be ready", _PATIENCE)


def _pods(sandbox: Sandbox) -> set[str]:
    serving = sandbox.api.list("Pod", NAMESPACE, labels="app.kubernetes.io/name=neutron")
    return {pod["metadata"]["name"] for pod in serving}


def _stay(sandbox: Sandbox, *commands: str) -> None:
    _heading("The sandbox keeps running until Ctrl-C. In another terminal:")
    click.echo(f"  export KUBECONFIG={sandbox.kubeconfig} PATH={Path(sys.executable).parent}:{sandbox.programs}:$PATH")
    for line in commands:
        click.echo(f"  {line}")
    try:
        # Ctrl-C may reach another thread, and takes effect only once this one wakes.
        while True:
            time.sleep(0.5)
    except KeyboardInterrupt:
        return


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)
