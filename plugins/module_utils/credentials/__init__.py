"""Secrets, the logins that K-ORC uses, and the URLs of the database and the bus. Values stay inside one module call."""
