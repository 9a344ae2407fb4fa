"""The analyst that needs no training, and the rough odds that it and the beginner go by."""

from revolver_server.bots.planner.planner import Planner

__all__ = ["Planner"]
