"""Where the OpenBao operator, cert-manager and mariadb-operator ask more than their schemas show."""

from contextlib import contextmanager

from smalt_sandbox import manifest
from smalt_sandbox.api import ApiError
from smalt_sandbox.stand_ins.openbao import LIMITS, OPERATOR_NAMESPACE, QUOTA
from tests.support.driving import example
from tests.support.planes import DrivenPlane
from tests.support.services import settle, tenants

BAO = "cloud-barbican-bao"
DEDICATED = {"barbican": {"secretStore": {"dedicated": {}}}}
ENFORCE = "pod-security.kubernetes.io/enforce"


def fences(api, namespace):
    """What a pod that runs as root and names no resources would meet."""
    pod = manifest("Pod", namespace, "other", spec={"containers": [{"name": "other", "image": "other"}]})
    found = {"quota"} if api.request("GET", QUOTA[0].path(namespace, QUOTA[1]))["spec"] else set()
    found |= {"limits"} if api.request("GET", LIMITS[0].path(namespace, LIMITS[1]))["spec"]["limits"] else set()
    try:
        api.create(pod, dry_run=True)
    except ApiError as error:
        assert "violates PodSecurity" in error.message
        found.add("pod security")
    return found


def pod_security(api, namespace):
    labels = api.get("Namespace", "", namespace)["metadata"]["labels"]
    return {key: value for key, value in labels.items() if key.startswith("pod-security")}


def provisioned(api, tenant):
    place = tenant["metadata"]["namespace"], tenant["metadata"]["name"]
    api.wait_for_object("OpenBaoTenant", *place, lambda found: found.get("status", {}).get("provisioned"))


def restart_provisioner(api, tenant):
    api.patch_status("OpenBaoTenant", OPERATOR_NAMESPACE, tenant["metadata"]["name"], {"provisioned": None})
    provisioned(api, tenant)


@contextmanager
def hidden_provisioner(api):
    account, key = ("ServiceAccount", OPERATOR_NAMESPACE, "openbao-operator-provisioner"), "app.kubernetes.io/component"
    api.patch(*account, {"metadata": {"labels": {key: None}}})
    try:
        yield
    finally:
        api.patch(*account, {"metadata": {"labels": {key: "provisioner"}}})


def label(api, namespace, labels):
    api.patch("Namespace", "", namespace, {"metadata": {"labels": labels}})


def test_barbicans_openbao_fences_in_no_other_workload(sandbox, api, new_plane, namespace):
    ns = namespace
    label(api, ns, {ENFORCE: "baseline"})
    plane = new_plane(services=DEDICATED)
    settle(plane)
    assert (fences(api, ns), pod_security(api, ns)) == (set(), {ENFORCE: "baseline"})
    [tenant] = tenants(api, ns)

    # From here on no pass gets as far as Barbican, as when the database's pods are among those kept out.
    outage = sandbox.stand_ins.fail(ns, "MariaDB")
    # Each start of the provisioner stamps again, and the labels to go back to are the newest of the namespace's own.
    for own in ({ENFORCE: "restricted"}, {}):
        label(api, ns, {ENFORCE: own.get(ENFORCE)})
        plane.run()
        restart_provisioner(api, tenant)
        assert len(pod_security(api, ns)) == 3
        plane.run()
        assert pod_security(api, ns) == own

    # As the first release, and CobaltCore, leave it.
    with sandbox.stand_ins.stop(OPERATOR_NAMESPACE):
        api.patch("OpenBaoTenant", OPERATOR_NAMESPACE, tenant["metadata"]["name"], {"metadata": {"finalizers": None}})
        api.delete("OpenBaoTenant", OPERATOR_NAMESPACE, tenant["metadata"]["name"])
    instance, key = api.get("OpenBaoCluster", ns, BAO), api.secret(ns, f"{BAO}-unseal-key")
    owned = {"ownerReferences": plane.child("Keystone", "-keystone")["metadata"]["ownerReferences"][:1]}
    provisioned(
        api, api.create(manifest("OpenBaoTenant", ns, f"{BAO}-tenant", metadata=owned, spec={"targetNamespace": ns}))
    )
    assert fences(api, ns) == {"quota", "limits", "pod security"}
    with hidden_provisioner(api):
        [warning] = plane.run().warnings
    assert f"create an OpenBaoTenant for {ns} in the operator's namespace" in warning
    assert [one["metadata"]["name"] for one in tenants(api, ns)] == [f"{BAO}-tenant"]
    with sandbox.stand_ins.stop(OPERATOR_NAMESPACE):
        plane.run()
    [successor] = tenants(api, ns)
    provisioned(api, successor)
    # As on a target cluster whose rules are older than this need.
    with sandbox.fault_proxy(plane.kubeconfig) as proxy:
        proxy.fail("PATCH", rf"/namespaces/{ns}\?", 403)
        [warning] = plane.run(kubeconfig=proxy.kubeconfig).warnings
    assert "tenancy.namespacePodSecurityLabels.mode=external" in warning
    assert "Barbican" not in plane.run().steps
    assert (fences(api, ns), pod_security(api, ns)) == (set(), {})

    # Two tenants would take turns in setting the quota, so the plane's gives way to an administrator's.
    spec = {**successor["spec"], "quota": {"hard": {"pods": "500"}}}
    with sandbox.stand_ins.stop(OPERATOR_NAMESPACE):
        api.create(manifest("OpenBaoTenant", OPERATOR_NAMESPACE, ns, spec=spec))
        plane.run()
        assert [one["metadata"]["name"] for one in tenants(api, ns)] == [ns]
        api.delete("OpenBaoTenant", OPERATOR_NAMESPACE, ns)
    outage.release()
    settle(plane)
    assert (api.get("OpenBaoCluster", ns, BAO), api.secret(ns, f"{BAO}-unseal-key")) == (instance, key)

    plane.drop_data()
    plane.delete_all()
    api.wait_for(lambda: not tenants(api, ns), "the tenant to go")


