---
# Unlike a skipped task, this costs stock Ansible no fork.
- name: Leave a declared service to its own role
  when: __controlplane_undeclared_service.declared
  ansible.builtin.meta: end_role

# A service with a namespace or a cluster of its own cannot be dropped, so all of this is beside the ControlPlane.
- name: With the opt-in delete all of it, and once it is gone stop issuing its database logins
  smalt.openstack.delete:
    cluster: ""
    objects: >-
      {{ __controlplane_undeclared_service
         | smalt.openstack.unwanted_objects(controlplane_undeclared_before, controlplane_undeclared_after) }}
    on_error:
      reason: "{{ __controlplane_undeclared_service.kind }}Error"
  register: controlplane_undeclared_result

# Keystone's login has a step of its own.
- name: Keep up what a preserved service needs to run
  when: __controlplane_undeclared_service.kept_up and controlplane_undeclared_service != 'keystone'
  ansible.builtin.include_tasks: keep_up.yml

- name: Report that the service is not managed
  smalt.openstack.condition:
    type: "{{ __controlplane_undeclared_service.kind }}Ready"
    reason: "{{ __controlplane_undeclared_service.kind }}NotManaged"
    msg: >-
      spec.services.{{ controlplane_undeclared_service }} is unset{{
      '' if __controlplane_undeclared_service.may_delete else __controlplane_undeclared_preserved }}{{ controlplane_undeclared_note }}
    then: "{{ controlplane_undeclared_then }}"
