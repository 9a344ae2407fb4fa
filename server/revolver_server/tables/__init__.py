"""The tables in memory: who is connected to each, its clock and its computer player."""
