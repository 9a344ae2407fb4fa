"""`mansion`: prints the standard mansion file, to be copied and changed."""

import os
import stat
import sys

from revolver_client.language.words import Words
from revolver_noir.process.options import Options
from revolver_server.store.mansion_file import STANDARD_FILE

IS_WINDOWS = sys.platform == "win32"


async def run(options: Options, say: Words) -> None:
    text = STANDARD_FILE.read_text("utf-8")
    if IS_WINDOWS and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode):
        # PowerShell 5's `>` is a pipe that garbles all but ASCII. TOML reads these escapes as the letters.
        text = "".join(char if char.isascii() else f"\\u{ord(char):04x}" for char in text)
    print(text, end="")
