---
__controlplane_assignments_missing: "{{ __controlplane_assignments_found.reasons | select('eq', 'NamespaceNotFound') | list | length }}"
