"""Options and value types that several commands share."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import click

from ansible_collections.smalt.openstack.plugins.module_utils.api.duration import DurationError, nanoseconds
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from ansible_collections.smalt.openstack.plugins.module_utils.kube.pipes import rereadable
from ansible_collections.smalt.openstack.plugins.module_utils.manifests.documents import KUSTOMIZE

Command = TypeVar("Command", bound=Callable[..., Any])

kustomize_option = click.option(
    "-k",
    "--kustomize",
    "built",
    metavar="FOLDER",
    type=click.Path(readable=False),
    multiple=True,
    callback=lambda _context, _parameter, folders: tuple(KUSTOMIZE + folder for folder in folders),
    help="A folder for `kubectl kustomize` to build. May be repeated.",
)


def duration(text: str | float) -> float:
    """Seconds, from Go's notation."""
    if isinstance(text, float):
        return text
    with suppress(DurationError):
        if (seconds := nanoseconds(str(text)) / 10**9) > 0:
            return seconds
    raise click.BadParameter(f"{text!r} is not a positive duration such as 90s, 10m or 1h30m")


site_option = click.option(
    "--site",
    envvar="SMALT_SITE",
    show_envvar=True,
    default="",
    metavar="FOLDER",
    help="The site's hooks and patches.",
)


def cluster_options(command: Command) -> Command:
    command = click.option("--context", default="", metavar="NAME", help="The kubeconfig context.")(command)
    return click.option(
        "--kubeconfig", default="", metavar="FILE", callback=_keep_pipes, help="The kubeconfig, as for kubectl."
    )(command)


def _keep_pipes(context: click.Context, _parameter: click.Parameter, given: str) -> str:
    # Completion must not use up the pipe.
    if context.resilient_parsing:
        return given
    if not given and (listed := os.environ.get("KUBECONFIG")):
        os.environ["KUBECONFIG"] = os.pathsep.join(map(rereadable, listed.split(os.pathsep)))
    return given and rereadable(given)


@contextmanager
def clear_errors() -> Iterator[None]:
    """Turn a failure to use the cluster into one line and exit status 1."""
    try:
        yield
    except StepError as error:
        raise click.ClickException(str(error)) from None
