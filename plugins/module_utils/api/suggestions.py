"""Guesses at what a mistyped name was meant to be."""

from collections.abc import Iterable


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """`; did you mean "x"?`, to end a message with, or nothing."""
    from difflib import get_close_matches  # Only a refusal pays for the import.

    by_lowercase = {candidate.lower(): candidate for candidate in known}
    closest = get_close_matches(name.lower()[:100], by_lowercase, n=1, cutoff=0.7)
    return f'; did you mean "{by_lowercase[closest[0]]}"?' if closest else ""
