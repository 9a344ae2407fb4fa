"""The words that server and client have in common."""

__version__ = "1.0.0"
