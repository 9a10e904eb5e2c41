"""The admission rules that no schema states. They run beside the schema's checks, so any field may be absent."""
