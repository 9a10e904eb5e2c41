"""Whether an object, or each of a list of objects, is ready. Private to this collection's roles."""

from collections.abc import Callable, Mapping
from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.kube import conditions, progress, readiness


def _of_each(test: Callable[..., bool]) -> Callable[..., bool]:
    def check(subject: Manifest | list[Manifest] | None, *args: str) -> bool:
        objects = [subject] if subject is None or isinstance(subject, Mapping) else subject
        return all(found is not None and test(found, *args) for found in objects)

    return check


class TestModule:
    def tests(self) -> dict[str, Callable[..., Any]]:
        return {
            "accepted": _of_each(readiness.accepted),
            "available": _of_each(readiness.available),
            "done": _of_each(lambda found: readiness.observed(found) and progress.progress_of(found) is None),
            "observed": _of_each(readiness.observed),
            "ready": _of_each(conditions.has_condition),
            "rolled_out": _of_each(readiness.rolled_out),
        }
