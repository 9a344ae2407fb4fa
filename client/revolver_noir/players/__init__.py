"""Being a player on a server: keys, and the seats that are adopted with them. Nothing here asks."""
