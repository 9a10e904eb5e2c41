"""Delete objects that the resource owns."""

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.ownership import controller_of, ownership_labels, owns
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import ApiError
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        kinds: list[str],
        objects: list[Manifest],
        names: list[str] | None,
        labels: dict[str, str] | None,
        keep: list[str],
        namespace: str | None,
        only_owned: bool,
        patch_first: Manifest | None,
        unreadable_is_absent: list[str],
    ) -> Result:
        where = run.cluster(cluster)
        labels = labels or (ownership_labels(where) if where.is_remote else None)
        wanted = [(kind, names, False) for kind in kinds]
        wanted += [(one["kind"], [one["name"]] if one["name"] else None, one["listed"]) for one in objects]
        result: dict[str, list[str]] = {"found": [], "deleted": [], "terminating": []}
        read: list[Manifest | None]
        for written, chosen, listed in wanted:
            if (kind := where.kind_named(written)) is None:
                continue
            try:
                if chosen is None:
                    read = [*where.list(kind, labels, namespace)]
                elif listed:
                    labelled = where.list(kind, ownership_labels(where), namespace)
                    read = [one for one in labelled if one["metadata"]["name"] in chosen]
                else:
                    read = [where.get(kind, name, namespace) for name in chosen]
            except ApiError as error:
                if error.code == 403 and kind.kind in unreadable_is_absent:
                    continue
                raise
            for live in read:
                if (
                    live
                    and live["metadata"]["name"] not in keep
                    and (owns(where, live) or not (only_owned or controller_of(live)))
                ):
                    where.delete(where.patch(live, patch_first or {}))
                    state = "terminating" if "deletionTimestamp" in live["metadata"] else "deleted"
                    for outcome in ("found", state):
                        result[outcome].append(f"{kind.kind}/{live['metadata']['name']}")
        return dict(result)
