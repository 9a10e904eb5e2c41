---
- name: Start the catalog's status afresh
  smalt.openstack.status:
    fields:
      catalog: "{{ {} if 'catalog' in smalt_cr.spec else none }}"
    then: "{{ 'proceed' if 'catalog' in smalt_cr.spec else 'end_step' }}"

- name: Make sure that the service is nobody else's
  smalt.openstack.korc_probe:
    cluster: ""
    access: "{{ registration_gates_result.access }}"
    guard: "{{ registration_gates_result.guards_rows }}"
    kind: Service
    name: "{{ registration_gates_result.prefix }}service"
    filter: "{{ __registration_catalog_service }}"
    adopt: "{{ smalt_cr.spec.catalog.adopt | default(false) }}"
    collision:
      reason: ServiceCollision
      msg: >-
        The catalog already has a service "{{ __registration_catalog_service.name }}" of type "{{ smalt_cr.spec.catalog.serviceType }}";
        spec.catalog.adopt takes it over
    on_error:
      reason: CatalogError
  register: __registration_catalog_claim

- name: Apply the service, the region's import and the endpoints
  smalt.openstack.korc:
    cluster: ""
    access: "{{ registration_gates_result.access }}"
    labels: "{{ registration_gates_result.labels }}"
    with_password: true
    take_over: true
    adopt: "{{ smalt_cr.spec.catalog.adopt | default(false) }}"
    on_adopted: "{{ __registration_catalog_claim.adopted }}"
    verify: true
    objects: "{{ __registration_catalog_objects + registration_gates_result.endpoint_objects }}"
    on_error:
      reason: CatalogError
  register: __registration_catalog_rows

- name: Publish their ids
  smalt.openstack.status:
    fields:
      catalog: "{{ __registration_catalog_rows.objects | smalt.openstack.catalog_status }}"

- name: Wait until Keystone has them
  when: __registration_catalog_rows.problem != ''
  smalt.openstack.wait:
    type: CatalogReady
    unless:
      - applies: "{{ __registration_catalog_rows.retry_error != '' }}"
        reason: TransportErrorRetryFailed
        msg: "{{ __registration_catalog_rows.retry_error }}"
        then: fail
      - applies: "{{ __registration_catalog_rows.terminal != '' }}"
        reason: CatalogFailed
        msg: "{{ __registration_catalog_rows.terminal }}"
        requeue: 10
    reason: "{{ __registration_catalog_rows.failure_reason or 'WaitingForCatalog' }}"
    msg: "{{ __registration_catalog_rows.failure or __registration_catalog_rows.pending }}"
    requeue: 10

- name: Retire the endpoints that older versions registered without a region
  smalt.openstack.delete:
    cluster: ""
    namespace: "{{ registration_gates_result.plane_namespace }}"
    kinds: [Endpoint]
    names: "{{ registration_gates_result.regionless_endpoints }}"
    on_error:
      reason: CatalogError
  register: __registration_catalog_retired

- name: Report the catalog entry
  smalt.openstack.condition:
    type: CatalogReady
    holds: "{{ __registration_catalog_retiring == [] }}"
    reason: CatalogRegistered
    msg: >-
      Service "{{ __registration_catalog_service.name }}" of type "{{ smalt_cr.spec.catalog.serviceType }}" is registered
      with {{ registration_gates_result.endpoint_objects | length }} endpoint(s)
    otherwise:
      reason: WaitingForCatalog
      msg: Waiting for K-ORC to remove {{ __registration_catalog_retiring | join(', ') }}
      requeue: 10
