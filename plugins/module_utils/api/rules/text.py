"""Strings with a grammar of their own: config values, URLs, schedules and releases."""

from .. import cron, release
from ..admission import Review
from ..urls import url_problem


def has_line_break(text: str) -> bool:
    return "\n" in text or "\r" in text


def check_one_line(review: Review, path: str, text: str, file: str, subject: str = "value") -> None:
    if has_line_break(text):
        review.refuse(
            path,
            f"{subject} must not contain a newline or carriage return: "
            f"it is rendered verbatim into {file}, so a newline injects arbitrary config lines",
        )


def check_url(review: Review, path: str, text: str) -> None:
    if text and (problem := url_problem(text)):
        review.refuse(path, problem)


def check_schedule(review: Review, path: str, schedule: str) -> None:
    """An empty schedule stands for the default."""
    if not schedule:
        return
    try:
        cron.check(schedule)
    except cron.CronError as error:
        review.refuse(path, f"invalid cron expression: {error}")


def check_release_floor(review: Review, path: str, text: str, old: str | None) -> None:
    """A stored release below the floor only warns, so that it blocks no other edit."""
    floor = release.FLOOR
    if not release.is_below_floor(text):
        return
    if text == old:
        review.warn(
            path,
            f'{path} "{text}" is below {floor}, the oldest OpenStack release this operator version supports; '
            f"the unchanged value is admitted, but the operator renders the {floor} configuration for it. "
            f"Set {path} to {floor} or later.",
        )
    else:
        review.refuse(
            path, f"must be {floor} or later: this operator version no longer supports OpenStack releases below {floor}"
        )
