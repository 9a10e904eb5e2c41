"""Read one object, or list objects by label."""

import jmespath

from ..module_utils.api.resources import Manifest, Resource
from ..module_utils.engine.outcomes import pass_gate
from ..module_utils.engine.ownership import owns
from ..module_utils.engine.parts import WATCHED_WITHOUT_BODIES, Parts
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import StepError
from ..module_utils.kube.redaction import public
from ..plugin_utils.pass_action import PassAction, Result


def _parts(only: list[str], kind: Resource | None, gate: Manifest | None) -> Parts:
    if only and kind and kind.kind in WATCHED_WITHOUT_BODIES:
        raise StepError(f"a {kind.kind} is read whole, so leave out the option only")
    if only and gate and gate["until"] != "present":
        raise StepError(f"a gate until {gate['until']} needs the whole object, so leave out the option only")
    # The result `owned` goes by the owners.
    return [path.split(".") for path in (*only, "metadata.ownerReferences")] if only else ()


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        kind: str,
        name: str | None,
        namespace: str | None,
        labels: dict[str, str] | None,
        only: list[str],
        query: dict[str, str],
        gate: Manifest | None,
    ) -> Result:
        where = run.cluster(cluster)
        known = where.kind_named(kind)
        parts = _parts(only, known, gate)
        read: list[Manifest | None]
        if name is None:
            read = [*where.list(known, labels, namespace, only=parts)] if known else []
        else:
            read = [where.get(known, name, namespace, only=parts) if known else None]
        pass_gate(run, read, gate)
        objects = [public(found) for found in read if found]
        single = next(iter(objects), None)
        return {
            **({} if name is None else {"object": single}),
            "objects": objects,
            "found": bool(objects),
            "served": known is not None and known.qualified_name not in run.state.missing_crds.get(run.step.name, ()),
            "owned": bool(objects) and all(owns(where, found) for found in objects),
            "answers": {key: jmespath.search(path, objects if name is None else single) for key, path in query.items()},
        }
