"""`smalt preflight`"""

from dataclasses import asdict

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge import inputs
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from smalt.cli.workstation import connected, files_option, output_option
from smalt.workstation.preflight import Preflight
from smalt.workstation.terminal import count, echo_json, printable, styled, warn

_ORDER = ("missing", "warning", "ok")


@click.command("preflight")
@files_option(required=False)
@output_option
@connected
def command(connection: Connection, files: tuple[str, ...], output: str) -> None:
    """Name what the cluster still lacks.

    Checks neighbours and their age, the secret store, the issuer, referenced objects and your permissions, for the
    files or else for the stored resources. Also lists each stored field that Smalt's CRDs would drop, and the
    objects of CobaltCore's kinds that Smalt does not serve. It looks in every namespace unless -n names one, stores
    nothing, and exits with 1 if anything is missing.

    \b
    Examples:
      smalt preflight -f cloud.yaml
      smalt preflight        # before taking over from CobaltCore's operators
    """
    objects = inputs.load(connection, files) if files else []
    for warning in inputs.judge(connection, objects):
        warn(warning)
    checks = sorted(Preflight(connection, objects).run(), key=lambda check: _ORDER.index(check.state))
    missing = sum(check.state == "missing" for check in checks)
    if output == "json":
        echo_json({"ok": not missing, "checks": list(map(asdict, checks))})
    else:
        for check in checks:
            text = ": ".join(filter(None, (check.subject, check.message)))
            click.echo(f"{styled(f'{check.state:8}', check.state)} {printable(text)}")
            if check.next:
                click.echo(f"{'':8} Next: {printable(check.next)}")
        click.echo(f"{count(missing, 'problem')} to solve first." if missing else "Nothing is missing.")
    if missing:
        raise SystemExit(1)
