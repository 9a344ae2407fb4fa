"""A file for each subcommand. Each is imported only when it is run."""
