---
__controlplane_ovn_refusal: "{{ smalt_cr.spec | smalt.openstack.central_refusal(smalt_cr.namespace) }}"
__controlplane_ovn_reference: "{{ smalt_plane.services.neutron.block.ovn.centralRef }}"
__controlplane_ovn_subject: OVNCentral {{ __controlplane_ovn_reference.namespace }}/{{ __controlplane_ovn_reference.name }}
__controlplane_ovn_failure: "{{ ([''] + __controlplane_ovn_central.answers.failure) | join(': ') }}"

# From another cluster only the node ports are routable.
__controlplane_ovn_apart: "{{ __controlplane_ovn_central.answers.cluster != smalt_plane.services.neutron.cluster }}"
__controlplane_ovn_needs: "{{ __controlplane_ovn_central.answers['external' if __controlplane_ovn_apart else 'internal'] }}"
__controlplane_ovn_empty: "{{ __controlplane_ovn_needs.items() | rejectattr(1) | map('first') | list }}"
