"""Creating ControlPlanes in the sandbox, and driving them together with their registrations and their Neutron."""

import time

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from tests.support.driving import Driven, example

_PASSES_A_ROUND = 6


class DrivenPlane(Driven):
    """`password` is the admin password that was seeded."""

    password = ""

    def expect(self, kind, reason, message, requeue=None, outcome="waiting", **request):
        """Until the condition has this reason; it must then be false, with this message and this end of the pass."""
        record = self.reach(kind, reason, **request)
        assert self.condition(kind) == ("False", reason, message)
        assert (record.outcome, record.requeue) == (outcome, requeue)
        return record

    def driven(self, kind, namespace, name):
        return Driven(self.sandbox, self.runner, self.kubeconfig, kind, namespace, name)

    def dependents(self, kinds=("KeystoneService",)):
        """The objects of these kinds in the plane's namespaces, ready to be driven."""
        services = ((self.get() or {}).get("spec") or {}).get("services", {}).values()
        namespaces = {self.namespace, *(block["namespace"]["name"] for block in services if "namespace" in block)}
        return [
            self.driven(kind, namespace, found["metadata"]["name"])
            for kind in kinds
            for namespace in sorted(namespaces)
            for found in self.api.list(kind, namespace)
        ]

    def run_all_until(self, predicate, what, kinds=("KeystoneService",), timeout=300):
        """Rounds of one pass over the plane and a few over each dependent that has work left."""
        deadline, settled = time.monotonic() + timeout, {}
        while not predicate(record := self.run()):
            assert time.monotonic() < deadline, f"no pass reached {what}; the last one said:\n{self.output}"
            for dependent in self.dependents(kinds):
                dependent.clock_offset = self.clock_offset
                metadata = (dependent.get() or {}).get("metadata", {})
                state = (metadata.get("uid"), metadata.get("generation"))
                if metadata and state not in settled and _run_while_it_acts(dependent).outcome == "done":
                    settled[state] = True
        return record

    def converge_all(self, kinds=("KeystoneService",), timeout=300):
        """Until a pass finds the plane done and changes nothing. Add "Neutron" to `kinds` for real Neutron passes."""
        return self.run_all_until(
            lambda record: record.outcome == "done" and not record.changes, "done", kinds, timeout
        )

    def drop_data(self):
        """Let its deletion take the data too."""
        return self.annotate({"smalt/drop-database": "true"})

    def begin_deletion(self):
        self.api.delete(self.kind, self.namespace, self.name)

    def delete_all(self, kinds=("KeystoneService",)):
        """Delete it, and drive it and its dependents until it is gone."""
        self.begin_deletion()
        return self.run_all_until(lambda record: record.outcome == "gone", "its end", kinds)

    def reach_true(self, *conditions):
        """Until these conditions are all true. Registrations get their passes too."""

        def all_true(record):
            return set(conditions) <= {each["type"] for each in record.conditions if each["status"] == "True"}

        return self.run_all_until(all_true, ", ".join(conditions))


def _run_while_it_acts(dependent):
    """Its passes are cheap, and each one here can spare a pass of the plane."""
    for _ in range(_PASSES_A_ROUND):
        record = dependent.run()
        if record.outcome != "waiting" or not record.changes:
            break
    return record


def create_plane(sandbox, drive, namespace, file="controlplane-minimal.yaml", annotations=None, **spec):
    """Seeds what a managed plane needs and creates the example, named `cloud`, with these spec fields merged in."""
    manifest = example(file, namespace, {"metadata": {"annotations": annotations}, "spec": spec})
    services = manifest["spec"]["services"]
    password = sandbox.seed_control_plane(
        namespace,
        manifest["metadata"]["name"],
        keystone_namespace=services.get("keystone", {}).get("namespace", {}).get("name", ""),
        ovn=services.get("neutron", {}).get("ovn", {}).get("centralRef", {}).get("name", ""),
    )
    created = drive(manifest)
    plane = DrivenPlane(sandbox, created.runner, created.kubeconfig, created.kind, namespace, created.name)
    plane.password = password
    return plane


def plane_labels(plane):
    return {"c5c3.io/controlplane-name": plane.name, "c5c3.io/controlplane-namespace": plane.namespace}


def belongings(api, plane, uid):
    """Every object on this cluster that names the plane as its owner, by reference or by label."""
    found = []
    for known in RESOURCES:
        if known.kind in ("CustomResourceDefinition", "Event", "Lease") or (
            (listing := api.send("GET", known.path())).status != 200
        ):
            continue
        for metadata in (item["metadata"] for item in listing.json()["items"]):
            referenced = uid in [owner["uid"] for owner in metadata.get("ownerReferences", ())]
            if referenced or plane_labels(plane).items() <= metadata.get("labels", {}).items():
                found.append((known.kind, metadata.get("namespace", ""), metadata["name"]))
    return found
