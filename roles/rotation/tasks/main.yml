---
- name: Say that no schedule runs
  when:
    - smalt_cr.status.observedGeneration | default(0) != smalt_cr.metadata.generation
    - smalt_cr.spec.keys() | intersect(['intervalDays', 'preRotationDays', 'gracePeriodDays']) != []
  smalt.openstack.status:
    event:
      reason: ScheduledRotationDeferred
      msg: Nothing rotates on a schedule, so intervalDays, preRotationDays and gracePeriodDays have no effect

- name: Refuse a request that names no credential
  smalt.openstack.condition:
    type: Ready
    unless:
      - applies: "{{ __rotation_target not in ['adminApplicationCredential', 'serviceAccountPassword'] }}"
        reason: UnsupportedTarget
        msg: spec.target "{{ __rotation_target }}" is neither adminApplicationCredential nor serviceAccountPassword
      - applies: "{{ __rotation_target == 'serviceAccountPassword' and not smalt_cr.spec.keystoneService | default('') }}"
        reason: MissingKeystoneService
        msg: spec.keystoneService is not set; it replaces the removed field spec.serviceAccount

- name: Find the admin application credential, and nudge it if that is due
  when: __rotation_target == 'adminApplicationCredential'
  ansible.builtin.include_tasks: admin.yml

- name: Find the account, and nudge it if that is due
  when: __rotation_target == 'serviceAccountPassword'
  ansible.builtin.include_tasks: account.yml

- name: Announce the nudge
  when: __rotation_nudge.nudged or __rotation_requested
  smalt.openstack.status:
    fields: "{{ {'lastTriggeredGeneration': smalt_cr.metadata.generation} if __rotation_requested else {} }}"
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
    msg: Nothing asks for {{ __rotation_subject }} to be replaced
