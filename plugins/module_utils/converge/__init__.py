"""Applying files and driving passes from outside the cluster, for `smalt apply` and `converge`. Private."""
