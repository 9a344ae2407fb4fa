"""The game as the player has been shown it, live or from a replay. It does no I/O, and reads no clock."""
