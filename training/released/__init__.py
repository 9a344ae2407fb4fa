"""The `hard` player of release 1.0, to measure against. Its weights come from the repository's history."""
