"""Preparing OpenBao for ControlPlanes, with an administrator's login. No pass uses this package."""
