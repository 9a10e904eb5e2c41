"""`smalt preflight`"""

from dataclasses import asdict

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge import inputs
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from smalt.cli.workstation import connected, files_option, output_option
from smalt.workstation.checks import NOT_CHECKED
from smalt.workstation.preflight import Preflight
from smalt.workstation.terminal import count, echo_json, printable, styled, warn

_ORDER = ("missing", "warning", "ok")
_BEYOND = (
    "whether images can be pulled, and pods are admitted and find a node",
    "whether hosts and URLs answer, and accept the credentials",
    "what OpenBao holds, which smalt bootstrap --dry-run shows",
)


@click.command("preflight")
@files_option(required=False)
@output_option
@connected
def command(connection: Connection, files: tuple[str, ...], output: str) -> None:
    """Name what the cluster still lacks.

    Checks neighbours and their age, the secret store, the issuer, each referenced object and key, and your
    permissions, for the files or else for the stored resources, and says what it could not check. Also lists each
    stored field that Smalt's CRDs would drop, and the objects of CobaltCore's kinds that Smalt does not serve. It
    looks in every namespace unless -n names one, stores nothing, and exits with 1 if anything is missing.

    \b
    Examples:
      smalt preflight -f cloud.yaml
      smalt preflight        # before taking over from CobaltCore's operators
    """
    objects = inputs.load(connection, files) if files else []
    for warning in inputs.judge(connection, objects):
        warn(warning)
    preflight = Preflight(connection, objects)
    checks = sorted(preflight.run(), key=lambda check: _ORDER.index(check.state))
    why = "the files hold none of Smalt's" if files else "none is stored here, and no -f names a file"
    unchecked = _BEYOND if preflight.subjects else (f"what any resource needs: {why}",)
    missing = sum(check.state == "missing" for check in checks)
    if output == "json":
        echo_json({"ok": not missing, "checks": list(map(asdict, checks)), "unchecked": unchecked})
    else:
        for check in checks:
            text = ": ".join(filter(None, (check.subject, check.message)))
            click.echo(f"{styled(f'{check.state:8}', check.state)} {printable(text)}")
            if check.next:
                click.echo(f"{'':8} Next: {printable(check.next)}")
        for line in unchecked if preflight.subjects else ():
            click.echo(f"Not checked: {line}.")
        if missing:
            click.echo(f"{count(missing, 'problem')} to solve first.")
        if not preflight.subjects:
            click.echo(f"Nothing was checked against a resource: {why}. The lines above are what any might need.")
        elif not missing:
            gaps = sum(NOT_CHECKED in check.message for check in checks)
            click.echo(
                f"No problem was found, but {count(gaps, 'check')} could not be made."
                if gaps
                else "Nothing is missing."
            )
    if missing:
        raise SystemExit(1)
