---
argument_specs:
  main:
    short_description: Report on the OVNCentral that a ControlPlane's Neutron uses
