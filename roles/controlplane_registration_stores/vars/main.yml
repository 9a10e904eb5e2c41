---
__controlplane_registration_stores_failures: "{{ __controlplane_registration_stores_stores.failures }}"
