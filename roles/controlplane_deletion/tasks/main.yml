---
- name: Leave a ControlPlane that only others hold
  when: __controlplane_deletion_finalizers | intersect(smalt_cr.metadata.finalizers | default([])) == []
  smalt.openstack.status:
    then: end_pass

- name: Find out whether its namespace is being deleted too
  smalt.openstack.read:
    cluster: ""
    kind: Namespace
    name: "{{ smalt_cr.namespace }}"
    query:
      leaving: metadata.deletionTimestamp != null
  register: __controlplane_deletion_namespace

- name: Remove the plane from Keystone and OpenBao, while both can be reached
  ansible.builtin.import_tasks: identity.yml

- name: Keep the schemas and Keystone's keys, unless the plane says to drop them
  smalt.openstack.plane_parting:

- name: Remove what is outside its namespace, which no garbage collector follows
  ansible.builtin.include_tasks: elsewhere.yml

- name: Remove the children that need their siblings in order to go
  ansible.builtin.include_tasks: beside.yml

- name: Let its namespace go
  when: __controlplane_deletion_namespace.answers.leaving | default(false)
  ansible.builtin.include_tasks: namespace.yml

- name: Delete the anchor and whatever else has only its labels, such as the tenant stores of registration namespaces
  smalt.openstack.plane_teardown:
    group: labelled

# Any K-ORC object that outlives the plane, such as a foreign registration's, would keep them terminating.
- name: Delete and release the Secrets that K-ORC logs in with
  smalt.openstack.plane_release:
    group: logins

- name: Release the ControlPlane, and leave the rest to the garbage collector
  smalt.openstack.finalizer:
    names: "{{ __controlplane_deletion_finalizers }}"
    state: absent

- name: End the pass
  smalt.openstack.status:
    then: end_pass
