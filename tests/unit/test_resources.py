import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import UnknownKind, resource, resource_of


def test_a_bare_kind_means_the_kubernetes_one():
    assert resource("Service").path("openstack", "neutron") == "/api/v1/namespaces/openstack/services/neutron"


def test_a_group_tells_apart_kinds_of_one_name():
    user = resource_of({"apiVersion": "openstack.k-orc.cloud/v1alpha1", "kind": "User"})
    assert user.qualified_name == "users.openstack.k-orc.cloud"
    assert resource("User").qualified_name == "users.k8s.mariadb.com"


def test_a_cluster_scoped_path_has_no_namespace():
    assert resource("ClusterSecretStore").path("openstack", "a") == "/apis/external-secrets.io/v1/clustersecretstores/a"


def test_an_unknown_kind_is_named():
    with pytest.raises(UnknownKind, match="Widget"):
        resource("Widget")
