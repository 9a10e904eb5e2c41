---
__rotation_target: "{{ smalt_cr.spec.target | default('') }}"
__rotation_bootstrap: "{{ smalt_cr.spec.bootstrap | default(false) }}"
__rotation_scheduled: "{{ 'intervalDays' in smalt_cr.spec }}"
__rotation_warning: "{{ smalt_cr.spec | smalt.openstack.schedule_warning }}"
__rotation_requested: >-
  {{ smalt_cr.spec.reMint | default(false) and not __rotation_bootstrap and not smalt_cr | smalt.openstack.rotation_served }}
__rotation_subject: >-
  {{ 'the admin application credential' if __rotation_target == 'adminApplicationCredential'
     else 'the password of KeystoneService "' ~ smalt_cr.spec.keystoneService ~ '"' }}
