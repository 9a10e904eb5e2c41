"""The kinds of the c5c3.io group: ControlPlane, SizingProfile, KeystoneService and their companions."""
