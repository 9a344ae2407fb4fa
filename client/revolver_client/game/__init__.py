"""The game as the player has been shown it, live or from a replay."""
