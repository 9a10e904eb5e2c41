"""The rules that compare a ControlPlane with the stored one."""

from .case import BROWNFIELD, DROP, EXTERNAL, FULL, MINIMAL, RBD, VAULT, Case, edited, profile
from .plane import CENTRAL, OWN_CACHE, OWN_DATABASE, PLACED, neighbour, placed

DATABASE, CACHE, BUS = (f"infrastructure.{name}" for name in ("database", "cache", "messaging"))
CLOUDS = "korc.adminCredential.cloudCredentialsRef.secretName"
STORE = "barbican.secretStore"
OLD_RELEASE = {"openStackRelease": "2025.1"}
OLD_IMAGE = {"keystone.image": {"repository": "a/b", "tag": "2025.1"}}
OWN = {f"keystone.{OWN_DATABASE}": {}, f"keystone.{OWN_CACHE}": {}}
BAD_RELEASE, HOLD = "Invalid openStackRelease", "smalt/hold-upgrade"
CEPH = {"name": "ceph", "type": "RBD", "rbd": RBD}


def listed(service):
    return {"status.services": [{"name": service, "ready": True}]}


def release(name):
    return {"openStackRelease": name}


def midway(wanted, keystone, glance):
    services = [
        {"name": name, "ready": True, "release": has} for name, has in {"keystone": keystone, "glance": glance}.items()
    ]
    return {**release(wanted), "status.services": services}


def frozen(rule, base, path, value, at=None, old=None):
    return Case(f"{rule} {path}", base, {path: value}, [f"Invalid {at or path}"], old=old or {})


