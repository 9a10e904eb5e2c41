"""The fields of each kind."""
