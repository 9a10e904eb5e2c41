---
- name: Announce the takeover
  when: __registration_account_user.takes_over
  smalt.openstack.status:
    event:
      reason: AccountPasswordTakeover
      msg: User "{{ registration_gates_result.user_name }}" exists, and its password is replaced

- name: Say where a schedule is set
  when: smalt_cr.spec.account.rotation.mode | default('') == 'Scheduled'
  smalt.openstack.status:
    event:
      reason: ScheduledRotationDeferred
      msg: This mode sets no timer; a CredentialRotation with intervalDays rotates the password on a schedule
