"""Probing a service's API. Private."""
