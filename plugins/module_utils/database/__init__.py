"""The database connection and the release gate. Private."""
