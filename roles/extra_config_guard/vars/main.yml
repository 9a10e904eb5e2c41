---
__extra_config_guard_overridden: "{{ smalt_cr.spec | smalt.openstack.overridden_keys(smalt_cr.kind) }}"
