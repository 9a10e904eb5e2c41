"""The kinds that Smalt serves: fields, defaults and validation. No I/O. Private."""
