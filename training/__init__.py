"""Trains the `hard` player and measures all three levels. Run from a checkout; not part of the wheel."""
