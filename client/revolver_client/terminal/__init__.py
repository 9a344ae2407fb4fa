"""Keys and typed lines from a terminal, for both front ends."""
