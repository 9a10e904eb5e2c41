"""The grammar of http and https URLs."""

import re
from urllib.parse import urlsplit


def url_problem(text: str) -> str:
    """Why the text is no http or https URL, or nothing. A URL may hold a password, so it is never quoted."""
    try:
        _check_url_syntax(text)
    except ValueError as error:
        return f"must be a valid URL: {error}"
    url = urlsplit(text)
    if url.scheme not in ("http", "https"):
        return "scheme must be http or https"
    return "" if url.hostname else "URL must include a host"


def _check_url_syntax(text: str) -> None:
    # urlsplit drops control characters and lets most else through.
    if re.search(r"[\x00-\x1f\x7f]", text):
        raise ValueError("invalid control character in URL")
    try:
        url = urlsplit(text)
    except ValueError:
        raise ValueError("invalid host") from None
    if re.search(r"%(?![0-9a-fA-F]{2})", f"{url.netloc} {url.path} {url.fragment}"):
        raise ValueError("invalid URL escape")
    if text.startswith(" ") or re.search(r"[ \\^`{|}]", url.netloc):
        raise ValueError("invalid character in host name")
    try:
        usable = url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError("invalid port after host")
