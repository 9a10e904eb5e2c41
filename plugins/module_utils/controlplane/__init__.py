"""What a ControlPlane creates, where, and how it is taken down again. Private."""
