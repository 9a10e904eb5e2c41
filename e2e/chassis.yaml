# The node's Open vSwitch and ovn-controller. The dummy datapath needs no kernel module, and carries no packet of the node's.
apiVersion: v1
kind: Pod
metadata: {name: chassis, namespace: compute}
spec:
  terminationGracePeriodSeconds: 1
  securityContext: {runAsUser: 42424, runAsGroup: 42424}
  containers:
    - name: chassis
      image: localhost/backing:e2e
      resources: {requests: {cpu: 100m}}
      envFrom: [{configMapRef: {name: chassis}}]
      env: [{name: OVN_RUNDIR, value: /tmp}]
      command:
        - sh
        - -ec
        - |
          ovsdb-tool create /tmp/db /usr/share/openvswitch/vswitch.ovsschema
          ovsdb-server /tmp/db --remote=punix:/run/openvswitch/db.sock &
          ovs-vsctl --retry --no-wait init -- set Open_vSwitch . external_ids:system-id=$SYSTEM_ID external_ids:hostname=node \
            external_ids:ovn-remote=$SOUTHBOUND external_ids:ovn-encap-type=geneve external_ids:ovn-encap-ip=$NODE_ADDRESS
          ovs-vswitchd --enable-dummy=override --disable-system --disable-system-route &
          exec ovn-controller --private-key=/tls/tls.key --certificate=/tls/tls.crt --ca-cert=/tls/ca.crt
      volumeMounts: [{name: tls, mountPath: /tls}, {name: run, mountPath: /run/openvswitch}]
  volumes:
    - {name: tls, secret: {secretName: ovn-client}}
    - {name: run, hostPath: {path: /run/openvswitch, type: Directory}}
