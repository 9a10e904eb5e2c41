"""The parts of `make real` that work without the real programs."""

import http.client
from contextlib import closing

import pytest

from smalt_sandbox import SandboxError
from smalt_sandbox.real.network import Door, ServiceProxy
from smalt_sandbox.real.programs import supplied_folder

CRDS = ("openstack.k-orc.cloud_users", "external-secrets.io_pushsecrets", "generators.external-secrets.io_passwords")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SMALT_REAL", str(tmp_path))
    (tmp_path / "crds").mkdir()
    for name in CRDS:
        (tmp_path / "crds" / f"{name}.yaml").touch()
    for name in ("orc", "external-secrets", "bao"):
        (tmp_path / name).touch(0o755)
    return tmp_path


@pytest.mark.parametrize(
    ("file", "release"),
    [
        ("orc", "482412c0"),
        ("external-secrets", "2.9.0"),
        ("bao", "2.6.2"),
        (f"crds/{CRDS[0]}.yaml", "482412c0"),
        (f"crds/{CRDS[2]}.yaml", "2.9.0"),
    ],
)
def test_a_missing_part_is_named_with_its_release(folder, file, release):
    assert supplied_folder() == folder
    (folder / file).unlink()
    with pytest.raises(SandboxError) as refusal:
        supplied_folder()
    first, missing = str(refusal.value).splitlines()
    assert str(folder) in first
    assert file.partition("_")[0] in missing
    assert release in missing


def test_without_the_variable_the_working_folder_is_not_taken(folder, monkeypatch):
    monkeypatch.delenv("SMALT_REAL")
    monkeypatch.chdir(folder)
    with pytest.raises(SandboxError, match="Set SMALT_REAL"):
        supplied_folder()


def test_the_proxy_serves_only_the_sandboxs_services():
    visits = []
    door = Door(visits.append, None)
    local = door.origin.removeprefix("http://")
    proxy = ServiceProxy(lambda url: lambda request: request.send_error(418))

    def status(method, target):
        with closing(http.client.HTTPConnection(*proxy.server_address)) as connection:
            connection.request(method, target)
            return connection.getresponse().status

    try:
        assert status("GET", "http://keystone.a.svc.cluster.local:5000/v3") == 418
        assert [status("GET", door.origin), status("CONNECT", local), status("CONNECT", "bao.a.svc:8200")] == [502] * 3
        assert visits == []
        proxy.tunnels["bao.a.svc:8200"] = int(local.partition(":")[2])
        assert status("CONNECT", "bao.a.svc.cluster.local:8200") == 200
    finally:
        proxy.stop()
        door.close()
