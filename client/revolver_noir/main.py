"""The entry point. Each command imports only what it needs, so that the first screen comes quickly."""

import gc
import sys
from typing import NoReturn

from revolver_noir.process.signals import exit_on_signals


def main() -> NoReturn:
    must_finish = {"admin", "backup", "restore", "health"} & {*sys.argv[1:]}  # stopped, these have failed
    exit_on_signals(status=1 if must_finish else 0)
    gc.set_threshold(20_000)  # loading makes many objects, and hardly any garbage
    from revolver_noir.runner import run

    status = run(sys.argv[1:])
    gc.freeze()  # or Python would search them all for garbage as it exits
    sys.exit(status)
