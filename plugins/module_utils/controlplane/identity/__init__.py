"""A plane's admin credential, the accounts of KeystoneServices, and their rotation. Private."""
