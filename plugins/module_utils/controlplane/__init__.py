"""What the c5c3-operator computes: what a ControlPlane creates and where, its identity, and its teardown."""
