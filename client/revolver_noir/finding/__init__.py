"""Finding a table that someone else has opened: by its link or code, in a lobby, or nearby."""
