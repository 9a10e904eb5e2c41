"""Seeing to it that the deletion of a ControlPlane's services takes their data only if the plane says to drop it."""

from ..api.resources import resource
from ..api.services import SERVICES
from ..engine.ownership import owns
from ..engine.retention import DROP_ANNOTATION
from .belongings import Belongings
from .keystone_keys import Keys
from .schemas import databases_of, set_policy


def keep_data(belongings: Belongings) -> None:
    """Smalt's own Neutron sets its policy itself."""
    run, plane = belongings.run, belongings.plane
    others = [service for service in plane.services.values() if not SERVICES[service.name].is_ours]
    for cluster, namespace in belongings.service_places:
        for database in databases_of(run, cluster, namespace, others):
            set_policy(cluster, database, "Skip")
    if keys := keys_of(belongings):
        keys.copy()


def give_up_data(belongings: Belongings) -> None:
    run, services = belongings.run, belongings.plane.services.values()
    for service in (one for one in services if SERVICES[one.name].is_ours):
        child = run.management.get(resource(service.kind), service.child, service.namespace)
        if child and owns(run.management, child):
            run.management.patch(child, {"metadata": {"annotations": {DROP_ANNOTATION: "true"}}})
    for cluster, namespace in belongings.service_places:
        for database in databases_of(run, cluster, namespace, services):
            set_policy(cluster, database, "Delete")


def keys_of(belongings: Belongings) -> Keys | None:
    """None for an External Keystone, and for one on a cluster that is out of reach."""
    keystone = belongings.plane.services["keystone"]
    for cluster, namespace in () if belongings.plane.external else belongings.service_places:
        if (cluster.name, namespace) == (keystone.cluster, keystone.namespace):
            return Keys(belongings.run, belongings.plane, cluster)
    return None
