---
- name: Digest the client certificate, so that a new one rolls the pods
  smalt.openstack.ovn_client:
    source: "{{ agent_daemon_set_chassis.client_secret }}"
    on_error: "{{ __agent_daemon_set_on_error }}"
  register: __agent_daemon_set_identity

# Going on without the digest would roll every node, onto a volume that cannot be mounted.
- name: Wait for the client certificate
  when: __agent_daemon_set_identity.digest == ''
  smalt.openstack.wait:
    type: ChassisReady
    reason: ChassisNotReady
    msg: >-
      Waiting for the OVN client Secret {{ smalt_cr.namespace }}/{{ agent_daemon_set_chassis.client_secret }}
      to carry tls.crt, tls.key and ca.crt
    requeue: 15

- name: Apply the DaemonSet
  smalt.openstack.apply:
    objects: ["{{ __agent_daemon_set_object }}"]
    recreate_on: [spec.selector]
    on_error: "{{ __agent_daemon_set_on_error }}"
  register: __agent_daemon_set_applied

- name: Mirror its node counts
  smalt.openstack.status:
    fields:
      desiredNumberScheduled: "{{ __agent_daemon_set_nodes or none }}"
      numberReady: "{{ __agent_daemon_set_ready or none }}"

- name: Wait until every node runs a ready pod
  smalt.openstack.condition:
    type: DaemonSetReady
    holds: "{{ __agent_daemon_set_applied.objects is smalt.openstack.available }}"
    reason: DaemonSetReady
    msg: The metadata-agent DaemonSet runs a ready pod on {{ __agent_daemon_set_nodes }} nodes
    fields:
      installedImage: "{{ smalt_cr.spec.image | smalt.openstack.image_reference }}"
    otherwise:
      reason: DaemonSetProgressing
      msg: "Waiting for the metadata-agent DaemonSet: {{ __agent_daemon_set_ready }} of {{ __agent_daemon_set_nodes }} nodes run a ready pod"
      requeue: 10
