"""Install what is missing of the real programs, and print their versions."""

import sys

from ..errors import SandboxError
from .programs import ensure_real_programs

if __name__ == "__main__":
    try:
        for program, version in ensure_real_programs().versions().items():
            print(f"{program:17} {version}")
    except SandboxError as error:
        sys.exit(str(error))
