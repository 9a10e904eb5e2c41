"""Options that oslo.config takes as text or a list, and that Neutron then parses itself."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..flaws.addresses import is_address
from ..options import Ini, folded, unquoted

_STOCK_TYPE_DRIVERS = "geneve,flat"
_LAST_VLAN, _LAST_VNI, _LAST_GRE_KEY = 4094, 2**24 - 1, 2**32 - 1


class Form(NamedTuple):
    wanted: str
    # Takes one item of the list.
    accepts: Callable[[str], object]
    # The type driver that does not start otherwise.
    driver: str = ""


def _is_range(last: int, text: str) -> bool:
    try:
        start, end = map(int, text.split(":"))
    except ValueError:
        return False
    return 1 <= start <= end <= last


def _is_vlan_range(text: str) -> bool:
    network, colon, tags = text.partition(":")
    return not colon or (bool(network) and _is_range(_LAST_VLAN, tags))


def _tunnel_ranges(driver: str, last: int) -> Form:
    return Form(f"ranges such as 1:1000, up to {last}, with commas between them", partial(_is_range, last), driver)


_BASE_MAC = ("DEFAULT", "base_mac")
_FORMS = {
    _BASE_MAC: Form(
        "a unicast MAC address such as fa:16:3e:00:00:00",
        re.compile(r"[0-9a-f][02468ace](:[0-9a-f]{2}){5}", re.IGNORECASE).fullmatch,
    ),
    ("ml2_type_vlan", "network_vlan_ranges"): Form(
        f"entries such as physnet1 or physnet1:100:200, up to {_LAST_VLAN}, with commas between them",
        _is_vlan_range,
        "vlan",
    ),
    ("ml2_type_geneve", "vni_ranges"): _tunnel_ranges("geneve", _LAST_VNI),
    ("ml2_type_vxlan", "vni_ranges"): _tunnel_ranges("vxlan", _LAST_VNI),
    ("ml2_type_gre", "tunnel_id_ranges"): _tunnel_ranges("gre", _LAST_GRE_KEY),
    ("ovn", "dns_servers"): Form("IP addresses, with commas between them", is_address),
    ("service_providers", "service_provider"): Form(
        "TYPE:NAME:DRIVER, which :default may follow", re.compile(r"[^:]*:[^:]*:[^:]*(:(default)?)?").fullmatch
    ),
}


def form_expectation(section: str, key: str, text: str) -> str:
    """What Neutron takes, if the text is no such value. Otherwise nothing."""
    form = _FORMS.get((section, key))
    return "" if form is None or all(map(form.accepts, _items(text))) else form.wanted


def stops_the_start(section: str, key: str, ini: Ini) -> bool:
    """The others are read only by a driver or a plugin that is not loaded, or only when they are used."""
    drivers = unquoted(folded(ini).get("ml2", {}).get("type_drivers", _STOCK_TYPE_DRIVERS))
    return (section, key) == _BASE_MAC or _FORMS[section, key].driver in _items(drivers)


def _items(text: str) -> list[str]:
    return [item for item in map(str.strip, text.split(",")) if item]