CASES = [
    Case("an unchanged plane", FULL, {}, old={}),
    frozen("U1", FULL, "openStackRelease", "2026.2", old={"openStackRelease": "2027.1"}),
    Case("the next release", FULL, release("2026.2"), old={}),
    Case("a skipped release", FULL, release("2027.1"), [BAD_RELEASE], old={}, says="upgrade to 2026.2 first"),
    Case("an External plane runs nothing, so it may skip", EXTERNAL, release("2027.2"), old={}),
    Case("the way back", FULL, release("2026.1"), old=midway("2026.2", "2026.1", "2026.1")),
    Case("a typo that got in is corrected", FULL, release("2026.2"), old=midway("2027.1", "2026.1", "2026.1")),
    Case(
        "no way back once one has installed",
        FULL,
        release("2026.1"),
        [BAD_RELEASE],
        old=midway("2026.2", "2026.2", "2026.1"),
        says="the schema of keystone is migrated",
    ),
    Case(
        "no further release midway",
        FULL,
        release("2027.1"),
        [BAD_RELEASE],
        old=midway("2026.2", "2026.2", "2026.1"),
        says="since glance has 2026.1",
    ),
    Case(
        "an image that is left behind",
        FULL,
        release("2026.2"),
        warnings=["glance.image.tag"],
        old={"glance.image": {"repository": "a/b", "tag": "2026.1"}},
    ),
    Case("a hold", FULL, {"metadata.annotations": {HOLD: "nova"}}, old={}),
    Case(
        "a mistyped hold",
        FULL,
        {"metadata.annotations": {HOLD: "Nova"}},
        [f"Invalid metadata.annotations[{HOLD}]"],
        old={},
        says='did you mean "nova"?',
    ),
    Case(
        "U2 and U5 out of External",
        EXTERNAL,
        {"keystone": DROP},
        ["Invalid keystone.mode", "Invalid infrastructure"],
        old={},
    ),
    Case(
        "U2 and U5 into External",
        MINIMAL,
        {"spec": EXTERNAL["spec"]},
        ["Invalid keystone.mode", "Invalid infrastructure"],
        old={},
    ),
    frozen("U3", FULL, "region", "RegionTwo"),
    frozen("U4", FULL, CLOUDS, "other"),
    frozen("U6 to brownfield", FULL, DATABASE, {"host": "db"}),
    frozen("U6 to managed", BROWNFIELD, DATABASE, {}),
    frozen("U6", FULL, f"{DATABASE}.clusterRef.name", "other"),
    frozen("U6", FULL, f"{DATABASE}.database", "other"),
    frozen("U6", FULL, f"{DATABASE}.replicas", 5),
    frozen("U6", FULL, f"{DATABASE}.storageSize", "102400Mi"),
    frozen("U6", FULL, f"keystone.{OWN_DATABASE}.replicas", 1, old=OWN),
    Case(
        "U6 refilled from a changed sizing",
        MINIMAL,
        {"sizing.profile": "Standard"},
        [f"Invalid {DATABASE}.replicas", f"Invalid {DATABASE}.storageSize"],
        old={},
    ),
    Case("U6 another host", BROWNFIELD, {f"{DATABASE}.host": "other"}, warnings=[f"{DATABASE}.host"], old={}),
    frozen("U7", FULL, CACHE, {"servers": ["cache:11211"]}),
    frozen("U7", FULL, f"keystone.{OWN_CACHE}.clusterRef.name", "other", old=OWN),
    Case("U7 and U8 resizing", FULL, {f"{CACHE}.replicas": 5, f"{BUS}.replicas": 5}, old={}),
    frozen("U8 removing", MINIMAL, BUS, DROP, old={BUS: {}}),
    frozen("U8 to brownfield", FULL, BUS, {"secretRef": {"name": "bus"}}),
    frozen("U8", FULL, f"{BUS}.clusterRef.name", "other"),
    Case("U8 adding", MINIMAL, {BUS: {}}, old={}),
    frozen("U9 adding", FULL, f"nova.{OWN_CACHE}", {}, at="nova.dedicatedBackingServices"),
    frozen("U9 removing", FULL, f"keystone.{OWN_CACHE}", DROP, old=OWN),
    frozen("U9 dropping", MINIMAL, "keystone", DROP, at="keystone.dedicatedBackingServices", old=OWN),
    frozen("U10 adding", MINIMAL, "keystone.namespace", {"name": "far"}),
    frozen("U10", PLACED, "placement.namespace.name", "near"),
    frozen("U10", PLACED, "placement.namespace.lifecycle", "External"),
    frozen("U10 listed", MINIMAL, "placement.namespace", {"name": "far"}, old=listed("placement")),
    frozen("U11", PLACED, "placement.targetClusterRef", DROP),
    frozen("U11", PLACED, "placement.targetClusterRef.name", "core"),
    Case(
        "U9 to U11 spare a new service",
        PLACED,
        placed("placement") | {f"placement.{OWN_DATABASE}": {}},
        old={"placement": DROP},
    ),
    Case("U9 to U11 let a plain service go", FULL, {"horizon": DROP}, old={}),
    frozen("U12 to external", FULL, STORE, VAULT, old={STORE: {"dedicated": {}}}),
    frozen("U12", FULL, f"{STORE}.external.url", "https://other.example.com"),
    frozen("U12", FULL, f"{STORE}.external.namespace", "tenant"),
    frozen("U12", FULL, f"{STORE}.external.kvMountpoint", "other"),
    frozen("U12 listed", MINIMAL, STORE, VAULT, old=listed("barbican")),
    Case("U12 new credentials", FULL, {f"{STORE}.external.credentialsSecretRef.name": "other"}, old={}),
    frozen("U13", FULL, "cinder.backends", [CEPH | {"name": "volumes"}], at="cinder.backends[0].type"),
    frozen("U13", FULL, "cinder.backupBackend", CEPH | {"name": "backups"}, at="cinder.backupBackend.type"),
    Case(
        "U14",
        MINIMAL,
        {f"placement.{OWN_DATABASE}": {}},
        [f"Required placement.{OWN_DATABASE}.replicas", f"Required placement.{OWN_DATABASE}.storageSize"],
        old={"sizing": {"profileRef": {"name": "gone"}}},
    ),
    Case(
        "U14 with the profile",
        MINIMAL,
        {f"placement.{OWN_DATABASE}": {}},
        old={"sizing": {"profileRef": {"name": "site"}}},
        cluster=[profile("site", base="Minimal")],
    ),
    Case("C1 adding", MINIMAL, {"placement": {}}, ["Invalid metadata.name"], old={"metadata.name": "n" * 54}),
    Case("C1 kept", MINIMAL, {"regionDescription": "x"}, old={"metadata.name": "n" * 54, "placement": {}}),
    Case("C2 changed", FULL, {CENTRAL: "far"}, [f"Forbidden {CENTRAL}"], old={}),
    Case("C2 kept", FULL, {"regionDescription": "x"}, old={CENTRAL: "far"}),
    frozen("C3", EXTERNAL, "openStackRelease", "2025.2", old=OLD_RELEASE),
    frozen("C4", MINIMAL, "keystone.image.tag", "2025.2", old=OLD_IMAGE),
    Case("C4 adding", MINIMAL, {"horizon": {}}, ["Invalid horizon.image.tag"], ["openStackRelease"], old=OLD_RELEASE),
    Case(
        "C4 removing the override",
        edited(MINIMAL, OLD_RELEASE),
        {"keystone.image": DROP},
        ["Invalid keystone.image.tag"],
        ["openStackRelease"],
        old={"keystone.image": {"repository": "a/b", "tag": "2026.1"}},
    ),
    Case("C5 never on update", MINIMAL, {"regionDescription": "x"}, old={}, cluster=[neighbour("openstack")]),
    Case(
        "C6 changed",
        MINIMAL,
        {"placement.namespace.name": "far"},
        ["Invalid placement.namespace.name"],
        old={},
        cluster=[neighbour("far")],
    ),
    Case("C6 kept", PLACED, {"regionDescription": "x"}, old={}, cluster=[neighbour("far")]),
    Case("C6 its own claim", PLACED, {"horizon.namespace.name": "near"}, old={}),
    Case(
        "W4",
        MINIMAL,
        {"regionDescription": "x"},
        warnings=["openStackRelease", "keystone.image.tag"],
        old=OLD_RELEASE | OLD_IMAGE,
    ),
    Case("W6", FULL, {"cinder.backends": [CEPH]}, warnings=["cinder.backends"], old={}, says='NFS backend "volumes"'),
    Case("W7 dropped", FULL, {"cinder.backupBackend": DROP}, warnings=["cinder.backupBackend"], old={}),
    Case("W7 replaced", FULL, {"cinder.backupBackend": CEPH}, warnings=["cinder.backupBackend"], old={}),
    Case("W7 renamed", FULL, {"cinder.backupBackend.name": "other"}, old={}),
    Case("W6 and W7 without Cinder", FULL, {"cinder": DROP}, old={}),
]
