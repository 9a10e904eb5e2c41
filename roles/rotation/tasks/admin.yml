---
- name: List the namespace's ControlPlanes
  smalt.openstack.read:
    cluster: ""
    kind: ControlPlane
    query:
      names: "[].metadata.name"
    on_error:
      reason: ControlPlaneListError
  register: __rotation_planes

- name: Require exactly one
  smalt.openstack.condition:
    type: Ready
    unless:
      - applies: "{{ not __rotation_planes.found }}"
        reason: NoControlPlane
        msg: Namespace "{{ smalt_cr.namespace }}" has no ControlPlane
        requeue: 10
      - applies: "{{ __rotation_planes.answers.names | length > 1 }}"
        reason: AmbiguousControlPlane
        msg: Namespace "{{ smalt_cr.namespace }}" has several ControlPlanes ({{ __rotation_planes.answers.names | join(', ') }})

- name: Read its ApplicationCredential
  smalt.openstack.read:
    cluster: ""
    kind: ApplicationCredential
    name: "{{ __rotation_planes.answers.names[0] }}-admin-app-credential"
  register: __rotation_credential

- name: Wait for the plane to create it
  vars:
    __rotation_exists: "{{ __rotation_credential.found and __rotation_credential.object is smalt.openstack.child_of(__rotation_planes.objects[0]) }}"
  smalt.openstack.condition:
    type: Ready
    unless:
      - applies: "{{ not __rotation_exists }}"
        reason: "{{ 'WaitingForBootstrap' if __rotation_bootstrap else 'WaitingForApplicationCredential' }}"
        msg: Waiting for ControlPlane "{{ __rotation_planes.answers.names[0] }}" to create its admin application credential
        requeue: 10
      - applies: "{{ __rotation_bootstrap and not __rotation_scheduled }}"
        status: true
        reason: BootstrapComplete
        msg: The admin application credential exists
        then: end_pass
      # The one that is leaving has its grace period already.
      - applies: >-
          {{ __rotation_exists and __rotation_requested and 'gracePeriodDays' in smalt_cr.spec
             and 'deletionTimestamp' in __rotation_credential.object.metadata }}
        reason: WaitingForApplicationCredential
        msg: Waiting for ControlPlane "{{ __rotation_planes.answers.names[0] }}" to finish the re-mint that is under way
        requeue: 10

- name: Nudge it on request, when it is due, or if the admin password has changed
  smalt.openstack.credential_nudge:
    cluster: ""
    target: "{{ __rotation_credential.object }}"
    requested: "{{ __rotation_requested }}"
    owner: "{{ __rotation_planes.objects[0] }}"
    interval_days: "{{ smalt_cr.spec.intervalDays | default(none) }}"
    pre_rotation_days: "{{ smalt_cr.spec.preRotationDays | default(0) }}"
    grace_days: "{{ smalt_cr.spec.gracePeriodDays | default(none) }}"
  register: __rotation_nudge
