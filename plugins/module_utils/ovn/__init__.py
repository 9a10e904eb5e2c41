"""Resolving OVNCentral and OVNChassis. Private."""
