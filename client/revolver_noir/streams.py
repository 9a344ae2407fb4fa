"""What the standard streams are, and what they can show."""

import io
import locale
import os
import sys


def prepare() -> None:
    """A pipe gets UTF-8 unless told otherwise, and no stream ever fails on a character."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_encoding = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors="replace")


def is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def can_show(text: str) -> bool:
    encodings = [sys.stdout.encoding or "utf-8"]
    if os.name == "posix" and sys.stdout.isatty() and "PYTHONIOENCODING" not in os.environ:
        encodings.append(locale.getencoding())  # under LC_ALL=C, Python writes UTF-8 all the same
    try:
        return all(text.encode(encoding) for encoding in encodings)
    except (UnicodeError, LookupError):
        return False
