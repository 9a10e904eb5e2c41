import argparse
import os
import platform
import sys
from importlib.metadata import version

from tests.bench import commands, fleet, floor, passes, release, work
from tests.bench.reporting import Report

PARTS = {
    "passes": passes.measure,
    "floor": floor.measure,
    "release": release.measure,
    "work": work.measure,
    "commands": commands.measure,
    "fleet": fleet.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="make bench BENCH_FLAGS=")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--rounds", type=int, default=3, help="of each way to run a pass")
    parser.add_argument("--fleet", type=int, default=200, help="Neutrons in the large fleet")
    parser.add_argument("--release", default="9a72bd4", help="the revision that a pass is compared with")
    options = parser.parse_args()
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()},"
        f" ansible-core {version('ansible-core')}. Figures are medians, with the lowest and the highest."
    )
    report = Report()
    for name, measure in PARTS.items():
        if options.only in (None, name):
            measure(report, options)
    sys.exit(f"Missed: {'; '.join(report.missed)}" if report.missed else 0)


main()
