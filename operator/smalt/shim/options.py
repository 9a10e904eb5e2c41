"""How the operator was asked to run."""

from dataclasses import dataclass

from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Settings

# No host means every address of both IP families.
Address = tuple[str, int]


@dataclass(frozen=True)
class Options:
    controllers: tuple[str, ...]
    kubeconfig: str
    context: str
    settings: Settings
    concurrency: int
    sync_period: float
    pass_timeout: float
    watch_timeout: int
    warm: bool
    # The site's folder.
    site: str
    run_controllers: bool
    metrics_address: Address | None
    probe_address: Address | None
    # None turns the webhooks off.
    webhook_address: Address | None
    webhook_cert_dir: str
