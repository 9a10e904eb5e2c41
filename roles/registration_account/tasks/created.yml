---
- name: Announce the takeover
  when: smalt_cr.spec.account.adopt | default(false)
  smalt.openstack.status:
    event:
      reason: AccountPasswordTakeover
      msg: If user "{{ registration_gates_result.user_name }}" exists, it is adopted and its password is replaced

- name: Say where a schedule is set
  when: smalt_cr.spec.account.rotation.mode | default('') == 'Scheduled'
  smalt.openstack.status:
    event:
      reason: ScheduledRotationDeferred
      msg: This mode sets no timer; a CredentialRotation with intervalDays rotates the password on a schedule
