"""The KeystoneService controller, against one plane with an external Keystone."""

import re

import pytest

from smalt_sandbox import manifest
from tests.support.identity import (
    CLUSTER_STORE,
    GENERATION,
    ISSUED_AT,
    Transcript,
    changes_of,
    cloud_of,
    expect,
    expect_error,
    external_plane,
    korc,
    latch,
    mark_of,
    registration,
    reported,
    revive,
    run_cut,
    settled_external_plane,
)

FINALIZER = "c5c3.io/keystoneservice-teardown"
KORC_KINDS = ("RoleAssignment", "Role", "Endpoint", "Region", "Service", "User", "Project", "Domain")


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from settled_external_plane(sandbox, drive)


@pytest.fixture
def register(drive, plane, api):
    return lambda namespace=None, **spec: registration(drive, plane, namespace, **spec)


def admit(plane, namespace, roles=None):
    assignments = None if roles is None else [{"namespace": namespace, "allowedRoles": roles}]
    plane.edit(korc={"serviceRegistrations": {"allowedNamespaces": [namespace]}}, namespaceAssignments=assignments)


def children(service, plane):
    kinds = (*map(korc, KORC_KINDS), "Secret", "PushSecret", "ExternalSecret")
    return {
        (found["kind"], found["metadata"]["name"].removeprefix(service.prefix))
        for namespace in {service.namespace, plane.namespace}
        for kind in kinds
        for found in service.api.list(kind, namespace)
        if found["metadata"]["name"].startswith(service.name)
    }


def nudge(service, plane):
    patch = {"metadata": {"annotations": {GENERATION: ""}}}
    service.api.patch(korc("User"), plane.namespace, f"{service.prefix}user", patch)


