---
- name: Read the KeystoneService
  smalt.openstack.read:
    cluster: ""
    kind: KeystoneService
    name: "{{ smalt_cr.spec.keystoneService }}"
    query:
      has_account: spec.account != null
    gate:
      until: present
      reason: KeystoneServiceNotFound
      msg: KeystoneService {{ smalt_cr.namespace }}/{{ smalt_cr.spec.keystoneService }} does not exist
      requeue: 10
  register: __rotation_registration

- name: Read its ControlPlane
  smalt.openstack.registration:
    cluster: ""
    of: "{{ __rotation_registration.object }}"
  register: __rotation_standing

# While one of these holds, the KeystoneService's controller would not act on a nudge.
- name: Wait until the plane allows the account
  smalt.openstack.condition:
    type: Ready
    unless:
      - applies: "{{ not __rotation_registration.answers.has_account }}"
        reason: NoAccountDeclared
        msg: KeystoneService "{{ smalt_cr.spec.keystoneService }}" has no spec.account
        requeue: 10
      - applies: "{{ not __rotation_standing.plane_found }}"
        reason: ControlPlaneNotFound
        msg: ControlPlane {{ __rotation_standing.plane }} does not exist
        requeue: 10
      - applies: "{{ not __rotation_standing.admitted }}"
        reason: NamespaceNotAllowed
        msg: "{{ __rotation_standing.namespace_refusal }}; cannot rotate"
        requeue: 10
      - applies: "{{ __rotation_standing.account_refusal != '' }}"
        reason: "{{ __rotation_standing.refusal_reason }}"
        msg: "{{ __rotation_standing.account_refusal }}; cannot rotate"
        requeue: 10

- name: Read the account's User
  smalt.openstack.read:
    cluster: ""
    kind: User.openstack.k-orc.cloud
    namespace: "{{ __rotation_standing.plane_namespace }}"
    name: "{{ __rotation_standing.prefix }}user"
  register: __rotation_user

- name: Wait until its password can be rotated
  vars:
    __rotation_user_title: User {{ __rotation_standing.plane_namespace }}/{{ __rotation_standing.prefix }}user
  smalt.openstack.condition:
    type: Ready
    unless:
      - applies: "{{ __rotation_user.found and __rotation_user.object is not smalt.openstack.child_of(__rotation_registration.object) }}"
        reason: ForeignServiceAccount
        msg: '{{ __rotation_user_title }} does not belong to KeystoneService "{{ smalt_cr.spec.keystoneService }}"'
        requeue: 10
      - applies: "{{ not __rotation_user.found }}"
        reason: "{{ 'WaitingForBootstrap' if __rotation_bootstrap else 'WaitingForServiceAccount' }}"
        msg: Waiting for the KeystoneService to create {{ __rotation_user_title }}
        requeue: 10
      - applies: "{{ __rotation_bootstrap and not __rotation_scheduled }}"
        status: true
        reason: BootstrapComplete
        msg: "{{ __rotation_user_title }} exists"
        then: end_pass
      - applies: "{{ __rotation_requested and not __rotation_standing.credential_ready }}"
        reason: WaitingForAdminCredential
        msg: Waiting for AdminCredentialReady of ControlPlane {{ __rotation_standing.plane }}
        requeue: 10

- name: Nudge it on request, or when it is due
  smalt.openstack.credential_nudge:
    cluster: ""
    target: "{{ __rotation_user.object }}"
    requested: "{{ __rotation_requested }}"
    owner: "{{ __rotation_registration.object }}"
    interval_days: "{{ smalt_cr.spec.intervalDays | default(none) }}"
    pre_rotation_days: "{{ smalt_cr.spec.preRotationDays | default(0) }}"
  register: __rotation_nudge
