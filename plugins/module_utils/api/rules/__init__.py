"""Admission rules that no schema can state. Each takes a Review, a field path and the value there."""
