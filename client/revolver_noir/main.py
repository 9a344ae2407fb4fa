"""The entry point. Each command imports only what it needs, so that the first screen comes quickly."""

import signal
import sys
from typing import NoReturn


def main() -> NoReturn:
    status = int(not {"backup", "restore", "health"}.isdisjoint(sys.argv[1:]))  # stopped, these have failed
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(status))  # until the event loop takes over
    from revolver_noir.runner import run

    sys.exit(run(sys.argv[1:]))
