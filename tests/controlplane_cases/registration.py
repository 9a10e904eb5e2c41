"""The rules for a KeystoneService."""

from .case import DROP, REGISTRATION, Case

URL = "catalog.endpoints.0.url"


def frozen(path, value, old=None):
    change = "dropped" if value is DROP else f"set to {value}"
    return Case(f"{path} {change}", REGISTRATION, {path: value}, [f"Invalid {path}"], old=old or {})


def free(rule, edits, old=None):
    return Case(rule, REGISTRATION, edits, old=old or {})


CASES = [
    Case("a URL with no host", REGISTRATION, {URL: "https://:9001"}, ["Invalid catalog.endpoints[0].url"]),
    Case("a long name", REGISTRATION, {"metadata.name": "n" * 199}, ["Invalid metadata.name"], says="198"),
    Case(
        "a long name with no roles",
        REGISTRATION,
        {"metadata.name": "n" * 211, "account.roles": []},
        ["Invalid metadata.name"],
        says="210",
    ),
    Case("the longest name", REGISTRATION, {"metadata.name": "n" * 198}),
    frozen("controlPlaneRef.name", "other"),
    frozen("controlPlaneRef.namespace", "other"),
    frozen("controlPlaneRef.namespace", DROP),
    frozen("catalog.serviceType", "other"),
    frozen("catalog.serviceName", "other"),
    frozen("catalog.serviceName", DROP, old={"catalog.serviceName": "other"}),
    frozen("account.userName", "other"),
    frozen("account.domainName", "Default"),
    frozen("account.domainName", DROP, old={"account.domainName": "Default"}),
    frozen("account.project.name", "other"),
    frozen("account.project.create", DROP),
    free(
        "spelling out the plane's namespace", {"controlPlaneRef.namespace": "dns"}, {"controlPlaneRef.namespace": DROP}
    ),
    free("spelling out the service name", {"catalog.serviceName": "designate"}),
    free("spelling out create", {"account.project.create": False}, {"account.project.create": DROP}),
    free("dropping a block", {"catalog": DROP}),
    free("adding a block", {"account": {"userName": "other", "project": {"name": "other"}}}, {"account": DROP}),
    free(
        "the fields that may change",
        {URL: "https://new", "catalog.adopt": True, "account.roles": ["admin"], "account.rotation.mode": "Scheduled"},
    ),
]
