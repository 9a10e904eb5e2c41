"""The blocks that size and roll pods."""

import re

from ..admission import Lookup, Review
from ..fields.workloads import grace_seconds, pre_stop_seconds
from ..quantity import canonical, is_quantity, nanos
from ..resources import Manifest
from .labels import is_label_key
from .placement import check_placement, check_priority_class

_SHAREABLE_RESOURCES = ("cpu", "memory", "ephemeral-storage")


def amounts(parent: Manifest, name: str) -> dict[str, int]:
    """A map of quantities in billionths, without the entries that the schema refuses."""
    return {key: nanos(value) for key, value in parent.get(name, {}).items() if is_quantity(value)}


def check_pods(review: Review, path: str, pods: Manifest, lookup: Lookup | None) -> None:
    """For a DeploymentSpec, a JobSpec or any block with some of their fields. Spread constraints are left out."""
    check_resources(review, f"{path}.resources", pods.get("resources", {}))
    check_priority_class(review, f"{path}.priorityClassName", pods.get("priorityClassName", ""), lookup)
    check_placement(review, path, pods)
    check_strategy(review, f"{path}.strategy", pods.get("strategy", {}))
    check_vertical_autoscaling(review, f"{path}.verticalAutoscaling", pods.get("verticalAutoscaling", {}))


def check_resources(review: Review, path: str, resources: Manifest) -> None:
    requests, limits = amounts(resources, "requests"), amounts(resources, "limits")
    for bound, named in (("requests", requests), ("limits", limits)):
        for name, amount in named.items():
            if problem := _amount_problem(name, amount):
                review.refuse(f"{path}.{bound}.{name}", problem)
    for name, request in requests.items():
        if request > limits.get(name, request):
            limit = canonical(resources["limits"][name])
            review.refuse(f"{path}.requests.{name}", f"{name} request must not exceed limit ({limit})")
        elif _is_exclusive(name) and request != limits.get(name):
            review.refuse(f"{path}.requests.{name}", f"{name} cannot be overcommitted, so it needs an equal limit")
    if resources.get("claims"):
        review.refuse(f"{path}.claims", "the pods declare no resource claims that a container could name", "Forbidden")


def _is_exclusive(name: str) -> bool:
    return name.startswith("hugepages-") or ("/" in name and "kubernetes.io/" not in name)


def _amount_problem(name: str, amount: int) -> str:
    if not is_label_key(name) or not (name in _SHAREABLE_RESOURCES or name.startswith("hugepages-") or "/" in name):
        return f'"{name}" is no resource: use {", ".join(_SHAREABLE_RESOURCES)}, hugepages-<size> or <domain>/<name>'
    if amount < 0:
        return f"{name} must not be negative"
    if name.startswith("hugepages-"):
        size = name.removeprefix("hugepages-")
        whole_pages = is_quantity(size) and nanos(size) > 0 and amount % nanos(size) == 0
        return "" if whole_pages else f"{name} must be a whole number of pages"
    return f"{name} must be a whole number" if _is_exclusive(name) and amount % nanos(1) else ""


def check_strategy(review: Review, path: str, strategy: Manifest) -> None:
    if "rollingUpdate" not in strategy:
        return
    path, rolling = f"{path}.rollingUpdate", strategy["rollingUpdate"]
    if strategy.get("type") == "Recreate":
        review.refuse(path, "rollingUpdate must not be set when strategy.type is Recreate")
        return
    counts = {name: _count_or_percent(value) for name, value in rolling.items()}
    for name, count in counts.items():
        if count is None:
            review.refuse(
                f"{path}.{name}", f'{name} must be a number of pods, such as 1, or a percentage, such as "25%"'
            )
    if isinstance(rolling.get("maxUnavailable"), str) and (counts["maxUnavailable"] or 0) > 100:
        review.refuse(f"{path}.maxUnavailable", "maxUnavailable must not be more than 100%")
    if counts.get("maxSurge") == counts.get("maxUnavailable") == 0:
        review.refuse(f"{path}.maxUnavailable", "maxUnavailable must not be 0 when maxSurge is 0")


def _count_or_percent(value: int | str) -> int | None:
    if isinstance(value, int):
        return value if 0 <= value < 2**31 else None
    return int(value[:-1]) if re.fullmatch(r"[0-9]{1,9}%", value) else None


def check_vertical_autoscaling(review: Review, path: str, scaling: Manifest) -> None:
    highest = amounts(scaling, "maxAllowed")
    for name, lowest in amounts(scaling, "minAllowed").items():
        if lowest > highest.get(name, lowest):
            limit = canonical(scaling["maxAllowed"][name])
            review.refuse(f"{path}.minAllowed.{name}", f"{name} minAllowed must not exceed maxAllowed ({limit})")


def check_harakiri(review: Review, path: str, uwsgi: Manifest, deployment: Manifest) -> None:
    window = grace_seconds(deployment) - pre_stop_seconds(deployment)
    if "harakiri" in uwsgi and uwsgi["harakiri"] >= window:
        review.refuse(
            f"{path}.harakiri",
            f"harakiri ({uwsgi['harakiri']}) must be strictly less than "
            f"terminationGracePeriodSeconds - preStopSleepSeconds ({window})",
        )
