"""Reading the file that seeds check mode."""

from pathlib import Path

import yaml

from ..api.resources import Manifest


def read_seed_file(path: str) -> list[Manifest]:
    return [document for document in yaml.safe_load_all(Path(path).read_text()) if document]
