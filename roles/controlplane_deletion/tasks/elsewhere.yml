---
- name: Delete the services in namespaces of their own, whose cleanup needs the tenant store there
  smalt.openstack.plane_teardown:
    group: services_elsewhere
    deadline: "{{ __controlplane_deletion_deadlines.elsewhere }}"
  register: __controlplane_deletion_services

- name: Wait for the target clusters
  smalt.openstack.plane_targets:
  register: __controlplane_deletion_targets

- name: Warn of those that are given up
  when: __controlplane_deletion_targets.abandoned != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: RemoteChildrenAbandoned
      msg: "The cluster has not resolved for 5 minutes, so the children stay in {{ __controlplane_deletion_targets.abandoned }}"
      once: RemoteChildrenAbandoned

- name: Wait for the services
  when: __controlplane_deletion_services.waiting
  smalt.openstack.wait:
    type: NamespacesReady
    reason: FinalizingNamespaces
    msg: Waiting for the deletion of {{ __controlplane_deletion_services.remaining }}
    requeue: 15

- name: Warn of those that are stuck
  when: __controlplane_deletion_services.stalled
  smalt.openstack.status:
    event:
      type: Warning
      reason: NamespaceTeardownStalled
      msg: "The teardown goes on after 7 minutes without waiting for {{ __controlplane_deletion_services.remaining }}"
      once: NamespaceTeardownStalled

- name: Back up Keystone's keys while its tenant store is there
  ansible.builtin.include_tasks: keys.yml

- name: Delete the rest of its objects there, the Managed namespaces, and OpenBao's ClusterRoleBinding
  smalt.openstack.plane_sweep:
  register: __controlplane_deletion_swept

- name: Warn of a Managed namespace that is not this plane's
  when: __controlplane_deletion_swept.spared != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: NamespaceNotOwned
      msg: "Not deleted, for lack of this ControlPlane's ownership marks: {{ __controlplane_deletion_swept.spared }}"
      once: NamespaceNotOwned

- name: Warn of a binding that stays
  when: __controlplane_deletion_swept.refusal != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: AuthDelegatorBindingNotReclaimed
      msg: "Delete the binding by hand: {{ __controlplane_deletion_swept.refusal }}"
      once: AuthDelegatorBindingNotReclaimed
