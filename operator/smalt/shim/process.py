"""Putting the operator together, and taking it down in order."""

import logging
import signal
import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from prometheus_client import REGISTRY

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.leases import (
    operator_annotations,
    operator_lease_name,
)
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import MANAGEMENT_CLUSTER, Caller, Read
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import load_credentials, pinned_context
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from ansible_collections.smalt.openstack.plugins.module_utils.kube.lookup import ClusterLookup
from smalt.runner.passes import PassRunner
from smalt.shim import leadership
from smalt.shim.controllers import CONTROLLERS, Controller
from smalt.shim.kopf_thread import KopfThread
from smalt.shim.listeners import serve_metrics, serve_probes
from smalt.shim.metrics import ControllerMetrics, ProcessMetrics
from smalt.shim.mirror import Mirror
from smalt.shim.mirror_server import serve_mirror
from smalt.shim.options import Address, Options
from smalt.shim.reconciler import Reconciler
from smalt.shim.target_watches import TargetWatches
from smalt.shim.watches import ClusterWatches, Watcher
from smalt.webhooks import WebhookServer, WebhookServerError

_LOG = logging.getLogger(__name__)
# Running passes get this long to end by themselves, well within a pod's default grace period.
_DRAIN_SECONDS = 10
_SIGNAL_SECONDS = 0.5
# The API server waits 10 seconds for a webhook.
_LOOKUP_TIMEOUT = 4.0
_MANAGEMENT_GROUPS = ("openstack.c5c3.io", "openstack.k-orc.cloud")


