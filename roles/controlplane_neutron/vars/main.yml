---
# A preserved Nova too waits for these events whenever it starts an instance.
__controlplane_neutron_notifies: "{{ smalt_plane.services.nova.declared or smalt_plane.services.nova.preserved }}"
__controlplane_neutron_nova:
  region: "{{ smalt_cr.spec.region }}"
  serviceUser:
    username: neutron-nova
    projectName: service-neutron
    userDomainName: "{{ smalt_cr.spec.korc.adminCredential.domainName }}"
    projectDomainName: "{{ smalt_cr.spec.korc.adminCredential.domainName }}"
    secretRef:
      name: "{{ smalt_cr.name }}-neutron-nova-credentials"
      key: password

__controlplane_neutron_fields:
  ovn:
    centralRef: "{{ smalt_plane.services.neutron.block.ovn.centralRef }}"
  extraConfigFrom: "{{ smalt_plane.services.neutron.block.extraConfigFrom | default(none) or none }}"
  nova: "{{ __controlplane_neutron_nova if __controlplane_neutron_notifies else none }}"
