"""The standard game in C, fast enough to learn from and to search."""