def test_the_longest_names_reach_ready(sandbox, api, drive, namespace):
    """A registration's name, like the plane's, is a label value of children in other namespaces."""
    name = "n" * 54
    with sandbox.namespace(namespace.ljust(63, "x")) as ns:
        sandbox.seed_control_plane(ns, name)
        patch = {"metadata": {"name": name}}
        created = drive(example("controlplane-minimal.yaml", ns, patch))
        plane = DrivenPlane(sandbox, created.runner, created.kubeconfig, created.kind, ns, name)
        patch = {"metadata": {"name": "r" * 198}, "spec": {"controlPlaneRef": {"name": name, "namespace": None}}}
        registration = drive(example("keystone-service.yaml", ns, patch))
        plane.converge_all()
        registration.converge()
        common_names = [found["spec"]["commonName"] for found in api.list("Certificate", ns)]
        assert (len(set(common_names)), set(map(len, common_names))) == (2, {64})
        registration.delete()
        assert [user for user in api.list("User.openstack.k-orc.cloud", ns) if "rrr" in user["metadata"]["name"]] == []


def test_a_changed_static_password_reaches_the_database(sandbox, api, new_plane, namespace):
    """The test plays the Keystone operator, which hands the delivered Secret to mariadb-operator."""
    ns, path, secret = namespace, f"openstack/keystone/{namespace}/cloud/db", "cloud-keystone-db-credentials"
    vault, passwords = sandbox.stand_ins.vault, sandbox.stand_ins.schemas.passwords
    vault.write(path, {"username": "keystone", "password": "first"})
    plane = new_plane(infrastructure={"database": {"credentialsMode": "Static"}})
    plane.reach("DBCredentialsReady", "DBCredentialsReady")
    spec = {"mariaDbRef": {"name": "openstack-db"}, "passwordSecretKeyRef": {"name": secret, "key": "password"}}
    api.create(manifest("User", ns, "keystone", spec=spec))
    api.wait_for(lambda: passwords.get((ns, "keystone")) == "first", "the account")

    vault.write(path, {"username": "keystone", "password": "second"})
    sandbox.stand_ins.refresh("ExternalSecret", ns, secret)
    api.wait_for(lambda: passwords[ns, "keystone"] == "second", "the new password", timeout=5)


def test_a_neutrons_changed_password_reaches_the_database_and_its_secret_is_not_written(sandbox, api, new_neutron):
    neutron, passwords = new_neutron(), sandbox.stand_ins.schemas.passwords
    account = neutron.namespace, neutron.name
    neutron.run_until(lambda _: account in passwords, "the account")
    secret = api.put_secret(neutron.namespace, "neutron-db", {"username": "neutron", "password": "second"})
    neutron.run()
    api.wait_for(lambda: passwords[account] == "second", "the new password", timeout=5)
    assert api.get("Secret", neutron.namespace, "neutron-db") == secret
