"""What Smalt relies on when it asks Keystone itself."""

import pytest
import urllib3

from tests.support.identity import add_admin


@pytest.fixture(scope="module")
def keystone(sandbox):
    with sandbox.namespace() as namespace:
        yield sandbox.stand_ins.keystones.external(namespace, "secret")


def log_in(keystone, method, login, project=""):
    scope = {"scope": {"project": {"name": project, "domain": {"name": "Default"}}}} if project else {}
    auth = {"identity": {"methods": [method], method: login}, **scope}
    return urllib3.request("POST", f"{keystone.url}/auth/tokens", json={"auth": auth}, retries=False)


def as_user(keystone, name, password, project=""):
    login = {"user": {"name": name, "password": password, "domain": {"name": "Default"}}}
    return log_in(keystone, "password", login, project)


def read(keystone, path):
    token = as_user(keystone, "admin", "secret", "admin").headers["X-Subject-Token"]
    return urllib3.request("GET", f"{keystone.url}/{path}", headers={"X-Auth-Token": token}, retries=False)


def refusal(answer):
    return answer.status, answer.json()["error"]["code"]


def test_a_login_to_a_project_needs_a_role_there_and_tells_the_roles(keystone):
    user = keystone.add("User", name="nova", domainID="default", password="right")
    assert refusal(as_user(keystone, "nova", "wrong")) == refusal(as_user(keystone, "absent", "right")) == (401, 401)
    assert as_user(keystone, "nova", "right").json()["token"]["user"]["id"] == user["id"]
    assert refusal(as_user(keystone, "nova", "right", "admin")) == (401, 401)

    role, project = keystone.one("Role", name="member")["id"], keystone.one("Project", name="admin")["id"]
    grant = f"projects/{project}/users/{user['id']}/roles/{role}"
    assert refusal(read(keystone, grant)) == (404, 404)
    keystone.add("RoleAssignment", roleID=role, userID=user["id"], projectID=project)
    assert read(keystone, grant).status == 204
    granted = as_user(keystone, "nova", "right", "admin").json()["token"]["roles"]
    assert sorted(each["name"] for each in granted) == ["member", "reader"]

    keystone.update("User", user["id"], enabled=False)
    assert refusal(as_user(keystone, "nova", "right", "admin")) == (401, 401)
    keystone.remove("User", user["id"])
    assert refusal(read(keystone, grant)) == refusal(read(keystone, f"users/{user['id']}")) == (404, 404)


def test_a_credential_is_listed_under_its_user_and_opens_only_with_its_secret(keystone):
    user = add_admin(keystone, "operator", "secret")["id"]
    minted = keystone.add("ApplicationCredential", name="one", userID=user, secret="right")["id"]
    listed = read(keystone, f"users/{user}/application_credentials").json()["application_credentials"]
    assert [(row["id"], row["name"], "secret" in row) for row in listed] == [(minted, "one", False)]
    assert log_in(keystone, "application_credential", {"id": minted, "secret": "right"}).status == 201
    assert refusal(log_in(keystone, "application_credential", {"id": minted, "secret": "wrong"})) == (401, 401)
    keystone.set_password("operator", "another")
    assert log_in(keystone, "application_credential", {"id": minted, "secret": "right"}).status == 201
    keystone.remove("ApplicationCredential", minted)
    assert refusal(log_in(keystone, "application_credential", {"id": minted, "secret": "right"})) == (404, 404)


def test_lists_take_filters_and_compare_names_without_case(keystone):
    def found(path):
        return [row["id"] for row in read(keystone, path).json()[path.partition("?")[0]]]

    elsewhere = keystone.add("Domain", name="elsewhere")["id"]
    for kind in ("User", "Project"):
        row = keystone.add(kind, name="Glance", domainID=elsewhere)["id"]
        assert found(f"{kind.lower()}s?name=glance&domain_id={elsewhere}") == [row]
        assert found(f"{kind.lower()}s?name=glance&domain_id=default") == []
    [service] = found("services?type=identity&name=keystone")
    assert found("services?type=image&name=keystone") == []
    public = keystone.one("Endpoint", interface="public")["id"]
    assert found(f"endpoints?service_id={service}&interface=public&region_id=RegionOne") == [public]
    assert found(f"endpoints?service_id={service}&interface=public&region_id=RegionTwo") == []
    assert read(keystone, f"endpoints/{public}").json()["endpoint"]["region_id"] == "RegionOne"
    assert read(keystone, "regions/RegionOne").status == 200
