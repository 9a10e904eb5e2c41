"""On the PYTHONPATH, this makes `smalt operator` leak some of everything in each pass."""

import subprocess
import sys
import tempfile

if "operator" in sys.orig_argv:
    from prometheus_client import Gauge

    from smalt.shim.metrics import ControllerMetrics

    kept, observe = [], ControllerMetrics.observe

    def leak(self, record, seconds):
        Gauge(f"leak_{len(kept)}", "Planted", registry=self.process.registry)
        # cat ends with the operator, which holds its input.
        kept.append((b"x" * 2**22, tempfile.mkstemp(), subprocess.Popen(["cat"], stdin=subprocess.PIPE)))
        observe(self, record, seconds)

    ControllerMetrics.observe = leak
