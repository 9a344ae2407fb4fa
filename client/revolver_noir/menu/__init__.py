"""The first screen, and the questions that stand in for a command line."""
