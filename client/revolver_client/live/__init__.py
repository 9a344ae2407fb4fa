"""A game that is being played: its frames, its requests and its files."""
