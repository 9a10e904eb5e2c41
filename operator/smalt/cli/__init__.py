"""The `smalt` command line."""
