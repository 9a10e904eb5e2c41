"""`smalt status`"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.diagnosis import Status, status_of
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import Unreachable
from smalt.cli.workstation import KindAndName, all_namespaces_option, connected, output_option
from smalt.workstation.status_view import render_status
from smalt.workstation.terminal import echo_json, warn

_WATCH_SECONDS = 2
_DONE, _STALLED, _RECONCILING = 0, 1, 3


@click.command("status")
@click.argument("target", metavar="[KIND/NAME]", type=KindAndName(), required=False)
@all_namespaces_option
@click.option("-w", "--watch", is_flag=True, help="Show it again whenever it changes, until Ctrl-C.")
@click.option(
    "--exit-code",
    is_flag=True,
    help=f"Exit with {_RECONCILING} while anything is reconciling, and with {_STALLED} if anything is stalled or"
    " nothing is found. With --watch, end once nothing is left to wait for.",
)
@output_option
@connected
def command(
    connection: Connection, target: Ref | None, all_namespaces: bool, watch: bool, exit_code: bool, output: str
) -> None:
    """Show what is running, and the root cause if something is not done.

    \b
    Examples:
      smalt status -n openstack
      smalt status controlplane/cloud --watch
      smalt status -A --exit-code -o json
    """
    status = status_of(connection, target, all_namespaces)
    where = "any namespace" if all_namespaces else f"the namespace {connection.namespace}; -A looks in all"
    if watch:
        status = _watch(status, lambda: status_of(connection, target, all_namespaces), output, where, exit_code)
    else:
        _show(status, output, where)
    if exit_code:
        raise SystemExit(_code_of(status))


def _code_of(status: Status) -> int:
    # Nothing but a person makes a suspended resource ready.
    states = {"stalled" if one.progress == "suspended" and not one.ready else one.progress for one in status.resources}
    return _STALLED if "stalled" in states or not states else _RECONCILING if "reconciling" in states else _DONE


def _watch(status: Status, look: Callable[[], Status], output: str, where: str, until_ended: bool) -> Status:
    """Returns the last that it showed."""
    shown = None
    with suppress(KeyboardInterrupt):
        while True:
            redraw = output == "text" and sys.stdout.isatty()
            if output == "json" and status != shown:
                click.echo(json.dumps(asdict(status)))
            elif redraw or status != shown:
                click.clear()
                _show(status, output, where)
                click.echo()
            if until_ended and _code_of(status) != _RECONCILING:
                break
            shown = status
            time.sleep(_WATCH_SECONDS)
            try:
                status = look()
            except Unreachable as error:
                status = Status(status.resources, [f"this may be out of date: {error}"])
    return status


def _show(status: Status, output: str, where: str) -> None:
    if output == "json":
        echo_json(asdict(status))
        return
    click.echo(render_status(status) if status.resources else f"No resource of Smalt's is in {where}.")
    for warning in status.warnings:
        warn(warning)
