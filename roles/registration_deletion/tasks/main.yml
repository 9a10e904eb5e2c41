---
- name: Leave alone a registration that has created nothing
  when: "'c5c3.io/keystoneservice-teardown' not in smalt_cr.metadata.finalizers | default([])"
  smalt.openstack.status: {then: end_pass}

- name: Read the ControlPlane
  smalt.openstack.registration:
    cluster: ""
  register: __registration_deletion_standing

# Without the plane K-ORC has no login, so waiting for it would never end.
- name: Delete every child
  smalt.openstack.registration_sweep:
    cluster: ""
    mark: "{{ __registration_deletion_standing.mark }}"
    everything: true
    keep: "{{ __registration_deletion_standing.leaves_rows }}"
    best_effort: "{{ not __registration_deletion_standing.plane_found }}"
  register: __registration_deletion_swept

- name: Wait until K-ORC and the store have removed them
  when: __registration_deletion_swept.error != '' or (__registration_deletion_standing.plane_found and __registration_deletion_left != [])
  smalt.openstack.status:
    then: "{{ 'fail' if __registration_deletion_swept.error else 'wait' }}"
    msg: "{{ __registration_deletion_swept.error or 'Removing ' ~ __registration_deletion_left | join(', ') }}"
    requeue: 10

- name: Release the KeystoneService
  smalt.openstack.finalizer:
    names: [c5c3.io/keystoneservice-teardown]
    state: absent

- name: End the pass
  smalt.openstack.status: {then: end_pass}
