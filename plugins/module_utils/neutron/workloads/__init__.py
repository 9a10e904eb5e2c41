"""Pieces of pod templates that every kind renders alike, as pure functions. Private."""
