"""The standard game and its public odds in C, fast enough to learn from."""
