"""Options and value types that several commands share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError

Command = TypeVar("Command", bound=Callable[..., Any])
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_PART = re.compile(r"(\d+(?:\.\d+)?)(ms|s|m|h)")


def duration(text: str | float) -> float:
    """Seconds, from Go's notation."""
    if isinstance(text, float):
        return text
    seconds = sum(float(amount) * _UNITS[unit] for amount, unit in _PART.findall(str(text)))
    if _PART.sub("", str(text)) or not seconds:
        raise click.BadParameter(f"{text!r} is not a positive duration such as 90s, 10m or 1h30m")
    return seconds


def cluster_options(command: Command) -> Command:
    command = click.option("--context", default="", metavar="NAME", help="The kubeconfig context.")(command)
    return click.option("--kubeconfig", default="", metavar="FILE", help="The kubeconfig, as for kubectl.")(command)


@contextmanager
def clear_errors() -> Iterator[None]:
    """Turn a failure to use the cluster into one line and exit status 1."""
    try:
        yield
    except StepError as error:
        raise click.ClickException(str(error)) from None
