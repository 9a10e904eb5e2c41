---
- name: Release the resource
  smalt.openstack.finalizer:
    names: "{{ abandon_target_finalizers }}"
    state: absent

- name: Warn of what is left behind
  loop: "{{ abandon_target_finalizers | select('in', smalt_cr.metadata.finalizers) | list }}"
  smalt.openstack.status:
    event:
      type: Warning
      reason: RemoteChildrenAbandoned
      msg: >-
        Released the finalizer {{ item }} without deleting anything, because {{ smalt_cr.cluster | smalt.openstack.cluster_title }}
        has not resolved for 5 minutes; its children there remain

- name: End the pass
  smalt.openstack.status:
    then: end_pass
