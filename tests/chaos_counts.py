"""The pytest plugin behind `make chaos`: how much of each harness runs, and the counts that are printed at the end."""

import random
from collections import Counter

import pytest

COUNTED = ("crash points", "restores", "sequences", "faults")


def pytest_addoption(parser):
    parser.addoption("--chaos", action="store_true", help="run every crash point and sequence, and the soak")
    parser.addoption("--chaos-seed", type=int, default=1, help="chooses the sequences, and the sample without --chaos")
    parser.addoption("--restores", type=int, default=0, help="restore at only this many seeded writes of each stage")
    parser.addoption("--soak-minutes", type=float, default=30, help="the length of the soak")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("chaos"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("exhaustive")])
        items[:] = [item for item in items if not item.get_closest_marker("exhaustive")]


class Chaos:
    def __init__(self, request):
        self.exhaustive = request.config.getoption("chaos")
        self.random = random.Random(f"{request.config.getoption('chaos_seed')} {request.node.name}")
        self._restores = request.config.getoption("restores")
        self._properties = request.node.user_properties

    def sample(self, cases, size):
        """All of them with --chaos, and otherwise a seeded few."""
        cases = list(cases)
        return cases if self.exhaustive else self.random.sample(cases, min(size, len(cases)))

    def thinned(self, points):
        """All of them, unless --restores asks for fewer."""
        return self.random.sample(points, min(self._restores, len(points))) if self._restores else list(points)

    def count(self, what, number=1):
        assert what in COUNTED
        self._properties.append((what, number))

    def note(self, line):
        """A line for the summary."""
        self._properties.append(("note", line))


@pytest.fixture
def chaos(request):
    return Chaos(request)


@pytest.fixture
def counted_fault(chaos):
    """For a test that makes exactly one."""
    chaos.count("faults")


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("chaos"):
        return
    stats, counts = terminalreporter.stats, Counter()
    for report in (*stats.get("passed", ()), *stats.get("failed", ())):
        for what, value in report.user_properties:
            if what == "note":
                terminalreporter.write_line(value)
            else:
                counts[what] += value
    counts["failures"] = len(stats.get("failed", ())) + len(stats.get("error", ()))
    terminalreporter.write_line(", ".join(f"{what}: {counts[what]}" for what in (*COUNTED, "failures")))
