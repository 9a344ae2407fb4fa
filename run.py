"""Starts the game from this folder, first installing what it needs into .venv.

python run.py [ARGUMENTS]   the same as `revolver-noir ARGUMENTS`
python run.py test          the tests; further arguments go to pytest
python run.py lint          ruff, mypy and the import rules
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
LINTERS = ("ruff check", "ruff format --check", "mypy", "lint-imports")


def install(extras: str) -> None:
    """Once for each state of pyproject.toml, and each place that this folder is in."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    stamp = VENV / f"installed-{wanted}"
    if stamp.exists() and stamp.read_text() in (extras, "[dev]"):
        return
    print("Installing into .venv. This happens once, and takes under a minute.", file=sys.stderr)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv first.")
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        f".{extras}",
    ]
    if subprocess.call(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above.")
    stamp.write_text(extras)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Revolver Noir needs Python 3.11 or later.")
    command = arguments[0] if arguments else ""
    install("[dev]" if command in ("test", "lint") else "")
    if command == "test":
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]], cwd=ROOT
        )
    if command == "lint":
        return max(subprocess.call([BIN / name, *rest], cwd=ROOT) for name, *rest in map(str.split, LINTERS))
    game = [PYTHON, "-m", "revolver_noir", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, game)  # so that signals reach the game itself
    try:
        return subprocess.call(game)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