def test_a_registration_from_another_namespace_lives_and_goes(register, plane, api, sandbox, namespace, proxy):
    endpoints = [
        {"interface": "internal", "url": "http://dns.svc:9001"},
        {"interface": "public", "url": "https://dns.example.com"},
    ]
    service = register(namespace, catalog={"endpoints": endpoints}, account={"roles": ["service", "admin"]})
    name, prefix, keystone, transcript = service.name, service.prefix, plane.keystone, Transcript(service)
    expect(service, "AccountReady", "NamespaceNotAllowed", namespace, "allowedNamespaces")
    assert service.condition("CatalogReady") == service.condition("AccountReady")
    assert service.get()["metadata"]["finalizers"] == [FINALIZER]

    admit(plane, namespace, roles=["service", "admin"])
    mark = sandbox.audit.mark()
    preview = service.run(check=True)
    assert preview.ready
    assert {"User", "Endpoint", "RoleAssignment", "ExternalSecret"} <= {change["kind"] for change in preview.changes}
    assert (service.writes_since(mark), children(service, plane)) == ([], set())

    service.converge()
    assert [service.condition(kind)[1] for kind in ("CatalogReady", "AccountReady", "Ready")] == [
        "CatalogRegistered",
        "AccountProvisioned",
        "AllReady",
    ]
    labels = {"c5c3.io/keystoneservice-name": name, "c5c3.io/keystoneservice-namespace": namespace}
    domain, user, project = "cloud-domain-default", f"{prefix}user", f"{prefix}project"
    in_region = {"serviceRef": f"{prefix}service", "regionRef": f"{prefix}region", "enabled": True}
    marked = {"description": mark_of(service, plane)}
    managed = {
        ("Service", "service"): {"type": "dns", "name": name, "enabled": True, **marked},
        ("Endpoint", "region-ep-internal"): endpoints[0] | in_region,
        ("Endpoint", "region-ep-public"): endpoints[1] | in_region,
        ("Project", "project"): {"name": f"service-{name}", "domainRef": domain, **marked},
        ("User", "user"): {
            "name": name,
            "domainRef": domain,
            "defaultProjectRef": project,
            "passwordRef": f"{prefix}password-v1",
            **marked,
        },
    }
    imports = {("Region", "region"): {"name": "RegionOne"}}
    for role, slug in (("service", "service-9df6b026"), ("admin", "admin-8c6976e5")):
        imports["Role", f"role-{slug}"] = {"name": role}
        managed["RoleAssignment", f"assign-{slug}"] = {
            "roleRef": f"{prefix}role-{slug}",
            "userRef": user,
            "projectRef": project,
        }
    for (kind, suffix), fields in (managed | imports).items():
        found, is_managed = service.part(korc(kind), suffix), (kind, suffix) in managed
        secret = "cloud-admin-password-cloud" if is_managed else "k-orc-clouds-yaml"
        assert found["spec"] == {
            "cloudCredentialsRef": {"secretName": secret, "cloudName": "admin"},
            "managementPolicy": "managed" if is_managed else "unmanaged",
            **({"resource": fields} if is_managed else {"import": {"filter": fields}}),
        }
        assert (found["metadata"]["labels"], found["metadata"].get("ownerReferences")) == (labels, None)
    delivery = {("Secret", "password-v1"), ("Secret", "source"), ("PushSecret", "backup")}
    delivery |= {("ExternalSecret", f"{name}-credentials"), ("Secret", f"{name}-credentials")}
    assert children(service, plane) == {*managed, *imports, *delivery}

    password, row = service.password(), keystone.one("Service", name=name)
    assert re.fullmatch(r"[\w-]{43}", password)
    assert keystone.accepts(name, password)
    assert (
        keystone.authenticate(cloud_of(api, namespace, f"{name}-credentials")).user_id
        == keystone.one("User", name=name)["id"]
    )
    path = f"openstack/keystone/{namespace}/{name}/service-accounts/credentials"
    assert sandbox.stand_ins.vault.read(path) == api.secret(namespace, f"{name}-credentials") | {
        "username": name,
        "project_name": f"service-{name}",
        "user_domain_name": "Default",
        "project_domain_name": "Default",
        "auth_url": keystone.url,
        "region_name": "RegionOne",
    }
    ids = {each["interface"]: each["id"] for each in keystone.find("Endpoint", serviceID=row["id"], region="RegionOne")}
    assert service.status["catalog"] == {
        "serviceID": row["id"],
        "endpoints": [{"interface": interface, "id": ids[interface]} for interface in ("internal", "public")],
    }
    assert service.status["account"] == {
        "secretName": f"{name}-credentials",
        "projectID": keystone.one("Project", name=f"service-{name}")["id"],
        "userID": keystone.one("User", name=name)["id"],
        "passwordGeneration": 1,
    }
    mark = sandbox.audit.mark()
    assert [(record.changes, record.requeue) for record in (service.run(), service.run(check=True))] == [([], None)] * 2
    assert service.writes_since(mark) == []
    transcript.assert_hides(password, api.secret(namespace, f"{name}-credentials")["clouds.yaml"])

    # Without an assignment, an account that has admin or adopts is frozen as it is.
    admit(plane, namespace)
    keystone.log.clear()
    expect(service, "AccountReady", "RoleNotAllowed", "has no entry", "refuses [admin]", requeue=None)
    service.edit(account={"roles": ["service", "admin", "Ádmin "]})
    expect(service, "AccountReady", "RoleNotAllowed", "refuses [admin, Ádmin ]", requeue=None)
    service.edit(account={"roles": ["service", "admin"]})
    assert (service.run().changes, service.record.cause[:2]) == ([], ("Stalled", "RoleNotAllowed"))
    assert (keystone.log, service.password(), service.condition("CatalogReady")[0]) == ([], password, "True")
    adopter = register(namespace, account={"userName": "anyone", "adopt": True})
    expect(adopter, "AccountReady", "AdoptionNotAllowed", f'lists "{namespace}/anyone"', requeue=None)
    admit(plane, namespace, roles=["service"])
    plane.annotate({"smalt/adoptable-users": f"{namespace}/another, elsewhere/anyone"})
    assert adopter.run().cause[:2] == ("Stalled", "AdoptionNotAllowed")
    assert children(adopter, plane) == set()
    for roles, listed in ((["service"], f"{namespace}/another, {namespace}/anyone"), (["service", "admin"], None)):
        admit(plane, namespace, roles=roles)
        plane.annotate({"smalt/adoptable-users": listed})
        assert "NotAllowed" not in adopter.run(check=True).msg

    # A refused role freezes the account, and a role that the spec drops still goes.
    admit(plane, namespace, roles=["member", "Service"])
    expect(service, "AccountReady", "RoleNotAllowed", "[member, Service]", "[service, admin]", requeue=None)
    service.edit(account={"roles": ["service"]})
    expect(service, "AccountReady", "RoleNotAllowed", "refuses [service]")
    api.wait_until_gone(korc("Role"), plane.namespace, f"{prefix}role-admin-8c6976e5")
    assert len(keystone.find("RoleAssignment", userID=service.status["account"]["userID"])) == 1

    # Consent that is withdrawn freezes everything, and never blocks the deletion.
    admit(plane, "elsewhere")
    service.edit(catalog=None)
    expect(service, "AccountReady", "NamespaceNotAllowed")
    assert keystone.find("Service", name=name)
    status = service.status
    with sandbox.stand_ins.hold(plane.namespace, korc("User"), prefix):
        api.delete("KeystoneService", namespace, name)
        with proxy.fail("DELETE", "/endpoints/"):
            assert "injected fault" in service.run(kubeconfig=proxy.kubeconfig).errors[0]
        record = service.run()
        assert (record.outcome, record.requeue, f'User "{user}"' in record.msg) == ("waiting", 10, True)
        *kept, deleting = service.status["conditions"]
        assert service.status | {"conditions": kept} == status | {"conditions": status["conditions"][:-1]}
        assert (deleting["type"], deleting["reason"], deleting["message"]) == ("Reconciling", "Deleting", record.msg)
    service.delete()
    assert children(service, plane) <= {("Secret", f"{name}-credentials")}
    assert keystone.find("Service", name=name) == keystone.find("User", name=name) == []
    assert sandbox.stand_ins.vault.read(path) is None


