---
__controlplane_horizon_default_key:
  name: horizon-secret-key
  key: secret-key

__controlplane_horizon_fields:
  # The shared block names a backend of oslo.cache, which Django cannot load.
  cache:
    backend: django.core.cache.backends.memcached.PyMemcacheCache
  secretKeyRef: "{{ smalt_plane.services.horizon.block.secretKeyRef | default(__controlplane_horizon_default_key) }}"
  extraConfig: "{{ smalt_plane.services.horizon.block.extraConfig | default(none) or none }}"
  websso: "{{ __controlplane_horizon_login.spec.websso | default(none) }}"
  multiDomain: "{{ __controlplane_horizon_login.spec.multiDomain | default(none) }}"
