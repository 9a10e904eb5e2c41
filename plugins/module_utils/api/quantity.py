"""Kubernetes quantities, such as `500m` and `1.5Gi`."""

import re

# The exponent and the length are bounded so that no input makes a huge number.
PATTERN = r"^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$"
MAX_LENGTH = 64

_NANO = 10**9
_BINARY = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")
_DECIMAL = ("n", "u", "m", "", "k", "M", "G", "T", "P", "E")
_LARGEST_BINARY = (2**63 - 1) * _NANO


class QuantityError(ValueError):
    pass


def nanos(quantity: str | int) -> int:
    """The value in billionths, rounded away from zero, which is all the precision that Kubernetes keeps."""
    sign, number, suffix = _split(quantity)
    whole, _, fraction = number.partition(".")
    digits, exponent = int(whole + fraction), 9 - len(fraction)
    if suffix.endswith("i"):
        digits *= 1024 ** _BINARY.index(suffix)
    else:
        exponent += 3 * _DECIMAL.index(suffix) - 9 if suffix in _DECIMAL else int(suffix[1:])
    value: int = digits * 10**exponent if exponent >= 0 else -(-digits // 10**-exponent)
    if suffix.endswith("i"):
        value = min(value, _LARGEST_BINARY)
    return -value if sign == "-" else value


def is_quantity(value: object) -> bool:
    return len(str(value)) <= MAX_LENGTH and re.fullmatch(PATTERN, str(value)) is not None


def compare(left: str | int, right: str | int) -> int:
    """-1, 0 or 1, as `left` is less than, equal to or more than `right`."""
    difference = nanos(left) - nanos(right)
    return (difference > 0) - (difference < 0)


def canonical(quantity: str | int) -> str:
    """The shortest exact form in the same family of suffixes: `0.5` is `500m`, and `2048Mi` is `2Gi`."""
    value, suffix = nanos(quantity), _split(quantity)[2]
    if value == 0:
        return "0"
    if suffix.endswith("i") and value % _NANO == 0 and abs(value) >= 1024 * _NANO:
        value, steps = _reduce(value // _NANO, 1024, len(_BINARY) - 1)
        return f"{value}{_BINARY[steps]}"
    if suffix.endswith("i") or suffix in _DECIMAL:
        value, steps = _reduce(value, 1000, len(_DECIMAL) - 1)
        return f"{value}{_DECIMAL[steps]}"
    value, steps = _reduce(value, 1000, len(str(value)))
    return f"{value}e{3 * steps - 9}".removesuffix("e0")


def _split(quantity: str | int) -> tuple[str, str, str]:
    match = re.fullmatch(PATTERN, str(quantity))
    if not match or len(match[0]) > MAX_LENGTH:
        raise QuantityError(f"{quantity!r} is not a quantity such as 500m, 2 or 1Gi")
    return match[1], match[2], match[4] or ""


def _reduce(value: int, base: int, most: int) -> tuple[int, int]:
    steps = 0
    while steps < most and value % base == 0:
        value, steps = value // base, steps + 1
    return value, steps
