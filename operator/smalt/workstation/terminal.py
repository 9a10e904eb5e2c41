"""Writing for a person: colour on a terminal only, and no text from a cluster that could steer it."""

import json
import os
import time

import click

_COLOURS = {
    **dict.fromkeys(("ready", "created", "create", "ok", "gone", "upgraded"), "green"),
    **dict.fromkeys(("waiting", "updated", "update", "warning", "deleting", "upgrading", "reverting"), "yellow"),
    **dict.fromkeys(("failed", "deleted", "delete", "error", "missing"), "red"),
    **dict.fromkeys(("paused", "suspended", "replace", "unknown", "skipped", "note", "held"), "cyan"),
}


def printable(text: str) -> str:
    """Other people's text must neither break the line nor steer the terminal."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def styled(text: str, state: str = "", bold: bool = False) -> str:
    """In the colour of a state. `click.echo` takes the colour out again where the output is no terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return printable(text)
    return click.style(printable(text), fg=_COLOURS.get(state), bold=bold or None)


def warn(message: str) -> None:
    click.echo(f"{styled('Warning:', 'warning')} {printable(message)}", err=True)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


class ProgressLines:
    """One line for each change of state, with the time since the start."""

    def __init__(self, to_stderr: bool = False) -> None:
        self._to_stderr = to_stderr
        self._start = time.monotonic()

    def __call__(self, ref: object, state: str, message: str) -> None:
        minutes, seconds = divmod(round(time.monotonic() - self._start), 60)
        text = printable(f"{ref}: {message}" if message else str(ref))
        click.echo(f"{minutes:2}:{seconds:02} {styled(f'{state:9}', state)} {text}", err=self._to_stderr)
