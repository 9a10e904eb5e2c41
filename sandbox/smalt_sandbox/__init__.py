"""A local Kubernetes control plane with stand-in neighbours, for the demo and the tests. Private."""
