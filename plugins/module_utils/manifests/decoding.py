"""From the bytes that editors and shells write to plain text."""

import json
import re

from .errors import ManifestError


def decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise ManifestError(f"this is not {error.encoding.upper()} text; save the file as UTF-8", line) from None
    # Files joined with `cat` have a byte order mark at each seam.
    return re.sub(r"(?m)^\ufeff+", "", re.sub(r"\r\n?", "\n", text))
