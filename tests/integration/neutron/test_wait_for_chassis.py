"""The agent's init script against real OVSDB servers, with its two fixed folders moved to a temporary one."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.neutron.wait_for_chassis import WAIT_FOR_CHASSIS
from smalt_sandbox.api import wait_for
from smalt_sandbox.pki import Authority

PATH = f"{os.environ['PATH']}:/usr/sbin"
SOUTHBOUND_SCHEMA = Path("/usr/share/ovn/ovn-sb.ovsschema")
# The real schema comes only with the switch itself. This is the one column that the script reads.
EXTERNAL_IDS = {"type": {"key": "string", "value": "string", "min": 0, "max": "unlimited"}}
SWITCH_SCHEMA = {"name": "Open_vSwitch", "tables": {"Open_vSwitch": {"columns": {"external_ids": EXTERNAL_IDS}}}}
STALE, CURRENT, OTHER = (f"{digit * 8}-aaaa-4bbb-8ccc-0123456789ab" for digit in "123")

pytestmark = pytest.mark.skipif(
    not (shutil.which("ovsdb-server", path=PATH) and SOUTHBOUND_SCHEMA.exists()),
    reason="needs Debian's openvswitch-common and ovn-central",
)


class Node:
    def __init__(self, folder, cleanup):
        self.folder, self.cleanup = folder, cleanup
        self.environment = {"PATH": f"{folder}/bin:{PATH}", "OVS_RUNDIR": str(folder)}
        for name, text in Authority().tls_secret("ovn").items():
            (folder / name).write_text(text)
        # Each round notes its pause, and takes a shorter one.
        (folder / "bin").mkdir()
        (folder / "bin/sleep").write_text(f'#!/bin/sh\necho "$1" >>{folder}/pauses\nexec /bin/sleep 0.05\n')
        (folder / "bin/sleep").chmod(0o755)
        (folder / "pauses").touch()

    def start(self, log, *command, **environment):
        output = self.cleanup.enter_context((self.folder / log).open("w"))
        process = subprocess.Popen(
            command, cwd=self.folder, env=self.environment | environment, stdout=output, stderr=output
        )
        self.cleanup.callback(process.wait)
        self.cleanup.callback(process.kill)
        return process

    def serve(self, name, schema, *flags):
        assert self.start("tool.log", "ovsdb-tool", "create", f"./{name}.db", schema).wait() == 0
        self.start(f"{name}.log", "ovsdb-server", f"./{name}.db", f"--remote=punix:{self.folder}/{name}.sock", *flags)
        wait_for((self.folder / f"{name}.sock").exists, f"the server {name}")

    def transact(self, name, database, **operation):
        request = json.dumps([database, operation])
        client = self.start("client.log", "ovsdb-client", "transact", f"unix:{self.folder}/{name}.sock", request)
        assert (client.wait(), "error" in self.read("client.log")) == (0, False)

    def run_script(self, connection):
        script = WAIT_FOR_CHASSIS
        for prefix in ("/run/openvswitch", "/etc/ovn/tls"):
            assert prefix in script
            script = script.replace(prefix, str(self.folder))
        return self.start("script.log", "/bin/sh", "-c", script, OVN_SB_CONNECTION=connection)

    def read(self, name):
        return (self.folder / name).read_text()

    def after_three_rounds(self):
        wanted = len(self.read("pauses").split()) + 3
        wait_for(lambda: len(self.read("pauses").split()) >= wanted, "three rounds")
        return self.read("script.log").splitlines()


@pytest.fixture
def node():
    # pytest's own folders are too long for a socket's address.
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        yield Node(Path(folder), cleanup)


def test_no_southbound_address_is_an_error(node):
    assert node.run_script("").wait(10) == 1
    assert "OVN_SB_CONNECTION" in node.read("script.log")


def test_it_waits_until_this_nodes_chassis_is_registered(node):
    keys = (f"--{flag}={node.folder}/{name}" for flag, name in (("private-key", "tls.key"), ("certificate", "tls.crt")))
    node.serve("sb", SOUTHBOUND_SCHEMA, "--remote=pssl:0:127.0.0.1", f"--ca-cert={node.folder}/ca.crt", *keys)
    port = wait_for(lambda: re.search(r"listening on port (\d+)", node.read("sb.log")), "the port")[1]

    def register(chassis):
        node.transact("sb", "OVN_Southbound", op="insert", table="Chassis_Private", row={"name": chassis})

    def set_id(value):
        row = {"external_ids": ["map", [["hostname", "node"], ["other-id", OTHER], ["system-id", value]]]}
        node.transact("db", "Open_vSwitch", op="update", table="Open_vSwitch", where=[], row=row)

    register(OTHER)
    script = node.run_script(f"unix:{node.folder}/absent-member.sock,ssl:127.0.0.1:{port}")
    (no_id,) = node.after_three_rounds()
    assert "system-id" in no_id

    (node.folder / "switch.json").write_text(json.dumps(SWITCH_SCHEMA))
    node.serve("db", "switch.json")
    node.transact("db", "Open_vSwitch", op="insert", table="Open_vSwitch", row={})
    for not_a_uuid in ("node-1", OTHER.upper(), f"{OTHER}0"):
        set_id(not_a_uuid)
        assert node.after_three_rounds() == [no_id]

    set_id(STALE)
    assert [STALE in line for line in node.after_three_rounds()] == [False, True]
    set_id(CURRENT)
    assert [CURRENT in line for line in node.after_three_rounds()] == [False, False, True]
    assert script.poll() is None
    register(CURRENT)
    assert script.wait(30) == 0
    assert f"{CURRENT} is registered" in node.read("script.log").splitlines()[3]
    assert set(node.read("pauses").split()) == {"2"}
