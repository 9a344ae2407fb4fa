"""The full screen under Wine, whose console reads keys but prints escape codes as text.

So the keys go through the real console, and what the program writes is drawn by pyte instead.
"""

from collections.abc import Iterable
from typing import Self

import pyte

from tools.terminal import Terminal
from tools.trial import Failed, Program
from tools.wine_setup import windows_path

SIZE = (80, 24)
# As sitecustomize.py, which Python runs at start. Standard output stays a console in every other way.
DIVERT = """\
import pathlib, sys
drawn = pathlib.Path(__file__).with_name("drawn").open("ab", buffering=0)
sys.stdout.write = lambda text: drawn.write(text.encode())
"""
# Wine agrees to send the arrows as text, and does not. They do come as an older console's events.
AS_OLDER_CONSOLE = """\
if sys.prefix != sys.base_prefix:
    from prompt_toolkit.input import win32
    win32._is_win_vt100_input_enabled = lambda: False
"""


class Console:
    """One run of a Windows program in Wine's console."""

    def __init__(self, program: Program, *arguments: str, is_older: bool = False) -> None:
        site = program.folder / "site"
        site.mkdir(exist_ok=True)
        (site / "sitecustomize.py").write_text(DIVERT + AS_OLDER_CONSOLE * is_older)
        self._drawn = site / "drawn"
        self._drawn.write_bytes(b"")
        home = program.folder / program.env["REVOLVER_HOME"]
        paths = {"PYTHONPATH": windows_path(site), "REVOLVER_HOME": windows_path(home)}
        self._terminal = Terminal([*program.command, *arguments], program.env | paths, SIZE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._terminal.kill()

    @property
    def text(self) -> str:
        screen = pyte.Screen(*SIZE)
        pyte.Stream(screen).feed(self._written.replace("\u200e", ""))  # pyte stops drawing at that mark
        return "\n".join(screen.display)

    @property
    def _written(self) -> str:
        return self._drawn.read_bytes().decode(errors="replace")

    def play(self, steps: Iterable[tuple[str, str]]) -> None:
        """Presses each step's keys, and waits to see its text. Then Ctrl-C must end the program cleanly."""
        for keys, then in steps:
            self._do(keys, then)
        self._terminal.press("\x03")
        status = self._terminal.wait()
        if status or "\x1b[?1049l" not in self._written or "Traceback" in self._terminal.written:
            raise Failed(f"Ctrl-C gave status {status}:\n{self.text}\n{self._terminal.text.strip()}")

    def _do(self, keys: str, then: str) -> None:
        self._terminal.press(keys)
        try:
            self._terminal.until(lambda: then in self.text)
        except TimeoutError:
            raise Failed(
                f"{keys!r} did not bring {then!r}:\n{self.text}\n{self._terminal.text.strip()}"
            ) from None
