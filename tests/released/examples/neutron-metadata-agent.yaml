# Answers instances' metadata requests on every node of the OVNChassis `compute`, and passes them on to Nova.
apiVersion: neutron.openstack.c5c3.io/v1alpha1
kind: NeutronMetadataAgent
metadata:
  name: compute
  namespace: openstack
spec:
  openStackRelease: "2026.1"
  image:
    repository: ghcr.io/c5c3/neutron
    tag: "2026.1"
  chassisRef:
    name: compute
  novaMetadata:
    host: nova-metadata.openstack.svc
    sharedSecretRef:
      name: nova-metadata-secret
