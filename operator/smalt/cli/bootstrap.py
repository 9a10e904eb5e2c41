"""`smalt bootstrap`"""

import difflib
from collections import Counter

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from smalt.cli.workstation import connected, files_option, output_option, reporting
from smalt.workstation.bootstrapping import run_bootstrap
from smalt.workstation.terminal import count, printable, styled, warn

_LINE_STATES = {"+": "create", "-": "delete"}


@click.command("bootstrap")
@files_option(required=True)
@click.option("--dry-run", is_flag=True, help="Show what is missing or differs, and store nothing.")
@click.option(
    "--on-difference",
    type=click.Choice(["stop", "keep", "overwrite"]),
    default="stop",
    show_default=True,
    help="What to do about a mount, role or policy that exists and differs. A stored password always stays.",
)
@click.option(
    "--database-address",
    multiple=True,
    metavar="[NAMESPACE=]HOST:PORT",
    help="Where OpenBao reaches a MariaDB. By default at its Service. May be repeated.",
)
@click.option(
    "--kubernetes-address",
    multiple=True,
    metavar="[CLUSTER=]URL",
    help="Where OpenBao reaches an API server. By default https://kubernetes.default.svc if the store reaches OpenBao"
    " at a Service, and else the kubeconfig's server; for a target cluster, its registration's. May be repeated.",
)
@click.option(
    "--kubernetes-ca",
    multiple=True,
    metavar="[CLUSTER=]FILE",
    help="That address's CA. By default the kubeconfig's, or the registration's. May be repeated.",
)
@click.option(
    "--target-context",
    multiple=True,
    metavar="CLUSTER=CONTEXT",
    help="The kubeconfig context that creates OpenBao's token reviewer on a target cluster."
    " By default the registration's user does. May be repeated.",
)
@output_option
@connected
def command(
    connection: Connection, files: tuple[str, ...], dry_run: bool, output: str, **options: str | tuple[str, ...]
) -> None:
    """Prepare OpenBao for the ControlPlanes in the files.

    Adds the mounts, policies, roles, database connections and passwords that are missing, and checks everything
    before the first write. Logs in as `bao` does, with BAO_ADDR, BAO_TOKEN, BAO_CACERT, BAO_CLIENT_CERT and
    BAO_CLIENT_KEY. Running it again changes nothing.

    \b
    Examples:
      smalt bootstrap -f cloud.yaml --dry-run
      smalt bootstrap -f cloud.yaml
    """
    options |= {"kubeconfig": connection.kubeconfig, "context": connection.chosen_context}
    options["namespace"] = connection.chosen_namespace
    planes: list[str] = []
    changes: list[dict[str, str]] = []
    with reporting(output, lambda: {"planes": planes, "changes": changes}):
        for outcome in run_bootstrap(files, {f"smalt_{name}": value for name, value in options.items()}, dry_run):
            planes += outcome["planes"]
            changes += outcome["changes"]
            for note in outcome["notes"]:
                warn(note)
            for change in outcome["changes"] if output == "text" else ():
                _show(change, with_lines=dry_run)
    if output == "text":
        click.echo(_summary(planes, Counter(change["action"] for change in changes), dry_run))


def _show(change: dict[str, str], with_lines: bool) -> None:
    state = "warning" if change["action"] == "differs" else change["action"]
    click.echo(f"{styled(change['action'].ljust(9), state)} {printable(change['subject'])}")
    if with_lines and change["before"]:
        lines = difflib.unified_diff(change["before"].splitlines(), change["after"].splitlines(), lineterm="", n=1)
        for line in list(lines)[2:]:
            click.echo(f"{'':10}{styled(line, _LINE_STATES.get(line[:1], ''))}")


def _summary(planes: list[str], actions: Counter[str], dry_run: bool) -> str:
    made, named = actions.total() - actions["differs"], ", ".join(planes)
    kept = f" Kept {count(actions['differs'], 'difference')}." if actions["differs"] else ""
    if dry_run and made:
        return f"{count(made, 'change')} to make for {named}. Nothing was stored.{kept}"
    return f"OpenBao is prepared for {named}." + ("" if made else " Nothing changed.") + kept
