"""What server and clients agree on: the protocol, the facts that follow from it, and the game's sentences."""

__version__ = "1.1.0"