def test_the_gates_and_a_teardown_without_the_plane(drive, sandbox, api, namespace, proxy):
    plane = external_plane(sandbox, drive, namespace)
    service = registration(drive, plane, catalog=True)
    expect(service, "CatalogReady", "WaitingForAdminCredential", f"{namespace}/cloud")
    assert service.condition("AccountReady") == ("True", "AccountNotDeclared", "spec.account is not set")
    with proxy.fail("GET", "/controlplanes/"):
        assert service.run(kubeconfig=proxy.kubeconfig).outcome == "failed"
    assert service.condition("CatalogReady")[1] == "WaitingForAdminCredential"

    ready = {"type": "AdminCredentialReady", "status": "True", "reason": "Set", "message": ""}
    api.patch_status(
        "ControlPlane", namespace, "cloud", {"conditions": [ready | {"lastTransitionTime": "2026-01-01T00:00:00Z"}]}
    )
    expect(service, "CatalogReady", "ProbingForCollision", service.name, "Waiting for Secret/k-orc-clouds-yaml")
    assert service.part(korc("Service"), "service-probe")["metadata"]["ownerReferences"][0]["kind"] == "KeystoneService"

    api.delete("ControlPlane", namespace, "cloud")
    expect(service, "CatalogReady", "ControlPlaneNotFound", f"{namespace}/cloud")
    api.delete("KeystoneService", namespace, service.name)
    with proxy.fail("DELETE", "/services/"):
        record = service.run(kubeconfig=proxy.kubeconfig)
    assert (record.outcome, service.get()) == ("gone", None)
    assert "injected fault" in record.warnings[0]


