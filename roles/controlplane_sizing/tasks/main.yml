---
- name: Read the SizingProfile
  when: __controlplane_sizing_name != ''
  smalt.openstack.read:
    kind: SizingProfile
    name: "{{ __controlplane_sizing_name }}"
    cluster: ""
    on_error:
      reason: SizingProfileError
  register: controlplane_sizing_result

- name: Report where the sizing comes from
  smalt.openstack.condition:
    type: SizingReady
    unless:
      - applies: "{{ __controlplane_sizing_name == '' }}"
        status: true
        reason: SizingResolved
        msg: sizing resolved from built-in profile "{{ smalt_cr.spec.sizing.profile | default('Standard') }}"
      - applies: "{{ not controlplane_sizing_result.found | default(false) }}"
        reason: SizingProfileNotFound
        msg: SizingProfile "{{ __controlplane_sizing_name }}" not found; the children keep their last projected sizing
        then: fail
    reason: SizingResolved
    msg: >-
      sizing resolved from SizingProfile "{{ __controlplane_sizing_name }}"
      (base "{{ controlplane_sizing_result.object.spec.base | default('Standard') }}")
