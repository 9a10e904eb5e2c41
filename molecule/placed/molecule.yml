---
# Places the example Neutron on a second cluster.
scenario:
  name: placed
