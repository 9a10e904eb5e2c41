import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_each_test_that_the_page_names_exists():
    page = (TESTS.parent / "docs/reliability.md").read_text()
    named = re.findall(r"`([\w/]+\.py)::(\w+)`", page)
    assert len(named) == page.count("::") > 0
    for file, test in named:
        path = TESTS / file if file.startswith("unit/") else TESTS / "integration" / file
        assert f"\ndef {test}(" in path.read_text(), f"{file}::{test}"
