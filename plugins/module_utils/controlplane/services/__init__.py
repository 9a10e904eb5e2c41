"""What a ControlPlane does for its services beyond writing their resources. Private."""
