---
__controlplane_keystone_block: "{{ smalt_plane.services.keystone.block }}"
__controlplane_keystone_schedule: >-
  {{ __controlplane_keystone_block.rotationInterval | smalt.openstack.rotation_schedule
     if 'rotationInterval' in __controlplane_keystone_block else none }}
__controlplane_keystone_default_proxy:
  repository: ghcr.io/c5c3/keystone-federation-proxy
  tag: latest

__controlplane_keystone_fields:
  bootstrap:
    adminPasswordSecretRef:
      name: "{{ smalt_plane.admin_password.name }}"
      key: "{{ smalt_plane.admin_password.key }}"
    region: "{{ smalt_cr.spec.region }}"
    publicEndpoint: "{{ smalt_plane.services.keystone.public_url or none }}"
  fernet:
    rotationSchedule: "{{ __controlplane_keystone_schedule }}"
  credentialKeys:
    rotationSchedule: "{{ __controlplane_keystone_schedule }}"
  federation:
    proxyImage: >-
      {{ __controlplane_keystone_block.federationProxyImage | default(__controlplane_keystone_default_proxy)
         | smalt.openstack.with_pull_policy(smalt_cr.spec.imagePullPolicy | default(none)) }}
    trustedDashboards: >-
      {{ [smalt_plane.services.horizon.public_url ~ '/auth/websso/'] if smalt_plane.services.horizon.public_url else none }}
  policyOverrides: >-
    {{ smalt_cr.spec.globalPolicyOverrides | default({})
       | combine(__controlplane_keystone_block.policyOverrides | default({}), recursive=true) or none }}
