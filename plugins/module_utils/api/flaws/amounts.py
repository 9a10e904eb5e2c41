"""Quantities whose unit is most likely a slip. Kubernetes takes them all, so most only warn."""

import re
from collections.abc import Iterator

from ..quantity import is_quantity, nanos
from ..resources import Manifest
from . import Flaw

# Container runtimes refuse a lower limit.
_LEAST_BYTES = "6Mi"
_LEAST_CPU, _MOST_CPUS = "1m", 100


def amount_flaws(path: str, amounts: Manifest) -> Iterator[Flaw]:
    for name, amount in amounts.items():
        if is_quantity(amount) and nanos(amount) > 0 and (doubt := _doubt(name, str(amount))):
            yield Flaw(f"{path}.{name}", doubt, amount, is_fatal=False)


def _doubt(resource: str, amount: str) -> str:
    number = re.sub(r"[A-Za-z]+\Z", "", amount)
    if resource == "cpu":
        if nanos(amount) < nanos(_LEAST_CPU):
            return f"{amount} is less than {_LEAST_CPU}, a thousandth of a CPU, which is the least that a pod can have"
        if nanos(amount) >= nanos(_MOST_CPUS):
            return f'{amount} means {_in_units(amount)} whole CPUs; for thousandths write "{number}m"'
    elif resource in ("memory", "ephemeral-storage") and nanos(amount) < nanos(_LEAST_BYTES):
        if amount.endswith("m"):
            return f'{amount} means {_in_units(amount)} bytes, since m is a thousandth; did you mean "{number}Mi"?'
        return f"{amount} means {_in_units(amount)} bytes, too little for any container; the usual units are Mi and Gi"
    return ""


def _in_units(amount: str) -> str:
    whole, rest = divmod(nanos(amount), nanos(1))
    return f"{whole:,}.{rest:09}".rstrip("0").rstrip(".")


def volume_size_flaws(path: str, size: str) -> Iterator[Flaw]:
    if is_quantity(size) and nanos(size) == 0:
        yield Flaw(path, "a volume's size must be above zero", size)
