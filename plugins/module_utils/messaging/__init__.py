"""The message bus. Private."""
