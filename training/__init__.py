"""Trains the engine and measures the computer players. Run from a checkout; not part of the wheel.

The commands are `train`, `judge`, `exploit`, `arena`, `ladder` and `speed`. `docs/developer/training.md`
explains them.
"""
