---
__controlplane_assignments_missing: "{{ __controlplane_assignments_found.reasons.count('NamespaceNotFound') }}"
