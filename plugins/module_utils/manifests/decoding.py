"""From the bytes that editors and shells write to plain text."""

import codecs
import re

from .errors import ManifestError

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def decode(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding).count("\n") + 1
        raise ManifestError(f"this is not {encoding.upper()} text; save the file as UTF-8", line) from None
    # Files joined with `cat` have a byte order mark at each seam.
    return re.sub(r"(?m)^\ufeff+", "", re.sub(r"\r\n?", "\n", text))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # A manifest starts with an ASCII character, half of which is zero in UTF-16.
    if data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
