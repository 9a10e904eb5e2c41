"""A pass: its state, its steps and their conditions, ownership, check mode and the record. Private."""
