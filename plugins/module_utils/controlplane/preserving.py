"""Services that have lost their block and keep running."""

from dataclasses import asdict, replace

from ..api.controlplane.paths import block_at
from ..api.resources import Manifest
from ..api.services import SERVICES
from ..engine.run import Pass
from ..kube.conditions import UNDECLARED_SERVICES
from ..kube.progress import title_of
from .immutables import undeclared_children
from .layout import Layout, Service

# `preserved` is true for any; `kept_up` only for one beside the plane, whose inputs the plane can still deliver.
NOT_PRESERVED = {"preserved": False, "kept_up": False}


def preserve(run: Pass, plane: Layout) -> dict[str, Manifest]:
    """Names them in a condition. Returns what changes in the layout of each."""
    children = {
        name: child
        for name, child in undeclared_children(run).items()
        if not (plane.services[name].may_delete and _is_beside(plane, child))
    }
    if children:
        message = "; ".join(_sentence(name, child) for name, child in children.items())
        run.set_condition(UNDECLARED_SERVICES, True, "NoLongerDeclared", message, "Warning")
    else:
        run.state.conditions[UNDECLARED_SERVICES] = None
    return {
        name: {"preserved": True} | (_kept_up(plane.services[name], child) if _is_beside(plane, child) else {})
        for name, child in children.items()
    }


def _is_beside(plane: Layout, child: Manifest) -> bool:
    return bool(child["metadata"]["namespace"] == plane.namespace)


def _sentence(name: str, child: Manifest) -> str:
    return f"spec.services.{name} is no longer declared, and {title_of(child)} keeps running as it is"


def _kept_up(service: Service, child: Manifest) -> Manifest:
    """The lost block may have chosen another kind of login than the plane's default, so the child says which."""
    databases = [block_at(child, f"spec.{login.field}") for login in SERVICES[service.name].logins]
    credentials = (
        replace(credential, dynamic=database.get("credentialsMode") == "Dynamic")
        for credential, database in zip(service.db_credentials, databases, strict=True)
    )
    return {
        "kept_up": True,
        "db_credentials": list(map(asdict, credentials)),
        "managed_database": service.managed_database and all("clusterRef" in database for database in databases),
        "uses_bus": "messaging" in child["spec"],
    }
