"""The fields of a CredentialRotation that cannot do what their names promise."""

from ...admission import Finding
from ...resources import Manifest


def schedule_warnings(spec: Manifest) -> list[Finding]:
    reasons = {}
    if spec.get("target") == "serviceAccountPassword":
        single = "Keystone keeps one password for a user, so the old one ends when the new one is set"
        reasons = {
            "preRotationDays": f"only shortens the interval: {single}",
            "gracePeriodDays": f"has no effect: {single}",
        }
    if "intervalDays" not in spec:
        reasons["preRotationDays"] = "has no effect without intervalDays"
    return [Finding(f"spec.{name}", f"spec.{name} {reason}") for name, reason in reasons.items() if spec.get(name)]
