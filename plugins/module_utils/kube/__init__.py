"""Talking to Kubernetes during a pass: client, apply, ownership, conditions and the record. Private."""
