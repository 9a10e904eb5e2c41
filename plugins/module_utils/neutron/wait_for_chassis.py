"""The init container's script. Any edit here restarts every agent, so it needs an upgrade note."""

# The kubelet rewrites `$(NAME)` and `$$` in a command. Neither occurs here with the name of a variable.
WAIT_FOR_CHASSIS = r"""if [ -z "${OVN_SB_CONNECTION:-}" ]; then
  echo "OVN_SB_CONNECTION is empty, so there is no Southbound database to ask" >&2
  exit 1
fi
uuid='[0-9a-f]\{8\}\(-[0-9a-f]\{4\}\)\{3\}-[0-9a-f]\{12\}'
tls=/etc/ovn/tls
said=
while :; do
  id=$(ovsdb-client --timeout=5 transact unix:/run/openvswitch/db.sock \
    '["Open_vSwitch",{"op":"select","table":"Open_vSwitch","where":[],"columns":["external_ids"]}]' 2>/dev/null |
    sed -n 's/.*\["system-id","\('"$uuid"'\)"\].*/\1/p')
  if [ -z "$id" ]; then
    state="Waiting for a system-id in the local Open vSwitch database"
  elif ovsdb-client --timeout=5 --no-leader-only -p $tls/tls.key -c $tls/tls.crt -C $tls/ca.crt \
    transact "$OVN_SB_CONNECTION" \
    '["OVN_Southbound",{"op":"select","table":"Chassis_Private","where":[["name","==","'"$id"'"]]}]' \
    2>/dev/null | grep -q "\"name\":\"$id\""; then
    echo "Chassis $id is registered in the Southbound database"
    exit 0
  else
    state="Waiting for chassis $id to register in the Southbound database"
  fi
  if [ "$state" != "$said" ]; then
    echo "$state"
    said=$state
  fi
  sleep 2
done
"""
