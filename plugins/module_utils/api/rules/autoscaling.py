"""Refuses a HorizontalPodAutoscaler that the API server would not take, or that could never act."""

from ..admission import Review, not_supported
from ..quantity import is_quantity, nanos
from ..resources import Manifest
from .pods import amounts

_TARGETS = {"targetCPUUtilization": "cpu", "targetMemoryUtilization": "memory"}
_SELECT_POLICIES = ("Max", "Min", "Disabled")
_POLICY_TYPES = ("Pods", "Percent")
_DIVIDES = "the HorizontalPodAutoscaler divides the pods' usage by the sum of their containers' requests"


def check_replica_bounds(review: Review, path: str, autoscaling: Manifest, replicas_path: str, replicas: int) -> None:
    if "minReplicas" not in autoscaling and autoscaling.get("maxReplicas", replicas) < replicas:
        review.refuse(
            f"{path}.maxReplicas",
            f"maxReplicas must be >= {replicas_path} ({replicas}) when minReplicas is not set, "
            f"because minReplicas defaults to {replicas_path}",
        )


def check_targets(review: Review, path: str, autoscaling: Manifest, resources_path: str, resources: Manifest) -> None:
    """`resources` are the container's, with their defaults."""
    requests, limits = amounts(resources, "requests"), amounts(resources, "limits")
    for target, name in _TARGETS.items():
        request = requests.get(name, limits.get(name))
        if target not in autoscaling or request is None:
            continue
        if request <= 0 and name in requests:
            review.refuse(
                f"{resources_path}.requests.{name}",
                f"{name} request must be greater than zero while {target} is set: {_DIVIDES}",
            )
        elif request <= 0:
            review.refuse(
                f"{resources_path}.limits.{name}",
                f"{name} limit must be greater than zero while {target} is set: "
                f"without a request the API server copies the limit into the request, and {_DIVIDES}",
            )
        elif name in limits and autoscaling[target] > (ceiling := max(100, limits[name] * 100 // request)):
            review.refuse(
                f"{path}.{target}",
                f"{target} {autoscaling[target]} can never be reached: no container of the API pod can use more than "
                f"{ceiling}% of its {name} request, because its {name} limit caps it there; "
                f"set a {name} limit above the request, or a target of at most {ceiling}",
            )


def check_behavior(review: Review, path: str, behavior: Manifest) -> None:
    for direction, rules in behavior.items():
        here = f"{path}.{direction}"
        if not 0 <= rules.get("stabilizationWindowSeconds", 0) <= 3600:
            review.refuse(f"{here}.stabilizationWindowSeconds", "stabilizationWindowSeconds must be between 0 and 3600")
        if rules.get("selectPolicy", "Max") not in _SELECT_POLICIES:
            review.errors.append(not_supported(f"{here}.selectPolicy", rules["selectPolicy"], _SELECT_POLICIES))
        if is_quantity(rules.get("tolerance")) and nanos(rules["tolerance"]) < 0:
            review.refuse(f"{here}.tolerance", "tolerance must not be negative")
        if rules.get("policies") == []:
            review.refuse(f"{here}.policies", "policies must not be empty; leave it out for the defaults", "Required")
        for index, policy in enumerate(rules.get("policies", [])):
            _check_policy(review, f"{here}.policies[{index}]", policy)


def _check_policy(review: Review, path: str, policy: Manifest) -> None:
    if policy.get("type", "Pods") not in _POLICY_TYPES:
        review.errors.append(not_supported(f"{path}.type", policy["type"], _POLICY_TYPES))
    if policy.get("value", 1) <= 0:
        review.refuse(f"{path}.value", "value must be greater than zero")
    if not 1 <= policy.get("periodSeconds", 1) <= 1800:
        review.refuse(f"{path}.periodSeconds", "periodSeconds must be between 1 and 1800")