class Operator:
    def __init__(self, options: Options) -> None:
        self._options = options = replace(options, context=pinned_context(options.kubeconfig, options.context))
        self._credentials = partial(load_credentials, options.kubeconfig, options.context)
        self._client = Client(self._credentials)
        self._controllers = [CONTROLLERS[name] for name in options.controllers]
        self._reconcilers: list[Reconciler] = []
        self._kopf_threads: list[KopfThread] = []
        self._webhooks: WebhookServer | None = None
        self._runner: PassRunner | None = None
        self._started = False

    def run(self) -> None:
        """Returns after SIGTERM or SIGINT."""
        options, stop = self._options, threading.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stop.set())
        self._check_cluster()
        self._listen()
        with ExitStack() as cleanup:
            if options.webhook_address:
                self._start_webhooks(cleanup, options.webhook_address)
            if options.run_controllers:
                self._start_controllers(cleanup)
            for thread in self._kopf_threads:
                thread.start()
                cleanup.callback(thread.stop)
            self._started = True
            _LOG.info("Started: %s", ", ".join(options.controllers))
            # A signal may reach another thread, and its handler then runs only once this one wakes.
            while not stop.wait(_SIGNAL_SECONDS):
                pass
            self._started = False
            _LOG.info("Stopping")

    def _check_cluster(self) -> None:
        for controller in self._controllers:
            for resource in controller.watched[: len(controller.playbooks)]:
                if resource.plural not in self._client.plurals(resource.api_version):
                    _LOG.warning("The CRD %s is not installed yet", resource.qualified_name)

    def _listen(self) -> None:
        options = self._options
        try:
            if address := options.metrics_address:
                serve_metrics(address)
            if address := options.probe_address:
                serve_probes(address, {"/healthz": self._deaths, "/readyz": self._unreadiness})
        except OSError as error:
            raise StepError(f"cannot listen on {address}: {error.strerror}") from None

    def _start_webhooks(self, cleanup: ExitStack, address: Address) -> None:
        """Every replica serves them, whether or not it holds the Lease."""
        kinds = [KINDS[kind] for controller in self._controllers for kind in controller.admits]
        lookup = ClusterLookup(Client(self._credentials, _LOOKUP_TIMEOUT))
        server = WebhookServer(
            kinds, lookup, host=address[0], port=address[1], cert_dir=Path(self._options.webhook_cert_dir)
        )
        try:
            self._webhooks = cleanup.enter_context(server)
        except WebhookServerError as error:
            raise StepError(f"{error}; run without them with --enable-webhooks=false") from None

    def _start_controllers(self, cleanup: ExitStack) -> None:
        playbooks = [playbook for controller in self._controllers for playbook in controller.playbooks.values()]
        self._runner = runner = cleanup.enter_context(PassRunner(playbooks, self._options.warm, self._options.site))
        metrics, mirror = ProcessMetrics(REGISTRY), Mirror()
        caller = Caller(self._options.settings, mirror=serve_mirror(mirror, runner.folder))
        for controller in self._controllers:
            lease = self._lease_for(controller, runner)
            cleanup.callback(lease.release)
            own_metrics = ControllerMetrics(controller, metrics, lease.leading.is_set)
            reconciler = Reconciler(
                controller, self._options, runner, caller, own_metrics, lease.leading, self._is_watched
            )
            self._reconcilers.append(reconciler)
            lease.start()
            reconciler.start()
        cleanup.callback(self._drain, runner)
        self._start_watches(cleanup, mirror)

    def _start_watches(self, cleanup: ExitStack, mirror: Mirror) -> None:
        settings = self._options.settings
        resources = [resource for controller in self._controllers for resource in controller.watched]
        watcher = Watcher(resources, self._options.watch_timeout, self._on_event, self._on_listing)
        on_targets = [resource for resource in resources if not _is_management_only(resource)]
        self._targets = TargetWatches(self._client, settings.clusters_namespace, replace(watcher, resources=on_targets))
        cleanup.callback(self._targets.stop)
        if settings.watch_namespace:
            watcher = replace(watcher, resources=[resource for resource in resources if resource.namespaced])
        namespaces = [settings.watch_namespace] if settings.watch_namespace else []
        self._management = ClusterWatches(watcher, MANAGEMENT_CLUSTER, self._credentials, namespaces, mirror)
        self._kopf_threads.append(self._management.thread)

    def _is_watched(self, read: Read) -> bool:
        return (self._management if read["cluster"] == MANAGEMENT_CLUSTER else self._targets).covers(read)

    def _lease_for(self, controller: Controller, runner: PassRunner) -> leadership.Leadership:
        settings = self._options.settings
        client = Client(self._credentials, leadership.REQUEST_TIMEOUT)
        namespace = settings.operator_namespace or settings.watch_namespace or client.credentials.namespace
        annotations = operator_annotations(list(controller.playbooks), settings)
        on_loss = partial(runner.cancel_all, "this process lost its Lease")
        return leadership.Leadership(
            client, namespace, operator_lease_name(controller.lease, settings.selector), annotations, on_loss
        )

    def _drain(self, runner: PassRunner) -> None:
        for reconciler in self._reconcilers:
            reconciler.stop()
        for patience in (_DRAIN_SECONDS, 3):
            deadline = time.monotonic() + patience
            for reconciler in self._reconcilers:
                reconciler.join(deadline)
            runner.cancel_all("the operator is stopping")

    def _on_event(self, cluster: str, resource: Resource, event_type: str | None, seen: Manifest) -> None:
        if cluster == MANAGEMENT_CLUSTER and resource.kind == "Secret":
            self._targets.saw_secret(seen["metadata"])
        for reconciler in self._reconcilers:
            if cluster == MANAGEMENT_CLUSTER:
                reconciler.saw_resource(resource.kind, event_type, seen)
            reconciler.saw(cluster, resource, seen, deleted=event_type == "DELETED")

    def _on_listing(self, cluster: str, resource: Resource) -> None:
        if cluster == MANAGEMENT_CLUSTER and resource.kind == "Secret":
            self._targets.saw_listing()
        for reconciler in self._reconcilers:
            reconciler.saw_listing(cluster, resource)

    def _deaths(self) -> list[str]:
        """What only a restart of the process can mend."""
        if not self._started:
            return []
        problems = [f"the {thread.name} keep failing" for thread in self._kopf_threads if not thread.alive]
        problems += ["a worker has died" for reconciler in self._reconcilers if not reconciler.alive]
        if self._webhooks and not self._webhooks.is_serving:
            problems.append("the webhook server has died")
        if self._runner:
            try:
                self._runner.ensure_server()
            except (OSError, RuntimeError) as error:
                problems.append(str(error))
        return problems

    def _unreadiness(self) -> list[str]:
        # A replica whose watches are starting over can still admit, and readiness is what routes admission to it.
        return [] if self._started else ["starting"]


def _is_management_only(resource: Resource) -> bool:
    return resource.group == "c5c3.io" or resource.group.endswith(_MANAGEMENT_GROUPS)
