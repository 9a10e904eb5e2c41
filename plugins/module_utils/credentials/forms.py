"""What is amiss with a value in a Secret. No answer here tells anything else of the value."""

import codecs
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

# One line that is used as it is, a `rabbit://` URL, a value for a config file, certificates or keys, and a key that
# only has to be there.
WORD, BUS_URL, OPTION, PEM, UNUSED = "word", "bus URL", "option", "PEM", "unused"
_LINE_ENDS = "\n\r"


class Key(NamedTuple):
    name: str
    form: str = WORD


def lack(values: Mapping[str, bytes], key: Key) -> str:
    """Why nothing can work with this key, or nothing."""
    if key.name not in values:
        return f'has no key "{key.name}"'
    if key.form == OPTION and any(end in values[key.name] for end in _LINE_ENDS.encode()):
        return f'has a line break under the key "{key.name}", which a config file cannot hold'
    if key.form not in (OPTION, UNUSED) and not values[key.name]:
        return f'has nothing under the key "{key.name}"'
    if key.form == BUS_URL and not values[key.name].lower().startswith(b"rabbit://"):
        return f'has no URL that starts with rabbit:// under the key "{key.name}"'
    return ""


def blemish(values: Mapping[str, bytes], key: Key) -> str:
    """What was most likely not meant. The other side may have the same bytes, so this alone blocks nothing."""
    value = values.get(key.name)
    if not value or key.form == UNUSED:
        return ""
    if key.form == PEM:
        return "" if b"-----BEGIN " in value else f'key "{key.name}" holds no PEM block'
    found = " and ".join(_strays(value, key.form))
    return found and f'key "{key.name}" {found}'


def _strays(value: bytes, form: str) -> Iterator[str]:
    if value.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield "begins with a byte-order mark"
        value = value.removeprefix(codecs.BOM_UTF8)
    if not (text := value.decode(errors="replace")):
        return
    for place, character in (("begins", text[0]), ("ends", text[-1])):
        if _is_blank(character):
            yield f"{place} with {'a line break' if character in _LINE_ENDS else 'white space'}"
    inside = text.strip()
    if any(character in _LINE_ENDS for character in inside):
        yield "has a line break inside"
    elif form == BUS_URL and any(map(_is_blank, inside[1:-1])):
        yield "has white space inside"


def _is_blank(character: str) -> bool:
    """Text copied from a web page or a chat may bring a no-break or zero-width space along."""
    return character.isspace() or character == "\0" or unicodedata.category(character) == "Cf"