def test_existing_rows_are_taken_only_with_consent(register, plane, api):
    keystone = plane.keystone
    row = keystone.add("Service", name="taken", type="dns", description="Theirs")
    public = keystone.add("Endpoint", serviceID=row["id"], interface="public", url="https://old", region="RegionOne")
    user = keystone.add("User", name="taken", domainID="default", password="its own password", description="Theirs")
    project = keystone.add("Project", name="taken", domainID="default")
    held = {"userID": user["id"], "projectID": project["id"], "roleID": keystone.one("Role", name="reader")["id"]}
    held = keystone.add("RoleAssignment", **held)
    keystone.log.clear()

    builder = register(account={"project": {"name": "taken"}})
    expect(builder, "AccountReady", "ServiceAccountCollision", 'Project "taken" already exists')
    assert builder.condition("CatalogReady") == ("True", "CatalogNotDeclared", "spec.catalog is not set")

    account = {"userName": "taken", "project": {"name": "taken", "create": False}, "rotation": {"mode": "Scheduled"}}
    endpoints = [{"interface": each, "url": f"https://{each}.example.com"} for each in ("public", "internal")]
    catalog = {"serviceName": "taken", "endpoints": endpoints}
    service = register(catalog=catalog, account=account | {"roles": ["reader", "service"]})
    expect(service, "AccountReady", "ServiceAccountCollision", 'User "taken" already exists', "spec.account.adopt")
    expect(service, "CatalogReady", "ServiceCollision", '"taken"', "spec.catalog.adopt")
    assert children(service, plane) == {("Service", "service-probe"), ("User", "user-probe"), ("Project", "project")}
    assert keystone.log == []

    service.edit(catalog={"adopt": True}, account={"adopt": True})
    service.converge()
    status = service.status
    assert (status["catalog"]["serviceID"], status["account"]["userID"]) == (row["id"], user["id"])
    assert (status["account"]["projectID"], status["account"]["passwordGeneration"]) == (project["id"], 2)
    assert keystone.accepts("taken", service.password())
    notes = service.part(korc("User"), "user")["metadata"]["annotations"]
    assert (notes.keys(), notes[GENERATION]) == ({GENERATION, ISSUED_AT}, "2")
    assert [(kind, reason) for kind, reason, _ in service.events()] == [
        ("Normal", "AccountPasswordTakeover"),
        ("Normal", "ScheduledRotationDeferred"),
    ]
    api.wait_for(
        lambda: not any(name.endswith(("probe", "-v1")) for _, name in children(service, plane)), "no leftovers"
    )

    rival = register(account=account | {"userName": "TÁKEN", "domainName": "default", "adopt": True})
    expect(
        rival,
        "AccountReady",
        "ServiceAccountCollision",
        f"already managed by the K-ORC User {plane.namespace}/{service.prefix}user",
    )
    assert rival.part(korc("User"), "user") is None
    assert keystone.accepts("taken", service.password())

    admin = register(account={"userName": "Ádmin", "domainName": "DEFAULT", "adopt": True})
    expect(
        admin,
        "AccountReady",
        "ServiceAccountCollision",
        "is the admin",
        "create this KeystoneService again",
        requeue=None,
    )
    assert children(admin, plane) == set()
    plane.edit(korc={"adminCredential": {"userName": "taken"}})
    expect(service, "AccountReady", "ServiceAccountCollision", "would delete the admin", requeue=None)
    plane.edit(korc={"adminCredential": {"userName": "admin"}})

    # What was adopted is let go, also once the spec no longer says so. What Smalt added to it goes.
    service.edit(catalog={"adopt": None}, account={"adopt": None})
    service.converge()
    assert len(keystone.find("Endpoint", serviceID=row["id"]) + keystone.find("RoleAssignment", userID=user["id"])) == 4
    service.delete()
    assert [keystone.one(kind, name="taken")["description"] for kind in ("Service", "User")] == ["Theirs"] * 2
    assert keystone.one("Endpoint", serviceID=row["id"])["id"] == public["id"]
    assert keystone.find("RoleAssignment", userID=user["id"]) == [held]


def test_a_user_that_another_object_manages_is_taken_even_while_keystone_lacks_it(register, plane):
    first = register(account={"userName": "claimed"})
    first.converge()
    plane.keystone.remove("User", plane.keystone.one("User", name="claimed")["id"])

    second = register(account={"userName": "claimed"})
    expect(second, "AccountReady", "ServiceAccountCollision", f"K-ORC User {plane.namespace}/{first.prefix}user")
    assert second.part(korc("User"), "user") is None
    # A probe that came and went would wake the next pass, for ever.
    assert second.part(korc("User"), "user-probe")
    assert second.run().changes == []


