"""What the neutron-operator computes: the children of a Neutron and of a NeutronMetadataAgent."""
