"""How a test makes a stand-in misbehave."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Self

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

Mode = Literal["hold", "fail", "stop"]


@dataclass(eq=False)
class Rule:
    """In force until `release`, the end of its `with` block, or the end of its namespace."""

    mode: Mode
    namespace: str
    kind: str
    prefix: str
    _on_release: Callable[["Rule"], None] = field(repr=False)
    name: str = ""
    where: Callable[[Manifest], object] | None = None
    reason: str = ""
    message: str = "The stand-in was told to fail"
    code: int = 503

    def covers(self, obj: Manifest, identities: list[tuple[str, str]]) -> bool:
        """`identities` are the (kind, name) pairs that the object answers to."""
        named = any(
            self.kind in ("", kind) and name.startswith(self.prefix) and self.name in ("", name)
            for kind, name in identities
        )
        in_scope = obj["metadata"].get("namespace", "") == self.namespace
        return in_scope and named and bool(self.where is None or self.where(obj))

    def release(self) -> None:
        self._on_release(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
