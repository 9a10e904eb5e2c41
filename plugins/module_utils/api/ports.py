"""TCP ports in text."""

import re


def port_number(text: str) -> int | None:
    """None for text that names no port."""
    match = re.fullmatch(r"0*([1-9][0-9]{0,4})", text)
    return int(match[1]) if match and int(match[1]) < 65536 else None
