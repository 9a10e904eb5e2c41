"""One line of a preflight. The fields are those in `smalt preflight -o json`."""

from dataclasses import dataclass

NOT_CHECKED = "not checked"


@dataclass(frozen=True)
class Check:
    # ok, warning or missing
    state: str
    # crd, object, permission, operator, field or kind
    check: str
    subject: str
    message: str = ""
    # What to do about it.
    next: str = ""


def unchecked(check: str, subject: str, cause: str = "its cluster is out of reach") -> Check:
    return Check("warning", check, subject, f"{NOT_CHECKED}: {cause}")
