"""A game with its secrets, and what each viewer may see of it. No I/O."""