def test_a_foreign_object_with_a_childs_name_is_neither_written_nor_swept(register, plane, api, namespace):
    admit(plane, namespace)
    service = register(namespace, catalog=True)
    spec = {"cloudCredentialsRef": {"secretName": "none", "cloudName": "none"}, "resource": {"type": "other"}}
    api.create(manifest(korc("Service"), plane.namespace, f"{service.prefix}service", spec=spec))
    labels = {"c5c3.io/keystoneservice-name": service.name, "c5c3.io/keystoneservice-namespace": "elsewhere"}
    api.put_secret(namespace, "of-a-namesake", {"a": "b"}, metadata={"labels": labels})
    assert service.run().outcome == "failed"
    assert service.condition("CatalogReady")[1] == "CatalogError"
    assert "is not owned by KeystoneService" in service.condition("CatalogReady")[2]
    service.delete()
    foreign = service.part(korc("Service"), "service")["metadata"]
    assert (foreign["generation"], "deletionTimestamp" in foreign) == (1, False)
    assert api.secret(namespace, "of-a-namesake")


def test_the_catalog_block_reports_each_state(register, plane, api, sandbox, proxy):
    service, namespace = register(catalog=True), plane.namespace
    endpoint = f"{service.prefix}region-ep-public"
    with sandbox.stand_ins.fail(namespace, korc("Service"), service.prefix, message="x509: unknown authority"):
        expect(service, "CatalogReady", "TLSVerificationFailed", plane.keystone.url, "x509: unknown authority")
    with sandbox.stand_ins.hold(namespace, korc("Endpoint"), service.prefix):
        expect(service, "CatalogReady", "WaitingForCatalog", endpoint)
        assert service.status["catalog"]["endpoints"] == [{"interface": "public"}]
    for message, reason in (
        ("got 401 instead", "AuthenticationFailed"),
        ("no such host", "EndpointUnreachable"),
        ("No suitable endpoint could be found in the service catalog", "CatalogEndpointMismatch"),
        ("403: identity:create_application_credential", "CredentialDrift"),
    ):
        with sandbox.stand_ins.fail(namespace, korc("Endpoint"), service.prefix, message=message):
            expect(service, "CatalogReady", reason, message)
    revive(api, "Endpoint", namespace, endpoint)
    latch(api, "Endpoint", namespace, endpoint, "bad URL")
    expect(service, "CatalogReady", "CatalogFailed", f'Endpoint "{endpoint}" failed: bad URL')
    latch(api, "Endpoint", namespace, endpoint)
    expect_error(service, proxy, "PATCH", "/endpoints/.*/status", "CatalogReady", "TransportErrorRetryFailed", code=403)

    old = service.part(korc("Endpoint"), "region-ep-public")
    del old["spec"]["resource"]["regionRef"]
    old["spec"]["resource"]["url"] = "https://old.example.com"
    name, labelled = f"{service.prefix}endpoint-public", {"labels": old["metadata"]["labels"]}
    api.create(manifest("Endpoint", namespace, name, metadata=labelled, spec=old["spec"]))
    expect(service, "CatalogReady", "WaitingForCatalog", f"remove Endpoint/{name}")
    service.converge()
    assert plane.keystone.one("Endpoint", serviceID=service.status["catalog"]["serviceID"])["region"] == "RegionOne"

    service.edit(catalog=None, account={"project": {"name": "admin"}})
    expect(service, "CatalogReady", "WaitingForCatalog", "Removing", endpoint)
    assert "catalog" not in service.status
    service.converge()
    assert service.condition("CatalogReady")[1] == "CatalogNotDeclared"
    assert plane.keystone.find("Service", name=service.name) == []


