"""Players: who they are, their lists, the standings, and their alerts."""
