"""Options and manners that the workstation's commands share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any

import click
from click.shell_completion import CompletionItem

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.suggestions import did_you_mean
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.converging import DEFAULT_TIMEOUT
from ansible_collections.smalt.openstack.plugins.module_utils.engine.steps import PLAYBOOKS
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt.cli.options import cluster_options, duration, kustomize_option
from smalt.workstation.terminal import echo_json, printable

_KIND_NAMES = {
    name: kind
    for kind in PLAYBOOKS
    for name in (kind.lower(), KINDS[kind].resource.plural, *KINDS[kind].definition.short_names)
}
_COMPLETION_TIMEOUT = 2.0

output_option = click.option(
    "-o", "--output", type=click.Choice(["text", "json"]), default="text", show_default=True, help="The format."
)
timeout_option = click.option(
    "--timeout",
    type=duration,
    default=f"{DEFAULT_TIMEOUT // 60}m",
    show_default=True,
    help="Give up after this long, and say what is still awaited.",
)
force_site_option = click.option("--force-site", is_flag=True, help="Write even if the operator has another site.")
all_namespaces_option = click.option("-A", "--all-namespaces", is_flag=True, help="Look in every namespace.")


def files_option(required: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds -f and -k, and passes both as `files`."""

    def read_stdin_once(context: click.Context, parameter: click.Parameter, files: tuple[str, ...]) -> tuple[str, ...]:
        if files.count("-") > 1:
            raise click.BadParameter("standard input can be read only once")
        return files

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.option(
            "-f",
            "--filename",
            "files",
            metavar="FILE",
            type=click.Path(readable=False),
            multiple=True,
            callback=read_stdin_once,
            help="A YAML or JSON file, a folder of them, or - for standard input. May be repeated.",
        )
        @kustomize_option
        @wraps(command)
        def call(files: tuple[str, ...], built: tuple[str, ...], **options: Any) -> None:
            if required and not (files or built):
                raise click.UsageError("Missing option '-f' / '--filename', or '-k' / '--kustomize'.")
            command(files=(*built, *files), **options)

        return call

    return decorate


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Adds kubectl's options for the cluster, passes a Connection in their place, and words errors plainly."""

    @cluster_options
    @click.option("-n", "--namespace", default="", metavar="NAME", help="The namespace, as for kubectl.")
    @wraps(command)
    def call(kubeconfig: str, context: str, namespace: str, **options: Any) -> None:
        site = options.pop("site", ""), options.pop("force_site", False)
        try:
            command(Connection(kubeconfig, context, namespace, *site), **options)
        except StepError as error:
            raise click.ClickException("\n".join(map(printable, str(error).split("\n")))) from None

    return call


@contextmanager
def reporting(output: str, summary: Callable[[], Mapping[str, object]]) -> Iterator[None]:
    """With `-o json`, print how far the work got, however it ends."""
    error = ""
    try:
        yield
    except StepError as failure:
        error = str(failure)
        raise
    except KeyboardInterrupt:
        error = "interrupted; run the command again to continue"
        raise StepError(error) from None
    finally:
        if output == "json":
            echo_json({**summary(), "error": error})


@contextmanager
def refusing(output: str, *lists: str, **fields: object) -> Iterator[None]:
    """With `-o json`, an error before any work gives a document too, in which these lists are empty."""
    try:
        yield
    except StepError as refusal:
        if output == "json":
            echo_json({"changed": False, **fields, **{name: [] for name in lists}, "error": str(refusal)})
        raise


class KindAndName(click.ParamType[Ref]):
    """`KIND/NAME`, which converts to a Ref that has no namespace yet."""

    name = "KIND/NAME"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Ref:
        kind, _, name = str(value).partition("/")
        kind = kind.lower().partition(".")[0]
        if not name or "/" in name:
            self.fail(f"{value!r} is not KIND/NAME, such as controlplane/cloud", param, ctx)
        if kind not in _KIND_NAMES:
            advice = did_you_mean(kind, _KIND_NAMES) or f"; it has {', '.join(map(str.lower, PLAYBOOKS))}"
            self.fail(f"Smalt reconciles no kind {kind}{advice}", param, ctx)
        return Ref(_KIND_NAMES[kind], "", name)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        kubeconfig, context, namespace = (ctx.params.get(name) or "" for name in ("kubeconfig", "context", "namespace"))
        connection = Connection(kubeconfig, context, namespace)
        try:
            connection.client.timeout = _COMPLETION_TIMEOUT
            names = [
                f"{kind.lower()}/{cr['metadata']['name']}"
                for kind in PLAYBOOKS
                for cr in connection.list(KINDS[kind].resource, connection.namespace)
            ]
        except StepError:
            return []
        return [CompletionItem(name) for name in names if name.startswith(incomplete)]
