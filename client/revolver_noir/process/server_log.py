"""The log of `serve`. A thread writes it, so that a paused console or a full pipe holds up no game."""

import logging
import queue
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

MOST_WAITING = 2_000  # lines
REST_SECONDS = 0.05  # so that a busy server does not wake the thread for each line
LAST_SECONDS = 0.5  # for what is still waiting at the end


class _Handler(logging.Handler):
    """Unlike the library's queue listener, its thread holds no lock that the exit would wait for."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0

    def emit(self, record: logging.LogRecord) -> None:
        if self.lines.qsize() >= MOST_WAITING:
            self._dropped += 1
            return
        if self._dropped:
            self.lines.put(f"({self._dropped} lines were dropped while the log was not being read)")
            self._dropped = 0
        self.lines.put(self.format(record))

    def write_all(self) -> None:
        with suppress(OSError), open(sys.stderr.fileno(), "wb", buffering=0, closefd=False) as stream:
            while (line := self.lines.get()) is not None:
                with suppress(OSError):
                    stream.write(f"{line}\n".encode(sys.stderr.encoding or "utf-8", "replace"))
                if self.lines.empty():
                    time.sleep(REST_SECONDS)


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    handler = _Handler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)
    writer = threading.Thread(target=handler.write_all, name="log", daemon=True)
    writer.start()
    try:
        yield
    finally:
        handler.lines.put(None)
        writer.join(LAST_SECONDS)
