"""Smalt's end-to-end test: a real node, the operator's image and chart, and real Neutron. Private."""
