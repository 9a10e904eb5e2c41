---
- name: Delete the registrations, whose cleanup needs the admin credential
  smalt.openstack.plane_teardown:
    group: registrations
    deadline: "{{ __controlplane_deletion_deadlines.registrations }}"
  register: __controlplane_deletion_registrations

- name: Wait for them
  when: __controlplane_deletion_registrations.waiting
  smalt.openstack.wait:
    type: KORCReady
    reason: FinalizingServiceRegistrations
    msg: Waiting for the deletion of {{ __controlplane_deletion_registrations.remaining }}
    requeue: 10

- name: Go on without those that are stuck
  when: __controlplane_deletion_registrations.stalled
  block:
    - name: Warn of them
      smalt.openstack.status:
        event:
          type: Warning
          reason: ServiceRegistrationTeardownStalled
          msg: >-
            The teardown goes on after {{ __controlplane_deletion_after.registrations }}
            without waiting for {{ __controlplane_deletion_registrations.remaining }}
          once: ServiceRegistrationTeardownStalled

    - name: Delete their children
      smalt.openstack.plane_teardown:
        group: registration_children
        awaiting: purges
        deadline: "{{ __controlplane_deletion_deadlines.rest }}"
      register: __controlplane_deletion_registration_children

- name: Stop offering the admin credential to registrations
  smalt.openstack.wait:
    type: AdminCredentialReady
    reason: FinalizingORC
    msg: The ControlPlane is being deleted, which revokes the admin credential
    then: proceed

- name: Revoke the admin credential, while all that K-ORC needs for that is still there
  smalt.openstack.plane_revocation:
    deadline: "{{ __controlplane_deletion_deadlines.rest }}"
  register: __controlplane_deletion_credential

- name: Delete the PushSecrets while their store can still purge OpenBao
  smalt.openstack.plane_teardown:
    group: push_secrets
    deadline: "{{ __controlplane_deletion_deadlines.rest }}"
  register: __controlplane_deletion_pushes

- name: Wait for the revocation
  when: __controlplane_deletion_credential.waiting
  smalt.openstack.wait:
    type: KORCReady
    reason: FinalizingORC
    msg: >-
      Waiting for K-ORC to remove {{ __controlplane_deletion_credential.remaining }} from Keystone{{
      __controlplane_deletion_credential.obstacle and '. ' ~ __controlplane_deletion_credential.obstacle }}
    requeue: 10

# K-ORC logs in before it releases even an import, and their credential is gone.
- name: Delete and release the other K-ORC objects, and a credential that is stuck past the deadline
  smalt.openstack.plane_release:
    group: korc
  register: __controlplane_deletion_released

- name: Say what was released
  when: __controlplane_deletion_released.released != ''
  smalt.openstack.status:
    event:
      type: "{{ 'Warning' if __controlplane_deletion_credential.stalled else 'Normal' }}"
      reason: "{{ 'ORCTeardownStalled' if __controlplane_deletion_credential.stalled else 'ORCImportsReleased' }}"
      msg: >-
        {{ 'K-ORC did not finish in ' ~ __controlplane_deletion_after.rest
           if __controlplane_deletion_credential.stalled else 'They own nothing in Keystone' }}, so K-ORC's finalizers were removed from {{
        __controlplane_deletion_released.released }}

- name: Warn of what stays in Keystone
  when: __controlplane_deletion_released.orphaned != '' or __controlplane_deletion_credential.stalled
  smalt.openstack.status:
    event:
      type: Warning
      reason: ORCResourcesOrphaned
      msg: >-
        {{ 'Keystone could not confirm the revocation; check for' if __controlplane_deletion_credential.obstacle
           else 'Remove by hand what these leave in Keystone:' }} {{
        __controlplane_deletion_released.orphaned or __controlplane_deletion_credential.remaining }}
      once: ORCResourcesOrphaned

- name: Wait for the purge
  when: __controlplane_deletion_pushes.waiting or __controlplane_deletion_registration_children.waiting | default(false)
  smalt.openstack.wait:
    type: KORCReady
    reason: FinalizingORC
    msg: >-
      Waiting for External Secrets to purge OpenBao for
      {{ __controlplane_deletion_pushes.remaining or __controlplane_deletion_registration_children.remaining }}
    requeue: 10

- name: Give up on what is stuck
  when: __controlplane_deletion_pushes.stalled or __controlplane_deletion_registrations.stalled
  ansible.builtin.include_tasks: stuck.yml
