"""The sizing fields that a ControlPlane and a SizingProfile share: their shape, layers and rules."""
