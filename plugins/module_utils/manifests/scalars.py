"""Unquoted YAML scalars as kubectl reads them. Unlike in PyYAML, `y` is true, `1e3` a number, and `1:30` text."""

import math
import re

Scalar = str | int | float | bool | None


def _spellings(words: str) -> list[str]:
    return [spelling for word in words.split() for spelling in (word, word.title(), word.upper())]


_WORDS: dict[str, Scalar] = {
    **dict.fromkeys(_spellings("y yes on true"), True),
    **dict.fromkeys(_spellings("n no off false"), False),
    **dict.fromkeys(["", *_spellings("~ null")], None),
    **dict.fromkeys([".nan", ".NaN", ".NAN", *_spellings(".inf +.inf -.inf")], math.inf),
}
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(?P<octal>0[0-7]*)|[1-9][0-9]{0,19})")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


def resolve(text: str) -> Scalar:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "+-.0123456789":
        return text
    digits = text.replace("_", "")
    if match := _INTEGER.fullmatch(digits):
        whole = int(digits, 8 if match["octal"] else 0)
        if -(2**63) <= whole < 2**64:
            return whole
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        # kubectl sends JSON, where 3.0 is written 3.
        return int(number) if number.is_integer() and abs(number) < 2**63 else number
    return text
