"""What the test needs of the machine, and running programs on it."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import platformdirs

ROOT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("SMALT_E2E_CACHE") or platformdirs.user_cache_path("smalt") / "e2e")
CNI_PLUGINS = Path("/usr/lib/cni")

_DEBIAN_PACKAGES = {
    "buildah": "buildah",
    "conntrack": "conntrack",
    "containerd": "containerd",
    "ip": "iproute2",
    "iptables": "iptables",
    "mmdebstrap": "mmdebstrap",
    "ps": "procps",
    "runc": "runc",
    "unshare": "util-linux",
    str(CNI_PLUGINS / "bridge"): "containernetworking-plugins",
}
_BEGAN = time.monotonic()


class Failure(Exception):
    pass


def check_host() -> None:
    if os.geteuid():
        raise Failure("The end-to-end test runs containers, and needs root.")
    if missing := [package for program, package in _DEBIAN_PACKAGES.items() if not shutil.which(program)]:
        raise Failure(f"Some programs are missing. On Debian: apt-get install {' '.join(missing)}")


def run(*command: object, stdin: str = "") -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, input=stdin, capture_output=True, text=True)
    if result.returncode:
        raise Failure(
            f"`{' '.join(words)}` exited with {result.returncode}:\n{(result.stdout + result.stderr)[-4000:]}"
        )
    return result.stdout


def say(message: str) -> None:
    minutes, seconds = divmod(round(time.monotonic() - _BEGAN), 60)
    print(f"{minutes:2}:{seconds:02}  {message}", flush=True)
