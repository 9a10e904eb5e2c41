---
# Informational: the override is honoured, and Ready does not depend on this.
- name: Report overrides of operator-owned keys
  smalt.openstack.condition:
    type: ExtraConfigHealthy
    holds: "{{ __extra_config_guard_overridden == [] }}"
    reason: NoOwnedKeysOverridden
    msg: spec.extraConfig overrides no operator-owned key
    otherwise:
      reason: OwnedKeysOverridden
      msg: "spec.extraConfig overrides operator-owned keys: {{ __extra_config_guard_overridden | join('; ') }}"
      event: Warning
      event_reason: ExtraConfigOwnedKeyOverride
      then: proceed
