"""Talking to Kubernetes: the client, logins and target clusters. It knows nothing of a pass. Private."""
