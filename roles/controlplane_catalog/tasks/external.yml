---
# An installation need not publish every interface, so only the one that K-ORC uses is waited for.
- name: Import the identity service and its endpoints
  smalt.openstack.korc:
    cluster: ""
    objects:
      - kind: Service
        name: "{{ __controlplane_catalog_service }}"
        filter:
          type: identity
          name: "{{ __controlplane_catalog_external.catalog.identityServiceName | default(none) }}"
      - kind: Endpoint
        name: "{{ smalt_cr.name }}-identity-endpoint-public"
        filter: {interface: public, serviceRef: "{{ __controlplane_catalog_service }}"}
        optional: "{{ __controlplane_catalog_external.endpointType != 'public' }}"
      - kind: Endpoint
        name: "{{ smalt_cr.name }}-identity-endpoint-internal"
        filter: {interface: internal, serviceRef: "{{ __controlplane_catalog_service }}"}
        optional: "{{ __controlplane_catalog_external.endpointType != 'internal' }}"
      - kind: Endpoint
        name: "{{ smalt_cr.name }}-identity-endpoint-admin"
        filter: {interface: admin, serviceRef: "{{ __controlplane_catalog_service }}"}
        optional: "{{ __controlplane_catalog_external.endpointType != 'admin' }}"
    on_error:
      reason: ImportError
  register: __controlplane_catalog_imports

- name: Publish what they resolved to
  smalt.openstack.status:
    fields:
      catalog:
        imports: "{{ __controlplane_catalog_imports.objects }}"

- name: Wait for the service and the endpoint in use
  smalt.openstack.condition:
    type: CatalogReady
    unless:
      - applies: "{{ __controlplane_catalog_imports.retry_error != '' }}"
        reason: TransportErrorRetryFailed
        msg: "{{ __controlplane_catalog_imports.retry_error }}"
        then: fail
      - applies: "{{ __controlplane_catalog_imports.failure_reason != '' }}"
        reason: "{{ __controlplane_catalog_imports.failure_reason }}"
        msg: "{{ __controlplane_catalog_imports.failure }}"
        requeue: 10
      - applies: "{{ __controlplane_catalog_imports.terminal != '' }}"
        reason: CatalogFailed
        msg: "{{ __controlplane_catalog_imports.terminal }}{{ __controlplane_catalog_hints.get(__controlplane_catalog_imports.ambiguous_kind, '') }}"
        requeue: 10
      - applies: "{{ __controlplane_catalog_imports.outdated != '' }}"
        reason: CatalogFailed
        msg: "{{ __controlplane_catalog_imports.outdated }}"
        requeue: 10
      - applies: "{{ __controlplane_catalog_imports.stalled != '' }}"
        reason: ImportStalled
        msg: >-
          The import {{ __controlplane_catalog_imports.stalled }} has matched nothing at {{ smalt_plane.auth_url }} for over 2 minutes;
          check external.endpointType ("{{ __controlplane_catalog_external.endpointType }}") and spec.region ("{{ smalt_cr.spec.region }}"){{
          ', since the external catalog may publish no such interface' if __controlplane_catalog_imports.stalled_kind == 'Endpoint'
          else ', and external.catalog.identityServiceName' }}
        requeue: 10
      - applies: "{{ __controlplane_catalog_imports.pending != '' }}"
        reason: WaitingForCatalog
        msg: "{{ __controlplane_catalog_imports.pending }}"
        requeue: 10
    reason: CatalogImported
    msg: >-
      Imported the identity service and {{ __controlplane_catalog_imports.objects[1:] | selectattr('resolved') | list | length }}
      of 3 endpoint interfaces from {{ smalt_plane.auth_url }}
    then: end_step
