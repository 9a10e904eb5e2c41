"""Generated secrets."""

import secrets


def new_secret() -> str:
    """32 random bytes, as 43 characters that are safe in a URL."""
    return secrets.token_urlsafe(32)
