"""The ways in which a step stops early. Each message is one line that a user can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..api.neighbours import missing_crd


class StepError(Exception):
    """The step failed. With a reason, the step's condition says so too."""

    def __init__(self, message: str, reason: str = "", event: str = "") -> None:
        super().__init__(message)
        self.event = event
        self.reason = reason
        # The message without the object's name, which callers put in front.
        self.cause = message


class Wait(Exception):
    """The step cannot go on until something else happens."""

    def __init__(self, reason: str, message: str, requeue: float | None, event: str = "") -> None:
        super().__init__(message)
        self.event = event
        self.reason = reason
        self.requeue = requeue


class BadKubeconfig(StepError):
    pass


class Unreachable(StepError):
    """No answer came from the API server."""

    def __init__(self, message: str, timed_out: bool = False) -> None:
        super().__init__(message)
        self.timed_out = timed_out


class ApiError(StepError):
    """The API server answered with an error."""

    def __init__(self, message: str, code: int, causes: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.causes = causes


class NotServed(ApiError):
    """The cluster does not know the kind, because its CRD is not installed."""

    def __init__(self, crd: str) -> None:
        super().__init__(missing_crd(crd), 404)
        self.crd = crd


class NamespaceNotAllowed(StepError):
    """The target cluster's registration leaves the namespace out."""


class NotOwned(StepError):
    """An object of the wanted name exists and belongs to someone else."""


@contextmanager
def failing_as(
    reason: str, prefix: str = "", instead_of_subject: str = "", only: type[StepError] = StepError
) -> Iterator[None]:
    """Give an error in the block a condition reason and, optionally, other opening words."""
    try:
        yield
    except only as error:
        error.reason = error.reason or reason
        if instead_of_subject:
            error.args = (f"{instead_of_subject}: {error.cause}",)
        elif prefix:
            error.args = (f"{prefix}: {error}",)
        raise
