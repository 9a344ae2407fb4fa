"""Odds, strategy and values on the standard mansion, from two networks that read the public belief state.

A seat's secret is its room, its traps and its charge. Everybody can keep the odds of each secret of each
seat, by supposing that both follow the policy network. `docs/developer/training.md` has the theory.

Importing this package loads numpy, so the server does it only on first use.
"""

import os

# numpy reads this as it loads. The products are small, and threads would only spin on the server's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from revolver_server.bots.engine.engine import Engine
from revolver_server.bots.engine.expectation import Expectation

__all__ = ["Engine", "Expectation"]
