---
__controlplane_catalog_description: "{{ smalt_cr.spec.regionDescription | default('') }}"
__controlplane_catalog_external: "{{ smalt_cr.spec.services.keystone.external }}"
__controlplane_catalog_service: "{{ smalt_cr.name }}-identity-service"
__controlplane_catalog_hints:
  Service: "; choose one with spec.services.keystone.external.catalog.identityServiceName"
  Endpoint: "; the catalog has this interface in several regions, and no field can choose among them"
