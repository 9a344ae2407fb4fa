"""The analyst that needs no training, and the rough odds that it shares with the beginner."""

from revolver_server.bots.planner.planner import Planner

__all__ = ["Planner"]
