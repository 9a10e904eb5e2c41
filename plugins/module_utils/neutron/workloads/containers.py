"""The image, security context, environment and volumes of a container."""

from dataclasses import dataclass

from ...api.resources import Manifest

SERVICE_USER_ID = 42424


def image_reference(image: Manifest) -> str:
    """An image as a container names it, by its digest if it has one."""
    return (
        f"{image['repository']}@{image['digest']}" if image.get("digest") else f"{image['repository']}:{image['tag']}"
    )


def image_fields(cr: Manifest) -> Manifest:
    """`image` and `imagePullPolicy`. A tag can move, so by default it is always pulled."""
    image = cr["spec"]["image"]
    policy = image.get("pullPolicy") or cr["settings"]["default_image_pull_policy"]
    return {
        "image": image_reference(image),
        "imagePullPolicy": policy or ("IfNotPresent" if image.get("digest") else "Always"),
    }


def restricted_context() -> Manifest:
    return {
        "allowPrivilegeEscalation": False,
        "capabilities": {"drop": ["ALL"]},
        "readOnlyRootFilesystem": True,
        "runAsNonRoot": True,
        "runAsUser": SERVICE_USER_ID,
        "runAsGroup": SERVICE_USER_ID,
        "seccompProfile": {"type": "RuntimeDefault"},
    }


def secret_variable(name: str, secret: str, key: str) -> Manifest:
    return {"name": name, "valueFrom": {"secretKeyRef": {"name": secret, "key": key}}}


@dataclass(frozen=True)
class Volume:
    """A volume together with the place where it is mounted."""

    name: str
    path: str
    source: Manifest
    read_only: bool = True
    propagation: str = ""

    @classmethod
    def scratch(cls, name: str, path: str) -> "Volume":
        return cls(name, path, {"emptyDir": {}}, read_only=False)

    @classmethod
    def ca_bundle(cls, name: str, path: str, reference: Manifest) -> "Volume":
        items = [{"key": reference.get("key") or "ca.crt", "path": "ca.crt"}]
        return cls(name, path, {"secret": {"secretName": reference["name"], "defaultMode": 0o444, "items": items}})

    @property
    def definition(self) -> Manifest:
        return {"name": self.name, **self.source}

    @property
    def mount(self) -> Manifest:
        mount: Manifest = {"name": self.name, "mountPath": self.path}
        if self.read_only:
            mount["readOnly"] = True
        if self.propagation:
            mount["mountPropagation"] = self.propagation
        return mount