def test_the_account_block_reports_each_state(register, plane, api, sandbox, proxy):
    plane.keystone.add("Domain", name="tenants")
    service = register(catalog={"endpoints": []}, account={"domainName": "tenants", "roles": ["reader", "Not There!"]})
    namespace, stand_ins, user = plane.namespace, sandbox.stand_ins, f"{service.prefix}user"
    with stand_ins.fail("", "ClusterSecretStore", name=CLUSTER_STORE["name"]):
        expect(service, "AccountReady", "SecretStoreNotReady", "openbao-cluster-store")
        assert service.status["account"] == {"secretName": f"{service.name}-credentials"}
    api.wait_for_condition("ClusterSecretStore", "", CLUSTER_STORE["name"])
    with stand_ins.hold(namespace, korc("User"), name=f"{user}-probe"):
        expect(service, "AccountReady", "ProbingForCollision", f'User "{service.name}"')
    expect(service, "AccountReady", "WaitingForServiceAccounts", "role-not-there-", "created externally")
    assert "may not exist" not in service.condition("AccountReady")[2]
    assert service.condition("CatalogReady")[0] == "True"
    service.clock_offset = 121
    expect(service, "AccountReady", "WaitingForServiceAccounts", "the role may not exist")

    plane.keystone.add("Role", name="Not There!")
    with stand_ins.vault.denying(f"openstack/keystone/{namespace}/{service.name}/"):
        expect(service, "AccountReady", "WaitingForServiceAccounts", "backup", "permission denied")
        assert service.child("ExternalSecret", "-credentials") is None
    service.converge()
    assert plane.keystone.accepts(service.name, service.password(), "tenants")

    latch(api, "User", namespace, user, "too weak")
    expect(service, "AccountReady", "ServiceAccountsFailed", f'User "{user}" failed: too weak')
    latch(api, "User", namespace, user)
    expect_error(service, proxy, "PATCH", "/users/.*/status", "AccountReady", "TransportErrorRetryFailed", code=403)
    revive(api, "User", namespace, user)
    with stand_ins.fail(namespace, korc("RoleAssignment"), service.prefix, message="Unauthorized"):
        expect(service, "AccountReady", "AuthenticationFailed", "RoleAssignment", "Unauthorized")
    expect_error(service, proxy, "GET", "/clustersecretstores/", "AccountReady", "ServiceAccountError")
    record = expect_error(service, proxy, "GET", "/regions/", "CatalogReady", "CatalogError")
    assert "KeystoneServiceAccount" not in record.steps
    expect_error(service, proxy, "GET", r"/domains\?", "CatalogReady", "ServiceAccountError")
    assert service.condition("AccountReady") == service.condition("CatalogReady")

    # The old password stays until Keystone has the new one, and Ready waits for its delivery.
    first = service.password()
    frozen = stand_ins.stop(namespace, "ExternalSecret", service.name)
    with stand_ins.stop(namespace, korc("User"), name=user):
        nudge(service, plane)
        expect(service, "AccountReady", "WaitingForServiceAccounts", "not yet sent password generation 2")
        assert service.part("Secret", "password-v1")
    expect(service, "AccountReady", "WaitingForServiceAccounts", "does not hold the current password")
    assert (service.password(), service.part("Secret", "password-v1")) == (first, None)
    frozen.release()
    service.converge()

    api.delete("Secret", namespace, f"{service.prefix}source")
    stand_ins.refresh("PushSecret", namespace, f"{service.prefix}backup")
    api.wait_for_condition("PushSecret", namespace, f"{service.prefix}backup", "Ready", "False", reason="SourceDeleted")
    service.converge()
    path = f"openstack/keystone/{namespace}/{service.name}/service-accounts/credentials"
    assert stand_ins.vault.read(path)["password"] == service.password()

    api.delete("Secret", namespace, f"{service.prefix}password-v2")
    service.converge()
    assert service.status["account"]["passwordGeneration"] == 3
    assert plane.keystone.accepts(service.name, service.password(), "tenants")

    service.edit(account=None)
    assert reported(service.run(), "AccountReady")["reason"] == "WaitingForServiceAccounts"
    service.converge()
    assert ("account" in service.status, plane.keystone.find("User", name=service.name)) == (False, [])


def test_passes_that_are_cut_after_each_write_make_one_password_for_each_generation(register, plane, api, proxy):
    service, passwords = register(account={"project": {"name": "admin", "create": False}, "roles": []}), set()

    def note_passwords():
        for generation in (1, 2, 3):
            if secret := api.secret(plane.namespace, f"{service.prefix}password-v{generation}"):
                passwords.add((generation, secret["password"]))

    for generation in (1, 2):
        run_cut(service, proxy, lambda record: record.ready, each=note_passwords)
        assert len(passwords) == service.status["account"]["passwordGeneration"] == generation
        assert (generation, service.password()) in passwords
        assert plane.keystone.accepts(service.name, service.password())
        assert ("lastPasswordRotation" in service.status["account"]) == (generation == 2)
        nudge(service, plane)
    assert changes_of(plane.keystone, "update", "User").count(service.status["account"]["userID"]) == 1
