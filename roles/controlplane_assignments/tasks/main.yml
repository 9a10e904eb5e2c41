---
- name: Report that no namespace is assigned
  when: not smalt_cr.spec.namespaceAssignments | default([])
  smalt.openstack.condition:
    type: NamespaceAssignmentsReady
    reason: NoNamespaceAssignments
    msg: spec.namespaceAssignments is empty
    fields:
      namespaceAssignments:
    then: end_step

- name: Look up each namespace on its cluster
  smalt.openstack.namespace_assignments:
    assignments: "{{ smalt_cr.spec.namespaceAssignments }}"
  register: __controlplane_assignments_found

# An assignment may come before its namespace, so only a cluster that is out of reach makes this false.
- name: Report on them
  smalt.openstack.condition:
    type: NamespaceAssignmentsReady
    holds: "{{ __controlplane_assignments_found.out_of_reach == [] }}"
    reason: NamespaceAssignmentsReady
    msg: >-
      Assigned namespaces: {{ __controlplane_assignments_found.entries | length }}{{
      '; not created yet: %d' % __controlplane_assignments_missing if __controlplane_assignments_missing else '' }}
    requeue: "{{ 60 if __controlplane_assignments_found.reasons | reject('eq', 'Assigned') | list else none }}"
    fields: &fields
      namespaceAssignments: "{{ __controlplane_assignments_found.entries }}"
    otherwise:
      reason: >-
        {{ 'TargetClusterUnavailable' if 'TargetClusterUnavailable' in __controlplane_assignments_found.reasons
           else 'ClusterUnreachable' }}
      msg: >-
        Cannot look up {{ __controlplane_assignments_found.out_of_reach | join(', ') }}; orders from these namespaces
        are refused until the cluster resolves or the entry is removed
      requeue: 60
      fields: *fields
