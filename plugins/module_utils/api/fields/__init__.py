"""The types that several kinds share, each described once."""
