"""Stand-ins for the operators and the node that Smalt works beside."""
