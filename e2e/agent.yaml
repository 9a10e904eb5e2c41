apiVersion: neutron.openstack.c5c3.io/v1alpha1
kind: NeutronMetadataAgent
metadata:
  name: compute
  namespace: compute
spec:
  openStackRelease: "2026.1"
  image:
    repository: localhost/neutron
    tag: "2026.1"
  chassisRef:
    name: compute
  # No Nova runs, and nothing asks for metadata.
  novaMetadata:
    host: nova-metadata.openstack.svc
    sharedSecretRef:
      name: nova-metadata
