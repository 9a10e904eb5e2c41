"""`smalt operator`"""

import logging
import sys
from typing import Any

import click
from pythonjsonlogger.json import JsonFormatter

from ansible_collections.smalt.openstack.plugins.module_utils.api.ports import port_number
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Settings
from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.syntax import checked_site
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import pod_namespace
from ansible_collections.smalt.openstack.plugins.module_utils.kube.selectors import parse_selector
from ansible_collections.smalt.openstack.plugins.module_utils.kube.service_names import cluster_domain
from smalt.cli.options import clear_errors, cluster_options, duration, site_option
from smalt.shim.controllers import CONTROLLERS
from smalt.shim.options import Address, Options
from smalt.shim.process import Operator

_DEFAULT_CONCURRENCY = 2
# Go's flags take `--flag` and `--flag=false` alike.
_SWITCH: dict[str, Any] = {"type": bool, "is_flag": False, "flag_value": True, "metavar": "[true|false]"}


def address(text: str) -> Address | None:
    if text in ("", "0"):
        return None
    host, colon, port = text.rpartition(":")
    if not (colon and (port == "0" or port_number(port))):
        raise click.BadParameter(f"{text!r} is not HOST:PORT, :PORT or 0")
    host = host.strip("[]")
    return "" if host in ("0.0.0.0", "::") else host, port_number(port) or 0


def selector(text: str) -> str:
    try:
        parse_selector(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return text


def controller_names(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name.strip() for name in text.split(",")))
    if unknown := [name for name in names if name not in CONTROLLERS]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(CONTROLLERS)}")
    return names


@click.command(context_settings={"show_default": True})
@cluster_options
@site_option
@click.option(
    "--controllers",
    type=controller_names,
    default=",".join(CONTROLLERS),
    metavar="NAMES",
    help="The controllers to run.",
)
@click.option("-n", "--namespace", default="", help="Serve only this namespace.")
@click.option(
    "-l",
    "--selector",
    type=selector,
    default="",
    help="Serve only resources with these labels, under a Lease of its own.",
)
@click.option("--clusters-namespace", default=Settings.clusters_namespace, help="Where target clusters are registered.")
@click.option(
    "--cluster-domain", default=cluster_domain, show_default="the pod's", help="For the URL in a Neutron's status."
)
@click.option(
    "--default-image-pull-policy",
    type=click.Choice(["", "Always", "IfNotPresent", "Never"]),
    default="",
    help="For images that name no policy.",
)
@click.option(
    "--barbican-operator-namespace",
    envvar="BARBICAN_OPERATOR_NAMESPACE",
    show_envvar=True,
    default=Settings.barbican_operator_namespace,
    help="Where the Barbican operator runs, which a dedicated OpenBao admits.",
)
@click.option(
    "--barbican-operator-service-account",
    envvar="BARBICAN_OPERATOR_SERVICE_ACCOUNT",
    show_envvar=True,
    default=Settings.barbican_operator_service_account,
    help="The Barbican operator's ServiceAccount.",
)
@click.option("--max-concurrent-reconciles", default=_DEFAULT_CONCURRENCY, help="Passes at a time, for each kind.")
@click.option("--sync-period", type=duration, default="10m", help="How often a converged resource gets a pass.")
@click.option("--pass-timeout", type=duration, default="2m", help="End and retry a pass that takes longer.")
@click.option(
    "--watch-timeout",
    type=duration,
    default="4m",
    help="Renew each watch this often, which bounds how long a stalled one lasts.",
)
@click.option(
    "--warm",
    **_SWITCH,
    default=True,
    help="Keep Ansible loaded between passes. False starts ansible-playbook for each.",
)
@click.option(
    "--leader-elect",
    **_SWITCH,
    default=False,
    expose_value=False,
    help="Accepted as CobaltCore does. The operator always takes its Lease.",
)
@click.option("--enable-controllers", **_SWITCH, default=True, help="False serves only the webhooks.")
@click.option("--enable-webhooks", **_SWITCH, default=True, help="Serve the admission webhooks.")
@click.option("--webhook-bind-address", type=address, default=":9443", help="Where the webhooks listen.")
@click.option(
    "--webhook-cert-dir",
    default="/tmp/k8s-webhook-server/serving-certs",
    metavar="FOLDER",
    help="Holds tls.crt and tls.key.",
)
@click.option("--metrics-bind-address", type=address, default=":8080", help="Serves /metrics; 0 for none.")
@click.option(
    "--health-probe-bind-address", type=address, default=":8081", help="Serves /healthz and /readyz; 0 for none."
)
@click.option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"]),
    default="info",
    help="debug adds each pass's steps.",
)
@click.option("--log-format", type=click.Choice(["json", "text"]), default="json", help="One line a pass in either.")
def command(**flags: Any) -> None:
    """Watch the cluster, and run a pass for each resource whenever something that it depends on changes."""
    _set_up_logging(flags["log_level"], flags["log_format"])
    concurrency = flags["max_concurrent_reconciles"]
    with clear_errors():
        site = checked_site(flags["site"])
    options = Options(
        controllers=flags["controllers"],
        kubeconfig=flags["kubeconfig"],
        context=flags["context"],
        settings=Settings(
            operator_namespace=pod_namespace(),
            default_image_pull_policy=flags["default_image_pull_policy"],
            watch_namespace=flags["namespace"],
            clusters_namespace=flags["clusters_namespace"],
            cluster_domain=flags["cluster_domain"].strip(".") or cluster_domain(),
            selector=flags["selector"],
            barbican_operator_namespace=flags["barbican_operator_namespace"],
            barbican_operator_service_account=flags["barbican_operator_service_account"],
            site=site.digest,
        ),
        concurrency=concurrency if concurrency > 0 else _DEFAULT_CONCURRENCY,
        sync_period=flags["sync_period"],
        pass_timeout=flags["pass_timeout"],
        watch_timeout=max(round(flags["watch_timeout"]), 1),
        warm=flags["warm"],
        site=site.folder,
        run_controllers=flags["enable_controllers"],
        metrics_address=flags["metrics_bind_address"],
        probe_address=flags["health_probe_bind_address"],
        webhook_address=flags["webhook_bind_address"] if flags["enable_webhooks"] else None,
        webhook_cert_dir=flags["webhook_cert_dir"],
    )
    with clear_errors():
        Operator(options).run()


def _set_up_logging(level: str, form: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    as_json = JsonFormatter(
        "{levelname}{name}{message}",
        style="{",
        timestamp="time",
        rename_fields={"levelname": "level", "name": "logger"},
    )
    handler.setFormatter(as_json if form == "json" else logging.Formatter("%(asctime)s %(levelname)-7s %(message)s"))
    # Libraries stay at warning: at debug, kopf logs whole objects, Secrets included.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # Smalt handles signals itself, which kopf warns of each time that it starts.
    logging.getLogger("kopf._core.reactor.running").addFilter(lambda line: "OS signals" not in line.getMessage())
    logging.getLogger("smalt").setLevel(level.upper())
