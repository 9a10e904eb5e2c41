---
- name: Warn of fields that cannot do what they promise
  when:
    - smalt_cr.status.observedGeneration | default(0) != smalt_cr.metadata.generation
    - __rotation_warning != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: ScheduleFieldsIneffective
      msg: "{{ __rotation_warning }}"

- name: Refuse a request that names no credential, or that would rotate without a pause
  smalt.openstack.condition:
    type: Ready
    unless:
      - applies: "{{ __rotation_target not in ['adminApplicationCredential', 'serviceAccountPassword'] }}"
        reason: UnsupportedTarget
        msg: spec.target "{{ __rotation_target }}" is neither adminApplicationCredential nor serviceAccountPassword
      - applies: "{{ __rotation_target == 'serviceAccountPassword' and not smalt_cr.spec.keystoneService | default('') }}"
        reason: MissingKeystoneService
        msg: spec.keystoneService is not set; it replaces the removed field spec.serviceAccount
      - applies: "{{ __rotation_scheduled and smalt_cr.spec.preRotationDays | default(0) >= smalt_cr.spec.intervalDays }}"
        reason: InvalidSchedule
        msg: spec.preRotationDays must be less than spec.intervalDays, or each new credential would be due at once

- name: Find the admin application credential, and nudge it if that is due
  when: __rotation_target == 'adminApplicationCredential'
  ansible.builtin.include_tasks: admin.yml

- name: Find the account, and nudge it if that is due
  when: __rotation_target == 'serviceAccountPassword'
  ansible.builtin.include_tasks: account.yml

- name: Announce the nudge
  when: __rotation_nudge.nudged or __rotation_requested
  smalt.openstack.status:
    event:
      reason: RotationNudged
      msg: Asked for {{ __rotation_subject }} to be replaced

- name: Report the outcome
  smalt.openstack.condition:
    type: Ready
    unless:
      - applies: "{{ __rotation_nudge.due }}"
        status: true
        reason: RotationTriggered
        msg: Asked for {{ __rotation_subject }} to be replaced
    reason: NoRotationNeeded
    msg: Nothing asks for {{ __rotation_subject }} to be replaced{{ __rotation_nudge.next and ' before ' ~ __rotation_nudge.next }}
