---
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
  nova: "{{ __controlplane_neutron_nova if smalt_plane.services.nova.declared else none }}"
