"""Printing figures as they come, and keeping track of missed targets."""

import statistics


class Report:
    def __init__(self):
        self.missed = []

    def figure(self, what, samples, unit):
        """Returns the median."""
        median = statistics.median(samples)
        spread = f"  ({min(samples):.4g} to {max(samples):.4g}, n={len(samples)})" if len(samples) > 1 else ""
        print(f"  {what:66} {median:9.4g} {unit}{spread}", flush=True)
        return median

    def at_least(self, what, value, target, unit):
        self._target(what, value, f"{unit}, target at least {target}", value >= target)

    def at_most(self, what, value, target, unit):
        self._target(what, value, f"{unit}, target at most {target}", value <= target)

    def _target(self, what, value, wanted, met):
        print(f"* {what:66} {value:9.4g} {wanted}: {'met' if met else 'MISSED'}", flush=True)
        if not met:
            self.missed.append(what)
