import re
from pathlib import Path

import yaml

ROLES = Path(__file__).parents[2] / "roles"


def messages(value):
    if isinstance(value, dict):
        if isinstance(value.get("msg"), str):
            yield value["msg"]
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from messages(item)


def test_every_message_is_one_line():
    """YAML keeps the line breaks around a more indented line, even in a folded scalar."""
    found = [each for file in ROLES.glob("*/*/*.yml") for each in messages(yaml.safe_load(file.read_text()))]
    assert len(found) > 50
    assert [each for each in found if "\n" in re.sub(r"{{.*?}}|{%.*?%}\n?", "", each, flags=re.DOTALL)] == []
