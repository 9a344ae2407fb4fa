"""What run.py does: keeps .venv in working order, and runs a command in it. Only the standard library."""

import hashlib
import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

IS_WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if IS_WINDOWS else "bin")
PYTHON = str(BIN / "python")
MADE_FOR = VENV / "made-for"  # which Python and folder; empty while an installation is under way
INSTALLED = VENV / "installed"  # which pyproject.toml, and its extras
LINTERS = (
    "ruff check",
    "ruff format --check",
    "mypy",
    "mypy --platform win32 --cache-dir .mypy_cache/win32 client server shared run.py",
    "lint-imports",
)


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    try:
        install("[dev]" if command in ("test", "lint") else "")
    except KeyboardInterrupt:
        sys.exit("The installation was stopped. It will begin again next time.")
    except (OSError, ValueError, sqlite3.Error) as error:
        sys.exit(f"Cannot install into {VENV}: {error}")
    if command == "test":
        workers = ["-n", "4", "--dist", "worksteal"]  # many tests mostly wait, so few cores do for four
        return subprocess.call([PYTHON, "-m", "pytest", *workers, *arguments[1:]], cwd=ROOT)
    if command == "lint":
        return max(subprocess.call([BIN / name, *rest], cwd=ROOT) for name, *rest in map(str.split, LINTERS))
    return play(arguments)


def play(arguments: list[str]) -> int:
    os.environ["REVOLVER_COMMAND"] = command_as_typed()
    game = [PYTHON, "-m", "revolver_noir", *arguments]
    if not IS_WINDOWS:
        os.execv(PYTHON, game)  # so that signals reach the game itself
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the game gets Ctrl-C too, and needs time to tidy up
    return subprocess.call(game)


def command_as_typed() -> str:
    """Such as `python3 run.py`, for the game's advice."""
    python = sys.orig_argv[0]
    if Path(python).is_absolute():  # `py`, pyenv and macOS put this in place of what was typed
        own = Path(sys.executable)
        if IS_WINDOWS and shutil.which("py"):
            python = "py"
        elif Path(shutil.which(own.name) or "") == own:
            python = own.name.removesuffix(".exe")
    words = [python, sys.argv[0]]
    return subprocess.list2cmdline(words) if IS_WINDOWS else shlex.join(words)


def install(extras: str) -> None:
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()

    def is_ready() -> bool:
        has_packages = read(INSTALLED) in (project + extras, project + "[dev]")
        return has_packages and read(MADE_FOR) == python_and_folder()

    if is_ready():
        return
    VENV.mkdir(exist_ok=True)
    # Two terminals may start at once, and SQLite has the standard library's only portable lock.
    with closing(sqlite3.connect(VENV / "lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if is_ready():
            return
        print("Installing into .venv. This happens once, and takes under a minute.", file=sys.stderr)
        can_keep = not MADE_FOR.exists() or read(MADE_FOR) == python_and_folder()
        MADE_FOR.write_text("")
        if not can_keep or python_and_folder() is None:
            make_venv()
        status = run_pip(extras)
        link_by_relative_paths()
        if status >= 0:  # pip that fails by itself, as when offline, leaves what worked before
            MADE_FOR.write_text(str(python_and_folder()))
        if status:
            sys.exit("The installation failed; pip says why above.")
        INSTALLED.write_text(project + extras)


def read(note: Path) -> str:
    return note.read_text() if note.exists() else ""


def python_and_folder() -> str | None:
    """The version of the Python that .venv starts now, and where .venv is. None if it no longer works."""
    probe = [PYTHON, "-I", "-c", "import pip, sys; print(sys.version_info[:2])"]
    try:
        version = subprocess.check_output(probe, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None
    return f"{version.decode().strip()} {str(VENV)!a}"


def make_venv() -> None:
    INSTALLED.unlink(missing_ok=True)
    for old in (BIN, VENV / "lib"):
        shutil.rmtree(old, ignore_errors=True)
    try:
        venv.create(VENV, with_pip=True, symlinks=not IS_WINDOWS)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Cannot make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv first.")


def run_pip(extras: str) -> int:
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["--prefer-binary", "--editable", f".{extras}"]
    env = os.environ | {"SKIP_CYTHON": "1"}  # where zeroconf has no wheel, it then looks for no compiler
    return subprocess.call([*pip, *wanted], cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def link_by_relative_paths() -> None:
    """The link to the source is written in UTF-8, but read in the locale's encoding (cpython#77102)."""
    for link in VENV.glob("[Ll]ib/**/site-packages/*revolver_noir.pth"):
        folders = [link.parent / line for line in link.read_text(encoding="utf-8").splitlines()]
        link.write_text("".join(os.path.relpath(folder, link.parent) + "\n" for folder in folders))
