---
argument_specs:
  main:
    short_description: Wait for a Neutron's secret store and credentials
