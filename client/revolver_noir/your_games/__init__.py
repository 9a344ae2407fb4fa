"""The player's games: how the unfinished ones stand, and the results of the finished ones."""
