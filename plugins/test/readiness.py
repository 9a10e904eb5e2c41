"""Whether an object, or each of a list of objects, is ready."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.kube import conditions, progress, readiness


def _of_each(test: Callable[..., bool]) -> Callable[..., bool]:
    @wraps(test)
    def check(subject: Manifest | list[Manifest] | None, *args: str) -> bool:
        objects = [subject] if subject is None or isinstance(subject, Mapping) else subject
        return all(found is not None and test(found, *args) for found in objects)

    return check


def _done(manifest: Manifest) -> bool:
    """Whether the object's controller has seen its latest spec, and has nothing left to do."""
    return readiness.observed(manifest) and progress.progress_of(manifest) is None


class TestModule:
    def tests(self) -> dict[str, Callable[..., Any]]:
        return {
            "accepted": _of_each(readiness.accepted),
            "available": _of_each(readiness.available),
            "done": _of_each(_done),
            "observed": _of_each(readiness.observed),
            "ready": _of_each(conditions.has_condition),
            "rolled_out": _of_each(readiness.rolled_out),
        }
