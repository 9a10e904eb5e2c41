"""`smalt report`"""

import io
import os
import tarfile
import time

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from smalt.cli.workstation import KindAndName, all_namespaces_option, connected
from smalt.workstation.report import Report
from smalt.workstation.terminal import count

_FOLDER = "smalt-report"


@click.command("report")
@click.argument("target", metavar="[KIND/NAME]", type=KindAndName(), required=False)
@all_namespaces_option
@click.option(
    "--to",
    type=click.Path(dir_okay=False),
    metavar="FILE",
    help=f"The archive to create.  [default: {_FOLDER}-<time>.tar.gz]",
)
@connected
def command(connection: Connection, target: Ref | None, all_namespaces: bool, to: str | None) -> None:
    """Write a support archive, with no Secret value in it.

    It holds the status, the resources and their children, events and pod logs.

    \b
    Examples:
      smalt report -n openstack
      smalt report controlplane/cloud --to cloud.tar.gz
    """
    path = to or f"{_FOLDER}-{time.strftime('%Y%m%d-%H%M%S')}.tar.gz"
    report = Report(connection, target, all_namespaces)
    files = list(report.files())
    try:
        private = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(private, "wb") as stream, tarfile.open(fileobj=stream, mode="w:gz") as archive:
            for name, text in files:
                member, data = tarfile.TarInfo(f"{_FOLDER}/{name}"), text.encode(errors="replace")
                member.size, member.mtime = len(data), int(time.time())
                archive.addfile(member, io.BytesIO(data))
    except OSError as error:
        raise click.ClickException(f"cannot create {path}: {error.strerror}") from None
    gaps = f" Its about.yaml names {count(len(report.notes), 'thing')} left out." if report.notes else ""
    click.echo(f"Wrote {path}, with {count(len(files), 'file')}.{gaps}")
