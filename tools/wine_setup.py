"""Makes a Windows to try things on: a Wine prefix, a Windows Python, and the wheels for it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.wheels import WINDOWS, dependencies, download

PYTHON = "3.11"
# To build the package; and for qrcode on Windows, which pip does not see when it runs on Linux.
ALSO_NEEDED = ("hatchling", "editables", "colorama")
LINKER = "x86_64-w64-mingw32-ld"
ASSEMBLER = "x86_64-w64-mingw32-as"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def copy_project(source: Path, copy: Path) -> Path:
    """What run.py needs, with no .venv."""
    for name in ("client", "server", "shared", "tools"):
        shutil.copytree(source / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("run.py", "pyproject.toml", "README.md"):
        shutil.copy(source / name, copy)
    return copy


@contextmanager
def running_windows(folder: Path, project: Path) -> Iterator[dict[str, str]]:
    """Gives the environment in which `wine python` can install `project` with no network."""
    env = _prepare(folder, project)
    subprocess.run(["wineserver", "--persistent"], env=env)
    try:
        # Wine's services start now, or they would hold the first program's pipes open.
        subprocess.run(
            ["wine", "cmd", "/c", "exit"],
            env=env,
            check=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        yield env
    finally:
        subprocess.run(["wineserver", "--kill"], env=env)  # whatever still runs in this prefix


def _prepare(folder: Path, project: Path) -> dict[str, str]:
    if missing := [tool for tool in ("wine", "micromamba", LINKER) if not shutil.which(tool)]:
        sys.exit(f"This needs {', '.join(missing)}. See docs/operator/platforms.md.")
    python, wheels, prefix = folder / "python", folder / "wheels", folder / "prefix"
    if not (python / "ready").exists():
        _fetch_python(python)
    needs = [*dependencies(WINDOWS, PYTHON, project), *ALSO_NEEDED]
    if complaint := download(needs, WINDOWS, PYTHON, wheels):
        sys.exit(complaint)
    env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ} | {
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # No Mono, no Gecko and no menu entries. Wine's own ucrtbase lacks what numpy needs.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
        "WINEPATH": f"{windows_path(python)};{windows_path(python / 'Library/bin')}",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": wheels.as_uri().replace("file://", "file:///Z:"),
    }
    if not (prefix / "ready").exists():
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, check=True)
        subprocess.run(["wineserver", "--wait"], env=env, check=True)
        _add_random_numbers(prefix)
        (prefix / "ready").touch()
    return env


def _fetch_python(python: Path) -> None:
    shutil.rmtree(python, ignore_errors=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--channel=conda-forge"]
    subprocess.run([*create, f"--prefix={python}", f"python={PYTHON}"], check=True)
    for unix_leftover in ("bin", "lib"):  # `lib` would hide `Lib`
        shutil.rmtree(python / unix_leftover, ignore_errors=True)
    (python / "ready").touch()


def _add_random_numbers(prefix: Path) -> None:
    """Wine 8 lacks a library that pydantic needs. Its one function has a twin, to which this one points."""
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        (prefix / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run([ASSEMBLER, "-o", "empty.o"], input=b"", cwd=prefix, check=True)
        subprocess.run(
            [LINKER, "--shared", "-e0", "-o", library, "empty.o", "random.def"], cwd=prefix, check=True
        )
