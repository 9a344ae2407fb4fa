"""Trains the engine and measures the computer players. Run from a checkout; not part of the wheel."""
