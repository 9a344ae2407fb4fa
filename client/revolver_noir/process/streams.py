"""What the standard streams are, and what they can show."""

import atexit
import io
import locale
import os
import re
import sys
from contextlib import suppress
from typing import Literal, TextIO

from revolver_shared.qr import qr_blocks

Obstacle = Literal["dumb", "not_compatible", "old_console"]

_WINDOWS_ESCAPE_CODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING


def prepare() -> None:
    """A pipe gets UTF-8 unless told otherwise, no stream fails on a character, and the real size wins."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_encoding = "PYTHONIOENCODING" in os.environ or (stream.isatty() and not _names_utf8())
            stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors="replace")
    with suppress(OSError, ValueError):
        if all(os.get_terminal_size(sys.stdout.fileno())):  # a serial line says 0 by 0
            for name in ("COLUMNS", "LINES"):  # every library would believe these first
                os.environ.pop(name, None)


def is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def is_dumb() -> bool:
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def obstacle_to_drawing() -> Obstacle | None:
    """The one decision on whether a terminal gets the full screen. No setting for colour has a say."""
    if is_dumb():
        return "dumb"
    if os.environ.get("TTY_COMPATIBLE") == "0":
        return "not_compatible"
    return None if _turn_on_escape_codes() else "old_console"


def _turn_on_escape_codes() -> bool:
    """The classic Windows console knows them, but only when asked."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        kernel = ctypes.WinDLL("kernel32")
        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno())), wintypes.DWORD()
        if not kernel.GetConsoleMode(console, ctypes.byref(mode)):
            return False
        atexit.register(kernel.SetConsoleMode, console, mode.value)
        return bool(kernel.SetConsoleMode(console, mode.value | _WINDOWS_ESCAPE_CODES))
    return True


def can_show(text: str) -> bool:
    encodings = [sys.stdout.encoding or "utf-8"]
    is_up_to_the_locale = os.name == "posix" and sys.stdout.isatty() and "PYTHONIOENCODING" not in os.environ
    if is_up_to_the_locale and not _names_utf8():
        encodings.append(locale.getencoding())  # under LC_ALL=C, Python writes UTF-8 all the same
    try:
        return all(text.encode(encoding) for encoding in encodings)
    except (UnicodeError, LookupError):
        return False


def _names_utf8() -> bool:
    """The locale's name tells what the terminal takes, even where it is not installed, as often over SSH."""
    name = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG") or ""
    return bool(re.search(r"(?i)utf-?8", locale.normalize(name)))


def qr_under(link: str, stream: TextIO) -> str:
    """The lines of a QR code, to follow the link. Only a terminal that can draw them gets any."""
    can_draw = stream.isatty() and (stream.encoding or "").lower().startswith("utf")
    return "".join(f"\n{row}" for row in qr_blocks(link)) if can_draw else ""
