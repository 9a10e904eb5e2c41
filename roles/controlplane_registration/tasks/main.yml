---
# The caller finds the stored KeystoneService in controlplane_registration_result.object.
- name: Apply the KeystoneService, and reset what others added to it
  smalt.openstack.builtin_registration:
    cluster: ""
    registration: "{{ __controlplane_registration_object }}"
    on_error:
      reason: ServiceRegistrationError
  register: controlplane_registration_result

- name: Fetch its credentials on the service's cluster too
  when: __controlplane_registration_service.cluster != ''
  ansible.builtin.include_tasks: placed.yml

- name: Wait for the account
  when: controlplane_registration_result.missing_account != ''
  smalt.openstack.wait:
    type: "{{ __controlplane_registration_service.kind }}Ready"
    reason: WaitingForServiceRegistration
    msg: "{{ controlplane_registration_result.missing_account }}"
    requeue: 10
