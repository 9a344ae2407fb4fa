"""The player's own files: settings, seats and replays."""
