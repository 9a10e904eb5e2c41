"""Secrets: gates, digests and derived copies. Values never leave this package's callers. Private."""
