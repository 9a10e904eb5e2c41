"""Requeue intervals, in seconds, of the waits that modules report themselves."""

SECRET_POLLING = 15
HEALTH_CHECK = 10
ROLLOUT = 10
MISSING_CRD = 30
