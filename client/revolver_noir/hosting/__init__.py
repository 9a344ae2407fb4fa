"""A table on the player's own machine, and the invitation to it."""
