"""Holding this version to what the released one rendered."""

import os

import yaml


def assert_unchanged(found, golden):
    """If a difference is meant, say so in CHANGELOG.md. SMALT_UPDATE_GOLDEN=1 then writes the file anew."""
    if os.environ.get("SMALT_UPDATE_GOLDEN"):
        golden.write_text(yaml.safe_dump(found, default_flow_style=None, width=150))
    assert found == yaml.safe_load(golden.read_text())
