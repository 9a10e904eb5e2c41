"""Turns a resolved sizing into the fields of the objects that a ControlPlane writes. Private."""
