"""What oslo.config's types accept. The collection does not depend on it, so a test holds this against the real one."""

import re

from ..flaws.addresses import is_address
from .catalog import Option

_BOOLEANS = ("true", "1", "on", "yes", "false", "0", "off", "no")
_HOST_LABEL = r"(?!-)[A-Za-z0-9-]{1,63}(?<!-)"


def expectation(option: Option, text: str) -> str:
    """What the option takes, if the text is no such value. Otherwise nothing."""
    match option.get("type"):
        case "Integer" | "Port":
            return "" if _is_number(option, text, int) else _numbers(option, "an integer")
        case "Float":
            return "" if _is_number(option, text, float) else _numbers(option, "a number")
        case "Boolean":
            return "" if text.lower() in _BOOLEANS else "true or false"
        case "List":
            return _of_list(option.get("item", {}), text)
        case "Dict":
            return "" if _is_dict(text) else "pairs of name:value, each name once, with commas between them"
        case "HostAddress":
            return "" if is_host_address(text) else "a host name or an IP address"
        case "URI":
            url = re.match(r"([^:/?#]+)://([^/?#@]*@)?[^/?#:@]", text)
            schemes = option.get("schemes")
            return (
                "" if url and url[1] in (schemes or [url[1]]) else f"a URL with {' or '.join(schemes or ['a scheme'])}"
            )
        case None:
            return _of_string(option, text)
    return ""


def is_host_address(text: str) -> bool:
    labels = text.removesuffix(".").split(".")
    is_name = all(re.fullmatch(_HOST_LABEL, label) for label in labels) and not labels[-1].isdigit()
    return is_address(text) or (is_name and len(text) <= 253)


def _is_number(option: Option, text: str, kind: type[int] | type[float]) -> bool:
    if not text.strip():
        return True
    try:
        number = kind(text)
    except ValueError:
        return False
    if "choices" in option:
        return number in option["choices"]
    return not (number < option.get("min", number) or number > option.get("max", number))


def _numbers(option: Option, noun: str) -> str:
    if "choices" in option:
        return _one_of(option)
    low, high = option.get("min"), option.get("max")
    if low is not None and high is not None:
        return f"{noun} from {low} to {high}"
    return noun + (f" of at least {low}" if low is not None else f" of at most {high}" if high is not None else "")


def _one_of(option: Option) -> str:
    return "one of " + ", ".join(str(choice) or '""' for choice in option["choices"])


def _of_string(option: Option, text: str) -> str:
    if len(text) > option.get("max_length", len(text)):
        return f"at most {option['max_length']} characters"
    if "regex" in option and not re.search(option["regex"], text):
        return f"text that matches {option['regex']}"
    fold = str.lower if option.get("ignore_case") else str
    return _one_of(option) if "choices" in option and fold(text) not in map(fold, option["choices"]) else ""


def _of_list(item: Option, text: str) -> str:
    values = text.strip().rstrip(",")
    # Such an item may have commas of its own.
    if not values or item.get("type") in ("List", "Dict"):
        return ""
    wanted = next(filter(None, (expectation(item, value.strip()) for value in values.split(","))), "")
    return wanted and f"a list with commas, in which each is {wanted}"


def _is_dict(text: str) -> bool:
    """A part without a colon becomes the start of the next name."""
    if not text.strip():
        return True
    if ":" not in text.rpartition(",")[2]:
        return False
    names = [name.strip() for name in re.findall(r"([^:]*):[^,]*,?", text)]
    return all(names) and len(set(names)) == len(names)
