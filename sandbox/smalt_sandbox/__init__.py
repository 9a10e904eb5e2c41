"""A local Kubernetes control plane with stand-in neighbours, for the demo and the tests. Private."""

from .api import Api, ApiError, condition, manifest, wait_for
from .errors import SandboxError, WaitTimeout
from .sandbox import Sandbox

__all__ = ["Api", "ApiError", "Sandbox", "SandboxError", "WaitTimeout", "condition", "manifest", "wait_for"]
