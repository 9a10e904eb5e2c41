---
# Barbican's step does this too, and reports a failure. But it comes after steps that wait for the very pods kept out.
- name: Keep the OpenBao operator's quota, limits and pod security off the other workloads
  smalt.openstack.openbao_tenant:
    cluster: "{{ smalt_plane.services.barbican.cluster }}"
    namespace: "{{ smalt_plane.services.barbican.namespace }}"
    instance: "{{ smalt_plane.services.barbican.child }}-bao"
    best_effort: true

- name: Report that no service has a namespace of its own
  when: smalt_plane.namespaces == []
  smalt.openstack.condition:
    type: NamespacesReady
    reason: NoDedicatedNamespaces
    msg: No service declares a namespace of its own
    then: end_step

- name: Create the Managed namespaces and verify the External ones
  smalt.openstack.plane_namespaces:
    namespaces: "{{ smalt_plane.namespaces }}"
  register: __controlplane_namespaces_found

- name: Wait until all can be used
  smalt.openstack.condition:
    type: NamespacesReady
    holds: "{{ __controlplane_namespaces_found.unusable == [] }}"
    reason: NamespacesReady
    msg: "Every service namespace is present: {{ smalt_plane.namespaces | map(attribute='namespace') | join(', ') }}"
    otherwise: >-
      {{ __controlplane_namespaces_waits[__controlplane_namespaces_first.state] | combine({'requeue': 15})
         if __controlplane_namespaces_found.unusable else none }}
