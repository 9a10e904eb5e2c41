#!/usr/bin/env bash
# Usage: link_collection.sh VENV. Makes the checkout importable there as the collection, with edits live.
set -euo pipefail
namespace=$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/ansible_collections/smalt
mkdir -p "$namespace"
ln -sfn "$(cd "$(dirname "$0")/.." && pwd)" "$namespace/openstack"
