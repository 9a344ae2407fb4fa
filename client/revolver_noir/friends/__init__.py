"""What a player does on a server away from its tables: standings, challenges, devices and alerts."""
