#!/usr/bin/env bash
# Usage: test_core.sh PYTHON VERSION. Runs the tests that compare warm and stock passes on that ansible-core.
set -euo pipefail
cd "$(dirname "$0")/.."
venv=$PWD/.venv/cores/$2

test -x "$venv/bin/pip" || "$1" -m venv "$venv"
"$venv/bin/pip" install --quiet --constraint <(grep -v '^ansible-core==' constraints.txt) \
    --editable '.[sandbox]' "ansible-core==$2" psutil pytest pytest-timeout
scripts/link_collection.sh "$venv"
PATH=$venv/bin:$PATH pytest tests/integration/test_stock_playbook.py tests/integration/controlplane/test_whole_plane.py
