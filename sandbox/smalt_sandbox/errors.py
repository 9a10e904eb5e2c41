"""What the sandbox raises."""


class SandboxError(Exception):
    """The sandbox cannot do its job; the message says why and needs no traceback."""


class WaitTimeout(AssertionError):
    """A condition did not come true in time."""
