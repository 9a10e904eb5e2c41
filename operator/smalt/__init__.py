"""The operator, the pass runner and the command line. The commands are public; the Python names are private."""
