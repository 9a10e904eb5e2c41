"""Runs passes through ansible-runner, on a warm fork server."""
