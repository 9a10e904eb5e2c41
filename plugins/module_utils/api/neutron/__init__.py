"""The Neutron and NeutronMetadataAgent kinds."""
