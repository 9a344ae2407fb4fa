"""The server: it alone knows the state, and tells each seat only what it may know."""
