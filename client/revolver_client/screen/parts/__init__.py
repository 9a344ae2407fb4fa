"""The parts of a game's screen, and how they are laid out."""
