"""Diffs that show where a change is, in place of a fixed number of lines around it."""

from difflib import SequenceMatcher


def outline_diff(before: str, after: str) -> list[str]:
    """The changed lines of YAML or INI text, under the keys and the section that hold them."""
    old, new = before.splitlines(), after.splitlines()
    lines: list[tuple[str, str]] = []
    for action, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        lines += ((" " if action == "equal" else "-", line) for line in old[old_start:old_end])
        if action != "equal":
            lines += (("+", line) for line in new[new_start:new_end])
    changed = {index for index, (sign, line) in enumerate(lines) if sign != " " and line.strip()}
    shown = changed.union(*(_holders(lines, index) for index in changed))
    return [f"{sign} {line}" for index, (sign, line) in enumerate(lines) if index in shown]


def _holders(lines: list[tuple[str, str]], index: int) -> set[int]:
    sign, line = lines[index]
    depth, found = _depth(line), set()
    in_section = not line.lstrip().startswith("[")
    for earlier in reversed(range(index)):
        other_sign, other = lines[earlier]
        if not other.strip() or other_sign not in (" ", sign):
            continue
        if _depth(other) < depth:
            depth, in_section = _depth(other), False
            found.add(earlier)
        elif in_section and _depth(other) == depth and other.lstrip().startswith("["):
            in_section = False
            found.add(earlier)
    return found


def _depth(line: str) -> int:
    """A list's items are below its key, though YAML does not indent them."""
    text = line.lstrip()
    return len(line) - len(text) + text.startswith("- ")
