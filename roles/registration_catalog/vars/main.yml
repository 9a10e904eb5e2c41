---
__registration_catalog_service:
  type: "{{ smalt_cr.spec.catalog.serviceType }}"
  name: "{{ smalt_cr.spec.catalog.serviceName | default(smalt_cr.name) }}"
__registration_catalog_objects:
  - kind: Service
    name: "{{ registration_gates_result.prefix }}service"
    resource:
      type: "{{ __registration_catalog_service.type }}"
      name: "{{ __registration_catalog_service.name }}"
      enabled: true
      description: "{{ __registration_catalog_claim.description or none }}"
    detach: "{{ __registration_catalog_claim.detach }}"
  - kind: Region
    name: "{{ registration_gates_result.prefix }}region"
    filter:
      name: "{{ registration_gates_result.access.region }}"
__registration_catalog_retiring: "{{ __registration_catalog_retired.deleted + __registration_catalog_retired.terminating }}"
