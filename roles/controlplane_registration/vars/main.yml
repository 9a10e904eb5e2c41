---
__controlplane_registration_service: "{{ smalt_plane.services[controlplane_registration_service] }}"
__controlplane_registration_name: "{{ smalt_cr.name }}-{{ controlplane_registration_name }}"
__controlplane_registration_public_url: "{{ __controlplane_registration_service.public_url or __controlplane_registration_service.internal_url }}"

__controlplane_registration_catalog:
  serviceType: "{{ controlplane_registration_type }}"
  serviceName: "{{ controlplane_registration_service }}"
  endpoints:
    # A Service's name resolves only inside its own cluster.
    - interface: internal
      url: >-
        {{ __controlplane_registration_public_url if __controlplane_registration_service.cluster
           else __controlplane_registration_service.internal_url }}
    - interface: public
      url: "{{ __controlplane_registration_public_url }}"

__controlplane_registration_object:
  apiVersion: c5c3.io/v1alpha1
  kind: KeystoneService
  metadata:
    name: "{{ __controlplane_registration_name }}"
    namespace: "{{ __controlplane_registration_service.namespace }}"
  spec:
    controlPlaneRef:
      name: "{{ smalt_cr.name }}"
      namespace: "{{ smalt_cr.namespace }}"
    catalog: "{{ __controlplane_registration_catalog if controlplane_registration_type else none }}"
    account:
      userName: "{{ controlplane_registration_user }}"
      project: "{{ controlplane_registration_project }}"
      roles: "{{ controlplane_registration_roles }}"

__controlplane_registration_mirror: >-
  {{ __controlplane_registration_service.namespace | smalt.openstack.kv_external_secret(
       __controlplane_registration_name ~ '-credentials',
       smalt_plane.store,
       'openstack/keystone/%s/%s/service-accounts/credentials' % (__controlplane_registration_service.namespace, __controlplane_registration_name),
       ['password', 'clouds.yaml']) }}

# Changes once a new password is in the store, which External Secrets would otherwise fetch up to an hour later.
__controlplane_registration_nudge:
  metadata:
    annotations:
      external-secrets.io/force-sync: >-
        {{ 'pending' if controlplane_registration_result.missing_account
           else 'password-v%s' % controlplane_registration_result.object.status.account.passwordGeneration | default(1) }}
