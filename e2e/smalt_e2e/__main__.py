"""Runs the end-to-end test. It needs root, and changes nothing outside its cache folder."""

import argparse
import json
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from urllib3.exceptions import HTTPError

from smalt_sandbox import ApiError, SandboxError, WaitTimeout
from smalt_sandbox.programs import ensure_programs

from .host import CACHE, Failure, check_host, say
from .images import ensure_images
from .installing import install
from .isolation import furnish, run_isolated
from .node import BUNDLES, Node
from .scenario import Scenario

_EXPECTED = (ApiError, Failure, HTTPError, SandboxError, WaitTimeout)
_LOGS = CACHE / "logs"


def _outside(hold: bool) -> int:
    check_host()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for bundle in BUNDLES:
        ensure_programs(bundle)
    archives = ensure_images()
    with tempfile.TemporaryDirectory(prefix="node-", dir=CACHE) as folder:
        state = Path(folder)
        (state / "images.json").write_text(json.dumps(archives, default=str))
        try:
            return run_isolated("-m", "smalt_e2e", f"--inside={state}", *(["--hold"] if hold else []))
        finally:
            _keep_logs(state)


def _keep_logs(state: Path) -> None:
    shutil.rmtree(_LOGS, ignore_errors=True)
    _LOGS.mkdir()
    for log in state.glob("*.log"):
        shutil.copy(log, _LOGS)
    with suppress(FileNotFoundError):
        shutil.copytree(state / "log/pods", _LOGS / "pods")
    print(f"The logs are in {_LOGS}")


def _inside(state: Path, hold: bool) -> int:
    furnish(state)
    node = Node(state)
    archives = json.loads((state / "images.json").read_text())
    try:
        install(node, {image: Path(archive) for image, archive in archives.items()})
        Scenario(node.kubectl).play()
    except _EXPECTED as error:
        say(f"Failed: {error}")
        with suppress(Failure):
            print(node.kubectl("get", "pods", "--all-namespaces"), flush=True)
        if hold:
            say(f"Holding until Ctrl-C. Enter the namespaces with nsenter, and use {node.kubectl.kubeconfig}")
            signal.pause()
        return 1
    say("Passed")
    return 0


def main() -> int | str:
    parser = argparse.ArgumentParser(prog="smalt_e2e", description=__doc__)
    parser.add_argument("--hold", action="store_true", help="after a failure, keep the node until interrupted")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    try:
        return _inside(arguments.inside, arguments.hold) if arguments.inside else _outside(arguments.hold)
    except _EXPECTED as error:
        return str(error)
    except KeyboardInterrupt:
        return 130


sys.exit(main())
